// Changes to a puzzle in f-puzzles' JSON. Each returns a copy, with its other parts as they were.

/** @typedef {Record<string, any>} Fpuzzles */

/** The reader takes a key in either case. @type {(puzzle: Fpuzzles, key: string) => string} */
const keyIn = (puzzle, key) => Object.keys(puzzle).find((own) => own.toLowerCase() === key) ?? key;

/**
 * Where the clue that an analysis calls `killercage[3]` or `antiknight` is kept.
 * @type {(puzzle: Fpuzzles, name: string) => {key: string, place?: number}}
 */
function addressOf(puzzle, name) {
  const [key, place] = name.split(/[[\]]/);
  return { key: keyIn(puzzle, key), place: place ? Number(place) : undefined };
}

/** Nothing if a flag made the clue. @type {(puzzle: Fpuzzles, name: string) => any} */
export function itemOf(puzzle, name) {
  const { key, place } = addressOf(puzzle, name);
  return place === undefined ? puzzle[key] : puzzle[key]?.[place];
}

/**
 * `givens` has each cell's digit, or 0, and `changed` is the cell that was typed in, if any.
 * @type {(puzzle: Fpuzzles, givens: number[], changed?: number) => Fpuzzles}
 */
export function withGivens(puzzle, givens, changed) {
  const side = Math.sqrt(givens.length);
  /** @type {Fpuzzles[][]} */
  const grid = Array.from({ length: side }, () => []);
  for (const [cell, digit] of givens.entries()) {
    const row = Math.floor(cell / side);
    const was = puzzle.grid?.[row]?.[cell % side];
    const fields = typeof was === "object" ? { ...was } : {};
    if (cell === changed) {
      for (const field of ["value", "given", "givenPencilMarks"]) delete fields[field];
    }
    // Every digit says whose it is, since a grid with no word on that is read as all givens.
    if (digit) fields.value = digit;
    if (fields.value) fields.given = digit > 0;
    grid[row].push(fields);
  }
  return { ...puzzle, grid };
}

/** @type {(puzzle: Fpuzzles, kind: string, item: object) => Fpuzzles} */
export function withItem(puzzle, kind, item) {
  const key = keyIn(puzzle, kind);
  return { ...puzzle, [key]: [...(puzzle[key] || []), item] };
}

/** @type {(puzzle: Fpuzzles, name: string, sum: string) => Fpuzzles} */
export function withSum(puzzle, name, sum) {
  const copy = structuredClone(puzzle);
  const cage = itemOf(copy, name);
  delete cage.sum;
  cage.value = sum;
  return copy;
}

/** @type {(puzzle: Fpuzzles, name: string) => Fpuzzles} */
export function withoutItem(puzzle, name) {
  const copy = structuredClone(puzzle);
  const { key, place } = addressOf(copy, name);
  const lines = JSON.stringify(itemOf(copy, name)?.lines);
  if (place !== undefined) copy[key].splice(place, 1);
  if (place === undefined || copy[key].length === 0) delete copy[key];
  // Setters draw some lines a second time. Left alone, that drawing would pass for an unread rule.
  if (lines && Array.isArray(copy.line)) {
    copy.line = copy.line.filter((drawing) => JSON.stringify(drawing?.lines) !== lines);
  }
  return copy;
}
