import { groupsOf } from "./cover.js";
import { factOf, lastTick, premisesOf } from "./replay.js";

/** @import { Fact } from "./replay.js" */
/** @typedef {{candidate: number, fact: Fact | undefined, group: number | undefined}} Choice */

/**
 * A candidate is shown in one of its groups: by default, the one that decided it.
 * @type {(candidate: number, fact?: Fact, group?: number) => Choice}
 */
function choiceOf(candidate, fact = factOf.get(candidate), group) {
  const own = groupsOf[candidate];
  const deciding = own.find((each) => fact?.bases.includes(each) || fact?.hosts.includes(each));
  return { candidate, fact, group: own.find((each) => each === group) ?? deciding ?? own.at(0) };
}

/** All that changes: the tick, whether it is playing, and the candidate that is being explained. */
export class Player {
  tick = Math.min(1, lastTick);
  ticksPerSecond = 1;
  playing = false;
  /** @type {Choice | undefined} */
  choice;
  /**
   * Where each cause was followed from.
   * @type {{choice: Choice, tick: number}[]}
   */
  trail = [];
  #frame = 0;
  #draw;

  /** @param {(player: Player) => void} draw */
  constructor(draw) {
    this.#draw = () => draw(this);
  }

  /** @param {number} tick */
  seek(tick) {
    this.#stop();
    this.tick = Math.max(0, Math.min(lastTick, tick));
    this.#draw();
  }

  /**
   * Goes to the nearest of these ticks in a direction, or else to that end of the replay.
   * @param {number[]} stops
   * @param {number} direction
   */
  jump(stops, direction) {
    const ahead = stops.filter((stop) => (stop - this.tick) * direction > 0);
    this.seek(direction > 0 ? (ahead[0] ?? lastTick) : (ahead.at(-1) ?? 0));
  }

  toggle() {
    if (this.playing) return this.seek(this.tick);
    if (this.tick === lastTick) this.tick = 0;
    this.playing = true;
    this.#advance(performance.now(), 0);
    this.#draw();
  }

  /**
   * @param {number | undefined} candidate
   * @param {{fact?: Fact, group?: number}} [where]
   */
  choose(candidate, { fact, group } = {}) {
    this.trail = [];
    this.choice = candidate === undefined ? undefined : choiceOf(candidate, fact, group);
    this.seek(this.tick);
  }

  /**
   * Rewinds to a cause; by default, the latest one of the chosen candidate.
   * @param {Fact | undefined} fact
   */
  follow(fact = this.#latestCause()) {
    if (!fact) return;
    if (this.choice) this.trail.push({ choice: this.choice, tick: this.tick });
    this.choice = choiceOf(fact.candidate, fact);
    this.seek(fact.tick);
  }

  back() {
    const earlier = this.trail.pop();
    if (!earlier) return;
    this.choice = earlier.choice;
    this.seek(earlier.tick);
  }

  #latestCause() {
    const premises = this.choice?.fact ? premisesOf(this.choice.fact) : [];
    return premises.sort((one, other) => other.tick - one.tick).at(0);
  }

  /**
   * @param {number} before
   * @param {number} carried The part of a tick that has already passed.
   */
  #advance(before, carried) {
    this.#frame = requestAnimationFrame((now) => {
      // A hidden tab gets no frames, and must not make up for them when it returns.
      const due = carried + Math.max(0, Math.min(0.25, (now - before) / 1000)) * this.ticksPerSecond;
      this.tick = Math.min(lastTick, this.tick + Math.floor(due));
      if (this.tick === lastTick) return this.seek(lastTick);
      this.#advance(now, due % 1);
      if (due >= 1) this.#draw();
    });
  }

  #stop() {
    cancelAnimationFrame(this.#frame);
    this.playing = false;
  }
}
