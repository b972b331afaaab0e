// What keys in the grid do.

import { board, cells, drawGrid, element, isSetting, nameOf, symbols } from "./board.js";
import { choice, isChoosingSeveral, moveTo, toggleChoice } from "./choice.js";
import { draft } from "./draft.js";
import { step, workChanged } from "./follow.js";
import { find } from "./parts.js";
import { inTurn, setGiven } from "./rewrite.js";
import { field } from "./settings.js";

/** Tells whether the cell took what was typed. @type {(cell: number, typed: string) => boolean} */
export function enter(cell, typed) {
  const isBlank = /^[ .0]?$/.test(typed);
  const digit = isBlank ? "" : typed.toUpperCase();
  // A text that is still being read may have more symbols than the grid shows.
  const mayFit = isBlank || symbols().includes(digit) || (isSetting() && !board.isCurrent);
  const isTaken = mayFit && !cells[cell].readOnly;
  if (!isTaken) drawGrid();
  else if (isSetting()) inTurn(() => setGiven(cell, digit));
  else setWork(cell, digit);
  return isTaken;
}

/** A digit covers its cell's marks, so it is erased before them. @param {string} name */
function eraseWork(name) {
  const { digits, marks } = draft.work;
  if (digits[name]) delete digits[name];
  else delete marks[name];
}

/** @type {(cell: number, digit: string) => void} */
function setWork(cell, digit) {
  const { digits, marks } = draft.work;
  const name = nameOf(cell);
  if (!digit) eraseWork(name);
  else if (field("typing").value === "digits") digits[name] = digit;
  else if (!digits[name]) marks[name] = toggled(marks[name] ?? "", digit);
  workChanged();
}

/** @type {(marks: string, digit: string) => string} */
const toggled = (marks, digit) =>
  marks.includes(digit) ? marks.replace(digit, "") : [...marks, digit].sort().join("");

/** @param {Event} event */
export const cellOf = ({ target }) => cells.indexOf(/** @type {HTMLInputElement} */ (target));

/** @param {KeyboardEvent} event */
function press(event) {
  const cell = cellOf(event);
  const { key } = event;
  /** @type {Record<string, number | undefined>} */
  const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -board.side, ArrowDown: board.side };
  const move = moves[key];
  if (move) moveTo(cell + move, event.shiftKey);
  else if ((event.ctrlKey || event.metaKey) && /^[zy]$/i.test(key)) {
    const way = event.shiftKey || key.toLowerCase() === "y" ? "redo" : "undo";
    inTurn(() => step(way));
  } else if (key === "Backspace" && isSetting() && !cells[cell].value && cell > 0) {
    cells[cell - 1].focus();
    enter(cell - 1, "");
  } else if (key === "Backspace" || key === "Delete") enter(cell, "");
  // Left to the browser, Enter would run the form.
  else if (key === "Enter") pressEnter();
  else return;
  event.preventDefault();
}

function pressEnter() {
  if (isChoosingSeveral()) toggleChoice(choice.current);
  else if (isSetting()) {
    const hasSum = !find("#bench-sum-label", HTMLElement).hidden;
    find(hasSum ? "#bench-sum" : "#bench-add", HTMLElement).focus();
  }
}

/** @param {Event} event */
function typeInCell(event) {
  const cell = cellOf(event);
  const typed = /** @type {InputEvent} */ (event).data ?? "";
  const isTaken = enter(cell, typed);
  // A given or a blank moves on, so that a puzzle can be typed straight through.
  if (isTaken && typed && isSetting()) moveTo(cell + 1, false);
}

export function bindKeys() {
  element.addEventListener("focusin", (event) => cells[cellOf(event)].select());
  element.addEventListener("keydown", press);
  element.addEventListener("input", typeInCell);
}
