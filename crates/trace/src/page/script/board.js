import { cellsOfGroup, groups } from "./cover.js";
import { data } from "./data.js";
import { byId, fill, html, range, svg } from "./dom.js";
import {
  axisSize,
  border,
  CELL,
  cellArea,
  centreOf,
  markSize,
  outline,
  ring,
  setGlyphs,
  slotOf,
  slotSize,
  strike,
} from "./layout.js";
import { extraCells, gridView, lampOf, pads, viewBox } from "./pads.js";
import { groupOfActor } from "./post.js";
import { beliefAt, factOf, facts, guesses, lastTick, ticks, witnesses } from "./replay.js";
import {
  candidatesIn,
  cellCount,
  cellNames,
  cellOf,
  cellsOf,
  isOnGrid,
  picture,
  side,
  symbolOf,
} from "./shape.js";

/** @typedef {{candidate: number, reason: string}} Placement */
/**
 * What the cells hold.
 * @typedef {object} Marks
 * @property {(cell: number) => Placement[]} placedIn
 * @property {(candidate: number) => boolean} isLive
 * @property {(candidate: number) => boolean} isGoing
 */

/** With more speakers than this, shading their houses would shade everything. */
const MOST_BANDS = 6;
/** Likewise for outlines of other groups than cells. A variant's ties speak in hundreds. */
const MOST_OUTLINES = 12;
const LONGEST_LABEL = 16;

export const board = /** @type {SVGSVGElement} */ (/** @type {Element} */ (byId("board")));
export const causesLayer = byId("causes");

/**
 * One of the layers that `page.html` stacks, by its classes.
 * @param {string} name
 */
const layer = (name) => /** @type {Element} */ (board.getElementsByClassName(name)[0]);

/** @type {(name: string, pieces: string[]) => void} */
export const setPath = (name, pieces) => layer(name).setAttribute("d", pieces.join(""));

export const cellViews = range(cellCount).map((cell) => {
  const marks = svg("text", { class: "marks" });
  const going = svg("text", { class: "going" });
  const digit = svg("text", { class: "digit", ...centreOf(cellArea(cell)) });
  const trues = /** @type {typeof facts} */ ([]);
  return {
    marks,
    going,
    digit,
    trues,
    root: svg("g", { "data-cell": cellNames[cell] }, marks, going, digit),
  };
});

/** @param {{candidate: number}} fact */
export const isDrawn = ({ candidate }) => isOnGrid(candidate);

/** @type {(group: number, inset?: number) => string} */
export const groupBorder = (group, inset) => border(cellsOfGroup(group), inset);

export function buildBoard() {
  for (const fact of facts)
    if (fact.truth && isDrawn(fact)) cellViews[cellOf(fact.candidate)].trues.push(fact);
  const style = [
    `--side:${side};--mark:${markSize}px;--slot:${slotSize}px;--axis:${axisSize}px`,
    `--per-grid-width:${viewBox[2] / gridView.width}`,
    `--per-grid-height:${viewBox[2] / gridView.height}`,
  ];
  fill(board, { viewBox: viewBox.join(" "), style: style.join(";") });
  document.body.classList.toggle("variant", data.isVariant);
  drawFigure();
  setPath("extra", [border(extraCells)]);
  setPath(
    "pads",
    pads.map(({ area }) => outline(area, 3)),
  );
  setGlyphs(
    layer("lamps"),
    lampOf.flatMap((lamp) => lamp ?? []),
  );
  drawAxes();
  byId("labels").append(...pads.flatMap(padLabel));
  byId("cells").append(...cellViews.map(({ root }) => root));
  byId("crashes").append(...data.crashed.flatMap(crashMarks));
}

function drawFigure() {
  /** @param {import("./data.js").PictureNode} node */
  const draw = ({ tag, attributes, text }) => svg(tag, attributes, text);
  setPath("paper", [picture.frame]);
  byId("beneath").append(...picture.beneath.map(draw));
  setPath("thin", [picture.lines]);
  setPath("edge", [picture.frame]);
  setPath("regions", [picture.walls]);
  byId("above").append(...picture.above.map(draw));
  board.classList.toggle("jigsaw", picture.isJigsaw);
  for (const { text, colour } of picture.notes) {
    byId("listing").append(
      html("li", colour ? { class: "keyed", style: `--key:${colour}` } : {}, text),
    );
  }
}

