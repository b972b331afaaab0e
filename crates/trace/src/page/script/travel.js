import { groupBorder, setPath } from "./board.js";
import { cellsOfGroup, constraints, groups, groupsOf } from "./cover.js";
import { byId } from "./dom.js";
import { border, CELL, cellArea, centreOf, ring, slotOf, slotSize } from "./layout.js";
import { lampOf, padsCorner } from "./pads.js";
import { actorOfGroup, groupOfActor, inspectedActor, lettersAt, RUNNER } from "./post.js";
import { isOnGrid, picture, side } from "./shape.js";

// Messages on the grid. Each colour is one path, however many messages it draws.

/** @import { Point } from "./layout.js" */
/** @import { Changed, Player } from "./player.js" */
/** @import { Letter } from "./post.js" */
/** @typedef {{start: Point, end: Point, tone: string}} Route */

/** A busier tick is sampled. */
const MOST_DOTS = 240;
const PAUSED_FLIGHT_MS = 900;
const HALF_FRAME_MS = 8;
/** The size of a dot, which grows with the grid so as to stay the same on the screen. */
const dotSize = 4 + side * 0.8;
/** The corner that the rows' pads and the columns' pads leave free. */
const runnerSpot = { x: padsCorner.x + CELL * 0.5, y: padsCorner.y + CELL * 0.35 };

/**
 * A constraint sits on its clue's label or sign, if it has one.
 * @type {Map<number | null | undefined, Point>}
 */
const clueSpots = new Map();
for (const { attributes } of picture.above.toReversed()) {
  const spot = {
    x: Number(attributes.cx ?? attributes.x),
    y: Number(attributes.cy ?? attributes.y),
  };
  if (!Number.isNaN(spot.x)) clueSpots.set(Number(attributes["data-rule"]), spot);
}

const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)");

let flightFrame = 0;

/** @type {(actor: number) => Point | undefined} */
function spotOf(actor) {
  if (actor === RUNNER) return runnerSpot;
  if (isOnGrid(actor)) return slotOf(actor);
  const group = groupOfActor(actor);
  if (group === undefined) {
    // A candidate that is no pencil mark sits in the last corner of its groups' cells.
    const last = groupsOf[actor].flatMap(cellsOfGroup).at(-1);
    return last === undefined
      ? undefined
      : { x: cellArea(last).x + CELL - 8, y: cellArea(last).y + CELL - 8 };
  }
  if (lampOf[group]) return lampOf[group];
  const onClue = clueSpots.get(constraints.get(group)?.clue);
  if (onClue) return onClue;
  const cell = cellsOfGroup(group).at(0);
  if (cell === undefined) return undefined;
  // A cell's centre is taken by a pencil mark, so its group sits above the marks.
  const { x, y } = centreOf(cellArea(cell));
  return { x: x + (groups[group].isCell ? slotSize / 2 : CELL / 2 - 6), y: y - CELL / 2 + 6 };
}

/** @type {(letters: Letter[]) => Route[]} */
function routesOf(letters) {
  const stride = Math.ceil(letters.length / MOST_DOTS);
  return letters.flatMap(({ from, to, tone }, index) => {
    if (index % stride !== 0) return [];
    const start = spotOf(from);
    const end = spotOf(to);
    return start && end && (start.x !== end.x || start.y !== end.y) ? [{ start, end, tone }] : [];
  });
}

/** @type {(kind: "dots" | "routes", routes: Route[], shape: (route: Route) => string) => void} */
function traceRoutes(kind, routes, shape) {
  for (const tone of ["false", "other", "true"]) {
    setPath(`${kind} says-${tone}`, routes.filter((route) => route.tone === tone).map(shape));
  }
}

/** @type {(routes: Route[], part: number) => void} */
const placeDots = (routes, part) =>
  traceRoutes("dots", routes, ({ start, end }) => {
    return `M${Math.round(start.x + (end.x - start.x) * part)} ${Math.round(start.y + (end.y - start.y) * part)}h0`;
  });

