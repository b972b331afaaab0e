import { board, buildBoard, drawBoard, drawHover, placedIn } from "./board.js";
import { drawCauses } from "./causes.js";
import { data } from "./data.js";
import { candidateAt } from "./layout.js";
import { leaderOf } from "./replay.js";
import { candidatesIn, cellOf, cellsOf, side, symbols } from "./shape.js";
import { bindZoom, panKeys, toggleZoom } from "./zoom.js";

/** @import { Drawing } from "./controls.js" */
/** @import { Player } from "./player.js" */

/** @type {(player: Player) => Drawing} */
export function boardDrawing(player) {
  buildBoard();
  bindBoard(player);
  bindZoom();
  const digits = [...symbols.toLowerCase()].map((symbol, digit) => [symbol, () => chooseDigit(player, digit)]);
  return {
    element: board,
    drawTick: () => {
      drawBoard(player.tick);
      drawCauses(player.choice);
    },
    drawChoice: () => drawCauses(player.choice),
    chooseFirst: () => moveChoice(player, 0, 0),
    keys: () => ({ ...Object.fromEntries(digits), ...panKeys(), z: toggleZoom }),
    focusedKeys: {
      ArrowLeft: () => moveChoice(player, 0, -1),
      ArrowRight: () => moveChoice(player, 0, 1),
      ArrowUp: () => moveChoice(player, -1, 0),
      ArrowDown: () => moveChoice(player, 1, 0),
    },
  };
}

/** @param {Player} player */
const chosenCell = ({ choice }) => choice && cellsOf([choice.candidate]).at(0);

/** @type {(player: Player, digit: number) => void} */
function chooseDigit(player, digit) {
  const cell = chosenCell(player);
  if (cell !== undefined && player.view === "network") player.choose(cell * side + digit);
}

/** @type {(player: Player, down: number, right: number) => void} */
function moveChoice(player, down, right) {
  const from = chosenCell(player);
  const cell =
    from === undefined ? 0 : ((Math.floor(from / side) + down + side) % side) * side + ((from + right + side) % side);
  player.choose(leaderOf(candidatesIn(cell), player.tick));
}

/**
 * The candidate whose digit fills a cell in the view that is shown.
 * @type {(player: Player, cell: number) => number | undefined}
 */
function fillerOf({ view, tick, step }, cell) {
  if (view === "network") return placedIn(cell, tick)[0]?.candidate;
  const placed = data.path?.steps.slice(0, step).flatMap((each) => each.placed ?? []) ?? [];
  return placed.find((candidate) => cellOf(candidate) === cell);
}

/** @param {Player} player */
function bindBoard(player) {
  /** @param {MouseEvent} event */
  const pointedAt = ({ clientX, clientY }) => {
    const toScreen = board instanceof SVGSVGElement ? board.getScreenCTM() : null;
    const candidate = candidateAt(new DOMPoint(clientX, clientY).matrixTransform(toScreen?.inverse()));
    return candidate === undefined ? undefined : (fillerOf(player, cellOf(candidate)) ?? candidate);
  };
  // A click leaves the focus alone, so that the arrow keys go on stepping.
  board.addEventListener("mousedown", (event) => event.preventDefault());
  board.addEventListener("click", (event) => {
    const candidate = pointedAt(event);
    drawHover(undefined, player.tick);
    const isChosen = player.view === "network" && candidate === player.choice?.candidate;
    player.choose(isChosen ? undefined : candidate);
  });
  board.addEventListener("pointermove", (event) =>
    drawHover(player.view === "path" ? undefined : pointedAt(event), player.tick),
  );
  board.addEventListener("pointerleave", () => drawHover(undefined, player.tick));
}
