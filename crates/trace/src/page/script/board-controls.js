import { board, buildBoard, drawHover, shownMarks } from "./board.js";
import { drawCauses } from "./causes.js";
import { candidateAt } from "./layout.js";
import { inspectActor } from "./letters.js";
import { drawStep, pathSteps, stepDeciding } from "./path-board.js";
import { leaderOf } from "./replay.js";
import { candidatesIn, cellOf, cellsOf, side, symbols } from "./shape.js";
import { actorBesideGrid, buildTravel, drawTravel } from "./travel.js";
import { bindZoom, panKeys, toggleZoom } from "./zoom.js";

/** @import { Drawing } from "./controls.js" */
/** @import { Player } from "./player.js" */

/** @type {(player: Player) => Drawing} */
export function boardDrawing(player) {
  buildBoard();
  buildTravel(player);
  bindBoard(player);
  bindZoom();
  const digits = [...symbols].map((symbol, digit) => [symbol, () => chooseDigit(player, digit)]);
  return {
    element: board,
    draw: (changed) => {
      if (player.view === "path") return changed("step", "unfolded") && drawStep(player);
      if (changed("tick", "choice", "unfolded", "playing")) drawCauses(player);
      drawTravel(player, changed);
    },
    move: (down, right) => moveChoice(player, down, right),
    keys: () => ({ ...Object.fromEntries(digits), ...panKeys(), Z: toggleZoom }),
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

/** @param {MouseEvent} event */
const boardPoint = ({ clientX, clientY }) =>
  new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());

/**
 * The mark under the pointer, or the digit that fills its cell.
 * @type {(event: MouseEvent, player: Player) => number | undefined}
 */
function markUnder(event, { view, step }) {
  const mark = candidateAt(boardPoint(event));
  if (mark === undefined) return undefined;
  const placing = view === "path" ? (pathSteps[step - 1]?.placed ?? null) : null;
  if (placing !== null && cellOf(placing) === cellOf(mark)) return placing;
  return shownMarks.placedIn(cellOf(mark)).at(0)?.candidate ?? mark;
}

/** @param {Player} player */
function bindBoard(player) {
  board.addEventListener("click", (event) => {
    const [candidate, isPath] = [markUnder(event, player), player.view === "path"];
    drawHover(undefined);
    player.choose(!isPath && candidate === player.choice?.candidate ? undefined : candidate);
    const [actor, step] = [actorBesideGrid(boardPoint(event)), stepDeciding.get(candidate ?? -1)];
    if (!isPath && actor !== undefined) inspectActor(actor, player);
    if (isPath && step) player.show({ step });
  });
  board.addEventListener("pointermove", (event) =>
    drawHover(player.view === "path" ? undefined : markUnder(event, player)),
  );
  board.addEventListener("pointerleave", () => drawHover(undefined));
}
