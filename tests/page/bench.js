// Times the served page beside `trace -o`, taking turns. See docs/performance.md.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { binary, withServer } from "./serve.js";

const TURNS = 7;
/** At 60 frames a second, a longer gap than this has lost one. */
const LATE_MS = 25;

const folder = mkdtempSync(join(tmpdir(), "sudonet-bench-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});
const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });

// The frame that follows the page's script is the first to show the run.
await page.addInitScript(() => {
  addEventListener("submit", () => sessionStorage.setItem("run", String(Date.now())), true);
  addEventListener("DOMContentLoaded", () =>
    requestAnimationFrame(() => setTimeout(() => Object.assign(window, { drawnAt: Date.now() }))),
  );
});

/** @param {number[]} times */
const median = (times) => times.toSorted((one, other) => one - other)[times.length >> 1];

/** @param {string} line */
function timeTrace(line) {
  const start = performance.now();
  spawnSync(binary, ["trace", line, "-q", "-o", join(folder, "x.html")]);
  return performance.now() - start;
}

/** The moments, counted from Run, at which each stage on the way to the first frame ended. */
async function timeRun() {
  await Promise.all([page.waitForResponse("**/read"), page.click("#open-workbench")]);
  await Promise.all([page.waitForEvent("load"), page.click("#bench-run")]);
  await page.waitForFunction("window.drawnAt");
  return page.evaluate(() => {
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    const ranAt = Number(sessionStorage.getItem("run"));
    const job = performance.timeOrigin - ranAt;
    return {
      job,
      parsed: job + load.domInteractive,
      scripts: job + load.domContentLoadedEventStart,
      frame: Number(Reflect.get(window, "drawnAt")) - ranAt,
    };
  });
}

/** The gaps between frames in the first ten seconds of play. */
const frameGaps = () =>
  page.evaluate(async () => {
    const frame = () => /** @type {Promise<number>} */ (new Promise(requestAnimationFrame));
    document.getElementById("play")?.click();
    const times = [await frame()];
    while (times[times.length - 1] - times[0] < 10_000) times.push(await frame());
    return times.slice(1).map((time, index) => time - times[index]);
  });

const TIMES = ["`trace -o`", "Run to first frame", "Job", "Loading", "Scripts", "Drawing"];
console.log(`| Puzzle | ${TIMES.join(" | ")} | Ratio | Late frames |`);
console.log(`|---|${"--:|".repeat(TIMES.length + 2)}`);
for (const name of ["singles", "chains", "nets"]) {
  const line = readFileSync(new URL(`../../puzzles/${name}.txt`, import.meta.url), "utf8").slice(
    0,
    81,
  );
  await withServer([line], async (address) => {
    await page.goto(address);
    /** @type {number[]} */
    const traces = [];
    /** @type {Awaited<ReturnType<typeof timeRun>>[]} */
    const runs = [];
    for (let turn = 0; turn < TURNS; turn++) {
      traces.push(timeTrace(line));
      runs.push(await timeRun());
    }
    const trace = median(traces);
    const run = median(runs.map(({ frame }) => frame));
    const stages = [
      median(runs.map(({ job }) => job)),
      median(runs.map(({ job, parsed }) => parsed - job)),
      median(runs.map(({ parsed, scripts }) => scripts - parsed)),
      median(runs.map(({ scripts, frame }) => frame - scripts)),
    ];
    const times = [trace, run, ...stages].map((time) => `${time.toFixed(0)} ms`);
    const gaps = await frameGaps();
    const late = `${gaps.filter((gap) => gap > LATE_MS).length} of ${gaps.length}`;
    console.log(`| ${name} | ${times.join(" | ")} | ${(run / trace).toFixed(1)} | ${late} |`);
  });
}
await browser.close();
rmSync(folder, { recursive: true });
