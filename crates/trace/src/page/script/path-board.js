import { drawBoard } from "./board.js";
import { drawOutlines, drawSketch, startSketch } from "./causes.js";
import { nameOf } from "./cover.js";
import { data } from "./data.js";
import { lineLabel } from "./proof.js";
import { candidatesIn, cellNames, cellOf, cellsOf, isOnGrid, symbolOf } from "./shape.js";

/** @import { Chip } from "./causes.js" */
/** @import { PathStep } from "./data.js" */
/** @import { ProofLine } from "./proof.js" */

export const pathSteps = data.path?.steps ?? [];

/**
 * The step that places or removes each candidate, counting from 1. What the puzzle gives has step
 * 0.
 * @type {Map<number, number>}
 */
export const stepDeciding = new Map();
/** @type {Map<number, string>} */
const placedAs = new Map(data.path?.clues.map((clue) => [clue, "clue"]));
for (const candidate of [...placedAs.keys(), ...(data.path?.ruledOut ?? [])]) {
  stepDeciding.set(candidate, 0);
}
for (const [index, { title, placed, removed }] of pathSteps.entries()) {
  for (const candidate of removed.concat(placed ?? [])) stepDeciding.set(candidate, index + 1);
  if (placed !== null) placedAs.set(placed, title === "Guess" ? "guess" : "");
}

/** @type {(step: number) => import("./board.js").Marks} */
function marksOfStep(step) {
  /** @param {number} candidate */
  const decidedAt = (candidate) => stepDeciding.get(candidate) ?? Number.POSITIVE_INFINITY;
  return {
    placedIn: (cell) =>
      candidatesIn(cell)
        .filter((candidate) => placedAs.has(candidate) && decidedAt(candidate) < step)
        .map((candidate) => ({ candidate, reason: placedAs.get(candidate) ?? "" })),
    isLive: (candidate) => decidedAt(candidate) > step,
    isGoing: (candidate) => decidedAt(candidate) === step && !placedAs.has(candidate),
  };
}

/** @param {PathStep} step */
export const outcomeOf = ({ placed, removed }) => (placed === null ? removed : [placed]);

/**
 * A chain starts with a strong link and alternates. A net's arrows all place digits, each told in a
 * line.
 * @param {PathStep} step
 */
const isChain = ({ arrows, lines }) =>
  arrows.length > 0 && lines.every(([, , made]) => made === null);

/**
 * In a grouped chain an arrow ends on one mark of several, so that mark alone has no known value.
 * @param {PathStep} step
 */
export const isGroupedChain = (step) =>
  isChain(step) &&
  step.evidence.some((mark) => step.arrows.every(([from, to]) => mark !== from && mark !== to));

/** @type {(candidate: number, truth: boolean) => string} */
const supposedClaim = (candidate, truth) =>
  isOnGrid(candidate)
    ? `${cellNames[cellOf(candidate)]} is ${truth ? "" : "not "}${symbolOf(candidate)}`
    : `${truth ? "" : "not "}${nameOf(candidate)}`;

/** @param {number} candidate */
const markName = (candidate) =>
  isOnGrid(candidate)
    ? `${symbolOf(candidate)} in ${cellNames[cellOf(candidate)]}`
    : nameOf(candidate);

/**
 * A chain's own lines are only notes on a variant's rules, and follow its links.
 * @type {(step: PathStep) => ProofLine[]}
 */
export function proofLinesOf(step) {
  const links = (isChain(step) ? step.arrows : []).map(([from, to, truth]) => {
    const words = isGroupedChain(step)
      ? `from ${markName(from)} to ${markName(to)}`
      : `if ${supposedClaim(from, !truth)}, then ${supposedClaim(to, truth)}`;
    return { depth: 0, text: `${truth ? "Strong" : "Weak"}: ${words}`, candidates: [from, to] };
  });
  return [
    ...links,
    ...step.lines.map(([depth, text, made]) => ({
      depth,
      text,
      candidates: made === null ? [] : [made],
    })),
  ];
}

/**
 * Draws a step on the marks that it is proved on, with all of its proof or only its first lines.
 * @param {import("./player.js").Player} player
 */
export function drawStep({ step: number, unfolded }) {
  const step = pathSteps[number - 1];
  drawBoard(marksOfStep(Math.max(1, number)));
  if (!step) return startSketch(undefined, false);
  const lines = proofLinesOf(step).slice(0, unfolded);
  const latest = unfolded ? lines.at(-1)?.candidates.at(-1) : undefined;
  startSketch(cellsOf(latest === undefined ? outcomeOf(step) : [latest]), true);

  drawOutlines(step.outlines);

  const asChain = isChain(step);
  const isGrouped = isGroupedChain(step);
  // A ring would hide that a mark goes.
  const evidence = step.evidence.filter((candidate) => !step.removed.includes(candidate));
  /** @type {Map<number, Chip>} */
  const chips = new Map(evidence.map((candidate) => [candidate, { candidate }]));
  /** @type {(candidate: number, truth: boolean, order: string) => void} */
  const suppose = (candidate, truth, order) => {
    chips.set(candidate, {
      candidate,
      truth: isGrouped ? undefined : truth,
      order,
      style: "supposed",
    });
  };
  if (step.arrows.length > 0) suppose(step.arrows[0][0], !asChain, "if");
  for (const [index, { candidates }] of lines.entries()) {
    const made = candidates.at(-1);
    if (made !== undefined) suppose(made, !asChain || step.arrows[index][2], lineLabel(index));
  }
  for (const candidate of step.placed === null ? step.removed : []) {
    chips.set(candidate, {
      candidate,
      truth: false,
      order: chips.get(candidate)?.order,
      style: "removed",
    });
  }
  if (step.placed !== null) {
    // A chip with a style stays in its slot, and so leaves its cell's other marks in view.
    const style = cellsOf(step.removed).includes(cellOf(step.placed)) ? "among-rivals" : undefined;
    chips.set(step.placed, { candidate: step.placed, truth: true, halo: "halo", style });
  }
  const shown = asChain
    ? step.arrows.slice(0, unfolded)
    : step.arrows.filter(([, to]) => chips.get(to)?.order);
  const arrows = shown.map(([from, to, truth]) => ({ from, to, style: truth ? "" : "denies" }));
  drawSketch({ chips: [...chips.values()], arrows });
}
