import { constraints, groups } from "./cover.js";
import { data } from "./data.js";
import { facts } from "./replay.js";

/** A short name that every run of this puzzle shares: a hash (FNV-1a) of its rules and clues. */
export function puzzleFingerprint() {
  const clues = facts
    .filter(({ reason }) => reason === "clue")
    .map(({ candidate, truth }) => `${candidate} ${truth}`);
  const rules = [...constraints.values()].map(({ sentence }) => sentence);
  const wiring = groups.map(({ name, members }) => `${name} ${members}`);
  const text = [clues.sort(), rules, wiring, data.actors].join("\n");
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  return (hash >>> 0).toString(36);
}
