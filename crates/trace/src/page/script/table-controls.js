import { groups, isConstraint, nameOf } from "./cover.js";
import { inspectActor } from "./letters.js";
import { actorOfGroup } from "./post.js";
import { leaderOf } from "./replay.js";
import { candidateInStrip } from "./strip.js";
import { buildTable, drawTable, drawTableChoice, groupUnder, table } from "./table.js";

/** @import { Drawing } from "./controls.js" */
/** @import { Player } from "./player.js" */

/** @type {(player: Player) => Drawing} */
export function tableDrawing(player) {
  buildTable(player);
  bindTable(player);
  return {
    element: table,
    draw: (changed) =>
      changed("choice") ? drawTableChoice(player) : changed("tick") && drawTable(player),
    move: (down, right) => (down ? moveGroup(player, down) : moveMember(player, right)),
    keys: () => ({}),
  };
}

/**
 * Passes over empty groups, which have nothing to choose.
 * @type {(player: Player, step: number) => void}
 */
function moveGroup(player, step) {
  let group = (player.choice?.group ?? -1) + step;
  while (groups[group]?.members.length === 0) group += step;
  if (groups[group]) player.choose(leaderOf(groups[group].members, player.tick), { group });
}

/** @type {(player: Player, step: number) => void} */
function moveMember(player, step) {
  if (player.choice?.group === undefined) return moveGroup(player, 1);
  const { candidate, group } = player.choice;
  const { members } = groups[group];
  player.choose(members.at((members.indexOf(candidate) + step) % members.length), { group });
}

/** @param {Player} player */
function bindTable(player) {
  /** @param {MouseEvent} event */
  const pointedAt = ({ clientX, clientY }) => {
    const group = groupUnder(clientY);
    const members = groups[group]?.members ?? [];
    const box = table.querySelector(".strip")?.getBoundingClientRect();
    return {
      group,
      members,
      candidate: box && candidateInStrip(members, (clientX - box.left) / box.width, player.tick),
    };
  };
  table.addEventListener("click", (event) => {
    const { group, members, candidate } = pointedAt(event);
    // No one candidate stands for a constraint, so its row leads to the actor itself.
    const isRule = candidate === undefined && isConstraint(group);
    player.choose(isRule ? undefined : (candidate ?? leaderOf(members, player.tick)), { group });
    if (isRule) inspectActor(actorOfGroup(group), player);
  });
  table.addEventListener("pointermove", (event) => {
    const { candidate } = pointedAt(event);
    table.title = candidate === undefined ? "" : nameOf(candidate);
  });
}
