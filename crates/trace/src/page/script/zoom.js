import { causesLayer } from "./board.js";
import { arrowKeymap } from "./controls.js";
import { byId } from "./dom.js";

const isZoomed = () => byId("frame").classList.contains("zoomed");

export function bindZoom() {
  let followed = "";
  // Each tick draws the same causes again, and that must not undo a pan.
  new MutationObserver(() => {
    const drawn = `${causesLayer.querySelector(".chosen")?.getAttribute("d")} ${causesLayer.textContent}`;
    if (drawn !== followed) followCause();
    followed = drawn;
  }).observe(causesLayer, { childList: true });
}

export function toggleZoom() {
  byId("zoom").ariaPressed = String(byId("frame").classList.toggle("zoomed"));
  followCause();
}

export const panKeys = () => (isZoomed() ? arrowKeymap(pan, "Shift+") : {});

/** @type {(down: number, right: number) => void} */
function pan(down, right) {
  const frame = byId("frame");
  frame.scrollBy((right * frame.clientWidth) / 3, (down * frame.clientHeight) / 3);
}

/** Centres a zoomed grid on the causes, as far as that keeps what they explain in view. */
function followCause() {
  const chosen = isZoomed() && causesLayer.querySelector(".chosen");
  if (!chosen) return;
  const frame = byId("frame");
  const [view, all, subject] = [frame, causesLayer, chosen].map((element) =>
    element.getBoundingClientRect(),
  );
  /** @type {(start: "x" | "y", size: "width" | "height") => number} */
  const shift = (start, size) => {
    const [now, wanted, anchor] = [view, all, subject].map((box) => box[start] + box[size] / 2);
    const slack = Math.max(0, (view[size] - subject[size]) / 2 - 20);
    return Math.max(anchor - slack, Math.min(anchor + slack, wanted)) - now;
  };
  frame.scrollBy(shift("x", "width"), shift("y", "height"));
}
