// Opens and closes the workbench, and ties its controls to their actions.

import { afterDrawing, drawGrid, isSetting } from "./board.js";
import { bindChoice } from "./choice.js";
import { bindClues } from "./clues.js";
import { draft, isSizeInherited, noWork, restore, save } from "./draft.js";
import { runExperiment } from "./experiment.js";
import {
  catchUp,
  dropAdvice,
  readText,
  step,
  takeOtherText,
  takePuzzle,
  textChanged,
  workChanged,
} from "./follow.js";
import { bindFresh } from "./fresh.js";
import { bindHints } from "./hint.js";
import { bindKeypad } from "./keypad.js";
import { bindKeys } from "./keys.js";
import { find, hinting, onClick, run, samples, task, watching } from "./parts.js";
import { bindPaste } from "./paste.js";
import { addToReplay } from "./replay.js";
import { clearPuzzle, inTurn } from "./rewrite.js";
import { form, puzzleSettings, settings, showPuzzle, text } from "./settings.js";
import { bindSummary } from "./summary.js";

/** @import { Settings } from "./parts.js" */

const dialog = find("#bench", HTMLDialogElement);
const sample = find("#bench-sample", HTMLSelectElement);

function open() {
  dialog.showModal();
  draft.isOpen = true;
  save();
  readText();
}

function stopWork() {
  task.cancel();
  hinting.cancel();
  watching.cancel();
  draft.isOpen = false;
  save();
}

function close() {
  stopWork();
  dialog.close();
}

/** @param {Settings} wanted */
async function goToRun(wanted) {
  const address = await task.ask("/run", wanted, "Running…");
  if (!address) return;
  if (JSON.stringify(wanted) === JSON.stringify(settings())) draft.asRun = JSON.stringify(wanted);
  // The dialog stays up until the page goes, since drawing the old replay would delay the new one.
  addEventListener("pagehide", () => dialog.close(), { once: true });
  stopWork();
  location.assign(address);
}

/** Starts a task once the puzzle has all its changes, and its size. @param {() => void} start */
const startTask = (start) =>
  inTurn(async () => {
    if (isSizeInherited()) await catchUp();
    start();
  });

async function generate() {
  const line = await task.ask("/generate", { ...settings(), text: "" }, "Generating…");
  if (line) inTurn(() => takeGenerated(line));
}

/** It was made for the flags that are set, so they stay. @param {string} line */
function takeGenerated(line) {
  const { flags } = puzzleSettings();
  const kept = flags.filter(([name]) => name !== "input-format" && name !== "symbols");
  showPuzzle({ text: line, flags: kept });
  takeOtherText();
}

/** Empties what is being typed: the puzzle, or the player's work. */
function clearGrid() {
  if (isSetting()) return inTurn(clearPuzzle);
  draft.work = { ...draft.work, ...noWork() };
  workChanged();
}

/** It runs this page's own puzzle, and leaves the one on the bench alone. */
async function crash() {
  const actor = find("#actor", HTMLElement).dataset.actor ?? "";
  dialog.showModal();
  await readText();
  goToRun({ ...run.settings, flags: [...run.settings.flags, ["fault", `crash=${actor}`]] });
}

/** @param {Event} event */
function changeMode({ target }) {
  if (!(target instanceof HTMLInputElement) || target.name !== "typing") return;
  // A hint stays while the player turns between digits and marks.
  if (isSetting() || find("#bench-playing", HTMLElement).hidden) {
    dropAdvice();
    readText();
  }
  drawGrid();
}

/**
 * Back and Forward may bring a page back just as it was left, with a draft that is out of date.
 * @param {PageTransitionEvent} event
 */
function returnToPage({ persisted }) {
  if (!persisted) return;
  restore(false);
  textChanged();
  if (draft.isOpen) open();
  else dialog.close();
}

function bindSamples() {
  sample.append(...Object.keys(samples).map((name) => new Option(name)));
  sample.addEventListener("change", () => {
    const picked = samples[sample.value];
    if (picked) inTurn(() => takePuzzle(picked));
  });
  afterDrawing(() => {
    if (samples[sample.value]?.text !== text.value) sample.value = "";
  });
}

restore(location.pathname === "/");
// After a restart `/` may be another puzzle, so the address that a visitor copies names this run.
if (location.pathname === "/") history.replaceState(null, "", `/run/${run.id}${location.hash}`);
addToReplay({ open, crash });
bindKeys();
bindChoice();
bindKeypad();
bindClues();
bindSummary();
bindFresh();
bindHints();
bindPaste();
bindSamples();
onClick("bench-back", () => inTurn(() => takePuzzle(run.settings)));
onClick("bench-generate", () => startTask(generate));
onClick("bench-clear", clearGrid);
onClick("bench-undo", () => inTurn(() => step("undo")));
onClick("bench-redo", () => inTurn(() => step("redo")));
onClick("bench-try", () => startTask(runExperiment));
onClick("bench-close", close);
form.addEventListener("change", changeMode);
for (const kind of ["input", "change", "click"]) form.addEventListener(kind, save);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  startTask(() => goToRun(settings()));
});
dialog.addEventListener("cancel", close);
addEventListener("pageshow", returnToPage);
if (draft.isOpen) open();
