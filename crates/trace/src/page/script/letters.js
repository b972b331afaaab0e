import { button, note, refill } from "./buttons.js";
import { byId, html, reveal } from "./dom.js";
import { actorName, lettersAt, unlistedAt } from "./post.js";
import { ticks } from "./replay.js";
import { counted, figure } from "./words.js";

/** @import { Player } from "./player.js" */
/** @import { Letter } from "./post.js" */

const MORE_LETTERS = 50;
/** These rules' notes say what would follow from a supposition, and not what is so. */
const SUPPOSING = ["chains", "nets", "nested-nets"];

/** @type {(actor: number, player: Player) => void} */
export function inspectActor(actor, player) {
  player.show(player.view === "path" ? { view: "network", actor } : { actor });
  reveal("actor");
}

/**
 * @type {(actor: number, player: Player, attributes?: import("./dom.js").Attributes,
 *   words?: string) => HTMLElement}
 */
export function actorButton(actor, player, attributes = {}, words = undefined) {
  const inspect = () => {
    inspectActor(actor, player);
    byId("actor-body").focus({ preventScroll: true });
  };
  return button(
    { class: words ? "" : "actor-name", ...attributes },
    inspect,
    words ?? actorName(actor),
  );
}

/**
 * A table of messages that unfolds, and a line that says how many it shows.
 * @param {Letter[]} letters
 * @param {Player} player
 * @param {{label: string, first: number, dated?: boolean, tally: (shown: number) => string}}
 *   options
 */
export function letterTable(letters, player, { label, first, dated = false, tally }) {
  const titles = [...(dated ? ["tick"] : []), "from", "to", "value", "reason", "changed it?"];
  const head = html(
    "thead",
    {},
    html("tr", {}, ...titles.map((title) => html("th", { scope: "col" }, title))),
  );
  const body = html("tbody");
  const count = html("span", { class: "note" });
  /** @param {number} end */
  const showUpTo = (end) => {
    const rows = letters
      .slice(body.children.length, end)
      .map((letter) => letterRow(letter, player, dated));
    body.append(...rows);
    count.textContent = tally(body.children.length);
    more.hidden = end >= letters.length;
    more.textContent = `Show ${figure(Math.min(MORE_LETTERS, letters.length - end))} more`;
    return rows;
  };
  const unfold = () =>
    showUpTo(body.children.length + MORE_LETTERS)[0]
      .querySelector("button")
      ?.focus();
  const more = button({}, unfold);
  showUpTo(first);
  const list = html("table", { class: "letters", "aria-label": label }, head, body);
  return html(
    "div",
    {},
    letters.length > 0 ? list : "",
    html("div", { class: "row" }, count, more),
  );
}

/** @type {(letter: Letter, player: Player, dated: boolean) => HTMLElement} */
function letterRow({ tick, from, to, value, tone, reason, fate }, player, dated) {
  const visit = () =>
    button({ "aria-label": `Go to tick ${tick}` }, () => player.seek(tick), figure(tick));
  const cells = [
    ...(dated ? [visit()] : []),
    actorButton(from, player),
    actorButton(to, player),
    html(
      "span",
      { class: `says-${tone}` },
      value,
      tone === "other" && SUPPOSING.includes(reason) ? " (supposed)" : "",
    ),
    reason,
    fate,
  ];
  const style = dated && tick === player.tick ? { class: "this-tick" } : undefined;
  return html("tr", style, ...cells.map((cell) => html("td", {}, cell)));
}

/** @param {Player} player */
export function drawMail(player) {
  const { tick } = player;
  const { total } = ticks[tick];
  const unlisted = unlistedAt(tick);
  // Those that changed their receiver tell the story, so they come first.
  const letters = lettersAt(tick).sort(
    (one, other) => Number(other.fate === "yes") - Number(one.fate === "yes"),
  );
  const held = unlisted > 0 ? ` This page holds ${figure(total - unlisted)} of them.` : "";
  /** @param {number} shown */
  const tally = (shown) => `Showing ${figure(shown)} of ${counted(total, "message")}.${held}`;
  refill("mail-list", [
    total > 0
      ? letterTable(letters, player, { label: "This tick's messages", first: 6, tally })
      : note("None."),
  ]);
}
