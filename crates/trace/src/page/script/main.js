import { boardDrawing } from "./board-controls.js";
import { buildChart, drawChart } from "./chart.js";
import { bindControls, scrub } from "./controls.js";
import { groups } from "./cover.js";
import { data } from "./data.js";
import { byId } from "./dom.js";
import { extraCells } from "./pads.js";
import { buildPanels, drawNow } from "./panels.js";
import { Player } from "./player.js";
import { guesses, lastTick } from "./replay.js";
import { tableDrawing } from "./table-controls.js";
import { drawWhy } from "./why.js";

/** @type {{tick?: number, choice?: import("./player.js").Choice}} */
let shown = {};

/** @param {Player} player */
function drawPage(player) {
  const { tick, choice, playing } = player;
  byId("play").textContent = playing ? "Pause" : "Play";
  if (tick !== shown.tick) {
    scrub.valueAsNumber = tick;
    scrub.setAttribute("aria-valuetext", `tick ${tick} of ${lastTick}`);
    drawing.drawTick();
    drawChart(tick);
    drawNow(player);
  }
  if (choice !== shown.choice) drawing.drawChoice();
  if (shown.tick === undefined || choice !== shown.choice || (choice && tick !== shown.tick)) {
    // A screen reader should hear a new choice, but not the same one at every tick.
    byId("why").setAttribute("aria-live", choice === shown.choice ? "off" : "polite");
    drawWhy(player);
  }
  shown = { tick, choice };
}

/** The template has both drawings and every legend entry. Each says in `data-if` what it needs. */
function removeUnused() {
  /** @type {Record<string, unknown>} */
  const has = {
    grid: data.grid,
    table: !data.grid,
    guess: guesses.length,
    extra: extraCells.size,
    listing: data.variant?.listing.length,
    optional: groups.some(({ kind }) => kind === "optional"),
    own: groups.some(({ kind }) => kind === "own"),
    crash: data.crashed.candidates.length + data.crashed.groups.length,
  };
  for (const element of document.querySelectorAll("[data-if]")) {
    const needs = element.getAttribute("data-if")?.split(" ") ?? [];
    if (!needs.every((need) => has[need])) element.remove();
  }
}

removeUnused();
const thePlayer = new Player(drawPage);
const drawing = data.grid ? boardDrawing(thePlayer) : tableDrawing(thePlayer);
buildChart();
buildPanels(thePlayer);
bindControls(thePlayer, drawing);
drawPage(thePlayer);
