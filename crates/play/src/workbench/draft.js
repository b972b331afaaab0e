// All that the visitor has typed: kept through a reload, and with a history to undo.

import { run } from "./parts.js";
import { field, puzzleSettings, settings, showPuzzle, showSettings, text } from "./settings.js";

/** @import { Settings } from "./parts.js" */

/**
 * A player's digits and pencil marks, by the names of their cells.
 * @typedef {{digits: Record<string, string>, marks: Record<string, string>}} Work
 * @typedef {{puzzle: Settings, work: Work}} Moment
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
  /** The form as it was last run. While it differs from this, no run takes its place. */
  asRun: "",
  isOpen: false,
};

/** @returns {Moment} */
const moment = () => ({ puzzle: puzzleSettings(), work: structuredClone(draft.work) });

let latest = moment();

/** The puzzle as it was before the change that is being made. */
export const earlierPuzzle = () => latest.puzzle;

export function save() {
  const whole = { ...draft, form: settings(), typing: field("typing").value };
  // If the browser has no room for it all, the history goes first.
  for (const kept of [whole, { ...whole, past: [], future: [] }]) {
    try {
      return sessionStorage.setItem(KEY, JSON.stringify(kept));
    } catch {}
  }
}

/** Ends one change, which can then be undone. */
export function record() {
  const now = moment();
  if (JSON.stringify(now) !== JSON.stringify(latest)) {
    const room = Math.ceil(HISTORY_CHARACTERS / (latest.puzzle.text.length + 1));
    draft.past = [...draft.past, latest].slice(-Math.min(MOST_UNDOS, room));
    draft.future = [];
    latest = now;
  }
  save();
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
  latest = moment();
  save();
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
