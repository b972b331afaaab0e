import { data, lists, texts } from "./data.js";
import { range } from "./dom.js";
import { cellsOf, gridCandidates } from "./shape.js";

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

/** The cells of each cage that has a sum, by its group. That group's members are the ways to make the sum. */
export const cageCells = new Map(data.variant?.cages.map(({ group, cells }) => [group, cells]));

/**
 * The group of the cage whose sum a candidate makes, if it makes one.
 * @param {number} candidate
 */
export const cageOf = (candidate) => groupsOf[candidate].find((group) => cageCells.has(group));

/** @param {number} group */
export const cellsOfGroup = (group) => cageCells.get(group) ?? cellsOf(groups[group].members);
