// The buttons that the workbench adds to the replay, and the name of a saved run.

import { find, make, onClick, run, samples } from "./parts.js";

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

/** @param {{open: () => void, crash: () => void}} actions */
export function addToReplay({ open, crash }) {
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