/** Each axis has a backing, since it stays in view while the grid is panned under it. */
function drawAxes() {
  const [x, y, width, height] = viewBox;
  const rows = byId("row-labels");
  const columns = byId("column-labels");
  rows.append(svg("rect", { x: x - 2, y, width: axisSize * 1.95, height }));
  columns.append(svg("rect", { x, y: y - 2, width, height: axisSize * 1.35 }));
  for (const index of range(side)) {
    const middle = (index + 0.5) * CELL;
    rows.append(svg("text", { class: "axis", x: x + axisSize, y: middle }, `r${index + 1}`));
    columns.append(
      svg("text", { class: "axis", x: middle, y: y + axisSize * 0.74 }, `c${index + 1}`),
    );
  }
}

/** @param {(typeof pads)[number]} pad */
function padLabel({ area, label }) {
  if (label === undefined) return [];
  const letters = [...label.replace(/^the /, "")];
  const short =
    letters.length > LONGEST_LABEL ? [...letters.slice(0, 6), "…", ...letters.slice(-6)] : letters;
  const style = `font-size:${Math.min(axisSize, (1.55 * CELL) / short.length)}px`;
  const place = { x: area.x + CELL / 2, y: area.y + CELL + axisSize * 0.6 };
  return [svg("text", { class: "axis", style, ...place }, short.join(""), svg("title", {}, label))];
}

/**
 * A crashed actor is crossed out where it would show: its mark, its lamp or its cell.
 * @param {number} actor
 */
function crashMarks(actor) {
  /** @type {(centre: import("./layout.js").Point, reach?: number) => SVGElement} */
  const cross = ({ x, y }, reach = slotSize * 0.35) => {
    const d = `${ring({ x, y }, reach * 1.5)}${strike({ x, y }, reach)}m${-2 * reach} 0l${2 * reach} ${2 * reach}`;
    return svg("path", { class: "crashed", d });
  };
  const group = groupOfActor(actor);
  if (group === undefined) return isOnGrid(actor) ? [cross(slotOf(actor))] : [];
  const lamp = lampOf[group];
  const [cell] = cellsOfGroup(group);
  if (cell === undefined) return [];
  const { x, y } = cellArea(cell);
  const area = svg("path", { class: "crashed area", d: groupBorder(group, 5) });
  return [area, lamp ? cross(lamp) : cross({ x: x + CELL - 6, y: y + 6 }, 8)];
}

/** @type {(tick: number) => Marks} */
export const marksAt = (tick) => ({
  placedIn: (cell) => cellViews[cell].trues.filter((fact) => fact.tick <= tick),
  isLive: (candidate) => beliefAt(candidate, tick) === undefined,
  isGoing: (candidate) => factOf.get(candidate)?.tick === tick,
});

/** What the cells show, so that a click lands on what is seen. */
export let shownMarks = marksAt(0);

/**
 * The marks of a tick, with its traffic; or, given no tick, those that a proof rests on.
 * @type {(marks: Marks, tick?: number) => void}
 */
export function drawBoard(marks, tick) {
  shownMarks = marks;
  drawMarks(marks);
  const { decided, speakers } = ticks[tick ?? 0];
  const fresh = decided.filter((fact) => fact.truth && fact.reason !== "clue" && isDrawn(fact));
  setPath("fresh", fresh.map(ringRoundDigit));
  setPath(
    "guesses",
    guesses
      .filter((fact) => fact.tick <= (tick ?? 0) && isDrawn(fact))
      .map((fact) =>
        fact.truth ? ringRoundDigit(fact) : ring(slotOf(fact.candidate), slotSize * 0.5),
      ),
  );
  drawSpeakers(speakers);
  byId("broken").replaceChildren(...(tick === lastTick ? contradictionMarks() : []));
}

/** @param {{candidate: number}} fact */
const ringRoundDigit = ({ candidate }) => ring(centreOf(cellArea(cellOf(candidate))), 40);

