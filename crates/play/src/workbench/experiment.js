import { find, make, task } from "./parts.js";
import { puzzleSettings } from "./settings.js";

/** @typedef {{title: string, svg: string}} Panel */

/** The report's paragraphs are its question, its method, its table, and then what that shows. */
export async function runExperiment() {
  const name = find("#bench-experiment", HTMLSelectElement).value;
  const question = { settings: puzzleSettings(), name };
  const answer = await task.ask("/experiment", question, "Experimenting…", "bench-findings");
  if (!answer) return;
  /** @type {{text: string, panels: Panel[]}} */
  const { text, panels } = JSON.parse(answer);
  const [title, method, table, ...sentences] = text.split("\n\n");
  const findings = find("#bench-findings", HTMLElement);
  findings.replaceChildren(
    make("h3", {}, title),
    ...sentences.map((sentence) => make("p", {}, ...withCode(sentence))),
    make("p", { className: "note" }, ...withCode(method)),
    scrolling("The table", make("pre", {}, table)),
    make("div", {}, ...panels.map(picture)),
  );
  // The findings may be taller than the screen, and the answer is at their top.
  findings.scrollIntoView({ block: "start" });
}

/** As an image, a chart can run nothing. @param {Panel} panel */
const picture = ({ title, svg }) =>
  make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: `${title}, as bars` });

/** @type {(ariaLabel: string, wide: Element) => Element} */
const scrolling = (ariaLabel, wide) =>
  Object.assign(make("section", { ariaLabel }, wide), { tabIndex: 0 });

/** The report names its columns between backticks. @param {string} words */
const withCode = (words) =>
  words.split("`").map((part, place) => (place % 2 ? make("code", {}, part) : part));
