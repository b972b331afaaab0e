import { find, make, onClick } from "./parts.js";

/** @import { Settings } from "./parts.js" */

/** Each rule includes those before it in its family. */
const FAMILIES = [
  ["locked"],
  ["naked-pair", "naked-triple", "naked-quad"],
  ["hidden-pair", "hidden-triple", "hidden-quad"],
  ["x-wing", "swordfish", "jellyfish"],
  ["chains", "nets", "nested-nets"],
];
const VARIANTS = ["diagonal", "windoku", "disjoint", "anti-knight", "anti-king", "non-consecutive"];
const PUZZLE_FLAGS = ["size", "box", "input-format", "symbols", "regions", "ignore", "variant"];
const SHARES = ["drop", "duplicate"];

export const form = find("#bench-form", HTMLFormElement);
export const text = find("#bench-text", HTMLTextAreaElement);

/** @param {string} name */
export const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @type {(name: string, values: string[], into: string) => HTMLInputElement[]} */
const checkboxes = (name, values, into) =>
  values.map((value) => {
    const box = make("input", { type: "checkbox", name, value });
    find(into, HTMLElement).append(make("label", {}, box, ` ${value.replaceAll("-", "\u2011")}`));
    return box;
  });

const rules = checkboxes("rule", FAMILIES.flat(), "#bench-rules");
const variants = checkboxes("variant", VARIANTS, "#bench-variants");

/**
 * Each engine's default rules for the text that was last read. Before any is, they are a plain
 * 9×9's on the network.
 * @type {Record<string, string[]>}
 */
let usualRules = { network: FAMILIES.flat().filter((rule) => rule !== "nested-nets") };
/** Until the visitor ticks others, the boxes show the default rules, and a run names none. */
let hasOwnRules = false;

const isUsual = (/** @type {HTMLInputElement} */ box) =>
  usualRules[field("engine").value || "network"]?.includes(box.value);

/** @param {typeof usualRules} usual */
export function showUsualRules(usual) {
  usualRules = usual;
  if (!hasOwnRules) for (const box of rules) box.checked = isUsual(box);
}

for (const changed of rules) {
  const family = rules.filter(({ value }) =>
    FAMILIES.some((all) => all.includes(value) && all.includes(changed.value)),
  );
  const position = family.indexOf(changed);
  changed.addEventListener("change", () => {
    for (const box of changed.checked ? family.slice(0, position) : family.slice(position)) {
      box.checked = changed.checked;
    }
    hasOwnRules = rules.some((box) => box.checked !== isUsual(box));
  });
}
onClick("bench-singles", () => {
  hasOwnRules = true;
  tick(rules, []);
});
field("engine").addEventListener("change", () => showUsualRules(usualRules));

/** @type {(boxes: HTMLInputElement[], values: string[]) => void} */
function tick(boxes, values) {
  for (const box of boxes) box.checked = values.includes(box.value);
}

/** @param {string} actor */
function addCrash(actor) {
  const box = make("input", {
    type: "checkbox",
    name: "fault",
    value: `crash=${actor}`,
    checked: true,
  });
  find("#bench-crashed", HTMLElement).append(make("label", {}, box, ` crash ${actor}`));
}

/** @returns {Settings} */
export function settings() {
  const chosen = rules.filter((box) => box.checked).map((box) => box.value);
  /** @type {Settings["flags"]} */
  const flags = hasOwnRules ? [["rules", String(chosen) || "singles"]] : [];
  for (const [name, entry] of new FormData(form)) {
    const value = String(entry).trim();
    if (!value || name === "rule" || name === "typing") continue;
    const share = value.replace(/\s*%$/, "").replace(",", ".");
    if (!SHARES.includes(name)) flags.push([name, value]);
    else if (Number(share) !== 0) flags.push(["fault", `${name}=${share}%`]);
  }
  return { text: text.value, flags };
}

/** The text, and the flags that say how to read it. @returns {Settings} */
export const puzzleSettings = () => ({
  text: text.value,
  flags: settings().flags.filter(([name]) => PUZZLE_FLAGS.includes(name)),
});

/** Sets the puzzle, and all that says how to read it. @param {Settings} puzzle */
export function showPuzzle(puzzle) {
  text.value = puzzle.text;
  for (const name of ["size", "box", "input-format", "symbols", "regions"]) {
    field(name).value = valuesOf(puzzle, name)[0] ?? "";
  }
  field("ignore").value = valuesOf(puzzle, "ignore").join(",");
  tick(variants, valuesOf(puzzle, "variant"));
  find("#bench-crashed", HTMLElement).replaceChildren();
  // What changes the puzzle's meaning is never out of sight.
  find("#bench-shape", HTMLDetailsElement).open = puzzle.flags.some(([name]) =>
    ["input-format", "variant", "regions", "ignore"].includes(name),
  );
}

/** @param {Settings} all */
export function showSettings(all) {
  showPuzzle(all);
  for (const name of ["engine", "seed", "level"]) field(name).value = valuesOf(all, name)[0] ?? "";
  hasOwnRules = valuesOf(all, "rules").length > 0;
  if (hasOwnRules) tick(rules, valuesOf(all, "rules")[0].split(","));
  showUsualRules(usualRules);
  field("search").checked = valuesOf(all, "search").length > 0;
  for (const name of SHARES) field(name).value = "";
  for (const fault of valuesOf(all, "fault")) {
    const [kind, value] = fault.split(/=(.*)/s);
    if (kind === "crash") addCrash(value);
    else field(kind).value = value.replace("%", "");
  }
}

/** @type {(all: Settings, flag: string) => string[]} */
const valuesOf = (all, flag) =>
  all.flags.filter(([name]) => name === flag).map(([, value]) => value);
