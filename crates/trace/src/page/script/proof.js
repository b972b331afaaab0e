import { drawPointed } from "./board.js";
import { button } from "./buttons.js";
import { data } from "./data.js";
import { html } from "./dom.js";
import { symbols } from "./shape.js";

/** @typedef {{depth: number, text: string, candidates: number[]}} ProofLine */

/** A proof with fewer lines is taken in at a glance. */
const FEWEST_TO_UNFOLD = 3;
/** Big grids use letters as digits, and l and o look like digits on any. */
const LINE_LETTERS = [..."abcdefghjkmnpqrstuvwxyz"].filter(
  (letter) => !symbols.toLowerCase().includes(letter),
);

/** @type {(index: number) => string} */
export function lineLabel(index) {
  if (!data.grid) return String(index + 1);
  const round = Math.floor(index / LINE_LETTERS.length);
  return (round ? lineLabel(round - 1) : "") + LINE_LETTERS[index % LINE_LETTERS.length];
}

/**
 * Marks candidates on the grid while an element is pointed at or has the focus.
 * @type {(element: HTMLElement, candidates: number[]) => HTMLElement}
 */
export function pointingAt(element, candidates) {
  for (const type of ["pointerenter", "focus"]) {
    element.addEventListener(type, () => drawPointed(candidates));
  }
  for (const type of ["pointerleave", "blur"]) {
    element.addEventListener(type, () => drawPointed([]));
  }
  return element;
}

/**
 * Scrolls a list to one of its items, and leaves the page where it is.
 * @type {(list: HTMLElement, item: HTMLElement) => void}
 */
export function scrollListTo(list, item) {
  const outer = list.getBoundingClientRect();
  const inner = item.getBoundingClientRect();
  list.scrollTop +=
    Math.min(0, inner.top - outer.top - 4) || Math.max(0, inner.bottom - outer.bottom + 4);
}

/**
 * Shows so many lines of the latest proof. A count of undefined means all.
 * @type {(count: number | undefined) => void}
 */
export let unfoldProof = () => {};

/**
 * A proof's lines, and buttons that ask for more or fewer of them.
 * @type {(lines: ProofLine[], player: import("./player.js").Player) => HTMLElement | string}
 */
export function proofList(lines, player) {
  if (lines.length === 0) return "";
  const items = lines.map(({ depth, text, candidates }, index) => {
    const parts = [
      html("b", {}, lineLabel(index)),
      html("span", { style: `--depth:${depth}` }, text),
    ];
    return pointingAt(html("li", { tabindex: 0 }, ...parts), candidates);
  });
  const list = html("ol", { class: "links", "aria-label": "What follows" }, ...items);
  const progress = html("span", { class: "note", "aria-live": "polite" });
  const back = () => player.unfold(Math.max(1, (player.unfolded ?? lines.length) - 1));
  const next = () =>
    player.unfold(player.unfolded === lines.length ? undefined : (player.unfolded ?? 0) + 1);
  const all = button({}, () => player.unfold(undefined), "All");
  const buttons = [button({}, back, "Back"), button({}, next, "Next"), all];
  const controls = html(
    "div",
    { class: "row", role: "group", "aria-label": "Unfold the proof" },
    ...buttons,
    progress,
  );
  unfoldProof = (count) => {
    for (const [index, item] of items.entries()) {
      item.hidden = index >= (count ?? lines.length);
      item.classList.toggle("latest", index + 1 === count);
    }
    all.setAttribute("aria-pressed", String(count === undefined));
    progress.textContent = count
      ? `${count} of ${lines.length}`
      : `Next unfolds the ${lines.length} lines one by one.`;
    if (count) scrollListTo(list, items[count - 1]);
  };
  return html("div", { class: "proof" }, lines.length < FEWEST_TO_UNFOLD ? "" : controls, list);
}
