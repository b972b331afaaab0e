import { fill } from "./dom.js";
import { boxHeight, boxWidth, cellOf, placeOf, side } from "./shape.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Area */
/** @typedef {Point & {symbol: string}} Glyph */

// The board's units: a cell is 100 wide, and the grid's top left corner is the origin.
export const CELL = 100;
export const gridSize = side * CELL;
export const axisSize = 10 + side * 1.1;
export const slotSize = (CELL - 10) / boxWidth;
const GAP = 10;
const boxPadsTop = gridSize + GAP + CELL + axisSize * 0.8;
const margin = axisSize * 2.2;
export const viewBox = [-margin, -margin * 0.7, margin + gridSize + GAP + CELL, margin * 1.25 + boxPadsTop + CELL];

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
  x: x + CELL / 2 + ((digit % boxWidth) - (boxWidth - 1) / 2) * slotSize,
  y: y + CELL / 2 + (Math.floor(digit / boxWidth) - (boxHeight - 1) / 2) * slotSize,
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
    Math.max(0, Math.min(slots - 1, Math.floor(((offset % CELL) - CELL / 2) / slotSize + slots / 2)));
  const cell = Math.floor(y / CELL) * side + Math.floor(x / CELL);
  return cell * side + slot(y, boxHeight) * boxWidth + slot(x, boxWidth);
}

/** @type {(group: number) => Area} */
export function groupArea(group) {
  const { kind, house } = placeOf(group);
  if (kind === "cell") return cellArea(group);
  if (kind === "row") return { x: 0, y: house * CELL, width: gridSize, height: CELL };
  if (kind === "column") return { x: house * CELL, y: 0, width: CELL, height: gridSize };
  const [width, height] = [boxWidth * CELL, boxHeight * CELL];
  return { x: (house % boxHeight) * width, y: Math.floor(house / boxHeight) * height, width, height };
}

/**
 * Each row, column and box has a pad beside the grid, with a lamp for each digit's group.
 * @type {(group: number) => Area}
 */
export function padArea(group) {
  const { kind, house } = placeOf(group);
  if (kind === "row") return { x: gridSize + GAP, y: house * CELL, width: CELL, height: CELL };
  return { x: house * CELL, y: kind === "column" ? gridSize + GAP : boxPadsTop, width: CELL, height: CELL };
}

/** @type {(area: Area, inset?: number) => string} */
export const outline = ({ x, y, width, height }, inset = 0) =>
  `M${x + inset} ${y + inset}h${width - 2 * inset}v${height - 2 * inset}h${2 * inset - width}z`;

/** @type {(centre: Point, radius: number) => string} */
export const ring = ({ x, y }, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 0 0 ${2 * radius} 0a${radius} ${radius} 0 0 0 ${-2 * radius} 0`;

/** @type {(centre: Point, reach: number) => string} */
export const strike = ({ x, y }, reach) => `M${x - reach} ${y + reach}l${2 * reach} ${-2 * reach}`;

/** @type {WeakMap<Element, string>} */
const written = new WeakMap();

/**
 * One text element places many glyphs, which keeps a 25×25 grid to a few elements a cell.
 * @type {(text: SVGElement, glyphs: Glyph[]) => SVGElement}
 */
export function setGlyphs(text, glyphs) {
  const content = glyphs.map((glyph) => glyph.symbol).join("");
  if ((written.get(text) ?? "") === content) return text;
  written.set(text, content);
  text.textContent = content;
  if (!content) return text;
  return fill(text, { x: glyphs.map(({ x }) => x).join(" "), y: glyphs.map(({ y }) => y).join(" ") });
}
