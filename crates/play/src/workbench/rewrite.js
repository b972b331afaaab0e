// A change of the clues rewrites the text. Changes take turns, since some wait for the server.

import { board, canSet, cells, drawGrid, givens, symbols } from "./board.js";
import { inheritSize } from "./draft.js";
import { catchUp, PAUSE_MS, puzzleChanged, RETRY_MS, showReading, takePuzzle } from "./follow.js";
import { withGivens } from "./fpuzzles.js";
import { checking, say } from "./parts.js";
import { field, puzzleSettings, text } from "./settings.js";

/** @import { Fpuzzles } from "./fpuzzles.js" */

const REWRITTEN = `The text was rewritten, and now holds only this puzzle and its title. Undo brings
back anything else that it had, such as comments, an author or further puzzles.`;

/** The first is under way. @type {(() => unknown)[]} */
const turns = [];

/**
 * Does something once the earlier changes are made: at once, if none is waiting.
 * @param {() => unknown} action
 */
export async function inTurn(action) {
  turns.push(action);
  if (turns.length > 1) return;
  while (turns.length > 0) {
    try {
      await turns[0]();
    } catch (error) {
      reportError(error);
    }
    turns.shift();
  }
}

/** Waits until the grid shows the text, or the server has refused that. */
async function untilShown() {
  while (!board.isCurrent && !board.isUnread) {
    const isAnswered = (await catchUp()) || board.isUnread;
    if (!isAnswered) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Whether the text is a lone link or JSON object, all of whose parts the board has. */
function isWholeFpuzzles() {
  if (/^[^\s,;"]*N4Ig[^\s,;"]*$/.test(text.value.trim())) return true;
  try {
    const keys = Object.keys(JSON.parse(text.value));
    return board.holdsMore && keys.every((key) => key in (board.fpuzzles ?? {}));
  } catch {
    return false;
  }
}

/** Whether the text's only letters and digits are its title and its givens. */
function isOnlyGivens() {
  const written = text.value.replace(board.title, "").match(/(?!0)[\p{L}\p{N}]/gu) ?? [];
  return written.length === givens().filter(Boolean).length;
}

/** Call it while the board still stands for the text that is about to go. */
function tellOfLoss() {
  if (!isOnlyGivens() && !isWholeFpuzzles()) say("bench-rewritten", REWRITTEN);
}

/** @param {string} written */
function writeText(written) {
  text.value = written;
  field("input-format").value = "";
  field("symbols").value = "";
}

/** After a whole line, any words are read as its title. Above rows, some would not be. */
function plainText() {
  const line = board.clues.join("");
  if (board.title) return `${line} ${board.title}`;
  return (line.match(new RegExp(`.{${board.side}}`, "g")) ?? []).join("\n");
}

/** No digit erases the given. @type {(cell: number, digit: string) => Promise<void>} */
export async function setGiven(cell, digit) {
  if (!board.isCurrent) await untilShown();
  const fits = cell < cells.length && (!digit || symbols().includes(digit));
  if (!canSet() || !fits) return drawGrid();
  tellOfLoss();
  board.clues[cell] = digit || ".";
  board.fpuzzles &&= withGivens(board.fpuzzles, givens(), cell);
  writeText(board.holdsMore ? JSON.stringify(board.fpuzzles) : plainText());
  if (!board.holdsMore) inheritSize(board.side);
  puzzleChanged(PAUSE_MS);
}

/**
 * Tells whether the change was made. The server reads the changed puzzle first, so one that it
 * refuses replaces nothing. `change` returns nothing if it no longer applies.
 * @type {(change: (puzzle: Fpuzzles) => Fpuzzles | void) => Promise<boolean>}
 */
export async function changeClues(change) {
  await untilShown();
  // A grid that was just cleared has no JSON until it is read.
  if (!board.fpuzzles) await catchUp();
  if (!canSet() || !board.fpuzzles) {
    say("bench-clue-error", "The text has not been read as a puzzle. Mend it, or press Clear.");
    return false;
  }
  const puzzle = change(withGivens(board.fpuzzles, givens()));
  if (!puzzle) return false;
  const before = puzzleSettings();
  const flags = before.flags.filter(([name]) => name !== "input-format" && name !== "symbols");
  const changed = { text: JSON.stringify(puzzle), flags };
  const answer = await checking.ask("/read", changed, "", "bench-clue-error");
  // Typing in the text does not wait its turn.
  if (JSON.stringify(puzzleSettings()) !== JSON.stringify(before)) return changeClues(change);
  if (!answer) return false;
  tellOfLoss();
  writeText(changed.text);
  puzzleChanged();
  showReading(JSON.parse(answer));
  return true;
}

/** A prime side has no boxes, so it cannot outlast its regions. @param {number} side */
function hasBoxes(side) {
  for (let height = 2; height < side; height++) {
    if (side % height === 0) return true;
  }
  return false;
}

/** Empties the puzzle, and takes all of its rules away. */
export function clearPuzzle() {
  const keepsSide = hasBoxes(board.side);
  const needsSize = keepsSide && board.side !== 9;
  board.clues.fill(".");
  Object.assign(board, { drawn: [], fpuzzles: null, holdsMore: false, title: "" });
  takePuzzle({ text: "", flags: needsSize ? [["size", String(board.side)]] : [] });
  board.isCurrent = keepsSide;
  cells[0]?.focus();
}
