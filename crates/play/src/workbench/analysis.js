// What a setter sees after each change: the true candidates, the redundant clues or a clash.

import { board, drawGrid, nameOf, overlay, symbols } from "./board.js";
import { say, watching } from "./parts.js";
import { puzzleSettings } from "./settings.js";

/**
 * The fields of `analyse --format json` that are shown.
 * @typedef {{status: string, ignored?: string[], unknown?: string[]}
 *   & Partial<Record<"true_marks" | "proved_marks" | "unknown_marks", string>>
 *   & Partial<Record<"redundant" | "proved_redundant" | "clash" | "proved_unsolvable"
 *   | "exceptions", string[]>>} Analysis
 */

/** The grid shows them all. */
const MOST_NAMED = 8;

export async function analyse() {
  const puzzle = puzzleSettings();
  if (!board.side) return;
  if (!puzzle.text.trim()) puzzle.text = board.clues.join("");
  const answer = await watching.ask("/analyse", puzzle, "Analysing…", "bench-analysis");
  if (!answer) return;
  /** @type {Analysis} */
  const found = JSON.parse(answer);
  const redundant = found.redundant ?? found.proved_redundant ?? [];
  const clash = found.clash ?? found.proved_unsolvable ?? [];
  overlay.clear();
  showMarks(found.true_marks ?? found.proved_marks ?? "", "is-true");
  showMarks(found.unknown_marks ?? "", "is-unknown");
  for (const clue of redundant) overlay.set(clue, "is-redundant");
  for (const clue of clash) overlay.set(clue, "is-wrong");
  drawGrid();

  const lines = [verdict(found, redundant, clash)];
  if (found.exceptions) lines.push(`They may clash only for lack of ${listed(found.exceptions)}.`);
  if (found.unknown?.length) lines.push("Time ran out, so this is only what was proved by then.");
  if (found.unknown_marks) lines.push("The grey candidates are not settled.");
  if (found.ignored?.length) lines.push(`Not read: ${found.ignored.join(", ")}.`);
  say("bench-analysis", lines.join("\n"));
  // On a phone the whole analysis is a scroll away, so its first sentence is repeated by the grid.
  say("bench-verdict", lines[0].match(/^(One|No|Several) solutions?(:[^.]*)?/)?.[0] ?? "");
}

/** How many cells have more than one true candidate, in words. @param {Analysis} found */
function openCells({ true_marks, proved_marks = "" }) {
  const byCell = (true_marks ?? proved_marks).match(new RegExp(`.{${board.side}}`, "g")) ?? [];
  const count = byCell.filter((marks) => marks.replaceAll(".", "").length > 1).length;
  if (count === 0) return "";
  return `: ${true_marks ? "" : "at least "}${count} ${count === 1 ? "cell" : "cells"} open`;
}

/**
 * `marks` has a place for each candidate, cell by cell, with a dot for one that is left out.
 * @type {(marks: string, className: string) => void}
 */
function showMarks(marks, className) {
  const all = symbols();
  for (const [place, mark] of [...marks].entries()) {
    const name = nameOf(Math.floor(place / board.side));
    if (mark !== ".") overlay.set(`${name}#${all[place % board.side]}`, className);
  }
}

/** @param {string[]} clues */
function listed(clues) {
  const more = clues.length - MOST_NAMED;
  const inWords = (/** @type {string} */ name) =>
    board.drawn.find((clue) => clue.name === name)?.words ?? name;
  const named = clues.slice(0, MOST_NAMED).map(inWords);
  return named.join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** @type {(found: Analysis, redundant: string[], clash: string[]) => string} */
function verdict(found, redundant, clash) {
  if (found.status === "multiple") {
    return `Several solutions${openCells(found)}. Each green candidate is true in at least one.`;
  }
  if (found.status === "solved" && redundant.length > 0) {
    const spare = listed(redundant);
    return `One solution. Any one of the amber clues can go, but perhaps not two: ${spare}.`;
  }
  if (found.status === "solved") {
    return found.redundant ? "One solution, and it needs every clue." : "One solution.";
  }
  if (clash.length > 0) return `No solution. The red clues clash: ${listed(clash)}.`;
  if (found.status === "unsolvable") return "No solution.";
  return "It is not known whether there is a solution.";
}
