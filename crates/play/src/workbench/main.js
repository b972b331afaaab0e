import { drawGrid, element, isSetting } from "./board.js";
import { bindChoice } from "./choice.js";
import { bindClues } from "./clues.js";
import { draft, earlierPuzzle, restore, save, swapWork } from "./draft.js";
import { runExperiment } from "./experiment.js";
import {
  bindGrid,
  cellOf,
  clearGrid,
  dropAdvice,
  enter,
  PAUSE_MS,
  puzzleChanged,
  readText,
  step,
  takePuzzle,
} from "./grid.js";
import { bindHints } from "./hint.js";
import { bindKeypad } from "./keypad.js";
import { find, make, onClick, run, samples, task, watching } from "./parts.js";
import { field, form, puzzleSettings, settings, showPuzzle, text } from "./settings.js";
import { bindSummary } from "./summary.js";

/** @import { Settings } from "./parts.js" */

/** No sudoku is written in fewer characters than the cells of a 4×4. */
const SHORTEST_PUZZLE = 16;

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

/** A bare line or block of symbols has only one size that it can be. */
function fitSize() {
  const side = Math.sqrt(text.value.replace(/\s/g, "").length);
  const rows = text.value.trim().split(/\s*\n\s*/);
  const isBare = /^[\w.\s]+$/.test(text.value) && (rows.length === 1 || rows.length === side);
  if (isBare && Number.isInteger(side) && side >= 4 && side <= 25) {
    field("size").value = side === 9 ? "" : String(side);
  }
}

/**
 * Whether a text is a correction of another: most of it, at its two ends, is as it was.
 * @type {(was: string, now: string) => boolean}
 */
function isEdit(was, now) {
  const shorter = Math.min(was.length, now.length);
  let start = 0;
  while (start < shorter && was[start] === now[start]) start++;
  let end = 0;
  while (start + end < shorter && was.at(-1 - end) === now.at(-1 - end)) end++;
  return start + end >= 0.75 * shorter && shorter >= was.length / 2;
}

function takeText() {
  const was = earlierPuzzle().text;
  if (!isEdit(was.replace(/\s/g, ""), text.value.replace(/\s/g, "")) || !was) {
    // A sample's size, format and variant must not pass to a puzzle that takes its place.
    if (sample.value || sampleName(was)) showPuzzle({ text: text.value, flags: [] });
    sample.value = "";
    swapWork();
  }
  fitSize();
  puzzleChanged(PAUSE_MS);
}

/** @param {ClipboardEvent} event */
function pasteInGrid(event) {
  event.preventDefault();
  const pasted = event.clipboardData?.getData("text") ?? "";
  const { length } = pasted.trim();
  if (length === 1) enter(cellOf(event), pasted.trim());
  if (length < SHORTEST_PUZZLE) return;
  text.value = pasted;
  takeText();
}

async function generate() {
  const line = await task.ask("/generate", { ...settings(), text: "" }, "Generating…");
  if (!line) return;
  field("input-format").value = field("symbols").value = sample.value = "";
  takePuzzle({ ...puzzleSettings(), text: line });
}

/** @param {string} puzzle */
const sampleName = (puzzle) => Object.keys(samples).find((name) => samples[name].text === puzzle);

/** A puzzle with no name of its own is told from others by its first cells. */
function fileName() {
  const title = find("#title", HTMLElement).textContent ?? "";
  const firstCells = run.settings.text.replace(/\s/g, "").match(/^[\w.]{16}/)?.[0] ?? "";
  let name = sampleName(run.settings.text) ?? title;
  if (/^\d+×\d+ (variant )?sudoku$/.test(name)) name += ` ${firstCells.replaceAll(".", "0")}`;
  const words = name
    .replaceAll("×", "x")
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["run"];
  return `${[...words.join("-")].slice(0, 60).join("")}.html`;
}

/** It runs this page's own puzzle, and leaves the one on the bench alone. */
async function crash() {
  const actor = find("#actor", HTMLElement).dataset.actor ?? "";
  dialog.showModal();
  await readText();
  goToRun({ ...run.settings, flags: [...run.settings.flags, ["fault", `crash=${actor}`]] });
}

function addToReplay() {
  const header = find("header", HTMLElement);
  const opener = make("button", { type: "button", id: "open-workbench" }, "Your puzzle…");
  const saver = make("a", { href: `/run/${run.id}/saved` }, "Save this run");
  // The replay may not have its title yet.
  saver.addEventListener("click", () => saver.setAttribute("download", fileName()));
  header.append(make("p", { id: "bench-buttons", className: "bench-row" }, opener, saver));
  if (run.warnings.length)
    header.append(make("p", { id: "bench-warnings" }, run.warnings.join("; ")));
  onClick("open-workbench", open);
  // Only the network takes faults.
  const hidden = run.settings.flags.some(([name]) => name === "engine");
  find("#actor-actions", HTMLElement).append(
    make("button", { type: "button", id: "crash", hidden }, "Crash it and run again"),
  );
  onClick("crash", crash);
}

/** @param {Event} event */
function changeMode({ target }) {
  if (!(target instanceof HTMLInputElement) || target.name !== "typing") return;
  // A hint stays while the player turns between digits and marks.
  if (isSetting() || find("#bench-playing", HTMLElement).hidden) {
    task.cancel();
    dropAdvice();
    readText();
  }
  drawGrid();
}

restore(location.pathname === "/");
// After a restart `/` may be another puzzle, so the address that a visitor copies names this run.
if (location.pathname === "/") history.replaceState(null, "", `/run/${run.id}${location.hash}`);
addToReplay();
bindGrid();
bindChoice();
bindKeypad();
bindClues();
bindSummary();
bindHints();
sample.append(...Object.keys(samples).map((name) => new Option(name)));
sample.addEventListener("change", () => {
  if (sample.value) takePuzzle(samples[sample.value]);
});
onClick("bench-back", () => {
  sample.value = "";
  takePuzzle(run.settings);
});
onClick("bench-generate", generate);
onClick("bench-clear", () => {
  if (isSetting()) sample.value = "";
  clearGrid();
});
onClick("bench-undo", () => step("undo"));
onClick("bench-redo", () => step("redo"));
onClick("bench-try", runExperiment);
onClick("bench-close", close);
text.addEventListener("input", takeText);
find("#bench-shape", HTMLElement).addEventListener("input", () => puzzleChanged(PAUSE_MS));
element.addEventListener("paste", pasteInGrid);
form.addEventListener("change", changeMode);
for (const kind of ["input", "change", "click"]) form.addEventListener(kind, save);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  goToRun(settings());
});
dialog.addEventListener("cancel", close);
if (draft.isOpen) open();
