import assert from "node:assert/strict";
import { after } from "node:test";
import { puzzle, SAMPLES, SMALL, savedPage, seeded, sudonet } from "./command.js";
import { closeFirefox, withFirefox } from "./firefox.js";
import { benchDigits, benchShows, playAndCompare, takeHints } from "./inside.js";
import { TWO_SCREENS, testOn } from "./screens.js";
import { startServer } from "./serve.js";

/** @import { Page } from "puppeteer-core" */

const server = await startServer(["--size=4", SMALL]);
after(() => closeFirefox().finally(server.stop));

/** @type {(page: Page, selector: string) => Promise<string>} */
const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent ?? "");

/** @type {(page: Page, selector: string, words: string) => Promise<unknown>} */
const says = (page, selector, words) =>
  page.waitForFunction(
    (selector, words) => document.querySelector(selector)?.textContent?.includes(words),
    {},
    selector,
    words,
  );

/** @type {(page: Page, wanted: string) => Promise<unknown>} */
const shows = (page, wanted) => page.waitForFunction(benchShows, {}, wanted);

/** @param {Page} page */
const gridOf = (page) =>
  page.$$eval(".digit", (digits) => digits.map((digit) => digit.textContent || ".").join(""));

/**
 * Scrolls to the middle first, since the bars of the page cover its edges.
 * @type {(page: Page, selector: string) => Promise<void>}
 */
async function click(page, selector) {
  await page.$eval(selector, (element) => element.scrollIntoView({ block: "center" }));
  await page.click(selector);
}

/** @type {(page: Page, name: string, keys: string) => Promise<void>} */
async function typeIn(page, name, keys) {
  await click(page, `#bench-grid [aria-label=${name}]`);
  await page.keyboard.type(keys);
}

testOn(TWO_SCREENS, "Firefox plays a saved page, tells a why, and shows the path", (screen) =>
  withFirefox(savedPage(seeded("demo")), screen, async (page) => {
    const solution = sudonet(["solve", puzzle("demo"), "-f", "line"]).trim();
    await click(page, "#tour-skip");
    assert.deepEqual(await page.evaluate(playAndCompare), []);
    assert.equal(await gridOf(page), solution);
    assert.equal(await textOf(page, "#verdict h2"), "Verdict: solved");

    await click(page, ".digit:not(.clue)");
    assert.match(await textOf(page, "#why h2"), /^r\dc\d is \d/);
    assert.match(await textOf(page, "#why .sentence"), /single:/);
    assert.ok(await page.$("#causes .chosen"));

    await click(page, "#view-path");
    await click(page, "#steps li:not(.singles) button");
    assert.ok(await page.$(".chip.removed"));
    await page.keyboard.press("End");
    assert.match(await textOf(page, ".ending"), /^Solved/);
  }),
);

testOn(TWO_SCREENS, "Firefox plays the Killer sample, and a reload loses nothing", (screen) =>
  withFirefox(server.address, screen, async (page) => {
    const solution = sudonet(["solve", "-", "-f", "line"], SAMPLES.Killer.text).trim();
    const marks = ".bench-marks:has(+ [aria-label=r1c2])";
    await click(page, "#open-workbench");
    await page.select("#bench-sample", "Killer");
    await shows(page, ".".repeat(81));
    await typeIn(page, "r1c1", solution[0]);
    await click(page, "[value=marks]");
    await typeIn(page, "r1c2", "725");
    await click(page, "#bench-undo");
    assert.equal(await textOf(page, marks), "27");
    await page.reload();
    await shows(page, solution[0] + ".".repeat(80));
    assert.equal(await textOf(page, marks), "27");
    assert.equal((await page.$$("#bench-grid text[data-kind=killer]")).length, 31);

    await page.evaluate(takeHints, 5);
    const hinted = await page.evaluate(benchDigits);
    assert.equal(hinted.replaceAll(".", "").length, 6);
    assert.match(solution, new RegExp(hinted));
    await page.reload();
    await shows(page, hinted);
  }),
);

testOn(TWO_SCREENS, "Firefox analyses a changed clue, runs an experiment, and runs", (screen) =>
  withFirefox(server.address, screen, async (page) => {
    await click(page, "#open-workbench");
    await shows(page, SMALL);
    await click(page, "[value=clues]");
    await typeIn(page, "r1c3", "1");
    await says(page, "#bench-analysis", "clash");
    await typeIn(page, "r1c3", "3");
    await says(page, "#bench-analysis", "One solution");
    assert.ok(await page.$("#bench-grid .is-redundant"));

    await click(page, "#bench-try");
    await says(page, "#bench-findings pre", "solved");
    await page.waitForFunction(() => document.querySelector("img")?.naturalWidth);

    const left = page.url();
    await click(page, "#bench-run");
    await page.waitForFunction(
      (left) => location.href !== left && document.readyState === "complete",
      {},
      left,
    );
    assert.equal(await gridOf(page), "123.3..2.14..32.");
    await page.keyboard.press("End");
    assert.equal(await gridOf(page), "1234341221434321");
  }),
);
