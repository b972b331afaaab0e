import { note, refill } from "./buttons.js";
import { letterTable } from "./letters.js";
import { lettersAt, unlistedAt } from "./post.js";
import { ticks } from "./replay.js";
import { counted, figure } from "./words.js";

/** @param {import("./player.js").Player} player */
export function drawMail(player) {
  const { tick } = player;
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
