import { button, note } from "./buttons.js";
import { drawCauses } from "./causes.js";
import { data } from "./data.js";
import { byId, html } from "./dom.js";
import { drawStep, isGroupedChain, outcomeOf, pathSteps, proofLinesOf, stepDeciding } from "./path-board.js";
import { pointingAt, proofList, scrollListTo } from "./proof.js";

/** @import { PathStep } from "./data.js" */
/** @import { Player } from "./player.js" */

const stepPanel = html("div", { id: "step", tabindex: -1 });
const stepList = html("ol", { id: "steps", "aria-label": "Every step" });
/** @type {HTMLElement[]} */
const stepButtons = [];
/** @type {ReturnType<proofList> | undefined} */
let stepProof;
/** @type {Partial<Pick<Player, "view" | "step" | "unfolded" | "tick" | "choice" | "playing">>} */
let pathDrawn = {};

/** @param {Player} player */
export function buildPath(player) {
  pathSteps.forEach((step, index) => {
    const go = () => player.show({ step: index + 1, unfolded: undefined });
    const label = step.brief ?? `${index + 1}. ${step.title}`;
    stepButtons.push(pointingAt(button({}, go, label), [...outcomeOf(step), ...step.evidence]));
    if (!step.brief) stepList.append(html("li", {}));
    else if (!pathSteps[index - 1]?.brief) stepList.append(html("li", { class: "singles" }, "Singles:"));
    stepList.lastElementChild?.append(" ", stepButtons[index]);
  });
  byId("path").append(stepPanel, pathSteps.length > 0 ? stepList : "");
}

/** @param {Player} player */
export function drawPath(player) {
  const { view, step, unfolded, tick, choice, playing } = player;
  const [before, isShown] = [pathDrawn, view === "path" && Boolean(data.path)];
  pathDrawn = { view, step, unfolded, tick, choice, playing };
  byId("path").hidden = !isShown;
  /** @param {(keyof typeof pathDrawn)[]} keys */
  const changed = (...keys) => keys.some((key) => before[key] !== pathDrawn[key]);
  if (!data.grid || !changed("view", "step", "unfolded", "tick", "choice", "playing")) return;
  if (!isShown) {
    // A chain holds the board at its own marks, so it steps aside while the ticks play.
    const isChainChosen = choice?.fact?.chain.length;
    if (isChainChosen && playing) drawCauses({ ...choice, fact: undefined });
    else if (before.view === "path" || (isChainChosen && before.playing)) drawCauses(choice);
    return;
  }
  // A click on the grid asks for the step that decides that mark.
  const asked = choice && changed("choice") && !changed("view", "step") && stepDeciding.get(choice.candidate);
  if (asked && asked !== step) return player.show({ step: asked, unfolded: undefined });
  if (changed("view", "step")) tellStep(player);
  // An address may ask for any count.
  const count = unfolded && pathSteps[step - 1] && Math.min(unfolded, proofLinesOf(pathSteps[step - 1]).length);
  const shown = count && count > 0 ? count : undefined;
  stepProof?.unfold(shown);
  drawStep(step, shown);
}

/** @param {Player} player */
function tellStep(player) {
  const step = pathSteps[player.step - 1];
  const lines = step ? proofLinesOf(step) : [];
  stepProof = lines.length > 0 ? proofList(lines, (unfolded) => player.show({ unfolded })) : undefined;
  const hadFocus = stepPanel.contains(document.activeElement);
  const ending = player.step >= pathSteps.length ? (data.path?.ending.join(" ") ?? "") : "";
  stepPanel.replaceChildren(
    ...(step ? stepWords(step, player.step) : [html("h2", {}, "No step to show")]),
    ending && html("p", { class: "ending" }, ending),
  );
  if (hadFocus) stepPanel.focus({ preventScroll: true });
  stepList.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = stepButtons[player.step - 1];
  current?.setAttribute("aria-current", "step");
  if (current) scrollListTo(stepList, current);
}

/** @type {(step: PathStep, number: number) => (Node | string)[]} */
function stepWords(step, number) {
  // A sentence may open with the name of a cell, which keeps its small r.
  const sentence = step.text.replace(/^[a-z](?!\d)/, (letter) => letter.toUpperCase());
  const key = [
    step.placed === null && "Ringed marks make the proof, and red ones go.",
    step.arrows.length > 0 && "A solid arrow (strong) makes a mark true.",
    step.arrows.some(([, , truth]) => !truth) && "A dashed one (weak) rules it out.",
    isGroupedChain(step) && "Where marks act as a group, an arrow meets only the first of them.",
  ];
  return [
    html("h2", {}, step.title, html("span", {}, `step ${number} of ${pathSteps.length}`)),
    html("p", { class: "sentence" }, sentence),
    step.eureka
      ? html("p", { class: "eureka" }, html("span", { class: "note" }, "Eureka notation: "), step.eureka)
      : "",
    stepProof?.element ?? "",
    note(key.filter(Boolean).join(" ")),
  ];
}
