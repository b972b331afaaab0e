// All that the visitor has typed: kept through a reload, and with a history to undo.

import { run, say } from "./parts.js";
import { field, puzzleSettings, settings, showPuzzle, showSettings, text } from "./settings.js";

/** @import { Settings } from "./parts.js" */

/**
 * A player's digits and pencil marks, by the names of their cells.
 * @typedef {{digits: Record<string, string>, marks: Record<string, string>}} Entries
 * @typedef {Entries & {saved?: Entries}} Work `saved` is what it has taken from a saved game.
 * @typedef {{puzzle: Settings, work: Work, inherited: Settings["flags"]}} Moment
 */

const KEY = "sudonet-workbench";
const MOST_UNDOS = 300;
/** Each step of the history holds the whole text, so a long text has fewer. */
const HISTORY_CHARACTERS = 2e6;

/** @returns {Work} */
export const noWork = () => ({ digits: {}, marks: {} });

export const draft = {
  work: noWork(),
  /** The work on puzzles that have been put aside, by their texts. @type {Record<string, Work>} */
  shelf: {},
  /** @type {Moment[]} */
  past: [],
  /** @type {Moment[]} */
  future: [],
  /**
   * The flags that came with a sample, a run or a text, and that the visitor has not changed.
   * @type {Settings["flags"]}
   */
  inherited: [],
  /** The form as it was last run. While it differs from this, no run takes its place. */
  asRun: "",
  isOpen: false,
};

/** @returns {Moment} */
const moment = () => ({
  puzzle: puzzleSettings(),
  work: structuredClone(draft.work),
  inherited: draft.inherited,
});

let latest = moment();

/** The puzzle as it was before the change that is being made. */
export const earlierPuzzle = () => latest.puzzle;

/** Tells whether the browser had room for it. @param {object} kept */
function store(kept) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(kept));
    return true;
  } catch {
    return false;
  }
}

/** Stores as much as there is room for, and returns a warning if work is left out. */
function storeWhatFits() {
  const whole = { ...draft, form: settings(), typing: field("typing").value };
  const withoutHistory = { ...whole, past: [], future: [] };
  if (store(whole) || store(withoutHistory)) return "";
  const shelved = Object.entries(draft.shelf);
  while (shelved.shift()) {
    if (store({ ...withoutHistory, shelf: Object.fromEntries(shelved) })) {
      return "The browser's storage is full: a reload or a run will forget your oldest puzzles.";
    }
  }
  return "The browser cannot store your work: a reload or a run will lose the latest changes.";
}

let storageWarning = "";

export function save() {
  const warning = storeWhatFits();
  // A screen reader would read it out again at each key.
  if (warning !== storageWarning) say("bench-storage", warning);
  storageWarning = warning;
}

/** Makes what has just changed a part of the last change, so that one Undo takes back both. */
export function amend() {
  latest = moment();
  save();
}

/** @type {(flags: Settings["flags"], flag: [string, string]) => boolean} */
export const hasFlag = (flags, [name, value]) =>
  flags.some((other) => other[0] === name && other[1] === value);

export const isSizeInherited = () => hasFlag(draft.inherited, ["size", field("size").value]);

/** Fills in Size on the visitor's behalf. @param {number} side */
export function inheritSize(side) {
  const size = side === 9 ? "" : String(side);
  if (field("size").value === size) return;
  field("size").value = size;
  draft.inherited = [...draft.inherited.filter(([name]) => name !== "size"), ["size", size]];
}

/**
 * Takes each of a saved game's entries only once, so that the player can erase it.
 * @param {Entries} saved
 */
export function takeSavedWork(saved) {
  const { work } = draft;
  for (const kind of /** @type {const} */ (["digits", "marks"])) {
    for (const [name, entry] of Object.entries(saved[kind])) {
      if (work.saved?.[kind][name] !== entry) work[kind][name] = entry;
    }
  }
  work.saved = saved;
  amend();
}

/** Ends one change, which can then be undone. */
export function record() {
  const now = JSON.stringify([puzzleSettings(), draft.work]);
  if (now !== JSON.stringify([latest.puzzle, latest.work])) {
    const room = Math.ceil(HISTORY_CHARACTERS / (latest.puzzle.text.length + 1));
    draft.past = [...draft.past, latest].slice(-Math.min(MOST_UNDOS, room));
    draft.future = [];
  }
  amend();
}

/** The text is now another puzzle's, so the work on the earlier one is put aside for its return. */
export function swapWork() {
  const shelf = new Map(Object.entries(draft.shelf));
  const { digits, marks } = draft.work;
  shelf.delete(latest.puzzle.text);
  if (Object.keys({ ...digits, ...marks }).length > 0) shelf.set(latest.puzzle.text, draft.work);
  draft.work = structuredClone(shelf.get(text.value)) ?? noWork();
  draft.shelf = Object.fromEntries(shelf);
}

/**
 * Undoes or redoes one change, and tells whether that changed the puzzle.
 * @type {(from: Moment[], to: Moment[]) => boolean}
 */
export function travel(from, to) {
  const next = from.pop();
  if (!next) return false;
  const isOtherPuzzle = JSON.stringify(next.puzzle) !== JSON.stringify(latest.puzzle);
  to.push(latest);
  if (isOtherPuzzle) showPuzzle(next.puzzle);
  draft.work = structuredClone(next.work);
  draft.inherited = next.inherited;
  amend();
  return isOtherPuzzle;
}

/**
 * Fills the form with what was typed and never run, or else with this page's run.
 * @param {boolean} isNewStart The run that held the text may be gone, so it counts as never run.
 */
export function restore(isNewStart) {
  const { form, typing, ...kept } = stored();
  Object.assign(draft, kept);
  if (isNewStart) draft.asRun = "";
  showSettings(form ?? run.settings);
  field("typing").value = typing ?? "digits";
  latest = moment();
  if (form && JSON.stringify(form) !== draft.asRun) return save();
  showSettings(run.settings);
  if (text.value !== latest.puzzle.text) swapWork();
  draft.inherited = puzzleSettings().flags;
  draft.asRun = JSON.stringify(settings());
  record();
}

/** @returns {Partial<typeof draft> & {form?: Settings, typing?: string}} */
function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
  } catch {
    // A browser may forbid storage.
    return {};
  }
}
