/** @typedef {Record<string, string | number>} Attributes */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Strings become text nodes, so nothing from an input file is ever parsed as markup.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function fill(element, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);

/**
 * Scrolls to a card. Where the whole of it does not fit, its top comes first.
 * @param {string} id
 */
export function reveal(id) {
  byId(id).scrollIntoView({ block: "nearest" });
  byId(id).querySelector(".row, h2")?.scrollIntoView({ block: "nearest" });
}
