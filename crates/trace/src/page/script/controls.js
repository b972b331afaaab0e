import { board, causesLayer, drawHover, placedIn } from "./board.js";
import { tickUnder } from "./chart.js";
import { byId } from "./dom.js";
import { candidateAt } from "./layout.js";
import { beliefAt, decidingTicks, lastTick, quiets } from "./replay.js";
import { candidatesIn, cellOf, side, symbols } from "./shape.js";

/** @import { Player } from "./player.js" */
/** @typedef {Record<string, () => void>} Keymap */

/** The default speed is the slowest that plays the whole replay in this long. */
const LONGEST_SECONDS = 60;

export const scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));

/** @param {Player} player */
export function bindControls(player) {
  const [keys, gridKeys] = [pageKeymap(player), gridKeymap(player)];
  const buttons = {
    play: " ",
    previous: "ArrowLeft",
    next: "ArrowRight",
    "previous-decision": "Shift+ArrowLeft",
    "next-decision": "Shift+ArrowRight",
    zoom: "z",
  };
  for (const [id, key] of Object.entries(buttons)) byId(id).addEventListener("click", keys[key]);
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isNative(event)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : `${event.shiftKey ? "Shift+" : ""}${event.key}`;
    const action = (document.activeElement === board && gridKeys[key]) || keys[key];
    if (!action) return;
    event.preventDefault();
    action();
  });
  bindTimeline(player);
  bindBoard(player);
}

/** @param {KeyboardEvent} event */
const isNative = ({ target, key }) =>
  (target === speed && key !== "ArrowLeft" && key !== "ArrowRight") ||
  (target instanceof HTMLButtonElement && key === " ");

/** @type {(player: Player) => Keymap} */
function pageKeymap(player) {
  const quietTicks = quiets.map(({ tick }) => tick);
  const digits = [...symbols.toLowerCase()].map((symbol, digit) => [
    symbol,
    () => player.choice && player.choose(cellOf(player.choice.candidate) * side + digit),
  ]);
  return {
    ...Object.fromEntries(digits),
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
      board.focus();
      moveChoice(player, 0, 0);
    },
    t: () => player.seek(player.choice?.fact?.tick ?? player.tick),
    w: () => player.follow(),
    Backspace: () => player.back(),
    z: toggleZoom,
    Escape: () => {
      board.blur();
      player.choose(undefined);
    },
  };
}

/** @type {(player: Player) => Keymap} */
const gridKeymap = (player) => ({
  ArrowLeft: () => moveChoice(player, 0, -1),
  ArrowRight: () => moveChoice(player, 0, 1),
  ArrowUp: () => moveChoice(player, -1, 0),
  ArrowDown: () => moveChoice(player, 1, 0),
});

/** @type {(player: Player, down: number, right: number) => void} */
function moveChoice(player, down, right) {
  if (player.choice && down === 0 && right === 0) return;
  const from = player.choice && cellOf(player.choice.candidate);
  const cell =
    from === undefined ? 0 : ((Math.floor(from / side) + down + side) % side) * side + ((from + right + side) % side);
  const live = candidatesIn(cell).find((candidate) => beliefAt(candidate, player.tick) !== false);
  player.choose(placedIn(cell, player.tick)[0]?.candidate ?? live ?? cell * side);
  revealChoice();
}

const revealChoice = () =>
  causesLayer.querySelector(".chosen")?.scrollIntoView({ block: "nearest", inline: "nearest" });

function toggleZoom() {
  byId("zoom").setAttribute("aria-pressed", String(byId("frame").classList.toggle("zoomed")));
  revealChoice();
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

/** @param {Player} player */
function bindBoard(player) {
  /** @param {MouseEvent} event */
  const pointedAt = ({ clientX, clientY }) => {
    const toScreen = board instanceof SVGSVGElement ? board.getScreenCTM() : null;
    const candidate = candidateAt(new DOMPoint(clientX, clientY).matrixTransform(toScreen?.inverse()));
    return candidate === undefined ? undefined : (placedIn(cellOf(candidate), player.tick)[0]?.candidate ?? candidate);
  };
  // A click leaves the focus alone, so that the arrow keys go on stepping.
  board.addEventListener("mousedown", (event) => event.preventDefault());
  board.addEventListener("click", (event) => {
    const candidate = pointedAt(event);
    drawHover(undefined, player.tick);
    player.choose(candidate === player.choice?.candidate ? undefined : candidate);
  });
  board.addEventListener("pointermove", (event) => drawHover(pointedAt(event), player.tick));
  board.addEventListener("pointerleave", () => drawHover(undefined, player.tick));
}
