import { data, lists, texts } from "./data.js";
import { range } from "./dom.js";
import { gridCandidates } from "./shape.js";

export const candidateCount = gridCandidates + data.names.length;

/** @param {number} candidate One that is not on the grid. */
export const nameOf = (candidate) => data.names[candidate - gridCandidates];

export const groups = data.groups.map(([name, kind, members, isCell, place]) => ({
  name: texts[name],
  kind: ["required", "optional", "own"][kind],
  members: lists[members],
  isCell: isCell === 1,
  house: place?.[0],
  digit: place?.[1],
}));

/** For each candidate, the groups that it is in. */
export const groupsOf = range(candidateCount).map(() => /** @type {number[]} */ ([]));
groups.forEach(({ members }, group) => {
  for (const member of members) groupsOf[member].push(group);
});
