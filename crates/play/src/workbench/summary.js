// Covers a text that only a program would read with a summary, until the visitor goes to it.

import { afterDrawing, board } from "./board.js";
import { isCage } from "./kinds.js";
import { find } from "./parts.js";
import { text } from "./settings.js";

const cover = find("#bench-summary", HTMLElement);

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function summary() {
  const cages = board.drawn.filter(isCage).length;
  const others = board.drawn.length - cages;
  const parts = [counted(board.clues.filter((clue) => clue !== ".").length, "given")];
  if (cages) parts.push(counted(cages, "cage"));
  if (others) parts.push(counted(others, "other clue"));
  const title = board.fpuzzles?.title;
  const start = typeof title === "string" && title ? `${title.slice(0, 40)}: ` : "";
  return `${start}${board.side}×${board.side}, ${parts.join(", ")}.`;
}

function drawSummary() {
  // A text with an error has to be seen.
  cover.hidden = board.isUnread || !/^\s*\{|N4Ig/.test(text.value);
  cover.firstElementChild?.replaceChildren(board.isCurrent ? summary() : "Reading…");
}

export function bindSummary() {
  afterDrawing(drawSummary);
  // A paste then takes the place of the whole text.
  text.addEventListener("focus", () => cover.hidden || text.select());
  cover.addEventListener("click", () => text.focus());
}
