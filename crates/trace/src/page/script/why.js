import { button, buttonRow, factRow, note, refill } from "./buttons.js";
import { constraintButton } from "./constraints.js";
import {
  constraints,
  groups,
  groupsOf,
  isConstraint,
  isImplied,
  isPlainGroup,
  nameOf,
} from "./cover.js";
import { data } from "./data.js";
import { html } from "./dom.js";
import { proofList } from "./proof.js";
import { beliefAt, isPastChain, premisesOf, rootsOf, tickBeforeWave, toldLinks } from "./replay.js";
import { candidatesIn, cellNames, cellOf, isOnGrid, symbolOf } from "./shape.js";
import { counted, figure, listed, placedWord } from "./words.js";

/** @import { Fact } from "./replay.js" */
/** @import { Choice, Player } from "./player.js" */

/** What `timelyParts` gave when the panel was last drawn. */
let drawnParts = "";

/**
 * All that the panel takes from the tick.
 * @param {Player} player
 */
function timelyParts({ choice, tick }) {
  if (!choice) return "";
  const { candidate, fact, group } = choice;
  const members = group === undefined ? [] : groups[group].members;
  const keys = isOnGrid(candidate) ? candidatesIn(cellOf(candidate)) : members;
  const beliefs = keys.map((key) => beliefAt(key, tick));
  return `${fact && Math.sign(fact.tick - tick)} ${beliefs}`;
}

/**
 * Most ticks leave the panel as it is, and then its buttons keep the focus.
 * @param {Player} player
 */
export const isWhyStale = (player) => timelyParts(player) !== drawnParts;

/** @param {Player} player */
export function drawWhy(player) {
  const { choice, tick } = player;
  drawnParts = timelyParts(player);
  const target = data.grid ? "any candidate" : "a group, or any candidate in its strip";
  const hasShapes = data.constraints.some(({ clue }) => clue !== null);
  const more = hasShapes ? " Click a cage, a line or another clue to see its actor." : "";
  if (!choice) {
    return refill("why", [note(`Click ${target}, live or ruled out, to see its causes.${more}`)]);
  }
  const { candidate, fact } = choice;
  const when = fact
    ? `${fact.tick > tick ? "still live; decided at " : ""}tick ${figure(fact.tick)}`
    : "";
  refill("why", [
    html(
      "div",
      { class: "row" },
      html("h2", {}, fact?.claim ?? liveClaim(candidate), html("span", {}, when)),
      fact && fact.tick !== tick ? button({}, () => player.seek(fact.tick), "Go to its tick") : "",
      player.trail.length > 0 ? button({}, () => player.back(), "Back") : "",
      button({}, () => player.choose(undefined), "Clear"),
    ),
    ...(fact
      ? reasoning(fact, player)
      : [html("p", { class: "sentence" }, "It stays live: nothing in this replay decides it.")]),
    data.crashed.includes(candidate) ? note("Its actor crashed, and discards all its mail.") : "",
    ...keyPads(choice, player),
  ]);
}

/** @param {number} candidate */
function liveClaim(candidate) {
  if (isOnGrid(candidate)) return `${cellNames[cellOf(candidate)]} may be ${symbolOf(candidate)}`;
  return nameOf(candidate);
}

/** @type {(choice: Choice, player: Player) => (Node | string)[]} */
function keyPads(choice, player) {
  const pads = isOnGrid(choice.candidate) ? [cellPad(choice, player)] : groupPads(choice, player);
  const own = groupsOf[choice.candidate].filter(isConstraint);
  return [...pads, buttonRow("Its constraints", own, (group) => constraintButton(group, player))];
}

/** @type {(fact: Fact, player: Player) => (Node | string)[]} */
function reasoning(fact, player) {
  const lines = toldLinks(fact).map(({ text, candidate }) => ({
    depth: 0,
    text,
    candidates: [candidate],
  }));
  const latestFirst = premisesOf(fact).sort((one, other) => other.tick - one.tick);
  return [
    html("p", { class: "sentence" }, html("b", {}, `${fact.title}: `), `${fact.why}.`),
    proofList(lines, player),
    data.grid && lines.length > 0 ? provedOn(fact, player) : "",
    factRow("Follow a cause", latestFirst, (premise) => player.follow(premise)),
    note(keyToDrawing(fact)),
  ];
}

