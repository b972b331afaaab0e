import { tickUnder } from "./chart.js";
import { byId } from "./dom.js";
import { decidingTicks, lastTick, quiets } from "./replay.js";

/** @import { Player } from "./player.js" */
/** @typedef {Record<string, () => void>} Keymap */

/**
 * The grid or the table of groups.
 * @typedef {object} Drawing
 * @property {HTMLElement} element
 * @property {() => void} drawTick
 * @property {() => void} drawChoice
 * @property {() => void} chooseFirst
 * @property {Keymap} keys
 * @property {Keymap} focusedKeys These come first while the element has the focus.
 */

/** The default speed is the slowest that plays the whole replay in this long. */
const LONGEST_SECONDS = 60;

export const scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));

/** @type {(player: Player, drawing: Drawing) => void} */
export function bindControls(player, drawing) {
  const keys = pageKeymap(player, drawing);
  const buttons = {
    play: " ",
    previous: "ArrowLeft",
    next: "ArrowRight",
    "previous-decision": "Shift+ArrowLeft",
    "next-decision": "Shift+ArrowRight",
  };
  for (const [id, key] of Object.entries(buttons)) byId(id).addEventListener("click", keys[key]);
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isNative(event)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : `${event.shiftKey ? "Shift+" : ""}${event.key}`;
    const action = (document.activeElement === drawing.element && drawing.focusedKeys[key]) || keys[key];
    if (!action) return;
    event.preventDefault();
    action();
  });
  bindTimeline(player);
}

/** @param {KeyboardEvent} event */
const isNative = ({ target, key }) =>
  (target === speed && key !== "ArrowLeft" && key !== "ArrowRight") ||
  (target instanceof HTMLButtonElement && key === " ");

/** @type {(player: Player, drawing: Drawing) => Keymap} */
function pageKeymap(player, drawing) {
  const quietTicks = quiets.map(({ tick }) => tick);
  return {
    ...drawing.keys,
    " ": () => player.toggle(),
    ArrowLeft: () => player.seek(player.tick - 1),
    ArrowRight: () => player.seek(player.tick + 1),
    "Shift+ArrowLeft": () => player.jump(decidingTicks, -1),
    "Shift+ArrowRight": () => player.jump(decidingTicks, 1),
    "[": () => player.jump(quietTicks, -1),
    "]": () => player.jump(quietTicks, 1),
    Home: () => player.seek(0),
    End: () => player.seek(lastTick),
    "-": () => setSpeed(player, speed.selectedIndex - 1),
    "+": () => setSpeed(player, speed.selectedIndex + 1),
    "=": () => setSpeed(player, speed.selectedIndex + 1),
    s: () => {
      drawing.element.focus();
      if (!player.choice) drawing.chooseFirst();
    },
    t: () => player.seek(player.choice?.fact?.tick ?? player.tick),
    w: () => player.follow(),
    Backspace: () => player.back(),
    Escape: () => {
      drawing.element.blur();
      player.choose(undefined);
    },
  };
}

/** @type {(player: Player, option: number) => void} */
function setSpeed(player, option) {
  speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, option));
  player.ticksPerSecond = Number(speed.value);
}

/** @param {Player} player */
function bindTimeline(player) {
  const tooSlow = [...speed.options].filter((option) => Number(option.value) * LONGEST_SECONDS < lastTick);
  setSpeed(player, Math.max(1, tooSlow.length));
  speed.addEventListener("change", () => setSpeed(player, speed.selectedIndex));
  scrub.max = String(lastTick);
  scrub.addEventListener("input", () => player.seek(scrub.valueAsNumber));
  const plot = byId("plot");
  plot.addEventListener("pointerdown", (event) => {
    plot.setPointerCapture(event.pointerId);
    player.seek(tickUnder(event.clientX));
  });
  plot.addEventListener("pointermove", (event) => {
    if (plot.hasPointerCapture(event.pointerId)) player.seek(tickUnder(event.clientX));
  });
}
