import { groups, nameOf } from "./cover.js";
import { data } from "./data.js";
import { byId, html, range } from "./dom.js";
import { actorOfGroup } from "./post.js";
import { factOf, lastTick, ticks, toldLinks } from "./replay.js";
import { flagChoice, stripOf, stripSlots } from "./strip.js";
import { figure } from "./words.js";

/** @import { Choice, Player } from "./player.js" */

// A problem with no grid, as a row for each group. Only the rows in view exist.

export const table = byId("table");
const tableRows = byId("rows");
const ROW_HEIGHT = 22;
const SPARE_ROWS = 4;

/** @type {Record<string, string>} */
const TAKES = { required: "1", optional: "≤1", own: "own", constraint: "rule" };

/** @param {Player} player */
export function buildTable(player) {
  /** @param {number[]} lengths */
  const width = (lengths) => `${lengths.reduce((most, length) => Math.max(most, length), 5) + 1}ch`;
  const { style } = byId("groups");
  style.setProperty("--name", width(groups.map(({ name }) => name.length + 2)));
  style.setProperty(
    "--count",
    width(groups.map(({ members }) => 2 * figure(members.length).length + 1)),
  );
  style.setProperty("--chosen", width(data.names.map((name) => name.length)));
  style.setProperty("--chosen-share", stripSlots > 20 ? "26%" : "40%");
  style.setProperty("--row", `${ROW_HEIGHT}px`);
  tableRows.style.height = `${groups.length * ROW_HEIGHT}px`;
  table.addEventListener("scroll", () => drawTable(player));
  window.addEventListener("resize", () => drawTable(player));
}

/** @param {Player} player */
export function drawTable({ tick, choice }) {
  const first = Math.max(0, Math.floor(table.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  const count = Math.min(
    groups.length - first,
    Math.ceil(table.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS,
  );
  tableRows.style.paddingTop = `${first * ROW_HEIGHT}px`;
  tableRows.replaceChildren(...range(count).map((row) => groupRow(first + row, tick, choice)));
}

/** @param {Player} player */
export function drawTableChoice(player) {
  flagChoice(player.choice);
  const group = player.choice?.group;
  const offset = group === undefined ? 0 : group * ROW_HEIGHT - table.scrollTop;
  if (offset <= -ROW_HEIGHT / 2 || offset >= table.clientHeight - ROW_HEIGHT / 2) {
    table.scrollTop += offset - table.clientHeight / 2;
  }
  drawTable(player);
}

/** @type {(group: number, tick: number, choice: Choice | undefined) => HTMLElement} */
function groupRow(group, tick, choice) {
  const { name, kind, members } = groups[group];
  const fact = choice?.fact;
  const links = (fact ? toldLinks(fact) : []).flatMap((link, index) =>
    link.group === group ? index + 1 : [],
  );
  const isCrashed = data.crashed.includes(actorOfGroup(group));
  const styles = {
    [kind]: true,
    speaking: ticks[tick].speakers.includes(group),
    crashed: isCrashed,
    broken: tick === lastTick && data.contradiction?.group === group,
    base: fact?.chain.length ? links.length > 0 : fact?.bases.includes(group),
    host: fact?.hosts.includes(group),
    picked: choice?.group === group,
  };
  const { strip, live, trues } = stripOf(
    members,
    tick,
    Boolean(styles.base || styles.host || styles.picked),
  );
  const style = Object.entries(styles).flatMap(([each, applies]) => (applies ? `is-${each}` : []));
  const chosen = trues.map(nameOf).join("; ");
  const isGuess = trues.some((member) => factOf.get(member)?.reason === "guess");
  return html(
    "div",
    { class: `group ${style.join(" ")}` },
    html("span", { class: "name", title: name }, isCrashed ? `✕ ${name}` : name),
    html("span", { class: "takes" }, TAKES[kind]),
    html("span", { class: "count" }, html("b", {}, figure(live)), `/${figure(members.length)}`),
    strip,
    html(
      "span",
      { class: isGuess ? "answer is-guess" : "answer", title: chosen },
      links.length > 0 ? html("b", { class: "link-numbers" }, links.join(",")) : "",
      chosen,
    ),
  );
}

/** @param {number} clientY */
export const groupUnder = (clientY) =>
  Math.floor((clientY - tableRows.getBoundingClientRect().top) / ROW_HEIGHT);
