// What keys in the grid do, and how the grid follows the text.

import { analyse } from "./analysis.js";
import {
  board,
  build,
  canSet,
  cells,
  drawGrid,
  element,
  givens,
  isSetting,
  nameOf,
  overlay,
  symbols,
} from "./board.js";
import { choice, choose, isChoosingSeveral, moveTo, toggleChoice } from "./choice.js";
import { draft, noWork, record, swapWork, travel } from "./draft.js";
import { withGivens } from "./fpuzzles.js";
import { find, say, task, watching } from "./parts.js";
import { field, puzzleSettings, settings, showPuzzle, showUsualRules, text } from "./settings.js";

/** @import { Reading } from "./board.js" */
/** @import { Fpuzzles } from "./fpuzzles.js" */
/** @import { Settings } from "./parts.js" */

/** A pause in typing this long has the text read. */
export const PAUSE_MS = 400;

let pause = 0;
/** Whether the grid shows the text as it is now. */
let isRead = false;

/** Takes a hint or an analysis off the grid, once it may no longer hold. */
export function dropAdvice() {
  overlay.clear();
  say("bench-hint-text", "");
  say("bench-analysis", "");
  say("bench-verdict", "");
  find("#bench-take", HTMLButtonElement).disabled = true;
}

/** Ends a change of the player's digits or marks. */
export function workChanged() {
  task.cancel();
  record();
  dropAdvice();
  drawGrid();
}

/** Ends a change of the puzzle. The answers about the earlier one are no longer wanted. */
export function puzzleChanged(wait = 0) {
  isRead = false;
  watching.cancel();
  say("bench-findings", "");
  workChanged();
  clearTimeout(pause);
  pause = window.setTimeout(readText, wait);
}

/** Puts another puzzle on the bench. @param {Settings} puzzle */
export function takePuzzle(puzzle) {
  showPuzzle(puzzle);
  choose([]);
  swapWork();
  puzzleChanged();
}

/** Has the server read the text, as it would for a run, and shows its clues. */
export async function readText() {
  clearTimeout(pause);
  const question = { ...settings(), text: text.value.trim() && text.value };
  const answer = await watching.ask("/read", question, "");
  if (answer) return showReading(JSON.parse(answer));
  if (find("#bench-error", HTMLElement).textContent) board.isUnread = true;
  drawGrid();
}

/** @param {Reading} reading */
function showReading(reading) {
  clearTimeout(pause);
  isRead = true;
  showUsualRules(reading.rules);
  build(reading);
  drawGrid();
  if (isSetting()) analyse();
}

/** The bench's puzzle, with this JSON for its text. @type {(puzzle: Fpuzzles) => Settings} */
export const asText = (puzzle) => ({
  text: JSON.stringify(puzzle),
  flags: puzzleSettings().flags.filter(([name]) => name !== "input-format" && name !== "symbols"),
});

/** Rewrites the text after a change in the grid. @param {string} written */
function writeText(written) {
  text.value = board.source = written;
  field("input-format").value = field("symbols").value = "";
}

/**
 * Takes a change of the clues that the server has read already. The player's work stays.
 * @type {(puzzle: Settings, reading: Reading) => void}
 */
export function takeChange(puzzle, reading) {
  writeText(puzzle.text);
  puzzleChanged();
  showReading(reading);
}

/** Brings the grid up to date with the text, and tells whether it could. */
export async function catchUp() {
  if (!isRead) await readText();
  return isRead;
}

/** Tells whether the cell took what was typed. @type {(cell: number, typed: string) => boolean} */
export function enter(cell, typed) {
  const symbol = typed.toUpperCase();
  const digit = symbols().includes(symbol) ? symbol : "";
  const isOpen = isSetting() ? canSet() : !cells[cell].readOnly;
  const isTaken = isOpen && (digit !== "" || /^[ .0]?$/.test(symbol));
  if (!isTaken) drawGrid();
  else if (isSetting()) setGiven(cell, digit);
  else setWork(cell, digit);
  return isTaken;
}

/** @type {(cell: number, digit: string) => void} */
function setWork(cell, digit) {
  const { digits, marks } = draft.work;
  const name = nameOf(cell);
  if (!digit) delete (digits[name] ? digits : marks)[name];
  else if (field("typing").value === "digits") digits[name] = digit;
  else if (!digits[name]) marks[name] = toggled(marks[name] ?? "", digit);
  workChanged();
}

/** @type {(marks: string, digit: string) => string} */
const toggled = (marks, digit) =>
  marks.includes(digit) ? marks.replace(digit, "") : [...marks, digit].sort().join("");

/** @type {(cell: number, digit: string) => void} */
function setGiven(cell, digit) {
  board.clues[cell] = digit || ".";
  board.fpuzzles &&= withGivens(board.fpuzzles, givens(), cell);
  if (board.holdsMore) {
    writeText(JSON.stringify(board.fpuzzles));
  } else {
    const rows = board.clues.join("").match(new RegExp(`.{${board.side}}`, "g")) ?? [];
    writeText(rows.join("\n"));
    field("size").value = board.side === 9 ? "" : String(board.side);
  }
  puzzleChanged(PAUSE_MS);
}

/** Empties what is being typed: the player's work, or the puzzle with all of its rules. */
export function clearGrid() {
  if (!isSetting()) {
    draft.work = noWork();
    return workChanged();
  }
  // A prime side has no boxes, so it cannot outlast its regions.
  const keepsSize =
    board.side !== 9 && [2, 3, 5].some((n) => board.side > n && board.side % n === 0);
  board.clues.fill(".");
  Object.assign(board, {
    drawn: [],
    fpuzzles: null,
    holdsMore: false,
    source: "",
    isUnread: false,
  });
  takePuzzle({ text: "", flags: keepsSize ? [["size", String(board.side)]] : [] });
  cells[0]?.focus();
}

/** @param {"undo" | "redo"} way */
export function step(way) {
  const { past, future } = draft;
  const isOtherPuzzle = way === "undo" ? travel(past, future) : travel(future, past);
  if (isOtherPuzzle || isSetting()) puzzleChanged();
  else workChanged();
}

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
    step(event.shiftKey || key === "y" ? "redo" : "undo");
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

export function bindGrid() {
  element.addEventListener("focusin", (event) => cells[cellOf(event)].select());
  element.addEventListener("keydown", press);
  element.addEventListener("input", typeInCell);
}
