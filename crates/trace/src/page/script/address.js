import { candidateCount, groups } from "./cover.js";
import { data } from "./data.js";
import { lastTick } from "./replay.js";

/** @import { Player } from "./player.js" */

// The address's hash holds the moment and the choice, as in #tick=3&candidate=20.

/** Browsers refuse a page that rewrites its address at every frame. */
const REWRITE_MILLISECONDS = 120;

/**
 * What the address should say, and the event that last added to the history.
 * @type {{hash: string, chosen: string, event?: Event} | undefined}
 */
let address;
let rewriteTimer = 0;

/** @param {Player} player */
export function bindAddress(player) {
  const read = () => {
    // Nothing is written until the visitor changes something.
    address = undefined;
    player.restore(momentInAddress());
  };
  window.addEventListener("popstate", read);
  read();
}

/** Anybody can write an address, so what this run does not have is ignored. */
function momentInAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @type {(name: string, least: number, most: number) => number | undefined} */
  const number = (name, least, most) => {
    const value = Number(fields.get(name) || Number.NaN);
    return Number.isInteger(value) && value >= least && value <= most ? value : undefined;
  };
  return {
    view: /** @type {Player["view"]} */ (
      data.path && fields.get("view") === "path" ? "path" : "network"
    ),
    tick: number("tick", 0, lastTick),
    step: number("step", 1, data.path?.steps.length ?? 0),
    candidate: number("candidate", 0, candidateCount - 1),
    // The runner is -1.
    actor: number("actor", -1, candidateCount + groups.length - 1),
  };
}

/**
 * A choice adds to the history, once for each click or key. A move in time, or with an arrow key,
 * only rewrites its last entry.
 * @param {Player} player
 */
export function recordAddress({ view, tick, step, choice, actor }) {
  const fields = { view, tick, step: data.path && step, candidate: choice?.candidate, actor };
  const pairs = Object.entries(fields).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${value}`,
  );
  const next = { hash: `#${pairs.join("&")}`, chosen: [view, choice?.candidate, actor].join() };
  if (!address) {
    clearTimeout(rewriteTimer);
    address = next;
    rewriteTimer = 0;
  } else if (next.chosen !== address.chosen && deservesEntry(window.event)) {
    if (rewriteTimer) history.replaceState(null, "", address.hash);
    history.pushState(null, "", next.hash);
    address = { ...next, event: window.event };
  } else if (next.hash !== address.hash) {
    Object.assign(address, next);
    if (!rewriteTimer) rewriteAddress();
  }
}

/** @param {Event | undefined} event */
function deservesEntry(event) {
  if (event instanceof KeyboardEvent && event.key.startsWith("Arrow")) return false;
  return !event || event !== address?.event;
}

function rewriteAddress() {
  rewriteTimer = 0;
  if (!address || address.hash === location.hash) return;
  history.replaceState(null, "", address.hash);
  rewriteTimer = window.setTimeout(rewriteAddress, REWRITE_MILLISECONDS);
}
