import { fill } from "./dom.js";
import { cellOf, picture, side } from "./shape.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Area */
/** @typedef {Point & {symbol: string}} Glyph */

// The board's units: a cell is 100 wide, and the grid's top left corner is the origin.
export const CELL = 100;
export const gridSize = side * CELL;
export const axisSize = 10 + side * 1.1;

// Marks lie in a near-square block, whatever the boxes' shape. It makes room for sums and for signs
// on the edges.
const slotColumns = Math.ceil(Math.sqrt(side));
const slotRows = Math.ceil(side / slotColumns);
const blockSize = { clear: 90, edges: 76, corners: 67 }[picture.crowding];
const blockDrop = picture.crowding === "corners" ? 5 : 0;
export const slotSize = blockSize / slotColumns;
export const markSize = slotSize * (blockSize < 90 ? 0.92 : 0.8);

/** @type {(cell: number) => Area} */
export const cellArea = (cell) => ({
  x: (cell % side) * CELL,
  y: Math.floor(cell / side) * CELL,
  width: CELL,
  height: CELL,
});

/** @type {(area: Area) => Point} */
export const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/**
 * Where a digit goes among the marks of a cell, or the lamps of a pad.
 * @type {(corner: Point, digit: number) => Point}
 */
export const slotIn = ({ x, y }, digit) => ({
  x: x + CELL / 2 + ((digit % slotColumns) - (slotColumns - 1) / 2) * slotSize,
  y: y + CELL / 2 + blockDrop + (Math.floor(digit / slotColumns) - (slotRows - 1) / 2) * slotSize,
});

/** @param {number} candidate */
export const slotOf = (candidate) => slotIn(cellArea(cellOf(candidate)), candidate % side);

/**
 * The candidate whose slot is nearest, if the point is on the grid.
 * @param {Point} point
 */
export function candidateAt({ x, y }) {
  if (x < 0 || y < 0 || x >= gridSize || y >= gridSize) return undefined;
  /** @type {(offset: number, slots: number) => number} */
  const slot = (offset, slots) =>
    Math.max(0, Math.min(slots - 1, Math.floor((offset - CELL / 2) / slotSize + slots / 2)));
  const cell = Math.floor(y / CELL) * side + Math.floor(x / CELL);
  return (
    cell * side +
    Math.min(
      side - 1,
      slot((y % CELL) - blockDrop, slotRows) * slotColumns + slot(x % CELL, slotColumns),
    )
  );
}

/** Right, down, left and up: the way round a cell, from its top left corner. */
const HEADINGS = [
  { dx: 1, dy: 0, cornerX: 0, cornerY: 0 },
  { dx: 0, dy: 1, cornerX: 1, cornerY: 0 },
  { dx: -1, dy: 0, cornerX: 1, cornerY: 1 },
  { dx: 0, dy: -1, cornerX: 0, cornerY: 1 },
];

/**
 * The border of any set of cells: a loop round each part, walked with the cells on the right.
 * @type {(cells: Iterable<number>, inset?: number) => string}
 */
export function border(cells, inset = 0) {
  const inside = new Set(cells);
  const walked = new Set();
  /** @type {(cell: number, heading: number) => number | undefined} */
  const neighbour = (cell, heading) => {
    const { dx, dy } = HEADINGS[heading % 4];
    const column = (cell % side) + dx;
    const next = cell + dy * side + dx;
    return column >= 0 && column < side && inside.has(next) ? next : undefined;
  };
  /** @type {(cell: number, heading: number) => string} */
  const loopFrom = (cell, heading) => {
    const corners = [];
    while (neighbour(cell, heading + 3) === undefined && !walked.has(cell * 4 + heading)) {
      walked.add(cell * 4 + heading);
      const before = HEADINGS[heading];
      const end = HEADINGS[(heading + 1) % 4];
      const { x, y } = cellArea(cell);
      const ahead = neighbour(cell, heading);
      const left = ahead === undefined ? undefined : neighbour(ahead, heading + 3);
      if (ahead === undefined) heading = (heading + 1) % 4;
      else if (left !== undefined) heading = (heading + 3) % 4;
      cell = left ?? ahead ?? cell;
      const after = HEADINGS[heading];
      const inX = -(before.dy + after.dy) * inset;
      const inY = (before.dx + after.dx) * inset;
      if (after !== before) {
        corners.push(`${x + end.cornerX * CELL + inX} ${y + end.cornerY * CELL + inY}`);
      }
    }
    return corners.length > 0 ? `M${corners.join("L")}z` : "";
  };
  return [...inside]
    .flatMap((cell) => HEADINGS.map((_, heading) => loopFrom(cell, heading)))
    .join("");
}

/** @type {(area: Area, inset?: number) => string} */
export const outline = ({ x, y, width, height }, inset = 0) =>
  `M${x + inset} ${y + inset}h${width - 2 * inset}v${height - 2 * inset}h${2 * inset - width}z`;

/** @type {(centre: Point, radius: number) => string} */
export const ring = ({ x, y }, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 0 0 ${2 * radius} 0a${radius} ${radius} 0 0 0 ${-2 * radius} 0`;

/** @type {(centre: Point, reach: number) => string} */
export const strike = ({ x, y }, reach) => `M${x - reach} ${y + reach}l${2 * reach} ${-2 * reach}`;

/**
 * One text element places many glyphs, which keeps a 25×25 grid to a few elements a cell.
 * @type {(text: Element, glyphs: Glyph[]) => void}
 */
export function setGlyphs(text, glyphs) {
  const content = glyphs.map((glyph) => glyph.symbol).join("");
  // In a cell, the same symbols have the same places.
  if (text.textContent === content) return;
  text.textContent = content;
  if (content) {
    fill(text, { x: glyphs.map(({ x }) => x).join(" "), y: glyphs.map(({ y }) => y).join(" ") });
  }
}
