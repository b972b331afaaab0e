import { candidateCount } from "./cover.js";
import { data, texts } from "./data.js";
import { ticks } from "./replay.js";
import { cellNames, cellOf, gridCandidates, isOnGrid, symbolOf } from "./shape.js";

// Who the actors are, and what they sent. Candidates count first and then groups.

/** @import { Player } from "./player.js" */
/** @typedef {ReturnType<typeof letterOf>} Letter */

export const RUNNER = -1;
/** Whether a message changed its receiver. */
const FATES = ["no", "yes", "lost", "crashed"];

/** @param {number} group */
export const actorOfGroup = (group) => candidateCount + group;

/** @param {number} actor */
export const groupOfActor = (actor) =>
  actor >= candidateCount ? actor - candidateCount : undefined;

/**
 * Its name in a trace.
 * @param {number} actor
 */
export function actorName(actor) {
  if (actor === RUNNER) return "runner";
  return isOnGrid(actor)
    ? `${cellNames[cellOf(actor)]}#${symbolOf(actor)}`
    : data.actors[actor - gridCandidates];
}

/** @param {Player} player */
export const inspectedActor = ({ actor, choice }) => actor ?? choice?.candidate;

/**
 * @param {import("./data.js").MailRow} row
 * @param {number} tick
 */
function letterOf([from, to, text, reason, fate], tick) {
  const value = texts[text];
  const tone = value === "true" || value === "false" ? value : "other";
  return { tick, from, to, value, tone, reason: data.reasons[reason], fate: FATES[fate] };
}

/** @param {number} tick */
export const lettersAt = (tick) => (data.mail[tick - 1] ?? []).map((row) => letterOf(row, tick));

/**
 * All that an actor sent or received up to a tick, oldest first.
 * @type {(actor: number, tick: number) => Letter[]}
 */
export const lettersOf = (actor, tick) =>
  data.mail
    .slice(0, tick)
    .flatMap((rows, index) =>
      rows
        .filter((row) => row[0] === actor || row[1] === actor)
        .map((row) => letterOf(row, index + 1)),
    );

/**
 * How many of a tick's messages the page does not hold.
 * @param {number} tick
 */
export const unlistedAt = (tick) => ticks[tick].total - (data.mail[tick - 1]?.length ?? 0);
