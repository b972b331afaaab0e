import { clearGrid, drawGrid, readText } from "./grid.js";
import { bindHints } from "./hint.js";
import { ask, cancel, find, make, onClick, run, samples } from "./parts.js";
import { addCrash, field, form, settings, showPuzzle, showSettings, text } from "./settings.js";

/** A pause in typing this long has the text read. */
const PAUSE_MS = 400;

const dialog = find("#bench", HTMLDialogElement);
const sample = find("#bench-sample", HTMLSelectElement);
let pause = 0;
let earlierText = run.settings.text;

async function runAgain() {
  clearTimeout(pause);
  const address = await ask("/run", settings(), "Running…");
  if (address) location.assign(address);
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

/** A sample's size, format and variant must not pass to a puzzle that takes its place. */
function leaveSample() {
  const was = earlierText;
  const now = text.value;
  earlierText = now;
  const isEdit = was.slice(0, 8) === now.slice(0, 8) || was.slice(-8) === now.slice(-8);
  if (!isEdit && Object.values(samples).some((each) => each.text === was)) {
    showPuzzle({ text: now, flags: [] });
  }
}

function takeText() {
  leaveSample();
  fitSize();
  clearTimeout(pause);
  pause = window.setTimeout(readText, PAUSE_MS);
}

function addToReplay() {
  const open = make("button", { type: "button", id: "open-workbench" }, "Your puzzle…");
  const save = make("a", { href: `/run/${run.id}/saved` }, "Save this run");
  find("header", HTMLElement).append(
    make("p", { id: "bench-buttons", className: "bench-row" }, open, save),
  );
  if (run.warnings.length)
    find("header", HTMLElement).append(
      make("p", { id: "bench-warnings" }, run.warnings.join("; ")),
    );
  onClick("open-workbench", () => {
    dialog.showModal();
    readText();
  });
  find("#actor-actions", HTMLElement).append(
    make("button", { type: "button", id: "crash" }, "Crash it and run again"),
  );
  // Only the network takes faults.
  find("#crash", HTMLElement).hidden = field("engine").value !== "";
  onClick("crash", () => {
    showSettings(run.settings);
    earlierText = text.value;
    addCrash(find("#actor", HTMLElement).dataset.actor ?? "");
    dialog.showModal();
    runAgain();
  });
}

showSettings(run.settings);
addToReplay();
bindHints();
sample.append(...Object.keys(samples).map((name) => new Option(name)));
sample.addEventListener("change", () => {
  if (sample.value) showPuzzle(samples[sample.value]);
  earlierText = text.value;
  readText();
});
onClick("bench-generate", async () => {
  const line = await ask("/generate", { ...settings(), text: "" }, "Generating…");
  if (!line) return;
  earlierText = text.value = line;
  field("input-format").value = field("symbols").value = sample.value = "";
  readText();
});
onClick("bench-clear", clearGrid);
onClick("bench-close", () => dialog.close());
text.addEventListener("input", takeText);
find("#bench-shape", HTMLElement).addEventListener("change", readText);
find("#bench-grid", HTMLElement).addEventListener("paste", (event) => {
  event.preventDefault();
  text.value = event.clipboardData?.getData("text") ?? text.value;
  takeText();
});
form.addEventListener("change", drawGrid);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  runAgain();
});
dialog.addEventListener("close", cancel);
window.addEventListener("pagehide", () => dialog.close());
