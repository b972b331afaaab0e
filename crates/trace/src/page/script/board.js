import { byId, fill, range, svg } from "./dom.js";
import {
  axisSize,
  CELL,
  cellArea,
  centreOf,
  gridSize,
  groupArea,
  outline,
  padArea,
  ring,
  setGlyphs,
  slotIn,
  slotOf,
  slotSize,
  strike,
  viewBox,
} from "./layout.js";
import { beliefAt, factOf, facts, guesses, lastTick, ticks, witnesses } from "./replay.js";
import { candidatesIn, cellCount, cellName, cellOf, data, side, symbolOf, symbols } from "./shape.js";

/** With more speakers than this, shading their rows, columns and boxes would shade everything. */
const MOST_BANDS = 6;

export const board = byId("board");
export const causesLayer = svg("g", { id: "causes" });
const hoverLayer = svg("g");
const brokenLayer = svg("g");

const paths = Object.fromEntries(
  ["given", "bands", "speaking", "glow", "fresh", "strikes", "guesses"].map((name) => [
    name,
    svg("path", { class: name }),
  ]),
);

export const cellViews = range(cellCount).map((cell) => {
  const [marks, going] = ["marks", "going"].map((name) => svg("text", { class: name }));
  const digit = svg("text", { class: "digit", ...centreOf(cellArea(cell)) });
  const trues = /** @type {typeof facts} */ ([]);
  return { marks, going, digit, trues, root: svg("g", { "data-cell": cellName(cell) }, marks, going, digit) };
});

const padViews = range(3 * side).map((house) => {
  const first = cellCount + house * side;
  const area = padArea(first);
  const lamps = range(side).map((digit) => ({ ...slotIn(area, digit), symbol: symbols[digit], group: first + digit }));
  return { area, lamps, lit: svg("text", { class: "lit" }) };
});

export function buildBoard() {
  for (const fact of facts) if (fact.truth) cellViews[cellOf(fact.candidate)].trues.push(fact);
  fill(board, { viewBox: viewBox.join(" "), style: `--side:${side};--mark:${slotSize * 0.8}px;--axis:${axisSize}px` });
  const boxes = range(side).map((box) => groupArea(3 * cellCount + box * side));
  board.append(
    svg("rect", { class: "paper", width: gridSize, height: gridSize }),
    paths.given,
    svg("path", {
      class: "thin",
      d: range(side)
        .map((line) => `M0 ${line * CELL}H${gridSize}M${line * CELL} 0V${gridSize}`)
        .join(""),
    }),
    svg("path", { class: "pads", d: padViews.map(({ area }) => outline(area, 3)).join("") }),
    svg(
      "g",
      { "aria-hidden": "true" },
      ...axisLabels(),
      ...padViews.map(({ lamps }) => setGlyphs(svg("text", { class: "lamps" }), lamps)),
    ),
    svg(
      "g",
      { class: "traffic", "aria-hidden": "true" },
      paths.bands,
      paths.speaking,
      paths.glow,
      ...padViews.map(({ lit }) => lit),
    ),
    svg("path", { class: "thick", d: boxes.map((box) => outline(box)).join("") }),
    svg(
      "g",
      { class: "state", "aria-hidden": "true" },
      paths.fresh,
      paths.guesses,
      ...cellViews.map(({ root }) => root),
      paths.strikes,
    ),
    brokenLayer,
    causesLayer,
    hoverLayer,
  );
}

function axisLabels() {
  const belowBoxPads = padArea(3 * cellCount).y + CELL + axisSize * 0.6;
  return range(side).flatMap((index) => {
    const middle = (index + 0.5) * CELL;
    return [
      svg("text", { class: "axis", x: -axisSize * 1.2, y: middle }, `r${index + 1}`),
      svg("text", { class: "axis", x: middle, y: -axisSize * 0.8 }, `c${index + 1}`),
      svg("text", { class: "axis", x: middle, y: belowBoxPads }, `b${index + 1}`),
    ];
  });
}

/** @type {(cell: number, tick: number) => typeof facts} */
export const placedIn = (cell, tick) => cellViews[cell].trues.filter((fact) => fact.tick <= tick);

