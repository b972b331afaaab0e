// Asks for a hint, tells it in words, and takes it.

import { board, cells, digitIn, drawGrid, nameOf, symbols } from "./board.js";
import { askHint, digitsOnly } from "./check.js";
import { draft } from "./draft.js";
import { catchUp, dropAdvice, workChanged } from "./follow.js";
import { find, make, onClick } from "./parts.js";
import { cellOfMark, drawAdvice, isMarked, marksIn } from "./steps.js";

/** @import { Hint, Step } from "./check.js" */
/** @import { Advice } from "./steps.js" */

/** The hint on the grid. @type {Advice} */
let advice = { steps: [], candidates: "", stale: [], wrong: [], mismarked: [] };

const hintText = find("#bench-hint-text", HTMLElement);

/** The grid as a line of pencil marks. A cell that is not yet marked has them all. */
function digitsAndMarks() {
  let line = "";
  for (const cell of cells.keys()) {
    const own = digitIn(cell) === "." ? marksIn(cell) : [digitIn(cell)];
    for (const symbol of symbols()) line += own.length === 0 || own.includes(symbol) ? symbol : ".";
  }
  return line;
}

/**
 * The cells whose marks lack their true digit. There is no answer if the question was cancelled.
 * @type {() => Promise<string[] | undefined>}
 */
async function mismarkedCells() {
  const marked = [...cells.keys()].filter((cell) => marksIn(cell).length > 0).map(nameOf);
  if (marked.length === 0) return [];
  const check = await askHint(digitsAndMarks(), 1);
  if (!check) return;
  // A lone mark is read as a digit, and so is called wrong.
  const named = [...check.wrong, ...check.erased.map(cellOfMark)];
  return marked.filter((name) => named.includes(name));
}

async function giveHint() {
  if (!(await catchUp())) return;
  dropAdvice();
  drawGrid();
  const level = Number(find("#bench-hint-level", HTMLSelectElement).value);
  const hint = await askHint(digitsOnly(), level);
  if (!hint) return;
  // Marks are checked only beside a step: against wrong digits, right marks would look wrong.
  const mismarked = hint.technique ? await mismarkedCells() : [];
  if (!mismarked) return;
  const steps = [...(hint.after ?? []), hint];
  const isOneSingle = steps.length === 1 && /single|house/.test(hint.technique ?? "");
  const candidates = isOneSingle ? "" : (hint.marks ?? "");
  advice = { steps, candidates, stale: staleMarks(candidates), wrong: hint.wrong, mismarked };
  hintText.replaceChildren(...(steps.length > 1 ? stepList(hint) : [make("p", {}, wordsOf(hint))]));
  if (mismarked.length > 0) hintText.prepend(make("p", {}, mismarkedWords(mismarked)));
  for (const remark of remarksOn(hint)) hintText.append(make("p", { className: "note" }, remark));
  drawAdvice(advice);
  find("#bench-take", HTMLButtonElement).disabled = !hint.places?.length;
}

/** @param {Step} step */
const wordsOf = ({ text, proof = [] }) => [text, ...proof].join("\n");

/** The digit, and then the steps, each a button that shows it alone. @param {Hint} hint */
function stepList({ places = [] }) {
  const { steps } = advice;
  const digit = places.map((mark) => mark.replace("#", " is ")).join(", ");
  const headline = digit ? `${digit}, in ${steps.length} steps.` : `${steps.length} steps.`;
  const showAll = stepButton("Show all steps");
  showAll.ariaPressed = "true";
  const items = steps.map((one) => make("li", {}, stepButton(wordsOf(one), one)));
  return [
    make("p", { className: "bench-row" }, make("b", {}, headline), " ", showAll),
    make("ol", {}, ...items),
    make("p", { className: "note" }, "Choose a step to see it alone."),
  ];
}

/** @type {(label: string, chosen?: Step) => HTMLButtonElement} */
function stepButton(label, chosen) {
  const button = make("button", { type: "button", ariaPressed: "false" }, label);
  const show = () => {
    for (const other of hintText.querySelectorAll("button")) {
      other.ariaPressed = String(other === button);
    }
    drawAdvice(advice, chosen);
  };
  // Safari gives no focus to a button that is tapped.
  for (const kind of ["click", "focus"]) button.addEventListener(kind, show);
  return button;
}

/** @param {Hint} hint */
function remarksOn({ places = [], note }) {
  const lines = [];
  if (advice.candidates)
    lines.push("Grey marks are candidates. A cell with none drawn has them all.");
  if (advice.stale.length > 0) lines.push("Your marks that are already ruled out are struck too.");
  for (const mark of places) {
    const [name, digit] = mark.split("#");
    if (draft.work.marks[name] && !isMarked(mark)) {
      lines.push(`Your marks in ${name} lack the ${digit} that this places.`);
    }
  }
  if (note) lines.push(note);
  return lines;
}

/** It names no digit, which would give the cell away. @param {string[]} names */
function mismarkedWords(names) {
  const where = names.length > 6 ? `the ${names.length} dashed cells` : names.join(", ");
  return `Your marks in ${where} leave out the right digit. That is fine if you mark only some.`;
}

/** The player's marks that a line of candidates has a dot for. @param {string} line */
function staleMarks(line) {
  const stale = [];
  for (const cell of cells.keys()) {
    for (const symbol of marksIn(cell)) {
      const place = cell * board.side + symbols().indexOf(symbol);
      if (line[place] === ".") stale.push(`${nameOf(cell)}#${symbol}`);
    }
  }
  return stale;
}

function takeHint() {
  const { digits, marks } = draft.work;
  for (const { places = [], removes = [] } of advice.steps) {
    for (const mark of [...removes, ...advice.stale].filter(isMarked)) {
      const [name, digit] = mark.split("#");
      marks[name] = marks[name].replace(digit, "");
    }
    for (const mark of places) {
      const [name, digit] = mark.split("#");
      digits[name] = digit;
    }
  }
  workChanged();
  find("#bench-hint", HTMLElement).focus();
}

export function bindHints() {
  onClick("bench-hint", giveHint);
  onClick("bench-take", takeHint);
}
