import { factRow, note, refill } from "./buttons.js";
import { candidateCount, groups, isConstraint, isPlainGroup } from "./cover.js";
import { data } from "./data.js";
import { byId, html, range } from "./dom.js";
import { lastTick, quiets, ticks } from "./replay.js";
import { side } from "./shape.js";
import { contradictionLine } from "./verdict.js";
import { counted, countedByKind, figure, listed, placedWord } from "./words.js";

/** @import { Player } from "./player.js" */

export function buildHeader() {
  const size = `${counted(candidateCount, "candidate")} in ${listed(countedByKind(range(groups.length))) || "0 groups"}`;
  const title =
    data.label || (data.grid ? `${side}×${side} ${data.isVariant ? "variant " : ""}sudoku` : size);
  document.title = `${title} · sudonet replay`;
  byId("title").textContent = title;
  const schedule = data.seed === null ? (data.schedule ?? "tokio") : `seed ${data.seed}`;
  const about = {
    engine: data.engine,
    rules: data.rules,
    schedule,
    faults: data.faultPlan,
  };
  const entries = Object.entries(about).flatMap(([name, value]) =>
    value ? html("div", {}, html("dt", {}, name), html("dd", {}, value)) : [],
  );
  byId("about").prepend(...entries);
}

/** @param {Player} player */
export function drawNow(player) {
  const { tick } = player;
  const { decided } = ticks[tick];
  const placed = decided.filter((fact) => fact.truth);
  const out = decided.filter((fact) => !fact.truth);
  // An X or a V is a sign on the grid, and keeps its capital.
  const rules = listed(
    decided.map(({ title }) => (title.length > 1 ? title.toLowerCase() : title)),
  );
  const tally = [
    placed.length && `${figure(placed.length)} ${placedWord}`,
    out.length && `${figure(out.length)} ruled out`,
  ];
  const heading =
    decided.length > 0
      ? `${tally.filter(Boolean).join(", ")}: ${rules}`
      : "This tick decides nothing";
  refill("now", [
    html("h2", {}, tick === 0 ? "Before the clues" : heading),
    note(trafficSentence(tick)),
    tick === lastTick ? contradictionLine() : "",
    factRow("Ask why", [...placed, ...out], (fact) => player.choose(fact.candidate, { fact })),
    ...faultList(tick),
  ]);
}

/** @param {number} tick */
function trafficSentence(tick) {
  if (tick === 0) return "Every candidate is still possible, and every mailbox is empty.";
  const { total, heeded, speakers } = ticks[tick];
  const quiet = quiets.find((each) => each.tick === tick)?.name;
  const next = quiet === "guess" ? "search guesses" : `the runner announces ${quiet}`;
  const news = `${counted(total, "message")} arrived, and ${figure(heeded)} of them changed their receiver.`;
  const senders = [
    sendersSentence("Groups", speakers.filter(isPlainGroup)),
    sendersSentence("Constraints", speakers.filter(isConstraint)),
  ];
  const traffic = [news, ...senders].filter(Boolean).join(" ");
  return quiet ? `The mail ran out, so ${next}. ${traffic}` : traffic;
}

/** @type {(kind: string, senders: number[]) => string} */
function sendersSentence(kind, senders) {
  if (senders.length === 0) return "";
  const names = senders.map((group) => groups[group].name);
  return `${kind} that sent: ${senders.length <= 3 ? listed(names) : figure(senders.length)}.`;
}

/** @param {number} tick */
function faultList(tick) {
  const { faultCount, toldFaults } = ticks[tick];
  if (faultCount === 0) return [];
  const some = toldFaults.length < faultCount ? `; these are the first ${toldFaults.length}` : "";
  const items = toldFaults.map((text) => html("li", {}, text));
  return [
    note(`Faults hit ${counted(faultCount, "message")}${some}:`),
    html("ul", { class: "faults", tabindex: 0, "aria-label": "Faults" }, ...items),
  ];
}