/** @param {Marks} marks */
function drawMarks(marks) {
  /** @param {number} candidate */
  const glyph = (candidate) => ({ ...slotOf(candidate), symbol: symbolOf(candidate) });
  /** @type {string[]} */
  const strikes = [];
  /** @type {string[]} */
  const given = [];
  for (const [cell, view] of cellViews.entries()) {
    const placed = marks.placedIn(cell);
    const candidates = placed.length > 0 ? [] : candidatesIn(cell);
    const going = candidates.filter(marks.isGoing).map(glyph);
    setGlyphs(view.marks, candidates.filter(marks.isLive).map(glyph));
    setGlyphs(view.going, going);
    strikes.push(...going.map((slot) => strike(slot, slotSize * 0.33)));
    if (placed[0]?.reason === "clue") given.push(outline(cellArea(cell)));
    const digits = placed.map(({ candidate }) => symbolOf(candidate)).join("");
    const style = `digit ${placed[0]?.reason ?? ""}`;
    if (view.digit.textContent !== digits) view.digit.textContent = digits;
    if (view.digit.getAttribute("class") !== style) view.digit.setAttribute("class", style);
  }
  setPath("strikes", strikes);
  setPath("given", given);
}

/** @param {number[]} speakers */
function drawSpeakers(speakers) {
  const inHouses = speakers.filter((group) => lampOf[group]);
  const inCells = speakers.filter((group) => groups[group].isCell);
  const others = speakers.filter((group) => !lampOf[group] && !groups[group].isCell);
  // The groups of one cage or one tie share their cells, and so their outline.
  const apart = [...new Map(others.map((group) => [cellsOfGroup(group).join(), group])).values()];
  const outlined = apart.length > MOST_OUTLINES ? inCells : [...inCells, ...apart];
  setPath("speaking", [...new Set(outlined.map((group) => groupBorder(group, 4)))]);
  setPath("bands", inHouses.length > MOST_BANDS ? [] : inHouses.map((group) => groupBorder(group)));
  const lit = inHouses.flatMap((group) => lampOf[group] ?? []);
  // The last tick may have lit the same digits in other pads.
  layer("lit").replaceChildren();
  setGlyphs(layer("lit"), lit);
  const size = slotSize * 0.92;
  setPath(
    "glow",
    lit.map(({ x, y }) => outline({ x: x - size / 2, y: y - size / 2, width: size, height: size })),
  );
}

function contradictionMarks() {
  if (!data.contradiction) return [];
  const { group } = data.contradiction;
  const cells = cellsOf(witnesses.map((fact) => fact.candidate));
  const crosses = cells
    .map(cellArea)
    .map(({ x, y }) => svg("text", { class: "cross", x: x + 86, y: y + 18 }, "!"));
  return [
    svg("path", { class: "broken", d: group === null ? border(cells, 2) : groupBorder(group, 2) }),
    ...crosses,
  ];
}

/**
 * Shows what a click would select, since a candidate that is ruled out has no mark to aim at.
 * @param {{candidate?: number, constraint?: number}} target
 */
export function drawHover({ candidate, constraint }) {
  const hoverLayer = byId("hover");
  hoverLayer.replaceChildren();
  if (constraint !== undefined) {
    hoverLayer.append(svg("path", { class: "hover", d: groupBorder(constraint, 2) }));
  }
  if (candidate === undefined) return;
  const slot = slotOf(candidate);
  const isPlaced = shownMarks
    .placedIn(cellOf(candidate))
    .some((placed) => placed.candidate === candidate);
  const d = isPlaced ? ringRoundDigit({ candidate }) : ring(slot, slotSize * 0.55);
  hoverLayer.append(svg("path", { class: "hover", d }));
  if (!isPlaced && !shownMarks.isLive(candidate)) {
    hoverLayer.append(svg("text", { class: "ghost", ...slot }, symbolOf(candidate)));
  }
}

/**
 * Marks what a step or a line of a proof is about, while it is pointed at.
 * @param {number[]} candidates
 */
export function drawPointed(candidates) {
  const inOpenCells = candidates.filter(
    (each) => isOnGrid(each) && shownMarks.placedIn(cellOf(each)).length === 0,
  );
  const rings = inOpenCells.map((candidate) => ring(slotOf(candidate), slotSize * 0.62));
  setPath("pointed", [border(cellsOf(candidates), 3), ...rings]);
}
