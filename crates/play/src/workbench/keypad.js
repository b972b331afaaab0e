// For a phone: keys for the digits, which also show the current cell's marks large, and a zoom.

import { afterDrawing, cells, isSetting, nameOf, overlay, symbols } from "./board.js";
import { choice } from "./choice.js";
import { draft } from "./draft.js";
import { enter } from "./keys.js";
import { find, make, onClick } from "./parts.js";

const keypad = find("#bench-keypad", HTMLElement);

/** @type {(label: string, symbol: string) => HTMLButtonElement} */
function keypadKey(label, symbol) {
  const key = make("button", { type: "button", value: symbol }, label);
  // A keyboard has its own keys, and should not have to tab through these.
  key.tabIndex = -1;
  key.addEventListener("click", () => enter(choice.current, symbol));
  return key;
}

function drawKeypad() {
  const all = symbols();
  keypad.hidden = cells.length === 0;
  if (keypad.children.length !== all.length + 1) {
    keypad.replaceChildren(...all.map((symbol) => keypadKey(symbol, symbol)));
    keypad.append(keypadKey("Del", ""));
  }
  const name = nameOf(choice.current);
  const isEmpty = !cells[choice.current]?.value;
  const own = isEmpty && !isSetting() ? (draft.work.marks[name] ?? "") : "";
  keypad.ariaLabel = `Keys for ${name}`;
  for (const key of keypad.querySelectorAll("button")) {
    if (!key.value) continue;
    key.ariaPressed = String(own.includes(key.value));
    key.className = isEmpty ? (overlay.get(`${name}#${key.value}`) ?? "") : "";
  }
}

function toggleZoom() {
  const isZoomed = find("#bench-frame", HTMLElement).classList.toggle("is-zoomed");
  find("#bench-zoom", HTMLElement).ariaPressed = String(isZoomed);
  cells[choice.current]?.scrollIntoView({ block: "nearest", inline: "center" });
}

export function bindKeypad() {
  afterDrawing(drawKeypad);
  // The cell keeps the focus, so that the keypad and a keyboard can take turns.
  keypad.addEventListener("mousedown", (event) => event.preventDefault());
  onClick("bench-zoom", toggleZoom);
}
