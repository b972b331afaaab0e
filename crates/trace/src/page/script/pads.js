import { groups } from "./cover.js";
import { data } from "./data.js";
import { range } from "./dom.js";
import { axisSize, CELL, gridSize, slotIn } from "./layout.js";
import { houses, picture, regions, side, symbols } from "./shape.js";

// A house has a pad beside the grid, with a lamp for each digit's group. A row's is at its end and
// a column's at its foot. Other houses' are below those, by name, as far as there is room.

const GAP = 10;
const MOST_PAD_ROWS = 3;
const padPitch = CELL + axisSize * 1.4;
/** The pads and the axes' labels make way for any clues outside the grid. */
export const padsCorner = {
  x: gridSize + picture.margin.right + GAP,
  y: gridSize + picture.margin.bottom + GAP,
};
const namedPadsTop = padsCorner.y + CELL + axisSize * 0.8;

/** @type {(cells: number[], partOf: (cell: number) => number | undefined) => boolean} */
const fills = (cells, partOf) =>
  cells.length === side &&
  cells.every((cell) => partOf(cell) !== undefined && partOf(cell) === partOf(cells[0]));

/** @param {number} cell */
const rowOf = (cell) => Math.floor(cell / side);

/**
 * @type {(x: number, y: number, label?: string) => {area: import("./layout.js").Area,
 *   label?: string}}
 */
const padAt = (x, y, label) => ({ area: { x, y, width: CELL, height: CELL }, label });

/** @type {Map<number | undefined, ReturnType<padAt>>} */
const padOf = new Map();
const otherHouses = range(houses.length).filter((house) => {
  const { cells } = houses[house];
  if (fills(cells, rowOf)) padOf.set(house, padAt(padsCorner.x, rowOf(cells[0]) * CELL));
  else if (fills(cells, (cell) => cell % side)) {
    padOf.set(house, padAt((cells[0] % side) * CELL, padsCorner.y));
  }
  return !padOf.has(house);
});
// A variant may have a small house for every cage.
const namedPads = otherHouses
  .filter((house) => !data.isVariant || houses[house].cells.length === side)
  .slice(0, MOST_PAD_ROWS * side);
for (const [index, house] of namedPads.entries()) {
  padOf.set(
    house,
    padAt((index % side) * CELL, namedPadsTop + rowOf(index) * padPitch, houses[house].name),
  );
}

export const pads = [...padOf.values()];

/** The cells of houses that no line of the grid shows, such as a diagonal. */
export const extraCells = new Set(
  otherHouses
    .map((house) => houses[house].cells)
    .flatMap((cells) => (fills(cells, (cell) => regions[cell]) ? [] : cells)),
);
// A tint on every cell would say nothing, and a variant draws its own houses.
if (data.isVariant || extraCells.size === side * side) extraCells.clear();

/** For each group, its lamp if it has one. */
export const lampOf = groups.map(({ house, digit = 0 }) => {
  const pad = padOf.get(house);
  return pad && { ...slotIn(pad.area, digit), symbol: symbols[digit], pad };
});

const viewLeft = picture.margin.left + axisSize * 2.2;
const viewTop = picture.margin.top + axisSize * 1.54;
const padsBottom = namedPadsTop + Math.ceil(namedPads.length / side) * padPitch;
export const viewBox = [-viewLeft, -viewTop, viewLeft + padsCorner.x + CELL, viewTop + padsBottom];

/** The part of the view that holds the grid, its labels and its outside clues, but no pad. */
export const gridView = {
  width: viewLeft + padsCorner.x - GAP / 2,
  height: viewTop + padsCorner.y - GAP / 2,
};