/** @param {Route} route */
function routeArrow({ start, end }) {
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const dx = (end.x - start.x) / length;
  const dy = (end.y - start.y) / length;
  // It stops short of both ends, so that their digits can be read.
  const gap = Math.min(slotSize * 0.45, length / 4);
  const head = Math.min(dotSize * 1.2, length / 3);
  /** @type {(back: number, aside?: number) => string} */
  const at = (back, aside = 0) =>
    `${end.x - dx * back - dy * aside} ${end.y - dy * back + dx * aside}`;
  return `M${at(length - gap)}L${at(gap)}M${at(gap + head, head / 2.5)}L${at(gap)}L${at(gap + head, -head / 2.5)}z`;
}

/** @param {Player} player */
export function buildTravel(player) {
  byId("travel").style.setProperty("--dot", `${dotSize}px`);
  byId("runner").setAttribute("transform", `translate(${runnerSpot.x} ${runnerSpot.y})`);
  byId("resend").addEventListener("click", () => launchDots(player));
}

/**
 * The runner, or the group of the nearest lamp in a pad.
 * @param {Point} point
 */
export function actorBesideGrid(point) {
  /** @type {(centre: Point) => boolean} */
  const isAround = ({ x, y }) => Math.max(Math.abs(point.x - x), Math.abs(point.y - y)) < CELL / 2;
  if (isAround(runnerSpot)) return RUNNER;
  const near = lampOf.flatMap((lamp, group) =>
    lamp && isAround(centreOf(lamp.pad.area))
      ? [{ group, away: Math.hypot(point.x - lamp.x, point.y - lamp.y) }]
      : [],
  );
  const nearest = near.sort((one, other) => one.away - other.away).at(0);
  return nearest && actorOfGroup(nearest.group);
}

/**
 * Sends this tick's messages on their way, once. They take as long as the tick does.
 * @param {Player} player
 */
function launchDots({ tick, playing, ticksPerSecond }) {
  cancelAnimationFrame(flightFrame);
  const routes = routesOf(lettersAt(tick));
  if (wantsStillness.matches) return placeDots(routes, 0.5);
  const began = performance.now();
  const duration = playing ? 1000 / ticksPerSecond : PAUSED_FLIGHT_MS;
  const fly = () => {
    // A tick that lasts one frame then shows its dots on the way, and not at their senders.
    const part = (performance.now() - began + HALF_FRAME_MS) / duration;
    placeDots(part < 1 ? routes : [], part);
    if (part < 1) flightFrame = requestAnimationFrame(fly);
  };
  fly();
}

/** @type {(player: Player, changed: Changed) => void} */
export function drawTravel(player, changed) {
  if (changed("tick")) launchDots(player);
  // The candidate whose causes are shown has a ring already.
  setPath("inspected", player.actor === undefined ? [] : [actorOutline(player.actor)]);
  const constraint = constraints.get(groupOfActor(player.actor ?? RUNNER) ?? -1);
  setPath("added-up", [border(constraint?.houses ?? [], -3)]);
  const actor = inspectedActor(player);
  const own =
    actor === undefined
      ? []
      : lettersAt(player.tick).filter(({ from, to }) => from === actor || to === actor);
  traceRoutes("routes", routesOf(own), routeArrow);
  byId("travel").classList.toggle("following", own.length > 0);
}

/**
 * A ring where the actor sits, and a border round a group's cells.
 * @param {number} actor
 */
function actorOutline(actor) {
  const spot = spotOf(actor);
  const group = groupOfActor(actor);
  const radius = actor === RUNNER ? 18 : group === undefined || lampOf[group] ? slotSize * 0.55 : 5;
  // A ring would hide the clue that a constraint sits on.
  if (group !== undefined && constraints.has(group)) return groupBorder(group, 2);
  return (spot ? ring(spot, radius) : "") + (group === undefined ? "" : groupBorder(group, 2));
}
