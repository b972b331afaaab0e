import { byId, range } from "./dom.js";

/**
 * What `data.rs` writes.
 * @typedef {[number, number, number, number[]]} LinkRow
 * @typedef {[number, number, number, number, number, number[], number[], number[], LinkRow[]]} FactRow
 * @typedef {[[number, number][], number, number[], string | null]} TickRow
 * @typedef {object} Data
 * @property {number} boxHeight
 * @property {number} boxWidth
 * @property {string} symbols
 * @property {string | null} label
 * @property {string | null} engine
 * @property {string | null} rules
 * @property {string | null} seed
 * @property {string[]} reasons
 * @property {FactRow[]} facts
 * @property {TickRow[]} ticks
 * @property {{group: number | null, witnesses: number[]} | null} contradiction
 * @property {boolean} solved
 * @property {{messages: number, guesses: number, status?: string}} end
 */

/** @type {Data} */
export const data = JSON.parse(byId("replay").textContent ?? "");
export const { boxHeight, boxWidth, symbols } = data;
export const side = boxHeight * boxWidth;
export const cellCount = side * side;

// Candidates and groups are numbered as in the cover. Digits count from 0 here.

/** @param {number} candidate */
export const cellOf = (candidate) => Math.floor(candidate / side);

/** @param {number} candidate */
export const symbolOf = (candidate) => symbols[candidate % side];

/** @param {number} cell */
export const candidatesIn = (cell) => range(side).map((digit) => cell * side + digit);

/** @param {number} cell */
export const cellName = (cell) => `r${Math.floor(cell / side) + 1}c${(cell % side) + 1}`;

/**
 * A group as a player sees it. For a cell, `house` is its row and `digit` its column.
 * @param {number} group
 */
export function placeOf(group) {
  const kind = ["cell", "row", "column", "box"][Math.floor(group / cellCount)];
  return { kind, house: Math.floor((group % cellCount) / side), digit: group % side };
}

/** @param {number} candidate */
export function groupsOf(candidate) {
  const cell = cellOf(candidate);
  const [row, column] = [Math.floor(cell / side), cell % side];
  const box = Math.floor(row / boxHeight) * boxHeight + Math.floor(column / boxWidth);
  return [cell, ...[row, column, box].map((house, kind) => (kind + 1) * cellCount + house * side + (candidate % side))];
}
