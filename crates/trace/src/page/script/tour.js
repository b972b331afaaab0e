import { byId, html } from "./dom.js";
import { tourStops } from "./tour-stops.js";

/** @import { Player } from "./player.js" */

const TOUR_KEY = "sudonet-tour";

/**
 * A browser may refuse storage, and then the tour is offered every time.
 * @param {(storage: Storage) => unknown} action
 */
function withStorage(action) {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

/** @param {Player} player */
export function buildTour(player) {
  const card = byId("tour");
  const next = byId("tour-next");
  const stops = tourStops();
  let at = 0;
  /** @param {number} index */
  function visit(index) {
    at = index;
    const { name, title, text, moment } = stops[at];
    document.body.dataset.tour = name;
    card.hidden = false;
    byId("tour-words").replaceChildren(html("h2", {}, title), html("p", {}, text));
    byId("tour-count").textContent = at ? `${at} of ${stops.length - 1}` : "";
    byId("tour-back").hidden = at === 0;
    next.textContent = at === 0 ? "Take the tour" : stops[at + 1] ? "Next" : "Play the rest";
    if (moment) player.restore({ ...moment, step: player.step });
  }
  function leave() {
    card.hidden = true;
    document.body.dataset.tour = "";
    withStorage((storage) => storage.setItem(TOUR_KEY, "seen"));
    byId("play").focus({ preventScroll: true });
  }
  /** @param {number} index */
  function turnTo(index) {
    visit(index);
    next.focus({ preventScroll: true });
    card.scrollIntoView({ block: "nearest" });
  }
  next.addEventListener("click", () => {
    if (stops[at + 1]) return turnTo(at + 1);
    leave();
    if (!player.playing) player.toggle();
  });
  byId("tour-back").addEventListener("click", () => turnTo(at - 1));
  byId("tour-skip").addEventListener("click", leave);
  byId("open-tour").addEventListener("click", () => turnTo(0));
  card.addEventListener("keydown", ({ key }) => key === "Escape" && leave());
  // A link to a moment should open on that moment.
  if (!location.hash && !withStorage((storage) => storage.getItem(TOUR_KEY))) visit(0);
}
