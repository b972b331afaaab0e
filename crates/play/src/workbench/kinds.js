// The kinds of clue that a setter can draw on chosen cells, and what keeps one from being drawn.

import { board, nameOf } from "./board.js";

/**
 * `key` is f-puzzles' own. `fault` says why some cells cannot take the clue, or is empty.
 * @typedef {object} Kind
 * @property {string} key
 * @property {(names: string[], sum: string) => object} item
 * @property {(cells: number[], sum: string) => string} fault
 */

export const CAGE = "killercage";

export const isCage = (/** @type {{name: string}} */ { name }) => name.startsWith(CAGE);

/** @type {(key: string, fault?: Kind["fault"]) => Kind} */
const lineKind = (key, fault = lineFault) => ({
  key,
  item: (names) => ({ lines: [names] }),
  fault,
});

/** @type {(key: string, value?: string) => Kind} */
const pairKind = (key, value) => ({ key, item: (cells) => ({ cells, value }), fault: pairFault });

/** @type {(key: string) => Kind} */
const cellKind = (key) => ({
  key,
  item: ([cell]) => ({ cell }),
  fault: (cells) => (cells.length === 1 ? "" : "Choose just one cell."),
});

/** @type {Kind["fault"]} */
const differingLineFault = (cells) => lineFault(cells) || lengthFault(cells);

/** @type {Record<string, Kind>} */
export const KINDS = {
  "Killer cage": { key: CAGE, item: (cells, value) => ({ cells, value }), fault: cageFault },
  Thermometer: lineKind("thermometer", differingLineFault),
  Arrow: {
    key: "arrow",
    item: (names) => ({ cells: [names[0]], lines: [names] }),
    fault: lineFault,
  },
  "German whisper": lineKind("whispers"),
  "Renban line": lineKind("renban", differingLineFault),
  Palindrome: lineKind("palindrome"),
  "Between line": lineKind("betweenline"),
  "Region sum line": lineKind("regionsumline"),
  "White dot": pairKind("difference"),
  "Black dot": pairKind("ratio"),
  X: pairKind("xv", "X"),
  V: pairKind("xv", "V"),
  "Odd cell": cellKind("odd"),
  "Even cell": cellKind("even"),
};

/** How many rows, and how many columns, lie between two cells. @param {number[]} cells */
const gapsOf = ([one, other]) => [
  Math.abs(Math.floor(one / board.side) - Math.floor(other / board.side)),
  Math.abs((one % board.side) - (other % board.side)),
];

/** @param {number[]} cells */
function lineFault(cells) {
  if (cells.length < 2) return "A line needs two cells or more. Choose them in order.";
  for (let next = 1; next < cells.length; next++) {
    const step = cells.slice(next - 1, next + 1);
    if (Math.max(...gapsOf(step)) > 1) {
      return `${step.map(nameOf).join(" and ")} do not touch. Choose a line's cells in order.`;
    }
  }
  return "";
}

/** @param {number[]} cells */
function pairFault(cells) {
  const isPair = cells.length === 2 && gapsOf(cells).sort().join() === "0,1";
  return isPair ? "" : "Choose two cells that share a side.";
}

/** @param {number[]} cells */
function lengthFault({ length }) {
  if (length <= board.side) return "";
  return `Its digits must all differ, so it has at most ${board.side} cells, not ${length}.`;
}

/** @type {Kind["fault"]} */
function cageFault(cells, sum) {
  for (const cage of board.drawn.filter(isCage)) {
    const shared = cells.find((cell) => cage.cells.includes(cell));
    if (shared !== undefined) {
      return `${nameOf(shared)} is already in ${cage.words}. Remove that first.`;
    }
  }
  return lengthFault(cells) || sumFault(cells, sum);
}

/** A cage with no sum only keeps its digits apart. @type {Kind["fault"]} */
export function sumFault({ length }, sum) {
  if (!sum) return length > 1 ? "" : "A cage of one cell needs a sum.";
  if (!/^\d+$/.test(sum)) return "A sum is a whole number, such as 14.";
  const least = (length * (length + 1)) / 2;
  const most = length * (board.side + 1) - least;
  if (Number(sum) >= least && Number(sum) <= most) return "";
  const range = least === most ? least : `between ${least} and ${most}`;
  const size = length === 1 ? "one cell" : `${length} cells`;
  return `A cage of ${size} adds up to ${range}, never ${sum}.`;
}
