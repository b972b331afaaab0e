import { guesses, lastTick, premisesOf, ticks, witnesses } from "./replay.js";
import { cellName, cellOf, data, placeOf, symbolOf, symbols } from "./shape.js";

/** @import { Fact, Link } from "./replay.js" */

/** @param {number} count */
export const figure = (count) => count.toLocaleString("en");

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${figure(count)} ${count === 1 ? one : many}`;

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(new Set(items));

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {{candidate: number, truth: boolean}} fact */
export const claim = ({ candidate, truth }) =>
  `${cellName(cellOf(candidate))} is ${truth ? "" : "not "}${symbolOf(candidate)}`;

/** @param {number} group */
function houseName(group) {
  const { kind, house } = placeOf(group);
  return kind === "cell" ? cellName(group) : `${kind} ${house + 1}`;
}

/** @param {number} group */
const isCell = (group) => placeOf(group).kind === "cell";

/** @param {number} group */
const digitName = (group) => symbols[placeOf(group).digit];

/** @param {number} group */
export const groupName = (group) => (isCell(group) ? cellName(group) : `${digitName(group)} in ${houseName(group)}`);

/** @param {number} group */
const lastIn = (group) => `the only ${isCell(group) ? "digit left in" : "place left for"} ${groupName(group)}`;

/** @type {Record<string, string>} */
const RULE_TITLES = { locked: "Locked candidates", "x-wing": "X-wing", chains: "Chain", nets: "Forcing net" };

/** @param {Fact} fact */
export function ruleTitle({ reason, truth }) {
  if (reason === "clue" && !truth) return "Pencil marks";
  return RULE_TITLES[reason] ?? capitalised(reason.replace("-", " "));
}

/** @param {Fact} fact */
export function sentence(fact) {
  const [base] = fact.bases;
  const clash = fact.chain.at(-1);
  if (fact.reason === "guess") return "The network stalled, so search supposed this. It was not deduced.";
  if (fact.reason === "clue") return fact.truth ? "The puzzle gives it." : "The puzzle's own marks leave it out.";
  if (clash) {
    const both = `${cellName(cellOf(clash.candidate))} both is and is not ${symbolOf(clash.candidate)}`;
    return `Suppose that ${claim({ ...fact, truth: true })}. Then ${both}, which is a contradiction.`;
  }
  if (base === undefined) return `It follows as ${listed(premisesOf(fact).map(claim))}.`;
  if (fact.truth) return `This is ${lastIn(base)}.`;
  if (fact.hosts.length > 0) return patternSentence(fact);
  const limit = isCell(base) ? "a cell holds one digit" : `${houseName(base)} holds ${digitName(base)} only once`;
  return `${listed(premisesOf(fact).map(claim))}, and ${limit}.`;
}

/** @param {Fact} fact */
function patternSentence({ bases, hosts }) {
  const [inBases, inHosts] = [bases, hosts].map((groups) => listed(groups.map(houseName)));
  const [baseDigits, hostDigits] = [bases, hosts].map((groups) => listed(groups.map(digitName)));
  if (isCell(bases[0])) return `${inBases} hold only ${hostDigits}, which uses up those digits in ${inHosts}.`;
  if (isCell(hosts[0]))
    return `In ${inBases}, the digits ${baseDigits} fit only in ${inHosts}, which leaves those cells no room for other digits.`;
  return `In ${inBases}, the digit ${baseDigits} fits only in ${inHosts}, so it is nowhere else in ${inHosts}.`;
}

/** @param {Link} link */
export function linkSentence(link) {
  const causes = listed(link.follows.map((candidate) => claim({ candidate, truth: true })));
  return `${claim(link)}, ${link.truth ? lastIn(link.group) : `as ${causes}`}`;
}

export function contradictionSentence() {
  const group = data.contradiction?.group ?? null;
  if (group === null) return `${witnesses.map(claim).join(", and yet ")}.`;
  const trues = witnesses.filter((fact) => fact.truth).map((fact) => fact.candidate);
  if (trues.length < 2) return `no ${isCell(group) ? "digit" : "place"} is left for ${groupName(group)}.`;
  if (isCell(group)) return `${cellName(group)} must be both ${listed(trues.map(symbolOf))}.`;
  return `${houseName(group)} has ${digitName(group)} twice, in ${listed(trues.map(cellOf).map(cellName))}.`;
}

export const verdictStatus =
  data.end.status ?? (data.solved ? "solved" : data.contradiction ? "unsolvable" : "stalled");

export function verdictSentence() {
  const way = guesses.length > 0 ? `with ${counted(guesses.length, "guess", "guesses")} on the way` : "with no guess";
  const others = data.end.guesses > 0 ? " Every way of guessing fails." : "";
  /** @type {Record<string, string>} */
  const sentences = {
    solved: `The replay reaches a checked solution, ${way}.`,
    stalled: `The rules ran out with ${counted(ticks[lastTick].live, "candidate")} live, and search is off.`,
    unsolvable: `The puzzle has no solution.${others}`,
    multiple: `The puzzle has more than one solution. The replay reaches one of them, ${way}.`,
    limit: "A budget ran out before the search was done.",
  };
  return sentences[verdictStatus] ?? "";
}

/** What the whole trace has and the replay does not. */
export function omissions() {
  const shown = ticks.reduce((sum, tick) => sum + tick.total, 0);
  const share = `${figure(shown)} of ${counted(data.end.messages, "message")}`;
  if (data.end.guesses > guesses.length) {
    const tried = counted(data.end.guesses, "guess", "guesses");
    return `Dead ends and other branches are left out: this shows ${guesses.length} of ${tried}, and ${share}.`;
  }
  return data.contradiction && shown < data.end.messages
    ? `The replay stops at the contradiction, after ${share}.`
    : "";
}
