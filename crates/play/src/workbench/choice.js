// The cell that the keypad types in, and the cells that a setter has chosen for a new clue.

import { afterDrawing, announceDrawing, board, cells, element, isSetting } from "./board.js";
import { find } from "./parts.js";

/** A drag takes a cell only this near its middle, in cells, so that it can cut a corner. */
const REACH = 0.45;

export const choice = {
  current: 0,
  /** In the order in which they were chosen, which a line follows. @type {number[]} */
  cells: [],
};

const several = find("#bench-several", HTMLInputElement);

/** A finger has no Shift key, and its drag scrolls the page, unless this box is ticked. */
export const isChoosingSeveral = () => isSetting() && several.checked;

/**
 * Where a drag has got to, in cells from the grid's corner.
 * @type {{x: number, y: number} | null}
 */
let dragged = null;

/** @param {number[]} chosen */
export function choose(chosen) {
  choice.cells = chosen;
  announceDrawing();
}

/** @param {number} cell */
export function toggleChoice(cell) {
  const others = choice.cells.filter((other) => other !== cell);
  choose(choice.cells.includes(cell) ? others : [...others, cell]);
}

/** Adds a cell to the choice. A step back along it takes the last one off. @param {number} cell */
function extendTo(cell) {
  if (choice.cells.at(-2) === cell) choose(choice.cells.slice(0, -1));
  else if (!choice.cells.includes(cell)) choose([...choice.cells, cell]);
}

/** What an arrow key does. @type {(cell: number, isExtending: boolean) => void} */
export function moveTo(cell, isExtending) {
  if (!cells[cell]) return;
  if (isExtending && isSetting()) {
    extendTo(choice.current);
    extendTo(cell);
  } else if (!isChoosingSeveral()) choose([cell]);
  cells[cell].focus();
}

/** @param {number} cell */
function followFocus(cell) {
  choice.current = cell;
  const isKept = isChoosingSeveral() || choice.cells.includes(cell);
  choose(isKept ? choice.cells : [cell]);
}

/** @param {MouseEvent} event */
function pointOf({ clientX, clientY }) {
  const { x, y, width, height } = cells[0].getBoundingClientRect();
  return { x: (clientX - x) / width, y: (clientY - y) / height };
}

/** @param {PointerEvent} event */
function startDrag(event) {
  const cell = cells.indexOf(/** @type {HTMLInputElement} */ (event.target));
  if (!isSetting() || cell < 0 || event.button !== 0) return;
  if (several.checked || event.shiftKey || event.ctrlKey || event.metaKey) toggleChoice(cell);
  else choose([cell]);
  if (!choice.cells.includes(cell)) return;
  if (event.pointerType !== "touch" || several.checked) dragged = pointOf(event);
  cells[cell].focus({ preventScroll: true });
}

/**
 * A quick drag has few events, so this goes over the ground between them.
 * @param {PointerEvent} event
 */
function continueDrag(event) {
  if (!dragged) return;
  const from = dragged;
  const to = pointOf(event);
  const steps = Math.ceil(5 * Math.hypot(to.x - from.x, to.y - from.y));
  for (let step = 1; step <= steps; step++) {
    const x = from.x + ((to.x - from.x) * step) / steps;
    const y = from.y + ((to.y - from.y) * step) / steps;
    const isOnGrid = Math.min(x, y) >= 0 && Math.max(x, y) < board.side;
    if (isOnGrid && Math.hypot((x % 1) - 0.5, (y % 1) - 0.5) < REACH) {
      extendTo(Math.floor(y) * board.side + Math.floor(x));
    }
  }
  dragged = to;
}

function drawChoice() {
  if (choice.current >= cells.length) choice.current = 0;
  choice.cells = choice.cells.filter((cell) => cell < cells.length);
  for (const [cell, input] of cells.entries()) {
    const isChosen = isSetting() && choice.cells.includes(cell);
    input.parentElement?.classList.toggle("is-chosen", isChosen);
    input.parentElement?.classList.toggle("is-current", cell === choice.current);
    input.tabIndex = cell === choice.current ? 0 : -1;
  }
  element.classList.toggle("is-choosing", isChoosingSeveral());
}

export function bindChoice() {
  afterDrawing(drawChoice);
  // The box starts afresh, or else the first tap would take the current cell off.
  several.addEventListener("change", () => choose([]));
  element.addEventListener("focusin", ({ target }) =>
    followFocus(cells.indexOf(/** @type {HTMLInputElement} */ (target))),
  );
  element.addEventListener("pointerdown", startDrag);
  element.addEventListener("mousedown", (event) => {
    // The browser would drag a digit's text, or move the focus to a cell that was just taken off.
    if (isSetting()) event.preventDefault();
  });
  addEventListener("pointermove", continueDrag);
  for (const kind of ["pointerup", "pointercancel"]) {
    addEventListener(kind, () => {
      dragged = null;
    });
  }
}
