import {
  board,
  causesLayer,
  cellViews,
  drawBoard,
  drawPointed,
  isDrawn,
  marksAt,
  shownMarks,
} from "./board.js";
import { cellsOfGroup, constraints, groups, groupsOf, isConstraint } from "./cover.js";
import { svg } from "./dom.js";
import { border, cellArea, centreOf, ring, slotOf, slotSize, strike } from "./layout.js";
import { lineLabel } from "./proof.js";
import { beliefAt, isPastChain, premisesOf, rootsOf, toldLinks } from "./replay.js";
import { cellOf, cellsOf, symbolOf } from "./shape.js";

/** @import { Fact } from "./replay.js" */
/** @import { Player } from "./player.js" */
/**
 * @typedef {{candidate: number, truth?: boolean, halo?: string, order?: string, style?: string}}
 *   Chip
 */
/** @typedef {{from: number, to: number, style: string}} Arrow */
/** @typedef {{chips: Chip[], arrows: Arrow[]}} Sketch */
/** @typedef {{x: number, y: number, radius: number}} Spot */

const MOST_ARROWS_TO_A_RULE = 8;

/**
 * Wipes the last explanation, and outlines the cells of the next.
 * @type {(cells: number[] | undefined, isExplaining: boolean) => void}
 */
export function startSketch(cells, isExplaining) {
  board.classList.toggle("explaining", isExplaining);
  causesLayer.replaceChildren(
    ...(cells ? [svg("path", { class: "chosen", d: border(cells) })] : []),
  );
  drawPointed([]);
  for (const { root } of cellViews) root.classList.remove("covered");
}

/**
 * Draws the tick, and on it the causes of the choice.
 * @param {Player} player
 */
export function drawCauses({ tick, choice, unfolded }) {
  const fact = isPastChain(choice?.fact, tick) ? undefined : choice?.fact;
  drawBoard(marksAt(tick), tick);
  if (!choice) return startSketch(undefined, false);
  const { candidate } = choice;
  const latest = fact && unfolded ? toldLinks(fact)[unfolded - 1].candidate : candidate;
  startSketch(cellsOf([latest]), Boolean(fact));
  if (!fact) {
    const chip = { candidate, truth: beliefAt(candidate, tick), halo: "halo" };
    return drawSketch({ chips: [chip], arrows: [] });
  }
  const corners = cellsOf(rootsOf(fact).map((root) => root.candidate));
  const links = toldLinks(fact).slice(0, unfolded);
  drawGrounds(
    fact.chain.length > 0 ? links.map(({ group }) => group).filter(isConstraint) : fact.bases,
    fact.hosts,
  );
  causesLayer.append(
    svg("path", {
      class: "roots",
      d: corners
        .map(cellArea)
        .map(({ x, y }) => `M${x} ${y}h20l-20 20z`)
        .join(""),
    }),
  );
  if (fact.chain.length > 0) drawSketch(chainSketch(fact, unfolded));
  else drawSketch(fact.hosts.length > 0 ? patternSketch(fact) : premiseSketch(fact));
}

/**
 * A player sees a pattern by the live candidates that its premises leave, so the arrows start
 * there.
 * @type {(fact: Fact) => Sketch}
 */
function patternSketch(fact) {
  /** @type {(candidate: number, some: number[]) => boolean} */
  const isIn = (candidate, some) => groupsOf[candidate].some((group) => some.includes(group));
  const confined = fact.bases
    .flatMap((base) => groups[base].members)
    .filter(
      (candidate) => isIn(candidate, fact.hosts) && beliefAt(candidate, fact.tick - 1) !== false,
    );
  const host = fact.hosts.filter((group) => isIn(fact.candidate, [group]));
  return {
    chips: [
      { ...fact, halo: "halo" },
      ...confined.map((candidate) => ({ candidate })),
      ...premisesOf(fact),
    ],
    arrows: confined
      .filter((candidate) => isIn(candidate, host))
      .map((from) => ({ from, to: fact.candidate, style: "denies" })),
  };
}

/**
 * Outlines the groups and constraints that a step uses, and the houses that an implied constraint
 * follows from.
 * @type {(bases: number[], hosts: number[]) => void}
 */
function drawGrounds(bases, hosts) {
  const addedUp = [...bases, ...hosts].map((group) => constraints.get(group)?.houses ?? []);
  drawOutlines({ bases: bases.map(cellsOfGroup), hosts: hosts.map(cellsOfGroup), addedUp });
}

/** @param {import("./data.js").Outlines} outlines */
export function drawOutlines({ bases, hosts, addedUp }) {
  const shapes = {
    base: bases.map((cells) => border(cells, 3)),
    host: [...hosts.map((cells) => border(cells, 9)), ...addedUp.map((cells) => border(cells, -3))],
  };
  for (const [style, paths] of Object.entries(shapes)) {
    for (const d of new Set(paths)) if (d) causesLayer.append(svg("path", { class: style, d }));
  }
}

