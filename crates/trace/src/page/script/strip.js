import { candidateCount, groups } from "./cover.js";
import { data } from "./data.js";
import { svg } from "./dom.js";
import { factOf, toldLinks } from "./replay.js";

/** @import { Choice } from "./player.js" */

/**
 * Beyond this, a group's candidates share a slot, which shows the last of their states in `STATES`.
 */
const MOST_SLOTS = 200;
const STATES = ["out", "live", "going", "true", "guess"];
const [OUT, LIVE, GOING, TRUE, GUESS] = STATES.keys();
/** Heights differ, so that colour is not all that tells states apart. */
const HEIGHTS = [2, 8, 12, 14, 14];
const FLAGS = ["cause", "crashed", "picked"];
const [CAUSE, CRASHED, PICKED] = FLAGS.map((_, bit) => 1 << bit);

/** All strips have one scale, so a longer one has more candidates. */
export const stripSlots = groups.reduce(
  (most, { members }) => Math.max(most, Math.min(MOST_SLOTS, members.length)),
  8,
);
const slotGap = stripSlots > 80 ? 0 : 0.2;

// Flat arrays, because every frame reads every member of the groups in view.
const decidedAt = new Uint32Array(candidateCount).fill(-1);
const finalState = new Uint8Array(candidateCount);
const flagsOf = new Uint8Array(candidateCount);
for (const { candidate, tick, truth, reason } of factOf.values()) {
  decidedAt[candidate] = tick;
  finalState[candidate] = !truth ? OUT : reason === "guess" ? GUESS : TRUE;
}

/** @type {(candidate: number, tick: number) => number} */
function stateAt(candidate, tick) {
  if (decidedAt[candidate] > tick) return LIVE;
  return decidedAt[candidate] === tick && finalState[candidate] === OUT
    ? GOING
    : finalState[candidate];
}

/**
 * Flags a choice and its causes, for the strips that are drawn from now on.
 * @param {Choice | undefined} choice
 */
export function flagChoice(choice) {
  flagsOf.fill(0);
  for (const actor of data.crashed) if (actor < candidateCount) flagsOf[actor] |= CRASHED;
  if (choice) flagsOf[choice.candidate] |= PICKED;
  if (!choice?.fact) return;
  const links = toldLinks(choice.fact).map((link) => link.candidate);
  for (const cause of links.length > 0 ? links : choice.fact.premises) flagsOf[cause] |= CAUSE;
}

/** @type {(position: number, count: number) => number} */
const slotAt = (position, count) =>
  count > stripSlots ? Math.floor((position * stripSlots) / count) : position;

/**
 * A group's strip, its count of live candidates, and the true ones.
 * @param {number[]} members
 * @param {number} tick
 * @param {boolean} showsCauses
 */
export function stripOf(members, tick, showsCauses) {
  const slotCount = Math.min(stripSlots, members.length);
  const states = new Uint8Array(slotCount);
  const flags = new Uint8Array(slotCount);
  const trues = /** @type {number[]} */ ([]);
  let live = 0;
  for (const [position, member] of members.entries()) {
    const slot = slotAt(position, members.length);
    const state = stateAt(member, tick);
    states[slot] = Math.max(states[slot], state);
    flags[slot] |= flagsOf[member];
    if (state !== OUT && state !== GOING) live++;
    if (state >= TRUE) trues.push(member);
  }
  /** @type {Record<string, string>} */
  const shapes = Object.fromEntries([...STATES, ...FLAGS].map((name) => [name, ""]));
  let start = 0;
  for (const [slot, state] of states.entries()) {
    const width = 1 - slotGap;
    if (flags[slot] & CAUSE && showsCauses) shapes.cause += `M${slot} 16h${width}v3h${-width}z`;
    if (flags[slot] & CRASHED) shapes.crashed += `M${slot} 2l${width} 14m0 -14l${-width} 14`;
    if (flags[slot] & PICKED) shapes.picked += `M${slot} 1h${width}v16h${-width}z`;
    // Slots that touch are drawn as one bar.
    if (slotGap === 0 && states[slot + 1] === state) continue;
    shapes[STATES[state]] +=
      `M${start} ${9 - HEIGHTS[state] / 2}H${slot + width}v${HEIGHTS[state]}H${start}z`;
    start = slot + 1;
  }
  const parts = Object.entries(shapes).flatMap(([name, d]) =>
    d ? svg("path", { class: `as-${name}`, d }) : [],
  );
  const attributes = {
    class: "strip",
    viewBox: `0 0 ${stripSlots} 20`,
    preserveAspectRatio: "none",
  };
  return { strip: svg("svg", attributes, ...parts), live, trues };
}

/**
 * The candidate that a strip shows at this share of its width, if any.
 * @type {(members: number[], share: number, tick: number) => number | undefined}
 */
export function candidateInStrip(members, share, tick) {
  const slot = Math.floor(share * stripSlots);
  const inSlot = members.filter((_, position) => slotAt(position, members.length) === slot);
  return inSlot.sort((one, other) => stateAt(other, tick) - stateAt(one, tick)).at(0);
}
