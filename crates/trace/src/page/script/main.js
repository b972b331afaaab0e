import { buildActor, drawActor } from "./actor.js";
import { bindAddress, recordAddress } from "./address.js";
import { boardDrawing } from "./board-controls.js";
import { buildChart, drawChart } from "./chart.js";
import { bindControls, drawPosition, drawView } from "./controls.js";
import { groups } from "./cover.js";
import { data } from "./data.js";
import { byId } from "./dom.js";
import { buildMail, drawMail } from "./mail.js";
import { extraCells } from "./pads.js";
import { buildHeader, drawNow } from "./panels.js";
import { buildPath, drawPath } from "./path.js";
import { Player } from "./player.js";
import { guesses } from "./replay.js";
import { tableDrawing } from "./table-controls.js";
import { buildTour } from "./tour.js";
import { drawVerdict } from "./verdict.js";
import { drawWhy } from "./why.js";

/** @type {Partial<Pick<Player, "view" | "tick" | "step" | "choice">>} */
let shown = {};

/** @param {Player} player */
function drawPage(player) {
  const { view, tick, step, choice, playing } = player;
  // A new view draws everything afresh.
  const before = view === shown.view ? shown : {};
  shown = { view, tick, step, choice };
  byId("play").textContent = playing ? "Pause" : "Play";
  if (view !== before.view) drawView(player);
  if (tick !== before.tick || step !== before.step) drawPosition(player);
  if (view === "network") drawNetwork(player, before);
  for (const draw of [drawVerdict, drawPath, drawMail, drawActor, recordAddress]) draw(player);
  if (before.view === "network" && choice && choice !== before.choice) revealWhy();
}

/** @type {(player: Player, before: typeof shown) => void} */
function drawNetwork(player, before) {
  const { tick, choice } = player;
  if (tick !== before.tick) {
    drawing.drawTick();
    drawChart(tick);
    drawNow(player);
  }
  if (choice !== before.choice) drawing.drawChoice();
  if (!before.view || choice !== before.choice || (choice && tick !== before.tick)) {
    // A screen reader should hear a new choice, but not the same one at every tick.
    byId("why").setAttribute("aria-live", choice === before.choice ? "off" : "polite");
    drawWhy(player);
  }
}

/** The question may be asked from far down the page. The tour gives its own answers. */
function revealWhy() {
  if (!document.body.dataset.tour) byId("why").firstElementChild?.scrollIntoView({ block: "nearest" });
}

/** The template has both drawings and every legend entry. Each says in `data-if` what it needs. */
function removeUnused() {
  /** @type {Record<string, unknown>} */
  const has = {
    grid: data.grid,
    table: !data.grid,
    path: data.path,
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
buildHeader();
for (const build of [buildPath, buildMail, buildActor, buildTour]) build(thePlayer);
bindControls(thePlayer, drawing);
bindAddress(thePlayer);
