import { buildBoard, drawBoard } from "./board.js";
import { drawCauses } from "./causes.js";
import { buildChart, drawChart } from "./chart.js";
import { bindControls, scrub } from "./controls.js";
import { byId } from "./dom.js";
import { buildPanels, drawNow, drawWhy } from "./panels.js";
import { Player } from "./player.js";
import { lastTick } from "./replay.js";

/** @type {{tick?: number, choice?: import("./player.js").Choice}} */
let shown = {};

/** @param {Player} player */
function drawPage(player) {
  const { tick, choice, playing } = player;
  byId("play").textContent = playing ? "Pause" : "Play";
  if (tick !== shown.tick) {
    scrub.valueAsNumber = tick;
    scrub.setAttribute("aria-valuetext", `tick ${tick} of ${lastTick}`);
    drawBoard(tick);
    drawChart(tick);
    drawNow(player);
  }
  if (shown.tick === undefined || choice !== shown.choice || (choice && tick !== shown.tick)) {
    // A screen reader should hear a new choice, but not the same one at every tick.
    byId("why").setAttribute("aria-live", choice === shown.choice ? "off" : "polite");
    drawCauses(choice);
    drawWhy(player);
  }
  shown = { tick, choice };
}

const thePlayer = new Player(drawPage);
buildBoard();
buildChart();
buildPanels(thePlayer);
bindControls(thePlayer);
drawPage(thePlayer);
