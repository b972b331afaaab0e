import { candidateCount, groups } from "./cover.js";
import { data } from "./data.js";
import { byId, reveal } from "./dom.js";
import { puzzleFingerprint } from "./fingerprint.js";
import { pathSteps, proofLinesOf } from "./path-board.js";
import { factOf, lastTick, toldLinks } from "./replay.js";

/** @import { Player } from "./player.js" */

// The address's hash holds the moment and the choice, as in #tick=3&candidate=20. It names the
// puzzle too, since a file or a server's port may hold another one by the time a link is opened.

/** Browsers refuse a page that rewrites its address at every frame. */
const REWRITE_MILLISECONDS = 120;

/**
 * What the address should say, and the event that last added to the history.
 * @type {{hash: string, chosen: string, event?: Event} | undefined}
 */
let address;
let rewriteTimer = 0;

/** @type {string | undefined} */
let fingerprint;

/** It is worked out when first needed, to keep it off the way to the first frame. */
function thisPuzzle() {
  fingerprint ??= puzzleFingerprint();
  return fingerprint;
}

/** @param {Player} player */
export function bindAddress(player) {
  // The browser's own scrolling would undo the page's.
  history.scrollRestoration = "manual";
  window.addEventListener("popstate", () => readAddress(player));
  byId("leave-link").addEventListener("click", () => {
    history.pushState(null, "", "#");
    readAddress(player);
    byId("play").focus();
  });
  readAddress(player);
}

/** @param {Player} player */
function readAddress(player) {
  const fields = new URLSearchParams(location.hash.slice(1));
  const isStray = fields.has("puzzle") && fields.get("puzzle") !== thisPuzzle();
  byId("stray-link").hidden = !isStray;
  // Nothing is written until the visitor changes something.
  clearTimeout(rewriteTimer);
  rewriteTimer = 0;
  address = undefined;
  player.restore(isStray ? {} : momentIn(fields));
  if (player.actor !== undefined) reveal("actor");
}

/**
 * Anybody can write an address, so what this run does not have is ignored.
 * @param {URLSearchParams} fields
 */
function momentIn(fields) {
  /** @type {(name: string, least: number, most: number) => number | undefined} */
  const number = (name, least, most) => {
    const value = Number(fields.get(name) || Number.NaN);
    return Number.isInteger(value) && value >= least && value <= most ? value : undefined;
  };
  const moment = {
    view: /** @type {Player["view"]} */ (
      data.path && fields.get("view") === "path" ? "path" : "network"
    ),
    tick: number("tick", 0, lastTick),
    step: number("step", 1, data.path?.steps.length ?? 0),
    candidate: number("candidate", 0, candidateCount - 1),
    // The runner is -1.
    actor: number("actor", -1, candidateCount + groups.length - 1),
  };
  return { ...moment, unfolded: number("line", 1, proofLength(moment)) };
}

/** @param {{view: Player["view"], step?: number, candidate?: number}} moment */
function proofLength({ view, step = 1, candidate = -1 }) {
  if (view === "path") return pathSteps[step - 1] ? proofLinesOf(pathSteps[step - 1]).length : 0;
  const fact = factOf.get(candidate);
  return fact ? toldLinks(fact).length : 0;
}

/**
 * A choice adds to the history, once for each click or key. A move in time, or with an arrow key,
 * only rewrites its last entry. That costs the browser a third of a frame, so during play it waits.
 * @param {Player} player
 */
export function recordAddress({ view, tick, step, choice, actor, unfolded, playing }) {
  if (!byId("stray-link").hidden) return;
  const fields = {
    view,
    tick,
    step: data.path && step,
    candidate: choice?.candidate,
    actor,
    line: unfolded,
  };
  const pairs = Object.entries(fields).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${value}`,
  );
  const next = { hash: `#${pairs.join("&")}`, chosen: [view, choice?.candidate, actor].join() };
  if (!address) {
    address = next;
  } else if (next.chosen !== address.chosen && deservesEntry(window.event)) {
    if (rewriteTimer) history.replaceState(null, "", signed(address.hash));
    history.pushState(null, "", signed(next.hash));
    address = { ...next, event: window.event };
  } else if (next.hash !== address.hash && !playing) {
    Object.assign(address, next);
    if (!rewriteTimer) rewriteAddress();
  }
}

/** @param {Event | undefined} event */
function deservesEntry(event) {
  if (event instanceof KeyboardEvent && event.key.startsWith("Arrow")) return false;
  return !event || event !== address?.event;
}

/** @param {string} hash */
const signed = (hash) => `${hash}&puzzle=${thisPuzzle()}`;

function rewriteAddress() {
  rewriteTimer = 0;
  if (!address || signed(address.hash) === location.hash) return;
  history.replaceState(null, "", signed(address.hash));
  rewriteTimer = window.setTimeout(rewriteAddress, REWRITE_MILLISECONDS);
}
