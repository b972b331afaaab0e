import { data, lists } from "./data.js";
import { range } from "./dom.js";

/** @type {import("./data.js").Picture} */
const NO_PICTURE = {
  beneath: [],
  lines: "",
  frame: "",
  walls: "",
  above: [],
  margin: { top: 0, right: 0, bottom: 0, left: 0 },
  isJigsaw: false,
  crowding: "clear",
  notes: [],
};

// A problem with no grid has one of no cells.
const NO_GRID = { symbols: "", cells: [], regions: [], picture: NO_PICTURE };
export const { symbols, cells: cellNames, regions, picture } = data.grid ?? NO_GRID;
export const side = symbols.length;
export const cellCount = side * side;

/** A cover's first candidates lie on its grid, cell by cell. Digits count from 0 here. */
export const gridCandidates = cellCount * side;

/** @param {number} candidate */
export const isOnGrid = (candidate) => candidate < gridCandidates;

/** @param {number} candidate */
export const cellOf = (candidate) => Math.floor(candidate / side);

/** @param {number} candidate */
export const symbolOf = (candidate) => symbols[candidate % side];

/** @param {number} cell */
export const candidatesIn = (cell) => range(side).map((digit) => cell * side + digit);

/** @param {number[]} candidates */
export const cellsOf = (candidates) => [...new Set(candidates.filter(isOnGrid).map(cellOf))];

export const houses = data.houses.map(([name, list]) => ({ name, cells: lists[list] }));
