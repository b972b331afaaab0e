import { board, causesLayer } from "./board.js";
import { arrowKeymap } from "./controls.js";
import { byId } from "./dom.js";

/** A chosen cell stays this many pixels from the frame's edge, clear of the labels. */
const LABEL_ROOM = 50;

const isZoomed = () => byId("frame").classList.contains("zoomed");

export function bindZoom() {
  let followed = "";
  // Each tick draws the same causes again, and that must not undo a pan.
  new MutationObserver(() => {
    const drawn = `${causesLayer.querySelector(".chosen")?.getAttribute("d")} ${causesLayer.textContent}`;
    if (drawn !== followed) followCause();
    followed = drawn;
  }).observe(causesLayer, { childList: true });
  byId("frame").addEventListener("scroll", pinLabels);
  new ResizeObserver(pinLabels).observe(byId("frame"));
}

/** Moves the rows' and columns' labels against the pan, so that they stay at the frame's edges. */
function pinLabels() {
  const { scrollLeft, scrollTop } = byId("frame");
  const scale = board.getScreenCTM()?.a || 1;
  byId("row-labels").setAttribute("transform", `translate(${scrollLeft / scale} 0)`);
  byId("column-labels").setAttribute("transform", `translate(0 ${scrollTop / scale})`);
}

export function toggleZoom() {
  byId("zoom").ariaPressed = String(byId("frame").classList.toggle("zoomed"));
  byId("frame").scrollTo(0, 0);
  followCause();
  pinLabels();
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
    const slack = Math.max(0, (view[size] - subject[size]) / 2 - LABEL_ROOM);
    return Math.max(anchor - slack, Math.min(anchor + slack, wanted)) - now;
  };
  frame.scrollBy(shift("x", "width"), shift("y", "height"));
}
