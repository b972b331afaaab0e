import { byId, html } from "./dom.js";
import { beliefAt, lastTick, premisesOf, quiets, rootsOf, ticks, toldLinks, witnesses } from "./replay.js";
import { candidatesIn, cellName, cellOf, data, side, symbolOf } from "./shape.js";
import {
  capitalised,
  claim,
  contradictionSentence,
  counted,
  figure,
  groupName,
  linkSentence,
  listed,
  omissions,
  ruleTitle,
  sentence,
  verdictSentence,
  verdictStatus,
} from "./words.js";

/** @import { Fact } from "./replay.js" */
/** @import { Choice, Player } from "./player.js" */

/** How many facts a row offers before the rest are folded away. */
const MOST_FACTS = 12;

/** @type {(attributes: import("./dom.js").Attributes, action: () => void, ...children: (Node | string)[]) => HTMLElement} */
function button(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/** @param {string} text */
const note = (text) => (text ? html("p", { class: "note" }, text) : "");

/**
 * Focus stays in a panel whose button has just been replaced.
 * @type {(id: string, children: (Node | string)[]) => void}
 */
function refill(id, children) {
  const panel = byId(id);
  const hadFocus = panel.contains(document.activeElement);
  panel.replaceChildren(...children);
  if (hadFocus) panel.focus({ preventScroll: true });
}

/** @type {(label: string, all: Fact[], action: (fact: Fact) => void) => HTMLElement | string} */
function factRow(label, all, action) {
  if (all.length === 0) return "";
  /** @param {Fact} fact */
  const factButton = (fact) => {
    const style = `fact is-${fact.truth} is-${fact.reason}`;
    const text = `${cellName(cellOf(fact.candidate))}${fact.truth ? "=" : "≠"}${symbolOf(fact.candidate)}`;
    const said = `${claim(fact)}: ${ruleTitle(fact)}, tick ${fact.tick}`;
    return button({ class: style, title: said, "aria-label": said }, () => action(fact), text);
  };
  const row = html(
    "div",
    { class: "row" },
    html("span", { class: "note" }, label),
    ...all.slice(0, MOST_FACTS).map(factButton),
  );
  const more = button(
    {},
    () => {
      const rest = all.slice(MOST_FACTS).map(factButton);
      more.replaceWith(...rest);
      rest[0].focus();
    },
    `${figure(all.length - MOST_FACTS)} more`,
  );
  if (all.length > MOST_FACTS) row.append(more);
  return row;
}

/** @param {Player} player */
export function buildPanels(player) {
  const title = data.label || `${side}×${side} sudoku`;
  document.title = `${title} · sudonet replay`;
  byId("title").textContent = title;
  const schedule = data.seed === null ? "tokio" : `seed ${data.seed}`;
  const about = {
    engine: data.engine,
    rules: data.rules,
    schedule,
    messages: figure(data.end.messages),
    verdict: verdictStatus,
  };
  for (const [name, value] of Object.entries(about)) {
    if (value) byId("about").append(html("div", {}, html("dt", {}, name), html("dd", {}, value)));
  }
  refill("verdict", [
    html("h2", {}, `Verdict: ${verdictStatus}`),
    html("p", {}, verdictSentence(), data.contradiction ? ` Contradiction: ${contradictionSentence()}` : ""),
    factRow("It rests on", witnesses, (fact) => player.follow(fact)),
    note(omissions()),
  ]);
}

/** @param {Player} player */
export function drawNow(player) {
  const { tick } = player;
  const { decided, live } = ticks[tick];
  byId("position").replaceChildren(
    "tick ",
    html("b", {}, figure(tick)),
    ` of ${figure(lastTick)} · `,
    html("b", {}, figure(live)),
    " live",
  );
  byId("verdict").classList.toggle("reached", tick === lastTick);
  const placed = decided.filter((fact) => fact.truth);
  const out = decided.filter((fact) => !fact.truth);
  const rules = listed(decided.map((fact) => ruleTitle(fact).toLowerCase()));
  const tally = [placed.length && `${figure(placed.length)} placed`, out.length && `${figure(out.length)} ruled out`];
  const heading = decided.length > 0 ? `${tally.filter(Boolean).join(", ")}: ${rules}` : "This tick decides nothing";
  refill("now", [
    html("h2", {}, tick === 0 ? "Before the clues" : heading),
    note(trafficSentence(tick)),
    tick === lastTick && data.contradiction ? html("p", {}, `Contradiction: ${contradictionSentence()}`) : "",
    factRow("Ask why", [...placed, ...out], (fact) => player.choose(fact.candidate, fact)),
  ]);
}

/** @param {number} tick */
function trafficSentence(tick) {
  if (tick === 0) return "Every candidate is live, and every mailbox is empty.";
  const { total, heeded, speakers } = ticks[tick];
  const quiet = quiets.find((each) => each.tick === tick)?.name;
  const next = quiet === "guess" ? "search guesses" : `the runner announces ${quiet}`;
  const who = speakers.length <= 3 ? listed(speakers.map(groupName)) : counted(speakers.length, "group");
  const traffic = `${counted(total, "message")}, ${figure(heeded)} heeded.${who ? ` Speaking: ${who}.` : ""}`;
  return quiet ? `The network went quiet, so ${next}. ${traffic}` : traffic;
}

/** @param {Player} player */
export function drawWhy(player) {
  const { choice, tick } = player;
  if (!choice) return refill("why", [note("Click any candidate, live or ruled out, to see its causes.")]);
  const { candidate, fact } = choice;
  const heading = fact ? claim(fact) : `${cellName(cellOf(candidate))} may be ${symbolOf(candidate)}`;
  refill("why", [
    html(
      "div",
      { class: "row" },
      html(
        "h2",
        {},
        heading,
        html("span", {}, fact ? `${fact.tick > tick ? "still live; decided at " : ""}tick ${figure(fact.tick)}` : ""),
      ),
      fact && fact.tick !== tick ? button({ id: "visit" }, () => player.seek(fact.tick), "Go to its tick") : "",
      player.trail.length > 0 ? button({ id: "back" }, () => player.back(), "Back") : "",
      button({ id: "clear" }, () => player.choose(undefined), "Clear"),
    ),
    ...(fact
      ? reasoning(fact, player)
      : [html("p", { class: "sentence" }, "It stays live: nothing in this replay decides it.")]),
    cellPad(choice, player),
  ]);
}

/** @type {(fact: Fact, player: Player) => (Node | string)[]} */
function reasoning(fact, player) {
  const links = toldLinks(fact).map((link) => html("li", {}, linkSentence(link)));
  const latestFirst = premisesOf(fact).sort((one, other) => other.tick - one.tick);
  return [
    html("p", { class: "sentence" }, html("b", {}, `${ruleTitle(fact)}. `), sentence(fact)),
    links.length > 0 ? html("ol", { class: "links", tabindex: 0, "aria-label": "What follows" }, ...links) : "",
    factRow("Follow a cause", latestFirst, (premise) => player.follow(premise)),
    note(keyToDrawing(fact)),
  ];
}

/** @param {Fact} fact */
function keyToDrawing(fact) {
  const roots = rootsOf(fact);
  const guessed = roots.filter((root) => root.reason === "guess").length;
  const clues = roots.filter((root) => root.truth).length - guessed;
  const marks = roots.length - clues - guessed;
  const parts = [
    clues && counted(clues, "clue"),
    marks && counted(marks, "given removal"),
    guessed && counted(guessed, "guess", "guesses"),
  ];
  return [
    roots.length > 0 && `It leads back to ${listed(parts.flatMap((part) => part || []))} (◤).`,
    fact.hosts.length > 0 && "The solid outline is confined to the dashed one.",
    fact.chain.length > 0 && "A solid arrow places a digit; a dashed one rules it out.",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * Reaches the candidates that a placed digit hides, and is kinder to a finger than the marks are.
 * @type {(choice: Choice, player: Player) => HTMLElement}
 */
function cellPad(choice, player) {
  const cell = cellOf(choice.candidate);
  const keys = candidatesIn(cell).map((candidate) => {
    const belief = beliefAt(candidate, player.tick);
    const attributes = {
      class: `fact is-${belief}`,
      "aria-label": `${symbolOf(candidate)}, ${belief === undefined ? "live" : belief ? "placed" : "ruled out"}`,
      "aria-pressed": String(candidate === choice.candidate),
    };
    return button(attributes, () => player.choose(candidate), symbolOf(candidate));
  });
  return html(
    "div",
    { class: "row pad" },
    html("span", { class: "note" }, capitalised(`in ${cellName(cell)}`)),
    ...keys,
  );
}
