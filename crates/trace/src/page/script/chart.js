import { data } from "./data.js";
import { byId, html, range, svg } from "./dom.js";
import { lastTick, quiets, ticks } from "./replay.js";
import { counted, figure } from "./words.js";

/** Beyond this, ticks share a bar, which shows the busiest of them. */
const MOST_BARS = 360;
const PLAIN_REASONS = ["clue", "control", "report", "exclusion"];
const FAULTS = ["drop", "duplicate", "delay", "crash", "forge", "restart"];

// A lane for each rule, named at its side, needs no colour to tell rules apart.
const lanes = [
  ...data.reasons.map((name) => ({
    name,
    counts: ticks.map((tick) => tick.messages.get(name) ?? 0),
  })),
  ...FAULTS.map((name) => ({ name, counts: ticks.map((tick) => tick.faults[name] ?? 0) })),
  { name: "decided", counts: ticks.map((tick) => tick.decided.length) },
]
  .filter(({ counts }) => counts.some(Boolean))
  .map((lane) => ({ ...lane, label: html("div", {}, lane.name), readout: html("div") }));

/** @param {number} position */
const percent = (position) => `${(100 * position) / ticks.length}%`;

/** @param {number[]} counts */
const largest = (counts) => counts.reduce((most, count) => Math.max(most, count), 0);

export function buildChart() {
  byId("chart").style.setProperty(
    "--lane",
    `${Math.max(15, Math.min(30, Math.floor(260 / (lanes.length + 1))))}px`,
  );
  const peak = largest(lanes.map(({ counts }) => largest(counts)));
  byId("lane-names").append(html("div", {}, "phase"), ...lanes.map(({ label }) => label));
  byId("lane-counts").append(html("div", {}, "now"), ...lanes.map(({ readout }) => readout));
  byId("lanes").append(...lanes.map(({ name, counts }) => laneElement(name, counts, peak)));
  const phases = quiets[0]?.tick <= 1 ? quiets : [{ tick: 0, name: "start" }, ...quiets];
  for (const [index, { tick, name }] of phases.entries()) {
    const style = `left:${percent(tick)};width:${percent((phases[index + 1]?.tick ?? ticks.length) - tick)}`;
    const label = html(
      "span",
      { "data-initial": name[0], title: `${name}, from tick ${tick}` },
      name,
    );
    byId("phases").append(html("div", { class: `phase is-${name}`, style }, label));
  }
}

/** @type {(name: string, counts: number[], peak: number) => SVGElement} */
function laneElement(name, counts, peak) {
  const span = Math.ceil(counts.length / MOST_BARS);
  const width = counts.length > MOST_BARS / 3 ? span : 0.8;
  const bars = range(Math.ceil(counts.length / span)).map((bar) => {
    const count = largest(counts.slice(bar * span, (bar + 1) * span));
    return count
      ? `M${bar * span + (span - width) / 2} 1h${width}v${-0.1 - 0.85 * Math.sqrt(count / peak)}h${-width}z`
      : "";
  });
  const total = counts.reduce((sum, count) => sum + count, 0);
  const summary = `${name}: ${counted(total, name === "decided" ? "candidate" : "message")} in all`;
  const attributes = {
    class: laneStyle(name),
    viewBox: `0 0 ${counts.length} 1`,
    preserveAspectRatio: "none",
    role: "img",
  };
  return svg("svg", attributes, svg("title", {}, summary), svg("path", { d: bars.join("") }));
}

/** @param {string} name */
function laneStyle(name) {
  if (PLAIN_REASONS.includes(name)) return "plain";
  if (FAULTS.includes(name)) return "fault";
  if (name === "chains" || name === "nets") return "wave";
  return name.endsWith("single") ? "single" : name;
}

/** @param {{tick: number}} moment */
export function drawChart({ tick }) {
  byId("cursor").style.left = percent(tick + 0.5);
  for (const { counts, label, readout } of lanes) {
    readout.textContent = counts[tick] ? figure(counts[tick]) : "·";
    for (const element of [label, readout]) element.classList.toggle("active", counts[tick] > 0);
  }
}

/** @param {number} clientX */
export function tickUnder(clientX) {
  const { left, width } = byId("plot").getBoundingClientRect();
  return Math.min(lastTick, Math.floor(((clientX - left) / width) * ticks.length));
}
