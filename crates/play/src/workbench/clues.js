// The setter's panel: it draws a clue on the chosen cells, and lists those that are there.

import { afterDrawing, board, cells, isSetting, nameOf } from "./board.js";
import { choice, choose } from "./choice.js";
import { itemOf, withItem, withoutItem, withSum } from "./fpuzzles.js";
import { CAGE, isCage, KINDS, sumFault } from "./kinds.js";
import { find, make, onClick, say } from "./parts.js";
import { changeClues, inTurn } from "./rewrite.js";

/** @import { DrawnClue } from "./board.js" */
/** @import { Fpuzzles } from "./fpuzzles.js" */

const kindMenu = find("#bench-kind", HTMLSelectElement);
const sumField = find("#bench-sum", HTMLInputElement);
const clueList = find("#bench-clue-list", HTMLElement);

/** What the list shows. It is built again only when that changes, since a sum may be half typed. */
let shownClues = "";

/** @param {string} words */
const refuse = (words) => say("bench-clue-error", words);

/** The clue that the panel is set to add. */
const wantedClue = () => JSON.stringify([kindMenu.value, choice.cells, sumField.value]);

/** The clues that wait to be added, so that a double click adds one. @type {Set<string>} */
const waitingClues = new Set();

const focusGrid = () => cells[choice.current].focus({ preventScroll: true });

function addClue() {
  const { key, item, fault } = KINDS[kindMenu.value];
  const sum = sumField.value.trim();
  const chosen = choice.cells;
  const wanted = wantedClue();
  if (chosen.length === 0) return refuse("Choose its cells in the grid first.");
  if (waitingClues.has(wanted)) return;
  waitingClues.add(wanted);
  /** @param {Fpuzzles} puzzle */
  function add(puzzle) {
    const words = fault(chosen, sum);
    if (words) return refuse(words);
    const names = chosen.map((cell) => nameOf(cell).toUpperCase());
    return withItem(puzzle, key, item(names, sum));
  }
  inTurn(async () => {
    const isAdded = await changeClues(add);
    waitingClues.delete(wanted);
    // By now the setter may have begun the next clue.
    if (!isAdded || wantedClue() !== wanted) return;
    focusGrid();
    sumField.value = "";
    choose([]);
  });
}

/**
 * A clue's name holds its place in a list, which an earlier change may have moved. A cage is known
 * by its cells alone, since its words hold its sum.
 * @type {(one: DrawnClue, other: DrawnClue) => boolean}
 */
function isSameClue(one, other) {
  const isSameKind = (isCage(one) && isCage(other)) || one.words === other.words;
  return isSameKind && one.cells.join() === other.cells.join();
}

/** @type {(clue: DrawnClue, change: (puzzle: Fpuzzles, name: string) => Fpuzzles) => void} */
function changeListed(clue, change) {
  inTurn(async () => {
    await changeClues((puzzle) => {
      const same = board.drawn.filter((other) => isSameClue(clue, other));
      const now = same.find(({ name }) => name === clue.name) ?? same[0];
      return now && change(puzzle, now.name);
    });
    // The list is built again, which takes the focus from its controls.
    if (document.activeElement === document.body) focusGrid();
  });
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
    else changeListed(cage, (puzzle, name) => withSum(puzzle, name, sum));
  };
  onEnter(input, change);
  return [input, clueButton("Change sum", cage, change)];
}

/** @type {(clue: DrawnClue, item: Fpuzzles) => HTMLElement} */
function clueRow(clue, item) {
  const remove = () => changeListed(clue, withoutItem);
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
