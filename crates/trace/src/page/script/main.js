import { drawActor } from "./actor.js";
import { bindAddress, recordAddress } from "./address.js";
import { boardDrawing } from "./board-controls.js";
import { buildChart, drawChart } from "./chart.js";
import { buildConstraintList, undrawn } from "./constraints.js";
import { bindControls, drawPosition, drawView } from "./controls.js";
import { constraints, groups } from "./cover.js";
import { data } from "./data.js";
import { byId } from "./dom.js";
import { drawMail } from "./letters.js";
import { extraCells } from "./pads.js";
import { buildHeader, drawNow } from "./panels.js";
import { buildPath, drawPath } from "./path.js";
import { Player } from "./player.js";
import { unfoldProof } from "./proof.js";
import { guesses } from "./replay.js";
import { tableDrawing } from "./table-controls.js";
import { buildTour } from "./tour.js";
import { drawVerdict } from "./verdict.js";
import { drawWhy, isWhyStale } from "./why.js";

/** @import { Changed } from "./player.js" */

/** @type {(player: Player, changed: Changed) => void} */
function drawPage(player, changed) {
  byId("play").textContent = player.playing ? "Pause" : "Play";
  if (changed("view")) drawView(player);
  if (changed("tick", "step")) drawPosition(player);
  drawing.draw(changed);
  drawVerdict(player);
  if (player.view === "network") drawNetwork(player, changed);
  else if (changed("step")) drawPath(player);
  if (changed("tick", "step", "choice", "unfolded")) unfoldProof(player.unfolded);
  recordAddress(player);
}

/** @type {(player: Player, changed: Changed) => void} */
function drawNetwork(player, changed) {
  if (changed("tick")) drawTick(player);
  if (changed("tick", "choice", "actor")) drawActor(player);
  if (!changed("choice") && !isWhyStale(player)) return;
  const isNewChoice = changed("choice") && !changed("view");
  // A screen reader should hear a new choice, but not the same one at every tick.
  byId("why").setAttribute("aria-live", isNewChoice ? "polite" : "off");
  drawWhy(player);
  if (isNewChoice && player.choice) revealWhy();
}

let isPanelsFrameDue = false;

/**
 * During play the panels follow the grid by one frame. Drawing both in one would make it late.
 * @param {Player} player
 */
function drawTick(player) {
  const drawPanels = () => {
    isPanelsFrameDue = false;
    drawChart(player);
    drawNow(player);
    drawMail(player);
  };
  if (!player.playing) return drawPanels();
  if (!isPanelsFrameDue) requestAnimationFrame(drawPanels);
  isPanelsFrameDue = true;
}

/** The question may be asked from far down the page. The tour gives its own answers. */
function revealWhy() {
  if (!document.body.dataset.tour) {
    byId("why").firstElementChild?.scrollIntoView({ block: "nearest" });
  }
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
    listing: data.grid && data.grid.picture.notes.length + undrawn.length,
    constraint: constraints.size,
    optional: groups.some(({ kind }) => kind === "optional"),
    own: groups.some(({ kind }) => kind === "own"),
    crash: data.crashed.length,
  };
  for (const element of document.querySelectorAll("[data-if]")) {
    if (!has[element.getAttribute("data-if") ?? ""]) element.remove();
  }
}

removeUnused();
const thePlayer = new Player(drawPage);
const drawing = data.grid ? boardDrawing(thePlayer) : tableDrawing(thePlayer);
buildChart();
buildHeader();
buildConstraintList(thePlayer);
buildPath(thePlayer);
buildTour(thePlayer);
bindControls(thePlayer, drawing);
bindAddress(thePlayer);