/** @type {(fact: Fact, player: Player) => HTMLElement} */
function provedOn(fact, player) {
  const tick = tickBeforeWave(fact);
  const proved = `It was proved on the marks of tick ${figure(tick)}, when its wave began.`;
  const gone = isPastChain(fact, player.tick) ? " The grid has moved on, so it is not drawn." : "";
  const go = button({}, () => player.seek(tick), "Go to those marks");
  return html("div", { class: "row" }, note(proved + gone), go);
}

/** @param {Fact} fact */
function keyToDrawing(fact) {
  const roots = rootsOf(fact);
  const guessed = roots.filter((root) => root.reason === "guess").length;
  const clues = roots.filter((root) => root.reason === "clue" && root.truth).length;
  const marks = roots.length - clues - guessed;
  const parts = [
    clues && counted(clues, "clue"),
    marks && counted(marks, "given removal"),
    guessed && counted(guessed, "guess", "guesses"),
  ];
  const usesImplied = fact.bases.flatMap((base) => constraints.get(base) ?? []).some(isImplied);
  const key = data.grid
    ? {
        root: " (◤)",
        chain:
          "Letters match the links above. A solid arrow places a digit; a dashed one rules it out.",
      }
    : { root: "", chain: "Each link's number is beside the group that makes it." };
  return [
    roots.length > 0 &&
      `It leads back to ${listed(parts.flatMap((part) => part || []))}${key.root}.`,
    fact.hosts.length > 0 && "The solid outline is confined to the dashed one.",
    usesImplied && "The dashed outline is the houses that are added up.",
    fact.chain.length > 0 && key.chain,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @type {(candidate: number, choice: Choice, player: Player) => HTMLElement} */
function padKey(candidate, choice, player) {
  const belief = beliefAt(candidate, player.tick);
  const name = isOnGrid(candidate) ? symbolOf(candidate) : nameOf(candidate);
  const attributes = {
    class: `fact is-${belief}`,
    "aria-label": `${name}, ${belief === undefined ? "live" : belief ? placedWord : "ruled out"}`,
    "aria-pressed": String(candidate === choice.candidate),
  };
  return button(attributes, () => player.choose(candidate, { group: choice.group }), name);
}

/**
 * Reaches the candidates that a placed digit hides, and is kinder to a finger than the marks are.
 * @type {(choice: Choice, player: Player) => HTMLElement}
 */
function cellPad(choice, player) {
  const cell = cellOf(choice.candidate);
  const keys = candidatesIn(cell).map((candidate) => padKey(candidate, choice, player));
  return html(
    "div",
    { class: "row pad" },
    html("span", { class: "note" }, `In ${cellNames[cell]}`),
    ...keys,
  );
}

/**
 * A group's members that are off the grid, with the live ones first.
 * @type {(group: number, choice: Choice, player: Player) => HTMLElement | string}
 */
function namesPad(group, choice, player) {
  const { name, members } = groups[group];
  const named = [true, undefined, false].flatMap((belief) =>
    members.filter((member) => !isOnGrid(member) && beliefAt(member, player.tick) === belief),
  );
  return buttonRow(
    `In ${name}`,
    named,
    (candidate) => padKey(candidate, choice, player),
    "pad names",
  );
}

/**
 * The candidate's groups, then the names in one of them.
 * @type {(choice: Choice, player: Player) => (Node | string)[]}
 */
function groupPads(choice, player) {
  if (choice.group === undefined) return [];
  /** @param {number} group */
  const groupKey = (group) =>
    button(
      { "aria-pressed": String(group === choice.group) },
      () => player.choose(choice.candidate, { fact: choice.fact, group }),
      groups[group].name,
    );
  return [
    buttonRow(
      "Its groups",
      groupsOf[choice.candidate].filter(isPlainGroup),
      groupKey,
      "its-groups",
    ),
    namesPad(choice.group, choice, player),
  ];
}
