import { board, buildBoard, drawHover, shownMarks } from "./board.js";
import { drawCauses } from "./causes.js";
import { buildTargets, constraintUnder } from "./constraints.js";
import { candidateAt, cellArea, centreOf, slotOf, slotSize } from "./layout.js";
import { inspectActor } from "./letters.js";
import { showStep } from "./path.js";
import { drawStep, pathSteps, stepDeciding } from "./path-board.js";
import { actorOfGroup } from "./post.js";
import { leaderOf } from "./replay.js";
import { candidatesIn, cellOf, cellsOf, side, symbols } from "./shape.js";
import { actorBesideGrid, buildTravel, drawTravel } from "./travel.js";
import { bindZoom, panKeys, toggleZoom } from "./zoom.js";

/** @import { Drawing } from "./controls.js" */
/** @import { Player } from "./player.js" */

/** @type {(player: Player) => Drawing} */
export function boardDrawing(player) {
  buildBoard();
  buildTargets(player);
  buildTravel(player);
  bindBoard(player);
  bindZoom();
  const digits = [...symbols].map((symbol, digit) => [symbol, () => chooseDigit(player, digit)]);
  return {
    element: board,
    draw: (changed) => {
      if (player.view === "path") return changed("step", "unfolded") && drawStep(player);
      if (changed("tick", "choice", "unfolded")) drawCauses(player);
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
    from === undefined
      ? 0
      : ((Math.floor(from / side) + down + side) % side) * side + ((from + right + side) % side);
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

/**
 * Whether a point is on a candidate's own glyph.
 * @type {(point: DOMPoint, candidate: number) => boolean}
 */
function isOnGlyph({ x, y }, candidate) {
  const isPlaced = shownMarks.placedIn(cellOf(candidate)).length > 0;
  if (!isPlaced && !shownMarks.isLive(candidate) && !shownMarks.isGoing(candidate)) return false;
  const centre = isPlaced ? centreOf(cellArea(cellOf(candidate))) : slotOf(candidate);
  return Math.hypot(x - centre.x, y - centre.y) < (isPlaced ? 26 : slotSize * 0.4);
}

/**
 * What a click would choose. A constraint's shape lies under the digits that show, and over the
 * empty slots.
 * @type {(event: MouseEvent, player: Player) => {candidate?: number, constraint?: number}}
 */
function targetUnder(event, player) {
  const candidate = markUnder(event, player);
  if (
    player.view === "path" ||
    (candidate !== undefined && isOnGlyph(boardPoint(event), candidate))
  )
    return { candidate };
  const constraint = constraintUnder(
    event,
    candidate === undefined ? undefined : cellOf(candidate),
  );
  return constraint === undefined ? { candidate } : { constraint };
}

/** @param {Player} player */
function bindBoard(player) {
  board.addEventListener("click", (event) => {
    const { candidate, constraint } = targetUnder(event, player);
    const isPath = player.view === "path";
    drawHover({});
    player.choose(!isPath && candidate === player.choice?.candidate ? undefined : candidate);
    const actor =
      constraint === undefined ? actorBesideGrid(boardPoint(event)) : actorOfGroup(constraint);
    const step = stepDeciding.get(candidate ?? -1);
    if (!isPath && actor !== undefined) inspectActor(actor, player);
    if (isPath && step) showStep(step, player);
  });
  board.addEventListener("pointermove", (event) =>
    drawHover(player.view === "path" ? {} : targetUnder(event, player)),
  );
  board.addEventListener("pointerleave", () => drawHover({}));
}
