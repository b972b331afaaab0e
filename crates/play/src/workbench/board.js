// Draws the figure, and in each cell its digit or its small marks.

import { draft } from "./draft.js";
import { find, make, say } from "./parts.js";
import { field } from "./settings.js";

/** @import { Picture, PictureNode } from "../../../trace/src/page/script/data.js" */
/** @import { Entries } from "./draft.js" */
/** @import { Fpuzzles } from "./fpuzzles.js" */

/** @typedef {{name: string, words: string, cells: number[]}} DrawnClue */

/**
 * What `reading.rs` answers. The clues are in `SYMBOLS`, as hints are, whatever the text was
 * written in. `holdsMore` if rows of digits cannot hold the puzzle.
 * @typedef {object} Reading
 * @property {number} side
 * @property {string} clues
 * @property {Picture | null} picture
 * @property {number[]} regions
 * @property {string[][]} clueNames
 * @property {DrawnClue[]} drawn
 * @property {Fpuzzles | null} fpuzzles
 * @property {boolean} holdsMore
 * @property {string | null} title
 * @property {Entries | null} savedWork
 * @property {Record<string, string[]>} rules
 */

export const SYMBOLS = "123456789ABCDEFGHIJKLMNOP";

export const element = find("#bench-grid", HTMLElement);

export const board = {
  side: 0,
  /** A symbol or a dot for each cell. */
  clues: [""],
  /** @type {number[]} */
  regions: [],
  /** @type {string[][]} */
  clueNames: [],
  /** @type {DrawnClue[]} */
  drawn: [],
  /** @type {Fpuzzles | null} */
  fpuzzles: null,
  holdsMore: false,
  title: "",
  /** Whether all this stands for the text and the flags as they are now. */
  isCurrent: false,
  /** Whether the server has refused the text as it is now. */
  isUnread: false,
};

/**
 * What a hint or an analysis draws: a class for each cell, clue or candidate that it names, as
 * `r1c2`, `killercage[3]` or `r1c2#5`.
 * @type {Map<string, string>}
 */
export const overlay = new Map();

/**
 * The cages, lines and houses that a hint outlines.
 * @type {{names: string[], className: string}[]}
 */
export const outlines = [];

/** @type {HTMLInputElement[]} */
export let cells = [];

export const isSetting = () => field("typing").value === "clues";

const isLocked = () => board.isUnread || (board.holdsMore && !board.fpuzzles);

/** A change in the grid rewrites the text, so the grid must first show all that the text holds. */
export const canSet = () => !isLocked() && board.isCurrent;

/** @param {() => void} action */
export const afterDrawing = (action) => element.addEventListener("drawn", action);

/** Has the parts around the grid draw themselves again. */
export const announceDrawing = () => element.dispatchEvent(new Event("drawn"));

/** Each cell's given as a number, or 0. */
export const givens = () => board.clues.map((clue) => SYMBOLS.indexOf(clue) + 1);

/** @param {number} cell */
export const nameOf = (cell) => `r${Math.floor(cell / board.side) + 1}c${(cell % board.side) + 1}`;

export const symbols = () => [...SYMBOLS.slice(0, board.side)];

/** A cell's clue, or else the player's digit, or else a dot. @param {number} cell */
export function digitIn(cell) {
  if (board.clues[cell] !== ".") return board.clues[cell];
  const digit = draft.work.digits[nameOf(cell)];
  return symbols().includes(digit) ? digit : ".";
}

/** @param {Reading} reading */
export function build(reading) {
  const { side, clues, picture, regions, clueNames, drawn, fpuzzles, holdsMore } = reading;
  const isResized = side !== board.side;
  Object.assign(board, { side, clues: [...clues], regions, clueNames, drawn, fpuzzles, holdsMore });
  board.title = reading.title ?? "";
  board.isCurrent = true;
  board.isUnread = false;
  // The cells stay if they can, so that the keyboard keeps its place.
  if (isResized || cells.length !== clues.length) {
    cells = board.clues.map((_, cell) => cellInput(cell));
    const marks = () => make("span", { className: "bench-marks", ariaHidden: "true" });
    element.replaceChildren(...cells.map((input) => make("div", {}, marks(), input)));
    if (cells.length > 0) element.append(labelStrip("bench-columns"), labelStrip("bench-rows"));
  }
  const { style } = find("#bench-frame", HTMLElement);
  style.setProperty("--side", String(side));
  style.setProperty("--across", String(Math.ceil(Math.sqrt(side))));
  // The labels lie beyond any clues outside the grid. A cell is 100 units wide.
  style.setProperty("--above", `${(picture?.margin.top ?? 0) / (side || 1)}%`);
  style.setProperty("--before", `${(picture?.margin.left ?? 0) / (side || 1)}%`);
  for (const drawing of element.querySelectorAll("svg")) drawing.remove();
  if (picture) element.prepend(drawPicture(picture, side));
  element.style.margin = picture ? marginOf(picture, side) : "";
  find("#bench-notes", HTMLElement).replaceChildren(...(picture?.notes ?? []).map(noteItem));
}

