import { groupsOf } from "./cover.js";
import { data } from "./data.js";
import { factOf, isPastChain, lastTick, premisesOf } from "./replay.js";

/** @import { Fact } from "./replay.js" */
/** @typedef {{candidate: number, fact: Fact | undefined, group: number | undefined}} Choice */
/**
 * @typedef {(...keys: (keyof Player)[]) => boolean} Changed Whether any of these is new since the
 *   last drawing.
 */

/**
 * A candidate is shown in one of its groups: by default, the one that decided it.
 * @type {(candidate: number, fact?: Fact, group?: number) => Choice}
 */
function choiceOf(candidate, fact = factOf.get(candidate), group) {
  const own = groupsOf[candidate];
  const deciding = own.find((each) => fact?.bases.includes(each) || fact?.hosts.includes(each));
  return { candidate, fact, group: own.find((each) => each === group) ?? deciding ?? own.at(0) };
}

/** All that changes: the view, the moment, whether it is playing, and what is being explained. */
export class Player {
  tick = Math.min(1, lastTick);
  ticksPerSecond = 1;
  playing = false;
  /** @type {Choice | undefined} */
  choice;
  /**
   * Where each cause was followed from.
   * @type {Pick<Player, "choice" | "tick" | "unfolded">[]}
   */
  trail = [];
  /** @type {"network" | "path"} */
  view = "network";
  /** The step of the player's path that is shown, from 1. */
  step = 1;
  /**
   * How many lines are shown of the step's or the choice's proof, if not all.
   * @type {number | undefined}
   */
  unfolded;
  /**
   * The actor that is being inspected.
   * @type {number | undefined}
   */
  actor;
  #frame = 0;
  #drawPage;
  /** @type {Partial<Player>} */
  #drawn = {};

  /** @param {(player: Player, changed: Changed) => void} drawPage */
  constructor(drawPage) {
    this.#drawPage = drawPage;
  }

  /** What the transport moves: the tick, or in the path view the step. */
  get position() {
    return this.view === "path" ? this.step : this.tick;
  }

  get first() {
    return this.view === "path" ? 1 : 0;
  }

  get last() {
    return this.view === "path" ? Math.max(1, data.path?.steps.length ?? 0) : lastTick;
  }

  /** @param {number} position */
  moveTo(position) {
    this.#stop();
    this.#place(position);
    this.#draw();
  }

  /** @param {number} tick */
  seek(tick) {
    this.#stop();
    this.tick = Math.max(0, Math.min(lastTick, tick));
    this.#draw();
  }

  /**
   * Goes to the nearest of these positions in a direction, or else to that end.
   * @param {number[]} stops
   * @param {number} direction
   */
  jump(stops, direction) {
    const ahead = stops.filter((stop) => (stop - this.position) * direction > 0);
    this.moveTo(direction > 0 ? (ahead[0] ?? this.last) : (ahead.at(-1) ?? this.first));
  }

  toggle() {
    if (this.playing) return this.moveTo(this.position);
    if (this.position === this.last) this.#place(this.first);
    this.playing = true;
    this.#advance(performance.now(), 0);
    this.#draw();
  }

  /**
   * Changes everything at once, for an address or a stop of the tour.
   * @param {Partial<Pick<Player, "view" | "tick" | "step" | "actor" | "unfolded">> &
   *   {candidate?: number}} moment
   */
  restore({ view = "network", tick = 1, step = 1, candidate, actor, unfolded }) {
    Object.assign(this, { view, step, actor, unfolded, trail: [] });
    // The lines that are unfolded are those of the candidate's first fact.
    if (candidate !== this.choice?.candidate || unfolded) {
      this.choice = candidate === undefined ? undefined : choiceOf(candidate);
    }
    this.seek(tick);
  }

  /**
   * @param {number | undefined} candidate
   * @param {{fact?: Fact, group?: number}} [where]
   */
  choose(candidate, { fact, group } = {}) {
    this.trail = [];
    this.actor = undefined;
    this.unfolded = undefined;
    this.choice = candidate === undefined ? undefined : choiceOf(candidate, fact, group);
    this.seek(this.tick);
  }

  /**
   * Rewinds to a cause; by default, the latest one of the chosen candidate.
   * @param {Fact | undefined} fact
   */
  follow(fact = this.#latestCause()) {
    if (!fact) return;
    if (this.choice) {
      this.trail.push({ choice: this.choice, tick: this.tick, unfolded: this.unfolded });
    }
    this.choice = choiceOf(fact.candidate, fact);
    this.actor = undefined;
    this.unfolded = undefined;
    this.seek(fact.tick);
  }

  /**
   * Shows so many lines of the proof, or all. A chain rewinds to where it can be drawn.
   * @param {number | undefined} lines
   */
  unfold(lines) {
    const fact = this.view === "network" ? this.choice?.fact : undefined;
    this.unfolded = lines;
    if (fact && isPastChain(fact, this.tick)) this.seek(fact.tick);
    else this.#draw();
  }

  /** @param {Partial<Pick<Player, "view" | "step" | "actor">>} change */
  show(change) {
    if (change.view || change.step) this.#stop();
    Object.assign(
      this,
      { unfolded: change.view || change.step ? undefined : this.unfolded },
      change,
    );
    this.#draw();
  }

  back() {
    const earlier = this.trail.pop();
    if (!earlier) return;
    Object.assign(this, earlier);
    this.seek(earlier.tick);
  }

  #draw() {
    const before = this.#drawn;
    this.#drawn = { ...this };
    // A new view draws everything afresh.
    this.#drawPage(
      this,
      (...keys) => before.view !== this.view || keys.some((key) => before[key] !== this[key]),
    );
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
      const due =
        carried + Math.max(0, Math.min(0.25, (now - before) / 1000)) * this.ticksPerSecond;
      this.#place(this.position + Math.floor(due));
      if (this.position === this.last) return this.moveTo(this.last);
      this.#advance(now, due % 1);
      if (due >= 1) this.#draw();
    });
  }

  /** @param {number} wanted */
  #place(wanted) {
    const position = Math.max(this.first, Math.min(this.last, wanted));
    if (this.view === "network") this.tick = position;
    else if (position !== this.step) {
      this.step = position;
      this.unfolded = undefined;
    }
  }

  #stop() {
    cancelAnimationFrame(this.#frame);
    this.playing = false;
  }
}
