// How the grid follows the text.

import { analyse } from "./analysis.js";
import { board, build, drawGrid, isSetting, outlines, overlay } from "./board.js";
import { checkIfFull } from "./check.js";
import { choose } from "./choice.js";
import {
  amend,
  draft,
  inheritSize,
  isSizeInherited,
  record,
  swapWork,
  takeSavedWork,
  travel,
} from "./draft.js";
import { find, hinting, say, task, watching } from "./parts.js";
import { field, puzzleSettings, showPuzzle, showUsualRules, text } from "./settings.js";

/** @import { Reading } from "./board.js" */
/** @import { Reply, Settings } from "./parts.js" */

/** A pause in typing this long has the text read. */
export const PAUSE_MS = 400;
/** A server that is busy or away is asked again after this long. */
export const RETRY_MS = 1500;

let pause = 0;
/** Whether the server has read the text as it is now. */
let isRead = false;
/** Whether the last reading failed through no fault of the text. */
let isRetrying = false;
/** The reading that is under way. @type {Promise<Reply | undefined> | null} */
let openReading = null;

/** Takes a hint or an analysis off the grid, once it may no longer hold. */
export function dropAdvice() {
  hinting.cancel();
  overlay.clear();
  outlines.length = 0;
  say("bench-hint-text", "");
  say("bench-analysis", "");
  say("bench-verdict", "");
  find("#bench-take", HTMLButtonElement).disabled = true;
}

function showChange() {
  record();
  dropAdvice();
  drawGrid();
}

/** Ends a change of the player's digits or marks. */
export function workChanged() {
  showChange();
  checkIfFull();
}

/** Ends a change of the puzzle. The answers about the earlier one are no longer wanted. */
export function puzzleChanged(wait = 0) {
  isRead = false;
  watching.cancel();
  task.cancel("Stopped, since the puzzle changed.");
  say("bench-findings", "");
  showChange();
  clearTimeout(pause);
  pause = window.setTimeout(readText, wait);
}

/** The same, for a change of the text or the flags, which the grid does not show yet. */
export function textChanged(wait = 0) {
  board.isCurrent = false;
  board.isUnread = false;
  say("bench-rewritten", "");
  puzzleChanged(wait);
}

/** Puts another puzzle on the bench, with the flags that belong to it. @param {Settings} puzzle */
export function takePuzzle(puzzle) {
  showPuzzle(puzzle);
  draft.inherited = puzzleSettings().flags;
  takeOtherText();
}

/** Ends a change that has put another puzzle in the text. */
export function takeOtherText() {
  choose([]);
  swapWork();
  textChanged();
}

/** @param {"undo" | "redo"} way */
export function step(way) {
  const { past, future } = draft;
  const isOtherPuzzle = way === "undo" ? travel(past, future) : travel(future, past);
  if (isOtherPuzzle || isSetting()) textChanged();
  else workChanged();
}

/** Has the server read the text, as it would for a run, and shows its clues. */
export function readText() {
  clearTimeout(pause);
  if (!isRetrying) say("bench-error", "");
  const reading = askToRead().then((reply) => {
    if (openReading === reading) openReading = null;
    if (reply) takeReply(reply);
    return reply;
  });
  openReading = reading;
  return reading;
}

/** A size that the visitor did not choose gives way, if the text can be read only without it. */
async function askToRead() {
  const question = { ...puzzleSettings(), text: text.value.trim() && text.value };
  const reply = await watching.send("/read", question);
  const isRefused = reply && !reply.ok && !reply.isTemporary;
  if (!isRefused || !field("size").value || !isSizeInherited()) return reply;
  const flags = question.flags.filter(([name]) => name !== "size");
  const second = await watching.send("/read", { ...question, flags });
  return !second || second.ok || second.isTemporary ? second : reply;
}

/** @param {Reply} reply */
function takeReply({ ok, words, isTemporary = false }) {
  if (isRetrying) say("bench-error", "");
  isRetrying = isTemporary;
  if (ok) return showReading(JSON.parse(words));
  say("bench-error", words);
  board.isUnread = !isTemporary;
  if (isTemporary && draft.isOpen) pause = window.setTimeout(readText, RETRY_MS);
  drawGrid();
}

/** @param {Reading} reading */
export function showReading(reading) {
  clearTimeout(pause);
  isRead = true;
  if (reading.side && field("size").value && isSizeInherited()) {
    inheritSize(reading.side);
    amend();
  }
  if (reading.savedWork) takeSavedWork(reading.savedWork);
  showUsualRules(reading.rules);
  build(reading);
  drawGrid();
  if (isSetting()) analyse();
}

/** Brings the grid up to date with the text, and tells whether it could. */
export async function catchUp() {
  while (!isRead) {
    // With no reply, a newer change has cancelled this reading.
    const reply = await (openReading ?? readText());
    if (reply && !reply.ok) return false;
  }
  return true;
}
