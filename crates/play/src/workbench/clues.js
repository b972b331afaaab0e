// The setter's panel: it draws a clue on the chosen cells, and lists those that are there.

import { afterDrawing, board, canSet, cells, givens, isSetting, nameOf } from "./board.js";
import { choice, choose } from "./choice.js";
import { itemOf, withGivens, withItem, withoutItem, withSum } from "./fpuzzles.js";
import { asText, takeChange } from "./grid.js";
import { CAGE, isCage, KINDS, sumFault } from "./kinds.js";
import { find, make, onClick, say, task } from "./parts.js";

/** @import { DrawnClue } from "./board.js" */
/** @import { Fpuzzles } from "./fpuzzles.js" */

const kindMenu = find("#bench-kind", HTMLSelectElement);
const sumField = find("#bench-sum", HTMLInputElement);
const clueList = find("#bench-clue-list", HTMLElement);

/** What the list shows. It is built again only when that changes, since a sum may be half typed. */
let shownClues = "";

/** @param {string} words */
const refuse = (words) => say("bench-clue-error", words);

/**
 * The server reads the changed puzzle first, so one that it refuses replaces nothing.
 * @type {(change: (puzzle: Fpuzzles) => Fpuzzles) => Promise<boolean>}
 */
async function changeClues(change) {
  if (!canSet() || !board.fpuzzles) {
    refuse("The text has not been read as a puzzle. Mend it, or press Clear.");
    return false;
  }
  const changed = asText(change(withGivens(board.fpuzzles, givens(), -1)));
  const answer = await task.ask("/read", changed, "", "bench-clue-error");
  if (!answer) return false;
  takeChange(changed, JSON.parse(answer));
  cells[choice.current].focus({ preventScroll: true });
  return true;
}

async function addClue() {
  const { key, item, fault } = KINDS[kindMenu.value];
  const sum = sumField.value.trim();
  if (choice.cells.length === 0) return refuse("Choose its cells in the grid first.");
  const words = fault(choice.cells, sum);
  if (words) return refuse(words);
  const names = choice.cells.map((cell) => nameOf(cell).toUpperCase());
  if (!(await changeClues((puzzle) => withItem(puzzle, key, item(names, sum))))) return;
  sumField.value = "";
  choose([]);
}

/**
 * Left to the browser, Enter would run the form.
 * @type {(input: HTMLElement, action: () => void) => void}
 */
const onEnter = (input, action) =>
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    action();
  });

/** @type {(label: string, clue: DrawnClue, action: () => void) => HTMLElement} */
function clueButton(label, { words }, action) {
  const button = make("button", { type: "button", ariaLabel: `${label}: ${words}` }, label);
  button.addEventListener("click", action);
  return button;
}

/** @type {(cage: DrawnClue, item: Fpuzzles) => HTMLElement[]} */
function sumControls(cage, item) {
  const value = String(item.sum || item.value || "");
  const ariaLabel = `The sum of ${cage.words}`;
  const input = make("input", { type: "text", inputMode: "numeric", value, ariaLabel });
  input.size = 3;
  const change = () => {
    const sum = input.value.trim();
    const words = sumFault(cage.cells, sum);
    if (words) refuse(words);
    else changeClues((puzzle) => withSum(puzzle, cage.name, sum));
  };
  onEnter(input, change);
  return [input, clueButton("Change sum", cage, change)];
}

/** @type {(clue: DrawnClue, item: Fpuzzles) => HTMLElement} */
function clueRow(clue, item) {
  const remove = () => changeClues((puzzle) => withoutItem(puzzle, clue.name));
  const controls = make("span", { className: "bench-row" });
  if (isCage(clue)) controls.append(...sumControls(clue, item));
  controls.append(clueButton("Remove", clue, remove));
  return make("li", { className: "bench-row" }, make("b", {}, clue.words), controls);
}

/** A rule on the whole grid has no cells, and is always listed. @param {DrawnClue} clue */
const isOnChoice = (clue) =>
  clue.cells.length === 0 || clue.cells.some((cell) => choice.cells.includes(cell));

function drawPanel() {
  find("#bench-setting", HTMLElement).hidden = !isSetting() || !board.side;
  find("#bench-sum-label", HTMLElement).hidden = KINDS[kindMenu.value].key !== CAGE;
  const chosen = `Chosen: ${choice.cells.map(nameOf).join(", ") || "no cell"}.`;
  const clues = board.drawn.filter(isOnChoice);
  const shown = JSON.stringify([chosen, clues]);
  if (shown === shownClues) return;
  shownClues = shown;
  say("bench-chosen", chosen);
  refuse("");
  clueList.replaceChildren();
  for (const clue of clues) {
    const item = itemOf(board.fpuzzles ?? {}, clue.name);
    if (item) clueList.append(clueRow(clue, item));
  }
}

export function bindClues() {
  kindMenu.append(...Object.keys(KINDS).map((name) => new Option(name)));
  kindMenu.addEventListener("change", drawPanel);
  afterDrawing(drawPanel);
  onClick("bench-add", addClue);
  onEnter(sumField, addClue);
}
