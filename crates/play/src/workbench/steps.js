// Draws a hint's steps on the grid: all of them, or the one that the player has chosen.

import { board, cells, digitIn, drawGrid, nameOf, outlines, overlay, symbols } from "./board.js";
import { draft } from "./draft.js";

/** @import { Step } from "./check.js" */

/**
 * @typedef {object} Advice
 * @property {Step[]} steps
 * @property {string} candidates The line of marks that the steps start from, or "" to draw none.
 * @property {string[]} stale The player's marks that digits in the grid rule out.
 * @property {string[]} wrong The cells with a wrong digit.
 * @property {string[]} mismarked The cells whose marks lack their true digit.
 */

/** @param {string} mark */
export const cellOfMark = (mark) => mark.split("#")[0];

/** The player's marks in an empty cell. @param {number} cell */
export function marksIn(cell) {
  const own = digitIn(cell) === "." ? (draft.work.marks[nameOf(cell)] ?? "") : "";
  return symbols().filter((symbol) => own.includes(symbol));
}

/** @param {string} mark */
export function isMarked(mark) {
  const [name, digit] = mark.split("#");
  return draft.work.marks[name]?.includes(digit);
}

/** @type {(advice: Advice, chosen?: Step) => void} */
export function drawAdvice({ steps, candidates, stale, wrong, mismarked }, chosen) {
  const shown = chosen ? [chosen] : steps;
  const earlier = chosen ? steps.slice(0, steps.indexOf(chosen)) : [];
  overlay.clear();
  outlines.length = 0;
  if (candidates) drawCandidates(candidates, [...earlier, ...shown]);
  // A step is drawn on the marks that it was proved on.
  for (const mark of earlier.flatMap(({ removes = [] }) => removes)) {
    if (isMarked(mark)) overlay.set(mark, "is-gone");
    else overlay.delete(mark);
  }
  for (const mark of stale) overlay.set(mark, chosen ? "is-gone" : "is-struck");
  // Lit together, the steps of a long hint would cover the grid.
  for (const name of litCells(shown[shown.length - 1])) overlay.set(name, "is-near");
  for (const one of shown) drawStep(one);
  for (const name of wrong) overlay.set(name, "is-wrong");
  for (const name of mismarked) overlay.set(name, `${overlay.get(name) ?? ""} is-mismarked`);
  drawGrid();
}

/** @type {(line: string, steps: Step[]) => void} */
function drawCandidates(line, steps) {
  const used = new Set(steps.flatMap(usedMarks).map(cellOfMark));
  for (const cell of cells.keys()) {
    if (digitIn(cell) !== ".") continue;
    const places = line.slice(cell * board.side, (cell + 1) * board.side);
    // A killer starts with every mark in every cell, which would bury the step.
    const isUntouched = !places.includes(".") && marksIn(cell).length === 0;
    if (isUntouched && !used.has(nameOf(cell))) continue;
    for (const [place, symbol] of symbols().entries()) {
      const mark = `${nameOf(cell)}#${symbol}`;
      if (places[place] !== "." && !isMarked(mark)) overlay.set(mark, "is-candidate");
    }
  }
}

/** @param {Step} step */
const usedMarks = ({ places = [], removes = [], evidence = [] }) => [
  ...evidence,
  ...(places.length > 0 ? places : removes),
];

/** @param {Step} step */
function litCells({ outlines: shapes, evidence = [], where = "" }) {
  if (shapes) return [...shapes.bases.flat(), ...evidence.map(cellOfMark)];
  // A nudge has no cells, which would give the step away, but only the name of a place.
  const isNamed = (/** @type {string} */ place) => new RegExp(`\\b${place}\\b`).test(where);
  return [...cells.keys()].filter((cell) => placesOf(cell).some(isNamed)).map(nameOf);
}

/** The names of a cell and its houses, as a hint gives them. @param {number} cell */
const placesOf = (cell) => [
  nameOf(cell),
  `row ${Math.floor(cell / board.side) + 1}`,
  `column ${(cell % board.side) + 1}`,
  `box ${board.regions[cell] + 1}`,
];

/** @param {Step} step */
function drawStep({ places = [], removes = [], outlines: shapes }) {
  if (shapes) {
    for (const names of [...shapes.added_up, ...shapes.hosts]) {
      outlines.push({ names, className: "bench-house" });
    }
    for (const names of shapes.bases) outlines.push({ names, className: "bench-base" });
  }
  // All that a digit rules out would bury the step, so only the player's own marks are struck.
  for (const mark of places.length > 0 ? removes.filter(isMarked) : removes) {
    overlay.set(mark, "is-struck");
  }
  for (const mark of places) {
    overlay.set(mark, "is-placed");
    overlay.set(cellOfMark(mark), "is-hinted");
  }
}
