import { button, buttonRow, note, refill } from "./buttons.js";
import { constraintButton } from "./constraints.js";
import { constraints, groups, groupsOf, isConstraint, isImplied, isPlainGroup } from "./cover.js";
import { data } from "./data.js";
import { byId, html, range } from "./dom.js";
import { actorButton, letterTable } from "./letters.js";
import {
  actorName,
  actorOfGroup,
  groupOfActor,
  inspectedActor,
  lettersOf,
  RUNNER,
  unlistedAt,
} from "./post.js";
import { beliefAt, factOf, lastTick, ticks } from "./replay.js";
import { capitalised, counted, figure } from "./words.js";

/** @import { Player } from "./player.js" */
/**
 * @typedef {{kind: string, rule?: string, job: string, state: string, neighbours: Node | string}}
 *   Portrait
 */

/** @type {Record<string, string>} */
const GROUP_JOBS = {
  required:
    "It sees that exactly one of its candidates is true: on a true it tells the others false, and when all but one are false it tells the last one true; harder rules add notes to other groups.",
  optional:
    "It sees that at most one of its candidates is true: on a true it tells the others false.",
  own: "It keeps a condition of its own, and tells its candidates what follows from their reports.",
  constraint:
    "It hears which of its candidates are false, and tells false to each that its rule then leaves no way to use. It never sends true, and several of its candidates end up true.",
};
const IMPLIED =
  "It is no clue of its own: it follows from the others, by adding up the houses in the dashed outline.";

const firstPartialTick = range(ticks.length).find((tick) => unlistedAt(tick) > 0) ?? Infinity;

/** @param {Player} player */
export function drawActor(player) {
  const card = byId("actor");
  const actor = inspectedActor(player);
  const { tick } = player;
  card.hidden = actor === undefined;
  // The runner is no actor of the network: it has no mailbox, and cannot be crashed.
  if (actor === undefined || actor === RUNNER) delete card.dataset.actor;
  else card.dataset.actor = actorName(actor);
  if (actor === undefined) return refill("actor-body", []);
  const { kind, rule, job, state, neighbours } = portraitOf(actor, player);
  const crashed = data.crashed.includes(actor);
  const soFar = lettersOf(actor, tick).reverse();
  const received = soFar.filter(({ to, fate }) => to === actor && fate !== "lost");
  const sent = soFar.filter(({ from }) => from === actor);
  const close = () =>
    player.actor === undefined ? player.choose(undefined) : player.show({ actor: undefined });
  refill("actor-body", [
    html(
      "div",
      { class: "row" },
      html("h2", {}, actorName(actor), html("span", {}, kind)),
      button({}, close, "Close"),
    ),
    rule ? html("p", { class: "sentence" }, rule) : "",
    note(job),
    html(
      "p",
      { id: "actor-state" },
      state,
      crashed ? " It crashed in this run, and discards all its mail." : "",
    ),
    neighbours,
    actor === RUNNER
      ? ""
      : mailboxMeter(actor, received.filter((letter) => letter.tick === tick).length, tick),
    letterTable(soFar, player, {
      label: "Its mail, latest first",
      first: 5,
      dated: true,
      tally: () => `Its mail so far: ${figure(received.length)} in, ${figure(sent.length)} out.`,
    }),
    note(
      tick >= firstPartialTick
        ? "This page leaves out some messages of busy ticks, so it may have had more."
        : "",
    ),
  ]);
}

/** @type {(actor: number, player: Player) => Portrait} */
function portraitOf(actor, player) {
  const group = groupOfActor(actor);
  if (group !== undefined) return groupPortrait(group, player);
  if (actor !== RUNNER) return candidatePortrait(actor, player);
  const job =
    "It sends the clues and waits until no message is left; then it starts a harder rule, guesses or judges.";
  return { kind: "outside the network", job, state: "", neighbours: "" };
}

