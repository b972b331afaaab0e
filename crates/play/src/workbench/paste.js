// What a new text means: a correction of the puzzle on the bench, or another puzzle.

import { afterDrawing, board, drawGrid, element } from "./board.js";
import { amend, draft, earlierPuzzle, hasFlag, inheritSize, swapWork } from "./draft.js";
import { PAUSE_MS, textChanged } from "./follow.js";
import { cellOf, enter } from "./keys.js";
import { find } from "./parts.js";
import { inTurn } from "./rewrite.js";
import { puzzleSettings, showPuzzle, text } from "./settings.js";

/** @import { Work } from "./draft.js" */

/** No sudoku is written in fewer characters than the cells of a 4×4. */
const SHORTEST_PUZZLE = 16;

/**
 * What the last paste put aside, until the text in its place has been read.
 * @type {{clues: string, work: Work, replacedBy: string} | null}
 */
let putAside = null;

/** A bare line or block of symbols has only one size that it can be. */
function fitSize() {
  const side = Math.sqrt(text.value.replace(/\s/g, "").length);
  const rows = text.value.trim().split(/\s*\n\s*/);
  const isBare = /^[\w.\s]+$/.test(text.value) && (rows.length === 1 || rows.length === side);
  if (isBare && Number.isInteger(side) && side >= 4 && side <= 25) {
    inheritSize(side);
  }
}

/**
 * Whether most of a text, at its two ends, is as it was.
 * @type {(was: string, now: string) => boolean}
 */
function hasSameEnds(was, now) {
  const shorter = Math.min(was.length, now.length);
  let start = 0;
  while (start < shorter && was[start] === now[start]) start++;
  let end = 0;
  while (start + end < shorter && was.at(-1 - end) === now.at(-1 - end)) end++;
  return shorter > 0 && start + end >= 0.75 * shorter && shorter >= was.length / 2;
}

/**
 * Whether two lines differ in at most two clues, or a quarter of them.
 * @type {(was: string, now: string) => boolean}
 */
function hasSameClues(was, now) {
  if (was.length !== now.length) return false;
  let same = 0;
  let changed = 0;
  for (let cell = 0; cell < was.length; cell++) {
    if (/^[.0]{2}$/.test(was[cell] + now[cell])) continue;
    if (was[cell] === now[cell]) same++;
    else changed++;
  }
  return same > 0 && changed <= Math.max(2, (same + changed) / 4);
}

/** The earlier puzzle's flags must not pass to this one. Its size stays for as long as it fits. */
function dropInheritedFlags() {
  const { flags } = puzzleSettings();
  const kept = flags.filter((flag) => flag[0] === "size" || !hasFlag(draft.inherited, flag));
  showPuzzle({ text: text.value, flags: kept });
  // Boxes or regions may have been all that gave the size.
  const hasSize = kept.some(([name]) => ["size", "box", "regions"].includes(name));
  if (!hasSize && board.side && flags.length > kept.length) inheritSize(board.side);
  draft.inherited = draft.inherited.filter(([name]) => name === "size");
}

function takeText() {
  const was = earlierPuzzle().text.replace(/\s/g, "");
  const now = text.value.replace(/\s/g, "");
  if (!hasSameEnds(was, now) && !hasSameClues(was, now)) {
    if (board.isCurrent)
      putAside = { clues: board.clues.join(""), work: draft.work, replacedBy: "" };
    dropInheritedFlags();
    swapWork();
  }
  if (putAside) putAside.replacedBy = text.value;
  fitSize();
  textChanged(PAUSE_MS);
}

/** Only its reading shows that a text is the same puzzle in another notation. */
function takeBackWork() {
  if (!putAside || !board.isCurrent) return;
  const { clues, work, replacedBy } = putAside;
  putAside = null;
  if (replacedBy !== text.value || !hasSameClues(clues, board.clues.join(""))) return;
  draft.work.digits = { ...work.digits, ...draft.work.digits };
  draft.work.marks = { ...work.marks, ...draft.work.marks };
  amend();
  drawGrid();
}

/** A flag that the visitor has changed is their own, even if they change it back. */
function takeFlags() {
  const { flags } = puzzleSettings();
  draft.inherited = draft.inherited.filter((flag) => hasFlag(flags, flag));
  textChanged(PAUSE_MS);
}

/** @param {ClipboardEvent} event */
function pasteInGrid(event) {
  event.preventDefault();
  const pasted = event.clipboardData?.getData("text") ?? "";
  const { length } = pasted.trim();
  if (length === 1) enter(cellOf(event), pasted.trim());
  if (length < SHORTEST_PUZZLE) return;
  inTurn(() => {
    text.value = pasted;
    takeText();
  });
}

export function bindPaste() {
  afterDrawing(takeBackWork);
  text.addEventListener("input", takeText);
  find("#bench-shape", HTMLElement).addEventListener("input", takeFlags);
  element.addEventListener("paste", pasteInGrid);
}
