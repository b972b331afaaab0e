import { data } from "./data.js";
import { byId, html } from "./dom.js";
import { figure } from "./words.js";

/** @import { Fact } from "./replay.js" */

/** How many buttons a row starts with, and how many more each unfolding adds. */
const FIRST_SHOWN = data.grid ? 12 : 8;
const MORE_SHOWN = 100;

/** The row that was last unfolded, which stays so when its panel is drawn again. */
let unfolded = { label: "", count: 0 };

/**
 * What a pointer is pressing.
 * @type {Node | null}
 */
let pressedNode = null;
/**
 * The latest content of each panel that is waiting for the press to end.
 * @type {Map<string, (Node | string)[]>}
 */
const heldPanels = new Map();

/** A button that is replaced while it is pressed gets no click, so its panel waits. */
export function holdPressedPanels() {
  const release = () => {
    pressedNode = null;
    // The click comes first.
    setTimeout(() => {
      for (const [id, children] of [...heldPanels]) refill(id, children);
    });
  };
  document.addEventListener("pointerdown", ({ target, button }) => {
    pressedNode = button === 0 && target instanceof Node ? target : null;
  });
  for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
    window.addEventListener(type, release);
  }
}

/**
 * @type {(attributes: import("./dom.js").Attributes, action: () => void,
 *   ...children: (Node | string)[]) => HTMLElement}
 */
export function button(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/** @param {string} text */
export const note = (text) => (text ? html("p", { class: "note" }, text) : "");

/**
 * Focus stays in a panel whose button has just been replaced.
 * @type {(id: string, children: (Node | string)[]) => void}
 */
export function refill(id, children) {
  const panel = byId(id);
  if (panel.contains(pressedNode)) {
    heldPanels.set(id, children);
    return;
  }
  heldPanels.delete(id);
  const hadFocus = panel.contains(document.activeElement);
  panel.replaceChildren(...children);
  if (hadFocus) panel.focus({ preventScroll: true });
}

/**
 * A button for each item, with most of a long list folded away.
 * @type {<T>(label: string, items: T[], toButton: (item: T) => HTMLElement, style?: string) =>
 *   HTMLElement | string}
 */
export function buttonRow(label, items, toButton, style = "") {
  /** @type {(start: number, end: number) => HTMLElement[]} */
  function buttonsBetween(start, end) {
    const buttons = items.slice(start, end).map(toButton);
    if (end >= items.length) return buttons;
    const unfold = () => {
      unfolded = { label, count: end + MORE_SHOWN };
      const rest = buttonsBetween(end, unfolded.count);
      more.replaceWith(...rest);
      rest[0].focus();
    };
    const more = button({}, unfold, `${figure(items.length - end)} more`);
    return [...buttons, more];
  }
  if (items.length === 0) return "";
  const buttons = buttonsBetween(0, unfolded.label === label ? unfolded.count : FIRST_SHOWN);
  return html("div", { class: `row ${style}` }, html("span", { class: "note" }, label), ...buttons);
}

/** @type {(label: string, all: Fact[], action: (fact: Fact) => void) => HTMLElement | string} */
export const factRow = (label, all, action) =>
  buttonRow(label, all, (fact) => {
    const said = `${fact.claim}: ${fact.title}, tick ${fact.tick}`;
    const attributes = {
      class: `fact is-${fact.truth} is-${fact.reason}`,
      title: said,
      "aria-label": said,
    };
    return button(attributes, () => action(fact), fact.claim);
  });
