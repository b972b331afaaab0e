import { ask, cancel, find, make, say } from "./parts.js";
import { field, settings, showUsualRules, text } from "./settings.js";

/** @import { Picture, PictureNode } from "../../../trace/src/page/script/data.js" */

/**
 * What `reading.rs` answers. The clues are in `SYMBOLS`, as hints are, whatever the text was
 * written in.
 * @typedef {object} Reading
 * @property {number} side
 * @property {string} clues
 * @property {Picture | null} picture
 * @property {boolean} holdsMore
 * @property {Record<string, string[]>} rules
 */

const SYMBOLS = "123456789ABCDEFGHIJKLMNOP";

const element = find("#bench-grid", HTMLElement);

/** A symbol or a dot for each cell. `holdsMore` if the text holds more than these clues. */
export const board = { side: 0, clues: [""], digits: [""], holdsMore: false };

/** @type {HTMLInputElement[]} */
export let cells = [];

const isTypingClues = () => field("typing").value === "clues";

/** Has the server read the text, as it would for a run, and shows its clues. */
export async function readText() {
  const answer = await ask("/read", { ...settings(), text: text.value.trim() && text.value }, "");
  if (answer) {
    build(JSON.parse(answer));
  } else if (find("#bench-error", HTMLElement).textContent) {
    // A key in the grid would overwrite the text that is yet to be mended.
    board.holdsMore = true;
    drawGrid();
  }
}

/** @param {Reading} reading */
function build({ side, clues, picture, holdsMore, rules }) {
  showUsualRules(rules);
  const isSame = clues === board.clues.join("");
  Object.assign(board, { side, clues: [...clues], holdsMore });
  if (!isSame) board.digits = [...(sessionStorage.getItem(clues) ?? ".".repeat(clues.length))];
  const focused = cells.findIndex((cell) => cell.matches(":focus"));
  cells = board.clues.map((_, cell) => {
    const row = Math.floor(cell / side);
    const column = cell % side;
    const input = make("input", { ariaLabel: `r${row + 1}c${column + 1}`, autocomplete: "off" });
    Object.assign(input, {
      title: input.ariaLabel,
      inputMode: side > 9 ? "text" : "numeric",
      tabIndex: cell ? -1 : 0,
    });
    input.addEventListener("focus", () => input.select());
    input.addEventListener("input", (event) =>
      enter(cell, /** @type {InputEvent} */ (event).data ?? ""),
    );
    input.addEventListener("keydown", (event) => move(cell, event));
    return input;
  });
  element.style.setProperty("--side", String(side));
  element.replaceChildren(...cells);
  if (picture) element.prepend(drawPicture(picture, side));
  element.style.margin = picture ? marginOf(picture, side) : "";
  find("#bench-notes", HTMLElement).replaceChildren(...(picture?.notes ?? []).map(noteItem));
  cells[focused]?.focus();
  drawGrid();
  if (!isSame) element.dispatchEvent(new Event("puzzle"));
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

/**
 * The figure that lies behind the cells. A cell is 100 units wide in it.
 * @type {(picture: Picture, side: number) => Element}
 */
function drawPicture({ beneath, lines, walls, above }, side) {
  /** @param {PictureNode} node */
  const draw = ({ tag, attributes, text }) => {
    const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
    shape.append(text);
    return shape;
  };
  const viewBox = `0 0 ${side * 100} ${side * 100}`;
  const drawing = draw({ tag: "svg", attributes: { viewBox, "aria-hidden": "true" }, text: "" });
  drawing.append(
    ...beneath.map(draw),
    draw({ tag: "path", attributes: { class: "bench-lines", d: lines }, text: "" }),
    draw({ tag: "path", attributes: { class: "bench-walls", d: walls }, text: "" }),
    ...above.map(draw),
  );
  return drawing;
}

export function drawGrid() {
  // A player's digits outlast a reload or a run.
  if (!isTypingClues()) sessionStorage.setItem(board.clues.join(""), board.digits.join(""));
  for (const [cell, input] of cells.entries()) {
    const isClue = board.clues[cell] !== ".";
    input.value = (isClue ? board.clues : board.digits)[cell].replace(".", "");
    input.readOnly = isTypingClues() ? board.holdsMore : isClue;
    input.classList.toggle("is-given", isClue);
  }
  const note = board.side
    ? "The text holds more than plain clues, so change them there, or Clear it."
    : "An exact cover has no grid.";
  say("bench-grid-note", board.holdsMore ? note : "");
}

/**
 * A digit or a blank moves on, so that a puzzle can be typed straight through.
 * @type {(cell: number, typed: string) => void}
 */
function enter(cell, typed) {
  const symbol = typed.toUpperCase();
  const isDigit = symbol.length === 1 && SYMBOLS.slice(0, board.side).includes(symbol);
  if (isDigit || /^[ .0]?$/.test(symbol)) {
    (isTypingClues() ? board.clues : board.digits)[cell] = isDigit ? symbol : ".";
    if (isTypingClues()) writeClues();
    if (isTypingClues() && symbol) cells[cell + 1]?.focus();
  }
  drawGrid();
}

function writeClues() {
  // The answer to an earlier text would undo this key.
  cancel();
  const rows = board.clues.join("").match(new RegExp(`.{${board.side}}`, "g")) ?? [];
  text.value = rows.join("\n");
  field("input-format").value = field("symbols").value = "";
  field("size").value = board.side === 9 ? "" : String(board.side);
  say("bench-error", "");
  element.dispatchEvent(new Event("puzzle"));
}

/** Empties what is being typed: the clues, or the player's digits. */
export function clearGrid() {
  board.digits.fill(".");
  element.dispatchEvent(new Event("puzzle"));
  if (!isTypingClues()) return drawGrid();
  field("input-format").value = text.value = "";
  board.clues.fill(".");
  board.holdsMore = false;
  drawGrid();
  readText();
  cells[0]?.focus();
}

/** @type {(cell: number, event: KeyboardEvent) => void} */
function move(cell, event) {
  const back = event.key === "Backspace" && !cells[cell].value ? { Backspace: -1 } : {};
  /** @type {Record<string, number | undefined>} */
  const steps = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -board.side,
    ArrowDown: board.side,
    ...back,
  };
  const step = steps[event.key];
  if (!step) return;
  if (event.key !== "Backspace") event.preventDefault();
  cells[cell + step]?.focus();
}
