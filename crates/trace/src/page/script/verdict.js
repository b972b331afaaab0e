import { button, factRow, note, refill } from "./buttons.js";
import { data } from "./data.js";
import { byId, html, range, reveal, svg } from "./dom.js";
import { border, cellArea, centreOf, gridSize } from "./layout.js";
import { witnesses } from "./replay.js";
import { cellCount, cellNames, picture } from "./shape.js";
import { counted, figure, listed, omissions, twoSolves, verdictSentence } from "./words.js";

/** @import { Player } from "./player.js" */

const MOST_NAMED_CELLS = 12;
/** @type {Record<string, string>} */
const GUESS_OUTCOMES = {
  stalled: "needs another guess",
  unsolvable: "a contradiction",
  solved: "a solution",
};

/** Once the end has been seen, the verdict stays, so that its causes can be followed. */
let isVerdictTold = false;

export const contradictionLine = () =>
  data.contradiction ? html("p", {}, `Contradiction: ${data.contradiction.text}.`) : "";

/** @param {Player} player */
export function drawVerdict(player) {
  const card = byId("verdict");
  const isAtEnd = player.position === player.last;
  card.classList.toggle("reached", isAtEnd);
  if (isVerdictTold) return;
  if (isAtEnd) tellVerdict(player);
  else if (!card.firstChild) {
    const finish = () => {
      player.moveTo(player.last);
      reveal("verdict");
    };
    const skip = button({}, finish, "Skip to the end");
    card.append(
      html("div", { class: "row" }, note("The verdict comes when the run reaches its end."), skip),
    );
  }
}

/** @param {Player} player */
function tellVerdict(player) {
  isVerdictTold = true;
  byId("status").textContent = data.status;
  byId("about").append(
    html("div", {}, html("dt", {}, "messages"), html("dd", {}, figure(data.end.messages))),
  );
  refill("verdict", [
    html("h2", {}, `Verdict: ${data.status}`),
    html("p", {}, [verdictSentence(), ...data.ending].join(" ").trim()),
    note(twoSolves()),
    contradictionLine(),
    factRow("It rests on", witnesses, (fact) => {
      player.show({ view: "network" });
      player.follow(fact);
    }),
    ...(data.solutions ? bothSolutions(data.solutions) : []),
    ...guessesTried(),
    note(omissions()),
  ]);
}

/** @param {[string, string]} solutions */
function bothSolutions(solutions) {
  const differing = range(cellCount).filter((cell) => solutions[0][cell] !== solutions[1][cell]);
  const names =
    differing.length > MOST_NAMED_CELLS
      ? ""
      : `: ${listed(differing.map((cell) => cellNames[cell]))}`;
  return [
    html("p", {}, `These two differ in ${counted(differing.length, "marked cell")}${names}.`),
    html(
      "div",
      { class: "solutions" },
      ...solutions.map((digits, index) => solutionGrid(digits, index, differing)),
    ),
  ];
}

/** @type {(digits: string, index: number, differing: number[]) => SVGElement} */
function solutionGrid(digits, index, differing) {
  const told = listed(differing.map((cell) => `${cellNames[cell]} is ${digits[cell]}`));
  return svg(
    "svg",
    {
      viewBox: `-6 -6 ${gridSize + 12} ${gridSize + 12}`,
      role: "img",
      "aria-label": `Solution ${index + 1}: ${told}`,
    },
    svg("path", { class: "differs", d: border(differing) }),
    svg("path", { class: "thin", d: picture.lines }),
    svg("path", { class: "thick", d: picture.walls }),
    ...range(cellCount).map((cell) =>
      svg(
        "text",
        { class: differing.includes(cell) ? "differs" : "", ...centreOf(cellArea(cell)) },
        digits[cell],
      ),
    ),
  );
}

function guessesTried() {
  const { tried, end } = data;
  if (tried.length === 0) return [];
  const which =
    tried.length < end.guesses ? `first ${figure(tried.length)} of ${figure(end.guesses)} ` : "";
  const items = tried.map(([depth, words, outcome]) =>
    html(
      "li",
      { style: `--depth:${depth - tried[0][0]}` },
      `${words}: `,
      html("b", {}, GUESS_OUTCOMES[outcome] ?? outcome),
    ),
  );
  return [
    html("p", {}, `The ${which}guesses that search tried, each under the one that it builds on:`),
    html("ul", { class: "tried", tabindex: 0, "aria-label": "Guesses" }, ...items),
  ];
}
