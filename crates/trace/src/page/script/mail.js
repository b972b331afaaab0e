import { button, note, refill } from "./buttons.js";
import { data } from "./data.js";
import { byId, fill, html } from "./dom.js";
import { letterTable } from "./letters.js";
import { lettersAt, unlistedAt } from "./post.js";
import { ticks } from "./replay.js";
import { buildTravel, drawTravel, launchDots } from "./travel.js";
import { counted, figure } from "./words.js";

/** @import { Player } from "./player.js" */

/** @type {number | undefined} */
let listedTick;

/** @param {Player} player */
export function buildMail(player) {
  const list = html("div", { id: "mail-list", tabindex: -1 });
  const heading = html("div", { class: "row" }, html("h2", {}, "Messages in this tick"));
  fill(byId("mail"), {}, [heading, list]);
  if (!data.grid) return;
  buildTravel(player);
  const key = Object.entries({ true: "true", false: "false", other: "anything else" });
  heading.append(
    ...key.map(([tone, words]) => html("span", { class: `dot-key says-${tone}` }, words)),
    button({ id: "resend" }, () => launchDots(player), "Watch again"),
  );
}

/** @param {Player} player */
export function drawMail(player) {
  const { tick, view } = player;
  byId("mail").toggleAttribute("hidden", view !== "network");
  if (data.grid) drawTravel(player);
  if (view !== "network" || tick === listedTick) return;
  listedTick = tick;
  const [{ total }, unlisted] = [ticks[tick], unlistedAt(tick)];
  // Those that changed their receiver tell the story, so they come first.
  const letters = lettersAt(tick).sort((one, other) => Number(other.fate === "yes") - Number(one.fate === "yes"));
  const held = unlisted > 0 ? ` This page holds ${figure(total - unlisted)} of them.` : "";
  /** @param {number} shown */
  const tally = (shown) => `Showing ${figure(shown)} of ${counted(total, "message")}.${held}`;
  refill("mail-list", [
    total > 0 ? letterTable(letters, player, { label: "This tick's messages", first: 6, tally }) : note("None."),
  ]);
}
