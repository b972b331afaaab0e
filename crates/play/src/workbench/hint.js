import { board, cells, digitIn, drawGrid, nameOf, overlay } from "./board.js";
import { draft } from "./draft.js";
import { catchUp, dropAdvice, workChanged } from "./grid.js";
import { find, onClick, say, task } from "./parts.js";
import { settings } from "./settings.js";

/**
 * @typedef {{text: string, proof?: string[], where?: string, places?: string[],
 *   removes?: string[]}} Step
 * @typedef {Step & {after?: Step[], wrong: string[], note?: string}} Hint
 */

/** The steps of the hint on the grid. @type {Step[]} */
let steps = [];

/** Pencil marks are the player's own notes and are not sent, so each hint leads to a digit. */
const progress = () => cells.map((_, cell) => digitIn(cell)).join("");

async function giveHint() {
  if (!(await catchUp())) return;
  dropAdvice();
  drawGrid();
  const level = Number(find("#bench-hint-level", HTMLSelectElement).value);
  const question = { settings: settings(), progress: progress(), level };
  const answer = await task.ask("/hint", question, "Thinking…", "bench-hint-text");
  if (!answer) return;
  /** @type {Hint} */
  const hint = JSON.parse(answer);
  steps = [...(hint.after ?? []), hint];
  draw(hint);
  const lines = steps.flatMap(({ text, proof = [] }) => [text, ...proof]);
  if (hint.note) lines.push(hint.note);
  say("bench-hint-text", lines.join("\n"));
  find("#bench-take", HTMLButtonElement).disabled = !hint.places?.length;
}

/** @param {Hint} hint */
function draw({ where = "", wrong }) {
  for (const cell of cells.keys()) {
    if (placesOf(cell).some((place) => new RegExp(`\\b${place}\\b`).test(where))) {
      overlay.set(nameOf(cell), "is-near");
    }
  }
  for (const { places = [], removes = [] } of steps) {
    // All that a digit rules out would bury the step, so only the player's own marks are struck.
    for (const mark of places.length > 0 ? removes.filter(isMarked) : removes) {
      overlay.set(mark, "is-struck");
    }
    for (const mark of places) {
      overlay.set(mark, "is-placed");
      overlay.set(mark.split("#")[0], "is-hinted");
    }
  }
  for (const name of wrong) overlay.set(name, "is-wrong");
  drawGrid();
}

/** The names of a cell and its houses, as a hint gives them. @param {number} cell */
const placesOf = (cell) => [
  nameOf(cell),
  `row ${Math.floor(cell / board.side) + 1}`,
  `column ${(cell % board.side) + 1}`,
  `box ${board.regions[cell] + 1}`,
];

/** @param {string} mark */
function isMarked(mark) {
  const [name, digit] = mark.split("#");
  return draft.work.marks[name]?.includes(digit);
}

function takeHint() {
  const { digits, marks } = draft.work;
  for (const { places = [], removes = [] } of steps) {
    for (const mark of removes.filter(isMarked)) {
      const [name, digit] = mark.split("#");
      marks[name] = marks[name].replace(digit, "");
    }
    for (const mark of places) {
      const [name, digit] = mark.split("#");
      digits[name] = digit;
    }
  }
  workChanged();
  find("#bench-hint", HTMLElement).focus();
}

export function bindHints() {
  onClick("bench-hint", giveHint);
  onClick("bench-take", takeHint);
}
