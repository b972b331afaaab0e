import { board, cells, digitIn, drawGrid, nameOf, overlay, symbols } from "./board.js";
import { draft } from "./draft.js";
import { catchUp, dropAdvice, workChanged } from "./follow.js";
import { find, hinting, onClick, say } from "./parts.js";
import { settings } from "./settings.js";

/**
 * @typedef {{text: string, proof?: string[], where?: string, places?: string[],
 *   removes?: string[]}} Step
 * @typedef {Step & {after?: Step[], wrong: string[], erased: string[], technique?: string,
 *   marks?: string, note?: string}} Hint
 */

/** The steps of the hint on the grid. @type {Step[]} */
let steps = [];

/** The player's marks that digits in the grid rule out, where the hint draws all the marks. */
let staleMarks = /** @type {string[]} */ ([]);

/** Some players mark only a few candidates, so no step may rest on a mark's absence. */
const digitsOnly = () => cells.map((_, cell) => digitIn(cell)).join("");

/** The player's marks in an empty cell. @param {number} cell */
function marksIn(cell) {
  const own = digitIn(cell) === "." ? (draft.work.marks[nameOf(cell)] ?? "") : "";
  return symbols().filter((symbol) => own.includes(symbol));
}

/** The grid as a line of pencil marks. A cell that is not yet marked has them all. */
function digitsAndMarks() {
  let line = "";
  for (const cell of cells.keys()) {
    const own = digitIn(cell) === "." ? marksIn(cell) : [digitIn(cell)];
    for (const symbol of symbols()) line += own.length === 0 || own.includes(symbol) ? symbol : ".";
  }
  return line;
}

/** @type {(progress: string, level: number) => Promise<Hint | undefined>} */
async function askHint(progress, level) {
  const question = { settings: settings(), progress, level };
  const answer = await hinting.ask("/hint", question, "Thinking…", "bench-hint-text");
  return answer ? JSON.parse(answer) : undefined;
}

/**
 * The cells whose marks lack their true digit. There is no answer if the question was cancelled.
 * @type {() => Promise<string[] | undefined>}
 */
async function mismarkedCells() {
  const marked = [...cells.keys()].filter((cell) => marksIn(cell).length > 0).map(nameOf);
  if (marked.length === 0) return [];
  const check = await askHint(digitsAndMarks(), 1);
  if (!check) return;
  // A lone mark is read as a digit, and so is called wrong.
  const named = [...check.wrong, ...check.erased.map((mark) => mark.split("#")[0])];
  return marked.filter((name) => named.includes(name));
}

async function giveHint() {
  if (!(await catchUp())) return;
  dropAdvice();
  drawGrid();
  const level = Number(find("#bench-hint-level", HTMLSelectElement).value);
  const hint = await askHint(digitsOnly(), level);
  if (!hint) return;
  // Marks are checked only beside a step: against wrong digits, right marks would look wrong.
  const mismarked = hint.technique ? await mismarkedCells() : [];
  if (!mismarked) return;
  steps = [...(hint.after ?? []), hint];
  const lines = steps.flatMap(({ text, proof = [] }) => [text, ...proof]);
  staleMarks = [];
  if (hint.marks && (steps.length > 1 || !/single|house/.test(hint.technique ?? ""))) {
    drawCandidates(hint.marks, lines.join(" "));
    lines.push("Grey marks are candidates. A cell with none drawn has them all.");
  }
  if (staleMarks.length > 0) lines.push("Your marks that are already ruled out are struck too.");
  if (mismarked.length > 0) lines.unshift(mismarkedWords(mismarked));
  for (const mark of hint.places ?? []) {
    const [name, digit] = mark.split("#");
    if (draft.work.marks[name] && !isMarked(mark)) {
      lines.push(`Your marks in ${name} lack the ${digit} that this places.`);
    }
  }
  if (hint.note) lines.push(hint.note);
  draw(hint);
  for (const name of mismarked) overlay.set(name, `${overlay.get(name) ?? ""} is-mismarked`);
  drawGrid();
  say("bench-hint-text", lines.join("\n"));
  find("#bench-take", HTMLButtonElement).disabled = !hint.places?.length;
}

/** It names no digit, which would give the cell away. @param {string[]} names */
function mismarkedWords(names) {
  const where = names.length > 6 ? `the ${names.length} dashed cells` : names.join(", ");
  return `Your marks in ${where} leave out the right digit. That is fine if you mark only some.`;
}

/**
 * Draws every mark that the steps' words may speak of. `line` has a place for each.
 * @type {(line: string, words: string) => void}
 */
function drawCandidates(line, words) {
  const named = new Set(words.match(/r\d+c\d+/g));
  for (const cell of cells.keys()) {
    if (digitIn(cell) !== ".") continue;
    const places = line.slice(cell * board.side, (cell + 1) * board.side);
    // A killer starts with every mark in every cell, which would bury the step.
    const isUntouched = !places.includes(".") && marksIn(cell).length === 0;
    if (isUntouched && !named.has(nameOf(cell))) continue;
    for (const [place, symbol] of symbols().entries()) {
      const mark = `${nameOf(cell)}#${symbol}`;
      const isLive = places[place] !== ".";
      if (isLive && !isMarked(mark)) overlay.set(mark, "is-candidate");
      if (!isLive && isMarked(mark)) staleMarks.push(mark);
    }
  }
  for (const mark of staleMarks) overlay.set(mark, "is-struck");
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
    for (const mark of [...removes, ...staleMarks].filter(isMarked)) {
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
