import { range } from "./dom.js";
import { cellCount, data, side } from "./shape.js";

/** @typedef {(typeof facts)[number]} Fact */
/** @typedef {Fact["chain"][number]} Link */

export const facts = data.facts.map(([candidate, truth, tick, reason, guess, bases, hosts, premises, chain]) => ({
  candidate,
  truth: truth === 1,
  tick,
  reason: guess ? "guess" : data.reasons[reason],
  bases,
  hosts,
  premises,
  chain: chain.map(([candidate, truth, group, follows]) => ({ candidate, truth: truth === 1, group, follows })),
}));

/** @type {import("./shape.js").TickRow} */
const BEFORE_THE_CLUES = [[], 0, [], null];

export const ticks = [BEFORE_THE_CLUES, ...data.ticks].map(([messages, heeded, speakers, phase]) => ({
  messages: new Map(messages.map(([reason, count]) => [data.reasons[reason], count])),
  total: messages.reduce((sum, [, count]) => sum + count, 0),
  heeded,
  speakers,
  phase,
  decided: /** @type {Fact[]} */ ([]),
  live: 0,
}));
export const lastTick = ticks.length - 1;

/**
 * Each candidate's first fact. Only a contradiction gives it a second.
 * @type {Map<number, Fact>}
 */
export const factOf = new Map(facts.toReversed().map((fact) => [fact.candidate, fact]));

for (const fact of facts) ticks[fact.tick].decided.push(fact);
ticks.forEach((tick, index) => {
  const out = tick.decided.filter((fact) => !fact.truth && factOf.get(fact.candidate) === fact);
  tick.live = (index ? ticks[index - 1].live : cellCount * side) - out.length;
});

export const guesses = facts.filter((fact) => fact.reason === "guess");
export const decidingTicks = range(ticks.length).filter((tick) => ticks[tick].decided.length > 0);

/** The ticks that follow a quiet, and what the runner did about it. */
export const quiets = ticks.flatMap(({ phase, decided }, tick) => {
  const name = decided.some((fact) => fact.reason === "guess") ? "guess" : phase;
  return name ? [{ tick, name }] : [];
});

/** The facts that make up the contradiction. */
export const witnesses = facts
  .filter((fact) => data.contradiction?.witnesses.includes(fact.candidate))
  .sort((one, other) => one.candidate - other.candidate);

/** @type {(candidate: number, tick: number) => boolean | undefined} */
export function beliefAt(candidate, tick) {
  const fact = factOf.get(candidate);
  return fact && fact.tick <= tick ? fact.truth : undefined;
}

/** @type {(fact: Fact) => Fact[]} */
export const premisesOf = (fact) => fact.premises.flatMap((premise) => factOf.get(premise) ?? []);

/**
 * The clues, pencil marks and guesses that a fact leads back to.
 * @param {Fact} fact
 */
export function rootsOf(fact) {
  const behind = new Set(premisesOf(fact));
  for (const cause of behind) for (const premise of premisesOf(cause)) behind.add(premise);
  return [...behind].filter(({ reason }) => reason === "clue" || reason === "guess");
}

/**
 * A net has too many removals to list, and a player reads them off its placements.
 * @param {Fact} fact
 */
export function toldLinks({ chain, reason }) {
  return chain.filter((link) => reason === "chains" || link.truth || link.candidate === chain.at(-1)?.candidate);
}
