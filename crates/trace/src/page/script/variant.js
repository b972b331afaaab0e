import { constraintsOf } from "./constraints.js";
import { range, svg } from "./dom.js";
import { border, CELL, cellArea, centreOf, gridSize, outline, ring } from "./layout.js";
import { boxWidth, side } from "./shape.js";

// A variant's rules, drawn as a setter would.

/** How many cages may share a cell before their outlines coincide. */
const CAGE_DEPTHS = 3;
const SIGN_RADIUS = 11;

/** @param {number} cell */
const middleOf = (cell) => centreOf(cellArea(cell));

/** @type {(style: string, d: string) => SVGElement} */
const styledPath = (style, d) => svg("path", { class: style, d });

/** @param {number[]} cells */
const lineThrough = (cells) =>
  cells
    .map(middleOf)
    .map(({ x, y }, index) => `${index ? "L" : "M"}${x} ${y}h0`)
    .join("");

/** What lies beneath the grid's lines. */
export const variantBeneath = () => [
  ...constraintsOf("windoku").map(() => styledPath("shaded", border(windowCells()))),
  // Extra regions may touch or be scattered, so each has its own hue.
  ...constraintsOf("extra-region").map((cells, index) =>
    svg("path", { class: "shaded", d: border(cells, 3), style: `--hue:${40 + index * 137}` }),
  ),
  ...constraintsOf("odd").map((cell) => styledPath("odd", ring(middleOf(cell), 40))),
  ...constraintsOf("even").map((cell) => styledPath("even", outline(cellArea(cell), 11))),
  ...constraintsOf("thermometer").flatMap((cells) => [
    styledPath("thermometer", lineThrough(cells)),
    styledPath("bulb", lineThrough(cells.slice(0, 1))),
  ]),
  ...constraintsOf("whisper").map(([cells]) => styledPath("whisper", lineThrough(cells))),
  ...constraintsOf("palindrome").map((cells) => styledPath("palindrome", lineThrough(cells))),
  ...constraintsOf("falling-diagonal").map(() => styledPath("diagonal", `M0 0L${gridSize} ${gridSize}`)),
  ...constraintsOf("rising-diagonal").map(() => styledPath("diagonal", `M0 ${gridSize}L${gridSize} 0`)),
];

/** What lies over the grid's lines. */
export const variantAbove = () => [...cageMarks(), ...edgeSigns()];

function windowCells() {
  const lines = range(side).filter((line) => line % (boxWidth + 1) > 0);
  return lines.flatMap((row) => lines.map((column) => row * side + column));
}

/** A cage that overlaps others lies further in, and has a colour that it shares with its sum. */
function cageMarks() {
  /** @type {{cells: number[], depth: number}[]} */
  const earlier = [];
  /** @type {Map<number, SVGElement>} */
  const sumsIn = new Map();
  const cageOutlines = constraintsOf("cage").map(([cells, sum]) => {
    const met = earlier.filter((other) => other.cells.some((cell) => cells.includes(cell)));
    const depth = range(CAGE_DEPTHS).find((free) => met.every((other) => other.depth !== free)) ?? 0;
    earlier.push({ cells, depth });
    if (sum !== null) {
      const corner = Math.min(...cells);
      const { x, y } = cellArea(corner);
      const sums = sumsIn.get(corner) ?? svg("text", { class: "sums", x: x + 5, y: y + 14 });
      sums.append(sumsIn.has(corner) ? " " : "", svg("tspan", { class: `depth-${depth}` }, String(sum)));
      sumsIn.set(corner, sums);
    }
    return styledPath(`cage depth-${depth}`, border(cells, 6 + depth * 3.5));
  });
  return [...cageOutlines, ...sumsIn.values()];
}

function edgeSigns() {
  /** @type {(kind: "white-dot" | "black-dot", usual: number) => {kind: string, cells: number[], text: string}[]} */
  const dots = (kind, usual) =>
    constraintsOf(kind).map(([cells, value]) => ({ kind, cells, text: value === usual ? "" : String(value) }));
  /** @param {"x" | "v"} letter */
  const letters = (letter) =>
    constraintsOf(letter).map((cells) => ({ kind: "letter", cells, text: letter.toUpperCase() }));
  const signs = [...dots("white-dot", 1), ...dots("black-dot", 2), ...letters("x"), ...letters("v")];
  return signs.map((sign) => {
    const [one, other] = sign.cells.map(middleOf);
    // Signs on one edge stand side by side along it.
    const sharing = signs.filter(({ cells }) => cells.every((cell) => sign.cells.includes(cell)));
    const shift = ((sharing.indexOf(sign) - (sharing.length - 1) / 2) * (2 * SIGN_RADIUS + 3)) / CELL;
    const x = (one.x + other.x) / 2 + Math.abs(one.y - other.y) * shift;
    const y = (one.y + other.y) / 2 + Math.abs(one.x - other.x) * shift;
    const disc = svg("circle", { cx: x, cy: y, r: SIGN_RADIUS });
    return svg("g", { class: `sign ${sign.kind}` }, disc, svg("text", { x, y }, sign.text));
  });
}
