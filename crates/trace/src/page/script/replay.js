import { candidateCount } from "./cover.js";
import { data, lists, texts } from "./data.js";
import { range } from "./dom.js";

/** @typedef {(typeof facts)[number]} Fact */
/** @typedef {Fact["chain"][number]} Link */

export const facts = data.facts.map(
  ([candidate, truth, tick, reason, guess, words, grounds, chain]) => ({
    candidate,
    truth: truth === 1,
    tick,
    reason: guess ? "guess" : data.reasons[reason],
    title: texts[words[0]],
    claim: texts[words[1]],
    why: texts[words[2]],
    bases: lists[grounds[0]],
    hosts: lists[grounds[1]],
    premises: lists[grounds[2]],
    chain: chain.map(([candidate, truth, group, follows, text]) => ({
      candidate,
      truth: truth === 1,
      group,
      follows: lists[follows],
      text: text === null ? "" : texts[text],
    })),
  }),
);

/** @type {import("./data.js").TickRow} */
const BEFORE_THE_CLUES = [[], 0, -1, null, {}, []];

export const ticks = [BEFORE_THE_CLUES, ...data.ticks].map(
  ([messages, heeded, speakers, phase, faults, told]) => ({
    messages: new Map(messages.map(([reason, count]) => [data.reasons[reason], count])),
    total: messages.reduce((sum, [, count]) => sum + count, 0),
    heeded,
    speakers: lists[speakers] ?? [],
    phase,
    faults,
    faultCount: Object.values(faults).reduce((sum, count) => sum + count, 0),
    toldFaults: told.map((text) => texts[text]),
    decided: /** @type {Fact[]} */ ([]),
    live: 0,
  }),
);
export const lastTick = ticks.length - 1;

/**
 * Each candidate's first fact. Only a contradiction gives it a second.
 * @type {Map<number, Fact>}
 */
export const factOf = new Map(facts.toReversed().map((fact) => [fact.candidate, fact]));

for (const fact of facts) ticks[fact.tick].decided.push(fact);
for (const [index, tick] of ticks.entries()) {
  const out = tick.decided.filter((fact) => !fact.truth && factOf.get(fact.candidate) === fact);
  tick.live = (index ? ticks[index - 1].live : candidateCount) - out.length;
}

export const guesses = facts.filter((fact) => fact.reason === "guess");
export const decidingTicks = range(ticks.length).filter((tick) => ticks[tick].decided.length > 0);

/** The ticks that follow a quiet, and what the runner did about it. */
export const quiets = ticks.flatMap(({ phase, decided }, tick) => {
  const name = decided.some((fact) => fact.reason === "guess") ? "guess" : phase;
  return name ? [{ tick, name }] : [];
});

const witnessed = new Set(data.contradiction ? lists[data.contradiction.witnesses] : []);

/** The facts that make up the contradiction. */
export const witnesses = facts
  .filter((fact) => witnessed.has(fact.candidate))
  .sort((one, other) => one.candidate - other.candidate);

/** @type {(candidate: number, tick: number) => boolean | undefined} */
export function beliefAt(candidate, tick) {
  const fact = factOf.get(candidate);
  return fact && fact.tick <= tick ? fact.truth : undefined;
}

/**
 * The candidate that stands for a cell or a group: the true one, or else the first that is live.
 * @type {(candidates: number[], tick: number) => number | undefined}
 */
export const leaderOf = (candidates, tick) =>
  candidates.find((candidate) => beliefAt(candidate, tick)) ??
  candidates.find((candidate) => beliefAt(candidate, tick) === undefined) ??
  candidates.at(0);

/** @type {(fact: Fact) => Fact[]} */
export const premisesOf = (fact) => fact.premises.flatMap((premise) => factOf.get(premise) ?? []);

/**
 * The clues, pencil marks and guesses that a fact leads back to.
 * @param {Fact} fact
 */
export function rootsOf(fact) {
  const behind = new Set(premisesOf(fact));
  // Many facts may share one long list of premises, which is read once.
  const read = new Set();
  for (const cause of behind) {
    if (!read.has(cause.premises)) for (const premise of premisesOf(cause)) behind.add(premise);
    read.add(cause.premises);
  }
  return [...behind].filter(({ reason }) => reason === "clue" || reason === "guess");
}

/**
 * The last tick before the wave that proved a chain or a net. The wave's other verdicts may land
 * before this one.
 * @param {Fact} fact
 */
export const tickBeforeWave = (fact) =>
  (quiets.findLast(({ tick }) => tick <= fact.tick) ?? fact).tick - 1;

/**
 * After its tick, the marks that a chain runs through leave the grid, so it is not drawn there.
 * @type {(fact: Fact | undefined, tick: number) => boolean}
 */
export const isPastChain = (fact, tick) =>
  Boolean(data.grid && fact && fact.chain.length > 0 && tick > fact.tick);

/** @param {Fact} fact */
export const toldLinks = ({ chain }) => chain.filter((link) => link.text);
