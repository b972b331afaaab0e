import { sudonet } from "./command.js";

// Saved traces of problems that the command line cannot read: it solves them as DLX text, and the
// trace is then given the names and the grid. An option is named by its items, so each candidate
// needs two groups.

/** @typedef {{name: string, members: number[], optional?: boolean}} Group */

/** @param {number} length */
export const upTo = (length) => Array.from({ length }, (_, index) => index);

/**
 * @type {(problem: {candidates: string[], groups: Group[], grid?: number[]}, ...options: string[])
 *   => {args: string[], input: string}}
 */
export function traceOf({ candidates, groups: unsorted, grid }, ...options) {
  const groups = unsorted.toSorted(
    (one, other) => Number(one.optional ?? false) - Number(other.optional ?? false),
  );
  const items = groups.map(
    ({ optional }, index) => `${optional && !groups[index - 1].optional ? "| " : ""}g${index}`,
  );
  const lines = candidates.map(() => "");
  for (const [index, { members }] of groups.entries()) {
    for (const member of members) lines[member] += ` g${index}`;
  }
  const args = [
    "trace",
    "-",
    "--input-format",
    "dlx",
    "--seed",
    "0",
    "--format",
    "json",
    ...options,
  ];
  const names = new Map([
    ...groups.map(({ name }, index) => /** @type {const} */ ([`g${index}`, name])),
    ...candidates.map((name, index) => /** @type {const} */ ([lines[index].trim(), name])),
  ]);
  const saved = sudonet(args, [items.join(" "), ...lines].join("\n"))
    .trim()
    .split("\n");
  const entries = saved.map((line) => JSON.parse(line, (_, value) => names.get(value) ?? value));
  entries[0].problem.grid = grid;
  return { args: ["-"], input: entries.map((entry) => `${JSON.stringify(entry)}\n`).join("") };
}

/**
 * A square grid with its cells, rows and columns, these houses, and a group of one for each clue.
 * @type {(grid: number[], houses: Record<string, number[]>, clues: string) =>
 *   Parameters<traceOf>[0]}
 */
export function gridProblem(grid, houses, clues) {
  const side = grid[0] * grid[1];
  const cells = upTo(side * side).map(
    (cell) => `r${Math.floor(cell / side) + 1}c${(cell % side) + 1}`,
  );
  const lines = upTo(side).flatMap((line) => [
    { name: `r${line + 1}`, cells: upTo(side).map((step) => line * side + step) },
    { name: `c${line + 1}`, cells: upTo(side).map((step) => step * side + line) },
  ]);
  const all = [...lines, ...Object.entries(houses).map(([name, cells]) => ({ name, cells }))];
  const groups = [
    ...cells.map((name, cell) => ({
      name,
      members: upTo(side).map((digit) => cell * side + digit),
    })),
    ...all.flatMap(({ name, cells }) =>
      upTo(side).map((digit) => ({
        name: `${name}#${digit + 1}`,
        members: cells.map((cell) => cell * side + digit),
      })),
    ),
    ...[...clues].flatMap((clue, cell) =>
      clue === "."
        ? []
        : { name: `the clue in ${cells[cell]}`, members: [cell * side + Number(clue) - 1] },
    ),
  ];
  return {
    grid,
    groups,
    candidates: cells.flatMap((cell) => upTo(side).map((digit) => `${cell}#${digit + 1}`)),
  };
}

/** @type {(map: string) => Record<string, number[]>} */
export const regionsOf = (map) =>
  Object.fromEntries(
    [...map].map((letter) => [
      `region ${letter}`,
      upTo(map.length).filter((cell) => map[cell] === letter),
    ]),
  );
