import { data, lists, texts } from "./data.js";
import { range } from "./dom.js";
import { cellsOf, gridCandidates } from "./shape.js";

export const candidateCount = gridCandidates + data.names.length;

/** @param {number} candidate One that is not on the grid. */
export const nameOf = (candidate) => data.names[candidate - gridCandidates];

export const groups = data.groups.map(([name, kind, members, isCell, place]) => ({
  name: texts[name],
  kind: ["required", "optional", "own", "constraint"][kind],
  members: lists[members],
  isCell: isCell === 1,
  house: place?.[0],
  digit: place?.[1],
}));

/** For each candidate, the groups that it is in. */
export const groupsOf = range(candidateCount).map(() => /** @type {number[]} */ ([]));
for (const [group, { members }] of groups.entries()) {
  for (const member of members) groupsOf[member].push(group);
}

/** A constraint has a group's number and a group's links, but is an actor of its own kind. */
export const constraints = new Map(
  data.constraints.map((constraint) => [constraint.group, constraint]),
);

/** @param {import("./data.js").Constraint} constraint */
export const isImplied = ({ houses }) => houses.length > 0;

/** @param {number} group */
export const isConstraint = (group) => constraints.has(group);

/** @param {number} group */
export const isPlainGroup = (group) => !constraints.has(group);

/** @param {number} group */
export const cellsOfGroup = (group) => cellsOf(groups[group].members);
