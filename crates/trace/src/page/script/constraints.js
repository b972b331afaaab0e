import { buttonRow } from "./buttons.js";
import { cellsOfGroup, constraints, groups, isImplied } from "./cover.js";
import { byId, html, svg } from "./dom.js";
import { actorButton } from "./letters.js";
import { actorOfGroup } from "./post.js";
import { picture } from "./shape.js";
import { capitalised } from "./words.js";

// The ways to reach a constraint's actor: by its shapes on the grid, and by its name in a list.

/** @import { Player } from "./player.js" */

/** A cage's dashes and an arrow's shaft are too thin to aim at. */
const NARROWEST_TARGET = 16;

/** An embedder's own constraints, which no figure draws. */
export const undrawn = [...constraints.values()].filter(
  (each) => each.clue === null && !isImplied(each),
);

/** @type {(group: number, player: Player) => HTMLElement} */
export const constraintButton = (group, player) =>
  actorButton(actorOfGroup(group), player, {}, groups[group].name);

/** @param {Player} player */
export function buildConstraintList(player) {
  if (constraints.size === 0) return;
  const all = [...constraints.values()];
  /** @param {{group: number}} constraint */
  const toButton = ({ group }) => constraintButton(group, player);
  const given = all.filter((each) => !isImplied(each));
  byId("constraints").append(
    buttonRow("Given", given, toButton),
    buttonRow("Implied by those", all.filter(isImplied), toButton),
  );
}

/**
 * Lays an unseen shape over each of a constraint's own, to take clicks, and lists the constraints
 * that have none.
 * @param {Player} player
 */
export function buildTargets(player) {
  const clues = new Set([...constraints.values()].map(({ clue }) => String(clue)));
  for (const { tag, attributes, text } of [...picture.beneath, ...picture.above]) {
    const { "data-kind": _, style, ...shape } = attributes;
    if (!clues.has(shape["data-rule"])) continue;
    const width = Math.max(
      NARROWEST_TARGET,
      Number(style.match(/stroke-width:([\d.]+)/)?.[1] ?? 0),
    );
    const reach = style.startsWith("fill:none")
      ? `pointer-events:stroke;stroke-width:${width}`
      : "pointer-events:all";
    byId("targets").append(
      svg(tag, { ...shape, style: `${style};${reach};stroke-dasharray:none` }, text),
    );
  }
  for (const { group, sentence } of undrawn) {
    const name = actorButton(actorOfGroup(group), player, {}, capitalised(groups[group].name));
    byId("listing").append(html("li", {}, name, ` ${capitalised(sentence)}.`));
  }
}

/**
 * The constraint whose shape an event is on. One clue may have several, and then the cell chooses
 * among them.
 * @type {(event: Event, cell: number | undefined) => number | undefined}
 */
export function constraintUnder({ target }, cell) {
  const clue =
    target instanceof SVGElement && target.matches("#targets > *")
      ? Number(target.dataset.rule)
      : -1;
  const own = [...constraints.values()].filter((each) => each.clue === clue);
  return (own.find(({ group }) => cellsOfGroup(group).includes(cell ?? -1)) ?? own.at(0))?.group;
}