/** @type {(fact: Fact) => Sketch} */
function premiseSketch(fact) {
  const premises = premisesOf(fact);
  /** @type {Chip[]} */
  const chips = [{ ...fact, halo: "halo" }, ...premises];
  // A constraint may rest on dozens of removals, and its outline says more than their arrows would.
  if (fact.bases.some(isConstraint) && premises.length > MOST_ARROWS_TO_A_RULE) {
    return { chips: [chips[0]], arrows: [] };
  }
  const style = premises.length > 1 ? "faint" : "";
  const arrows = premises.map(({ candidate }) => ({ from: candidate, to: fact.candidate, style }));
  // A player sees a single by the digits that exclude its rivals, so those are drawn too.
  for (const premise of premises.filter(({ reason }) => fact.truth && reason === "exclusion")) {
    for (const placed of premisesOf(premise)) {
      if (cellOf(placed.candidate) === cellOf(premise.candidate)) continue;
      chips.push(placed);
      arrows.push({ from: placed.candidate, to: premise.candidate, style: "denies" });
    }
  }
  return { chips, arrows: arrows.filter(({ from, to }) => cellOf(from) !== cellOf(to)) };
}

/** @type {(fact: Fact, shown?: number) => Sketch} */
function chainSketch(fact, shown) {
  const told = toldLinks(fact);
  const clash = told.at(-1)?.candidate;
  const untold = new Map(
    fact.chain.filter((link) => !told.includes(link)).map((link) => [link.candidate, link]),
  );
  /** @type {Map<number, Chip>} */
  const chips = new Map([
    [fact.candidate, { candidate: fact.candidate, truth: true, halo: "halo", order: "if" }],
  ]);
  const arrows = told.slice(0, shown).flatMap(({ candidate, truth, follows }, index) => {
    const order = [chips.get(candidate)?.order, lineLabel(index)].filter(Boolean).join(",");
    const halo = candidate === clash ? "halo clash" : undefined;
    chips.set(candidate, { candidate, truth, order, halo, style: "supposed" });
    const sources = follows.flatMap((other) => (truth && untold.get(other)?.follows) || other);
    return [...new Set(sources)].map((from) => ({
      from,
      to: candidate,
      style: truth ? "" : "denies",
    }));
  });
  return { chips: [...chips.values()], arrows };
}

/** @param {Sketch} sketch */
export function drawSketch({ chips, arrows }) {
  /** @type {Map<number, Spot>} */
  const spots = new Map();
  const drawn = chips.filter(isDrawn).flatMap((chip) => {
    if (spots.has(chip.candidate)) return [];
    const cell = cellOf(chip.candidate);
    const isAlone = chips.every(
      ({ candidate }) => candidate === chip.candidate || cellOf(candidate) !== cell,
    );
    const spot =
      chip.truth && isAlone && !chip.order && !chip.style
        ? { ...centreOf(cellArea(cell)), radius: 30 }
        : { ...slotOf(chip.candidate), radius: slotSize * 0.48 };
    spots.set(chip.candidate, spot);
    if (spot.radius === 30 || cellViews[cell].digit.textContent) {
      cellViews[cell].root.classList.add("covered");
    }
    return [{ chip, spot }];
  });
  // A digit that makes way for chips moves to its own slot.
  for (const cell of cellsOf([...spots.keys()])) {
    for (const { candidate } of shownMarks.placedIn(cell)) {
      const aside = svg("text", { class: "aside", ...slotOf(candidate) }, symbolOf(candidate));
      if (!spots.has(candidate)) causesLayer.append(aside);
    }
  }
  for (const { from, to, style } of arrows) {
    const start = spots.get(from);
    const end = spots.get(to);
    if (start && end) {
      causesLayer.append(svg("path", { class: `arrow ${style}`, d: curve(start, end) }));
    }
  }
  causesLayer.append(...drawn.toReversed().map(({ chip, spot }) => chipElement(chip, spot)));
  for (const { chip, spot } of drawn) {
    const corner = { x: spot.x + spot.radius + 5, y: spot.y - spot.radius - 5 };
    if (chip.order) causesLayer.append(svg("text", { class: "order", ...corner }, chip.order));
  }
}

/** @type {(chip: Chip, spot: Spot) => SVGElement} */
function chipElement({ candidate, truth, halo, style = "" }, { x, y, radius }) {
  const chip = svg(
    "g",
    { class: `chip is-${truth} ${style}` },
    svg("circle", { cx: x, cy: y, r: radius }),
    svg("text", { x, y, "font-size": radius * 1.5 }, symbolOf(candidate)),
    truth === false ? svg("path", { d: strike({ x, y }, radius * 0.7) }) : "",
  );
  return halo
    ? svg("g", {}, svg("path", { class: halo, d: ring({ x, y }, radius + 5) }), chip)
    : chip;
}

/**
 * Bowed, so that arrows along one row or column stay apart.
 * @type {(start: Spot, end: Spot) => string}
 */
function curve(start, end) {
  const dx = end.x - start.x;
  const dy = end.y - start.y;
  const length = Math.hypot(dx, dy) || 1;
  const bow = length < 70 ? 0.7 : Math.min(0.2, 70 / length);
  const x = start.x + dx / 2 + dy * bow;
  const y = start.y + dy / 2 - dx * bow;
  /** @param {Spot} spot */
  const rim = (spot) => {
    const share = (spot.radius + 4) / (Math.hypot(x - spot.x, y - spot.y) || 1);
    return `${spot.x + (x - spot.x) * share} ${spot.y + (y - spot.y) * share}`;
  };
  return `M${rim(start)}Q${x} ${y} ${rim(end)}`;
}
