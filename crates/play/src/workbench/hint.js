import { board, cells, SYMBOLS } from "./grid.js";
import { ask, find, onClick, say } from "./parts.js";
import { field, settings } from "./settings.js";

/**
 * The marks that hints have removed, such as `r1c2#3`. The grid shows none, so they count as taken.
 */
const removed = new Set();

/** @param {number} cell */
const nameOf = (cell) => cells[cell].ariaLabel ?? "";

/** Pencil marks: a symbol or a dot for each digit of each cell. */
function progress() {
  const symbols = [...SYMBOLS.slice(0, board.side)];
  const marksOf = (/** @type {string} */ clue, /** @type {number} */ cell) => {
    const filled = clue === "." ? board.digits[cell] : clue;
    const isLeft = (/** @type {string} */ symbol) =>
      filled === "." ? !removed.has(`${nameOf(cell)}#${symbol}`) : symbol === filled;
    return symbols.map((symbol) => (isLeft(symbol) ? symbol : ".")).join("");
  };
  return board.clues.map(marksOf).join("");
}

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
  const { text, wrong, places = [], removes = [], proof = [] } = JSON.parse(answer);
  const isRemoval = places.length === 0 && removes.length > 0;
  if (isRemoval) for (const mark of removes) removed.add(mark);
  outline(wrong, isRemoval ? removes : places);
  const next = isRemoval
    ? ["Ask again for the step after this."]
    : places.slice(0, 1).map(() => "Type it in to go on.");
  say("bench-hint-text", [text, ...proof, ...next].join("\n"));
}

export function bindHints() {
  const grid = find("#bench-grid", HTMLElement);
  onClick("bench-hint", giveHint);
  grid.addEventListener("input", () => outline());
  grid.addEventListener("puzzle", () => {
    removed.clear();
    outline();
    say("bench-hint-text", "");
  });
}
