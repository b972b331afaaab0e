import { holdPressedPanels } from "./buttons.js";
import { tickUnder } from "./chart.js";
import { data } from "./data.js";
import { byId, html } from "./dom.js";
import { decidingTicks, quiets, ticks } from "./replay.js";
import { figure } from "./words.js";

/** @import { Changed, Player } from "./player.js" */
/** @typedef {Record<string, () => void>} Keymap */

/**
 * The grid or the table of groups.
 * @typedef {object} Drawing
 * @property {HTMLElement | SVGElement} element
 * @property {(changed: Changed) => void} draw
 * @property {(down: number, right: number) => void} move Moves the choice. With none, it chooses
 *   the first.
 * @property {() => Keymap} keys These come before the page's own.
 */

/** The default speed is the slowest that plays the whole replay in this long. */
const LONGEST_SECONDS = 60;

const VIEWS = /** @type {const} */ (["network", "path"]);

const scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));

/** @type {(player: Player, drawing: Drawing) => void} */
export function bindControls(player, drawing) {
  const keys = pageKeymap(player);
  const choosing = choiceKeymap(player, drawing);
  const moving = arrowKeymap(drawing.move);
  for (const button of document.querySelectorAll("[aria-keyshortcuts]"))
    button.addEventListener("click", () =>
      ({ ...keys, ...drawing.keys() })[button.ariaKeyShortcuts ?? ""](),
    );
  for (const view of data.path ? VIEWS : []) {
    byId(`view-${view}`).addEventListener("click", () => player.show({ view }));
  }
  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || !isShortcut(event)) return;
    const focused = document.activeElement === drawing.element ? moving : {};
    const action = {
      ...keys,
      ...drawing.keys(),
      ...(player.view === "network" && { ...choosing, ...focused }),
    }[keyName(event)];
    if (!action) return;
    event.preventDefault();
    action();
  });
  // A click leaves the focus alone, so that the arrow keys go on stepping.
  drawing.element.addEventListener("mousedown", (event) => event.preventDefault());
  bindTimeline(player);
  holdPressedPanels();
}

/**
 * As `aria-keyshortcuts` has it, so that a button does what its key does.
 * @param {KeyboardEvent} event
 */
const keyName = ({ key, shiftKey }) =>
  key.length === 1 ? key.toUpperCase().replace(" ", "Space") : `${shiftKey ? "Shift+" : ""}${key}`;

/** @type {(move: Drawing["move"], modifier?: string) => Keymap} */
export const arrowKeymap = (move, modifier = "") => ({
  [`${modifier}ArrowLeft`]: () => move(0, -1),
  [`${modifier}ArrowRight`]: () => move(0, 1),
  [`${modifier}ArrowUp`]: () => move(-1, 0),
  [`${modifier}ArrowDown`]: () => move(1, 0),
});

/** @param {KeyboardEvent} event */
function isShortcut({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return false;
  if (!(target instanceof Element)) return true;
  if (key === " " && target.matches("button, summary")) return false;
  return !target.matches("input:not([type=range]), textarea, select, [contenteditable]");
}

/** @type {(player: Player) => Keymap} */
function pageKeymap(player) {
  const hardSteps =
    data.path?.steps.flatMap(({ brief }, index) => (brief === null ? index + 1 : [])) ?? [];
  const quietTicks = quiets.map(({ tick }) => tick);
  /** @type {(someTicks: number[], direction: number) => () => void} */
  const skip = (someTicks, direction) => () =>
    player.jump(player.view === "path" ? hardSteps : someTicks, direction);
  return {
    Space: () => player.toggle(),
    ArrowLeft: () => player.moveTo(player.position - 1),
    ArrowRight: () => player.moveTo(player.position + 1),
    "Shift+ArrowLeft": skip(decidingTicks, -1),
    "Shift+ArrowRight": skip(decidingTicks, 1),
    "[": skip(quietTicks, -1),
    "]": skip(quietTicks, 1),
    Home: () => player.moveTo(player.first),
    End: () => player.moveTo(player.last),
    "-": () => setSpeed(player, speed.selectedIndex - 1),
    "+": () => setSpeed(player, speed.selectedIndex + 1),
    "=": () => setSpeed(player, speed.selectedIndex + 1),
  };
}

/** @type {(player: Player, drawing: Drawing) => Keymap} */
const choiceKeymap = (player, drawing) => ({
  S: () => {
    drawing.element.focus();
    if (!player.choice) drawing.move(1, 0);
  },
  T: () => player.seek(player.choice?.fact?.tick ?? player.tick),
  W: () => player.follow(),
  Backspace: () => player.back(),
  Escape: () => {
    drawing.element.blur();
    player.restore({ tick: player.tick, step: player.step });
  },
});

/** @param {Player} player */
export function drawView(player) {
  document.body.dataset.view = player.view;
  for (const view of data.path ? VIEWS : []) {
    byId(`view-${view}`).ariaPressed = String(view === player.view);
  }
  scrub.min = String(player.first);
  scrub.max = String(player.last);
  const tooSlow = [...speed.options].filter(
    (option) => Number(option.value) * LONGEST_SECONDS < player.last,
  );
  // A step has words to read, and a tick has none.
  setSpeed(player, player.view === "path" ? 0 : Math.max(1, tooSlow.length));
}

/** @param {Player} player */
export function drawPosition({ view, position, last, tick }) {
  const unit = view === "path" ? "step" : "tick";
  const live =
    view === "path" ? [] : [" · ", html("b", {}, figure(ticks[tick].live)), " not ruled out"];
  scrub.valueAsNumber = position;
  scrub.setAttribute("aria-valuetext", `${unit} ${position} of ${last}`);
  byId("position").replaceChildren(
    `${unit} `,
    html("b", {}, figure(position)),
    ` of ${figure(last)}`,
    ...live,
  );
}

/** @type {(player: Player, option: number) => void} */
function setSpeed(player, option) {
  speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, option));
  player.ticksPerSecond = Number(speed.value);
}

/** @param {Player} player */
function bindTimeline(player) {
  speed.addEventListener("change", () => setSpeed(player, speed.selectedIndex));
  scrub.addEventListener("input", () => player.moveTo(scrub.valueAsNumber));
  const plot = byId("plot");
  plot.addEventListener("pointerdown", (event) => {
    plot.setPointerCapture(event.pointerId);
    player.seek(tickUnder(event.clientX));
  });
  plot.addEventListener("pointermove", (event) => {
    if (plot.hasPointerCapture(event.pointerId)) player.seek(tickUnder(event.clientX));
  });
}