/** @type {(candidate: number, player: Player) => Portrait} */
function candidatePortrait(candidate, player) {
  const fact = factOf.get(candidate);
  const isDecided = fact && fact.tick <= player.tick;
  /** @param {number} group */
  const toButton = (group) =>
    actorButton(actorOfGroup(group), player, { title: groups[group].name });
  return {
    kind: "a candidate",
    job: "It stands for one possibility: it believes the first true or false that it hears, and tells its groups once.",
    state: isDecided
      ? `It has believed ${fact.truth} since tick ${figure(fact.tick)}.`
      : "It is live: undecided.",
    neighbours: html(
      "div",
      {},
      buttonRow("Groups it is in", groupsOf[candidate].filter(isPlainGroup), toButton),
      buttonRow("Constraints on it", groupsOf[candidate].filter(isConstraint), (group) =>
        constraintButton(group, player),
      ),
    ),
  };
}

/** @type {(group: number, player: Player) => Portrait} */
function groupPortrait(group, player) {
  const { name, kind, members } = groups[group];
  const [trues, live, out] = [true, undefined, false].map((belief) =>
    members.filter((member) => beliefAt(member, player.tick) === belief),
  );
  /** @param {number} member */
  const toButton = (member) => {
    const belief = beliefAt(member, player.tick) ?? "live";
    const label = `${actorName(member)}, ${belief}`;
    return actorButton(member, player, {
      class: `actor-name believes-${belief}`,
      "aria-label": label,
    });
  };
  const neighbours = buttonRow("Its candidates", [...trues, ...live, ...out], toButton);
  const constraint = constraints.get(group);
  if (constraint) {
    const isBroken = player.tick === lastTick && data.contradiction?.group === group;
    const counts = `${figure(trues.length)} true, ${figure(live.length)} live and ${figure(out.length)} ruled out`;
    return {
      kind: name === actorName(actorOfGroup(group)) ? "a constraint" : `a constraint: ${name}`,
      rule: `${capitalised(constraint.sentence)}.`,
      job: isImplied(constraint) ? `${IMPLIED} ${GROUP_JOBS[kind]}` : GROUP_JOBS[kind],
      state: `Its ${counted(members.length, "candidate")}: ${counts}.${isBroken ? " No way to keep its rule is left." : ""}`,
      neighbours,
    };
  }
  const settled = `${trues.map(actorName).join(" and ")} ${trues.length > 1 ? "are" : "is"} true.`;
  const open = `${figure(live.length)} of its ${counted(members.length, "candidate")} ${live.length === 1 ? "is" : "are"} live.`;
  return {
    kind: name === actorName(actorOfGroup(group)) ? "a group" : `a group: ${name}`,
    job: GROUP_JOBS[kind],
    state: trues.length > 0 ? settled : open,
    neighbours,
  };
}

/** @type {(actor: number, arrivals: number, tick: number) => HTMLElement} */
function mailboxMeter(actor, arrivals, tick) {
  const peak = data.peaks[actor];
  const bound = data.bounds?.[actor];
  const isExact = unlistedAt(tick) === 0;
  const now = `${figure(arrivals)} ${isExact ? "in" : "listed for"} this tick`;
  const room = bound === undefined ? "" : ` Its mailbox's bound is ${figure(bound)}.`;
  const words = `Messages that arrive in one tick: ${now}, ${figure(peak)} in its busiest.${room}`;
  /** @type {(name: string, count: number) => HTMLElement | string} */
  const bar = (name, count) =>
    count > 0
      ? html("i", {
          class: name,
          style: `width:${Math.min(100, (100 * count) / (bound ?? peak))}%`,
        })
      : "";
  const gauge = html(
    "span",
    { "aria-hidden": "true" },
    bar("at-peak", peak),
    bar("at-present", arrivals),
  );
  return html("p", { id: "mailbox" }, bound === undefined ? "" : gauge, words);
}
