import { isConstraint, isPlainGroup } from "./cover.js";
import { data } from "./data.js";
import { guesses, lastTick, ticks } from "./replay.js";

// Steps come worded, in the data. This has only what the page says of the replay as a whole.

// Making one of these takes far longer than using it.
const numberFormat = new Intl.NumberFormat("en");
const listFormat = new Intl.ListFormat("en-GB");

/** @param {number} count */
export const figure = (count) => numberFormat.format(count);

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) =>
  `${figure(count)} ${count === 1 ? one : many}`;

/** @param {string[]} items */
export const listed = (items) => listFormat.format(new Set(items));

/**
 * A sentence may open with the name of a cell, which keeps its small r.
 * @param {string} text
 */
export const capitalised = (text) => text.replace(/^[a-z](?!\d)/, (letter) => letter.toUpperCase());

/**
 * Such as `4 groups` and `1 constraint`. A kind that has none is left out.
 * @param {number[]} some
 */
export function countedByKind(some) {
  const counts = {
    group: some.filter(isPlainGroup).length,
    constraint: some.filter(isConstraint).length,
  };
  return Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? counted(count, noun) : []));
}

export const placedWord = data.grid ? "placed" : "chosen";

export function verdictSentence() {
  const subject = data.grid ? "puzzle" : "problem";
  const way =
    guesses.length > 0
      ? `with ${counted(guesses.length, "guess", "guesses")} on the way`
      : "with no guess";
  const others = data.end.guesses > 0 ? " Every way of guessing fails." : "";
  const live = `${counted(ticks[lastTick].live, "candidate")} not ruled out`;
  const hasFaults = ticks.some((tick) => tick.faultCount > 0);
  /** @type {Record<string, string>} */
  const sentences = {
    solved: `The replay reaches a checked solution, ${way}.`,
    stalled: hasFaults
      ? `The run stalls with ${live}.`
      : `The rules ran out with ${live}, and search is off.`,
    unsolvable: `The ${subject} has no solution.${others}`,
    multiple: `The ${subject} has more than one solution. The replay reaches one of them, ${way}.`,
    faulted: `Faults were in play, so the run gives no verdict on the ${subject}.`,
    "dead end": "This branch fails, and the trace holds none that succeeds.",
  };
  return sentences[data.status] ?? "";
}

/** What the whole trace has and the replay does not. */
export function omissions() {
  const shown = ticks.reduce((sum, tick) => sum + tick.total, 0);
  const share = `${figure(shown)} of ${counted(data.end.messages, "message")}`;
  if (data.end.guesses > guesses.length) {
    const tried = counted(data.end.guesses, "guess", "guesses");
    return `Dead ends and other branches are left out: this shows ${guesses.length} of ${tried}, and ${share}.`;
  }
  return data.contradiction && shown < data.end.messages
    ? `The replay stops at the contradiction, after ${share}.`
    : "";
}

/** The path and the run each count their guesses, and the counts need not agree. */
export function twoSolves() {
  if (!data.path) return "";
  const hasGuess = data.end.guesses > 0 || data.path.steps.some(({ title }) => title === "Guess");
  if (!hasGuess) return "";
  return "The player's path and the network's run are two different solves, with their own guesses.";
}