/** The numbers of the rows or the columns. @param {string} id */
function labelStrip(id) {
  const labels = symbols().map((_, place) => make("span", {}, String(place + 1)));
  return make("span", { id, ariaHidden: "true" }, ...labels);
}

/**
 * A phone's own keyboard would cover the grid, so the keypad takes its place.
 * @param {number} cell
 */
const cellInput = (cell) =>
  make("input", { ariaLabel: nameOf(cell), autocomplete: "off", inputMode: "none" });

export function drawGrid() {
  for (const [cell, input] of cells.entries()) {
    const name = nameOf(cell);
    const isClue = board.clues[cell] !== ".";
    input.value = (isSetting() ? board.clues[cell] : digitIn(cell)).replace(".", "");
    input.readOnly = isSetting() ? isLocked() : isClue;
    input.className = `${isClue ? "is-given" : ""} ${overlay.get(name) ?? ""}`;
    input.ariaInvalid = overlay.get(name) === "is-wrong" ? "true" : null;
    drawMarks(input, name);
  }
  for (const shape of element.querySelectorAll("[data-rule]")) {
    const names = board.clueNames[Number(shape.getAttribute("data-rule"))] ?? [];
    shape.setAttribute("class", names.map((name) => overlay.get(name) ?? "").join(" "));
  }
  drawOutlines();
  find("#bench-undo", HTMLButtonElement).disabled = draft.past.length === 0;
  find("#bench-redo", HTMLButtonElement).disabled = draft.future.length === 0;
  find("#bench-playing", HTMLElement).hidden = isSetting() || !board.side;
  find("#bench-analysis", HTMLElement).hidden = !isSetting();
  let note = "";
  if (board.holdsMore && !board.side) note = "This has no grid.";
  else if (isLocked() && isSetting())
    note = "Mend the text before you change the grid, or Clear it.";
  say("bench-grid-note", note);
  announceDrawing();
}

function drawOutlines() {
  element.querySelector("#bench-outlines")?.remove();
  if (outlines.length === 0) return;
  const viewBox = `0 0 ${board.side} ${board.side}`;
  const attributes = { id: "bench-outlines", viewBox, "aria-hidden": "true" };
  const drawing = drawNode({ tag: "svg", attributes, text: "" });
  for (const { names, className } of outlines) {
    const attributes = { class: className, d: borderOf(names) };
    drawing.append(drawNode({ tag: "path", attributes, text: "" }));
  }
  element.append(drawing);
}

/** A path along each edge between one of these cells and any other. @param {string[]} names */
function borderOf(names) {
  /** @type {(x: number, y: number) => boolean} */
  const has = (x, y) => names.includes(`r${y + 1}c${x + 1}`);
  let path = "";
  for (let y = 0; y <= board.side; y++) {
    for (let x = 0; x <= board.side; x++) {
      if (has(x, y) !== has(x, y - 1)) path += `M${x} ${y}h1`;
      if (has(x, y) !== has(x - 1, y)) path += `M${x} ${y}v1`;
    }
  }
  return path;
}

/** @type {(input: HTMLInputElement, name: string) => void} */
function drawMarks(input, name) {
  const own = isSetting() ? "" : (draft.work.marks[name] ?? "");
  const marks = [];
  for (const symbol of input.value ? [] : symbols()) {
    const className = overlay.get(`${name}#${symbol}`) ?? "";
    marks.push(make("span", { className }, className || own.includes(symbol) ? symbol : ""));
  }
  input.previousElementSibling?.replaceChildren(...marks);
  input.title = own && !input.value ? `${name}, marked ${[...own].join(" ")}` : name;
}

/** @param {Picture["notes"][number]} note */
function noteItem({ text, colour }) {
  const item = make("li", { className: colour ? "keyed" : "" }, text);
  item.style.setProperty("--key", colour);
  return item;
}

/**
 * The room for the clues outside the grid, in shares of the whole width.
 * @type {(picture: Picture, side: number) => string}
 */
function marginOf({ margin: { top, right, bottom, left } }, side) {
  const width = left + side * 100 + right;
  return [top, right, bottom, left].map((depth) => `${(100 * depth) / width}%`).join(" ");
}

/** @param {PictureNode} node */
function drawNode({ tag, attributes, text }) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.append(text);
  return shape;
}

/**
 * The figure that lies behind the cells. A cell is 100 units wide in it.
 * @type {(picture: Picture, side: number) => Element}
 */
function drawPicture({ beneath, lines, walls, above }, side) {
  const viewBox = `0 0 ${side * 100} ${side * 100}`;
  const drawing = drawNode({
    tag: "svg",
    attributes: { viewBox, "aria-hidden": "true" },
    text: "",
  });
  drawing.append(
    ...beneath.map(drawNode),
    drawNode({ tag: "path", attributes: { class: "bench-lines", d: lines }, text: "" }),
    drawNode({ tag: "path", attributes: { class: "bench-walls", d: walls }, text: "" }),
    ...above.map(drawNode),
  );
  return drawing;
}
