import { button, note, refill } from "./buttons.js";
import { data } from "./data.js";
import { byId, html, reveal } from "./dom.js";
import { isGroupedChain, outcomeOf, pathSteps, proofLinesOf } from "./path-board.js";
import { pointingAt, proofList, scrollListTo } from "./proof.js";
import { capitalised, twoSolves } from "./words.js";

/** @import { PathStep } from "./data.js" */
/** @import { Player } from "./player.js" */

const stepList = byId("steps");
/** @type {HTMLElement[]} */
const stepButtons = [];

/** @type {(step: number, player: Player) => void} */
export function showStep(step, player) {
  player.show({ step });
  reveal("step");
}

/** @param {Player} player */
export function buildPath(player) {
  for (const [index, step] of pathSteps.entries()) {
    const go = () => showStep(index + 1, player);
    const label = step.brief ?? `${index + 1}. ${step.title}`;
    stepButtons.push(pointingAt(button({}, go, label), [...outcomeOf(step), ...step.evidence]));
    if (!step.brief) stepList.append(html("li", {}));
    else if (!pathSteps[index - 1]?.brief) {
      stepList.append(html("li", { class: "singles" }, "Singles:"));
    }
    stepList.lastElementChild?.append(" ", stepButtons[index]);
  }
  stepList.hidden = pathSteps.length === 0;
}

/** @param {Player} player */
export function drawPath(player) {
  const step = pathSteps[player.step - 1];
  const ending = player.step >= pathSteps.length ? (data.path?.ending.join(" ") ?? "") : "";
  refill("step", [
    ...(step ? stepWords(step, player) : [html("h2", {}, "No step to show")]),
    ending && html("p", { class: "ending" }, ending),
    ending && note(twoSolves()),
  ]);
  stepList.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = stepButtons[player.step - 1];
  current?.setAttribute("aria-current", "step");
  if (current) scrollListTo(stepList, current);
}

/** @type {(step: PathStep, player: Player) => (Node | string)[]} */
function stepWords(step, player) {
  const key = [
    step.placed === null && "Ringed marks make the proof, and red ones go.",
    step.outlines.addedUp.length > 0 && "The dashed outline is the houses that are added up.",
    step.arrows.length > 0 && "A solid arrow (strong) makes a mark true.",
    step.arrows.some(([, , truth]) => !truth) && "A dashed one (weak) rules it out.",
    isGroupedChain(step) && "Where marks act as a group, an arrow meets only the first of them.",
  ];
  return [
    html("h2", {}, step.title, html("span", {}, `step ${player.step} of ${pathSteps.length}`)),
    html("p", { class: "sentence" }, capitalised(step.text)),
    step.eureka
      ? html(
          "p",
          { class: "eureka" },
          html("span", { class: "note" }, "Eureka notation: "),
          step.eureka,
        )
      : "",
    proofList(proofLinesOf(step), player),
    note(key.filter(Boolean).join(" ")),
  ];
}