/** @type {(name: string, pieces: string[]) => void} */
const setPath = (name, pieces) => paths[name].setAttribute("d", pieces.join(""));

/** @param {number} tick */
export function drawBoard(tick) {
  const cells = range(cellCount);
  for (const cell of cells) drawCell(cell, tick);
  const { decided, speakers } = ticks[tick];
  const going = decided.filter((fact) => !fact.truth && placedIn(cellOf(fact.candidate), tick).length === 0);
  const fresh = decided.filter((fact) => fact.truth && fact.reason !== "clue");
  const given = cells.filter((cell) => placedIn(cell, tick)[0]?.reason === "clue");
  /** @param {{candidate: number}} fact */
  const middle = ({ candidate }) => centreOf(cellArea(cellOf(candidate)));
  setPath(
    "strikes",
    going.map((fact) => strike(slotOf(fact.candidate), slotSize * 0.33)),
  );
  setPath(
    "fresh",
    fresh.map((fact) => ring(middle(fact), 40)),
  );
  setPath(
    "guesses",
    guesses.filter((fact) => fact.tick <= tick).map((fact) => ring(middle(fact), 40)),
  );
  setPath(
    "given",
    given.map((cell) => outline(cellArea(cell))),
  );
  drawSpeakers(speakers);
  brokenLayer.replaceChildren(...(tick === lastTick ? contradictionMarks() : []));
}

/** @type {(cell: number, tick: number) => void} */
function drawCell(cell, tick) {
  const view = cellViews[cell];
  const placed = placedIn(cell, tick);
  const candidates = placed.length > 0 ? [] : candidatesIn(cell);
  /** @param {number} candidate */
  const glyph = (candidate) => ({ ...slotOf(candidate), symbol: symbolOf(candidate) });
  setGlyphs(view.marks, candidates.filter((candidate) => beliefAt(candidate, tick) === undefined).map(glyph));
  setGlyphs(view.going, candidates.filter((candidate) => factOf.get(candidate)?.tick === tick).map(glyph));
  const digits = placed.map((fact) => symbolOf(fact.candidate)).join("");
  if (view.digit.textContent === digits) return;
  view.digit.textContent = digits;
  view.digit.setAttribute("class", `digit ${placed[0]?.reason ?? ""}`);
}

/** @param {number[]} speakers */
function drawSpeakers(speakers) {
  const speaking = new Set(speakers);
  const houses = speakers.filter((group) => group >= cellCount);
  setPath(
    "speaking",
    speakers.filter((group) => group < cellCount).map((cell) => outline(cellArea(cell), 4)),
  );
  setPath("bands", houses.length > MOST_BANDS ? [] : houses.map((group) => outline(groupArea(group))));
  const lit = padViews.flatMap((pad) => {
    const lamps = pad.lamps.filter(({ group }) => speaking.has(group));
    setGlyphs(pad.lit, lamps);
    return lamps;
  });
  const size = slotSize * 0.92;
  setPath(
    "glow",
    lit.map(({ x, y }) => outline({ x: x - size / 2, y: y - size / 2, width: size, height: size })),
  );
}

function contradictionMarks() {
  if (witnesses.length === 0) return [];
  const group = data.contradiction?.group ?? cellOf(witnesses[0].candidate);
  const corners = [...new Set(witnesses.map((fact) => cellOf(fact.candidate)))].map(cellArea);
  const crosses = corners.map(({ x, y }) => svg("text", { class: "cross", x: x + 86, y: y + 18 }, "!"));
  return [svg("path", { class: "broken", d: outline(groupArea(group), 2) }), ...crosses];
}

/**
 * Shows what a click would select, since a candidate that is ruled out has no mark to aim at.
 * @type {(candidate: number | undefined, tick: number) => void}
 */
export function drawHover(candidate, tick) {
  hoverLayer.replaceChildren();
  if (candidate === undefined) return;
  const [belief, slot] = [beliefAt(candidate, tick), slotOf(candidate)];
  const d = belief ? ring(centreOf(cellArea(cellOf(candidate))), 42) : ring(slot, slotSize * 0.55);
  hoverLayer.append(svg("path", { class: "hover", d }));
  if (belief === false) hoverLayer.append(svg("text", { class: "ghost", ...slot }, symbolOf(candidate)));
}
