import { board, cells } from "./grid.js";
import { ask, find, onClick, say } from "./parts.js";
import { field, settings } from "./settings.js";

/** @param {number} cell */
const nameOf = (cell) => cells[cell].ariaLabel ?? "";

/** The clues and the player's digits. The grid has no pencil marks, so each hint places a digit. */
function progress() {
  return board.clues.map((clue, cell) => (clue === "." ? board.digits[cell] : clue)).join("");
}

/**
 * A step's sentences, and the lines of its proof.
 * @param {{text: string, proof?: string[]}} step
 */
const linesOf = ({ text, proof = [] }) => [text, ...proof];

/** @type {(wrong?: string[], marks?: string[]) => void} */
function outline(wrong = [], marks = []) {
  for (const [cell, input] of cells.entries()) {
    input.ariaInvalid = wrong.includes(nameOf(cell)) ? "true" : null;
    input.classList.toggle(
      "is-hinted",
      marks.some((mark) => mark.startsWith(`${nameOf(cell)}#`)),
    );
  }
}

async function giveHint() {
  const level = Number(find("#bench-hint-level", HTMLSelectElement).value);
  field("typing").value = "digits";
  find("[name=typing]", HTMLElement).dispatchEvent(new Event("change", { bubbles: true }));
  const answer = await ask(
    "/hint",
    { settings: settings(), progress: progress(), level },
    "Thinking…",
    "bench-hint-text",
  );
  if (!answer) return;
  const hint = JSON.parse(answer);
  const { wrong, places = [], after = [], note } = hint;
  outline(wrong, places);
  const lines = [...after, hint].flatMap(linesOf);
  if (note) lines.push(note);
  if (places.length > 0) lines.push("Type it in to go on.");
  say("bench-hint-text", lines.join("\n"));
}

export function bindHints() {
  const grid = find("#bench-grid", HTMLElement);
  onClick("bench-hint", giveHint);
  grid.addEventListener("input", () => outline());
  grid.addEventListener("puzzle", () => {
    outline();
    say("bench-hint-text", "");
  });
}
