import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, press, sudonet } from "./browser.js";
import { cell, cluesOf, open, paste, runToEnd, SIZES, withWorkbench } from "./workbench.js";

/** @import { Page } from "playwright-core" */

/** @type {Record<string, {text: string, flags: string[][]}>} */
const SAMPLES = JSON.parse(
  readFileSync(new URL("../../crates/play/src/workbench/samples.json", import.meta.url), "utf8"),
);
const SMALL = "12..3..2.14..32.";

/** @param {(page: Page) => Promise<void>} check */
const withSmall = (check) => withWorkbench(["--size=4", SMALL], SIZES.desktop, check);

/** Waits until the grid shows these digits. @type {(page: Page, wanted: string) => Promise<unknown>} */
const shows = (page, wanted) =>
  page.waitForFunction((wanted) => {
    const inputs = [...document.querySelectorAll("#bench-grid input")];
    const digits = inputs.map((input) => /** @type {HTMLInputElement} */ (input).value || ".");
    return digits.join("") === wanted;
  }, wanted);

/** @type {(page: Page, name: string) => Promise<string | null>} */
const marksOf = (page, name) => page.textContent(`.bench-marks:has(+ [aria-label=${name}])`);

/** @type {(page: Page, name: string) => Promise<unknown>} */
const pick = (page, name) => {
  const { text } = SAMPLES[name];
  return page
    .selectOption("#bench-sample", name)
    .then(() => shows(page, text.startsWith("{") ? ".".repeat(81) : text));
};

/** Takes hints, by the page's own buttons. @type {(page: Page, most: number) => Promise<string>} */
const takeHints = (page, most) =>
  page.evaluate(async (most) => {
    const byId = (/** @type {string} */ id) =>
      /** @type {HTMLButtonElement} */ (document.getElementById(id));
    let told = "";
    for (let taken = 0; taken < most; taken++) {
      byId("bench-hint").click();
      do await new Promise((resolve) => setTimeout(resolve, 5));
      while (!byId("bench-hint-text").textContent);
      told += `${byId("bench-hint-text").textContent}\n`;
      if (byId("bench-take").disabled) break;
      if (!document.querySelector(".bench-marks .is-placed")) throw new Error("no hint is drawn");
      byId("bench-take").click();
    }
    return told;
  }, most);

/** @type {(page: Page, name: string, text: string) => Promise<void>} */
const pasteIn = (page, name, text) =>
  cell(page, name).evaluate((input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);

test("the Killer sample is solved by hints alone, and a reload half-way loses nothing", () =>
  withWorkbench([], SIZES.phone, async (page) => {
    await pick(page, "Killer");
    assert.doesNotMatch(await takeHints(page, 40), /complete/);
    const half = await cluesOf(page);
    const empty = half.indexOf(".");
    const name = `r${Math.floor(empty / 9) + 1}c${(empty % 9) + 1}`;
    await page.check("[value=marks]");
    await cell(page, name).pressSequentially("72");
    await page.reload();
    await shows(page, half);
    assert.equal(await marksOf(page, name), "27");
    assert.equal(await page.locator("#bench-grid text[data-kind=killer]").count(), 31);
    assert.match(await takeHints(page, 99), /The grid is complete, and right.\n$/);
    const solution = sudonet(["solve", "-", "-f", "line"], SAMPLES.Killer.text).trim();
    assert.equal(await cluesOf(page), solution);
  }));

test("hints fill every other sample that has a grid and a solution", () =>
  withWorkbench([], SIZES.desktop, async (page) => {
    for (const name of Object.keys(SAMPLES)) {
      if (/^(Killer|No solution|Not a sudoku)/.test(name)) continue;
      await pick(page, name);
      assert.match(await takeHints(page, 257), /The grid is complete, and right/, name);
      assert.doesNotMatch(await cluesOf(page), /\./, name);
    }
  }));

test("a pasted digit fills one cell, Enter stays, and every change can be undone", () =>
  withSmall(async (page) => {
    await pasteIn(page, "r1c3", "3\n");
    await pasteIn(page, "r1c4", "34");
    await cell(page, "r1c4").press("Enter");
    assert.equal(await page.textContent("#bench-busy"), "");
    await shows(page, "123.3..2.14..32.");
    await pasteIn(page, "r1c4", "..2....32...13..");
    await shows(page, "..2....32...13..");
    await page.click("#bench-undo");
    await shows(page, "123.3..2.14..32.");
    await page.click("#bench-clear");
    await shows(page, SMALL);
    await page.reload();
    await cell(page, "r1c4").press("Control+z");
    await shows(page, "123.3..2.14..32.");
    await page.click("#bench-redo");
    await shows(page, SMALL);
  }));

test("digits outlast a corrected clue, and a visit to another puzzle", () =>
  withSmall(async (page) => {
    await cell(page, "r1c3").pressSequentially("3");
    await page.check("[value=clues]");
    await cell(page, "r4c4").pressSequentially("1");
    await page.check("[value=digits]");
    await shows(page, "123.3..2.14..321");
    await paste(page, SMALL);
    await shows(page, "123.3..2.14..32.");
    await pick(page, "Needs chains");
    await page.click("#bench-back");
    await shows(page, "123.3..2.14..32.");
  }));

test("a puzzle that was never run outlasts a crash of the one that was", () =>
  withSmall(async (page) => {
    await pick(page, "Anti-knight");
    await page.fill("[name=seed]", "5");
    await page.click("#bench-close");
    await press(page, "End", "s", "1");
    await runToEnd(page, "#crash");
    assert.match((await page.textContent("header")) ?? "", /crash/);
    await open(page);
    await shows(page, SAMPLES["Anti-knight"].text);
    assert.ok(await page.isChecked("[value=anti-knight]"));
    assert.equal(await page.inputValue("[name=seed]"), "5");
  }));

test("Clear takes a sample's rules away with its clues", () =>
  withSmall(async (page) => {
    await page.check("[value=clues]");
    for (const name of ["Anti-knight", "Jigsaw"]) {
      await pick(page, name);
      await page.click("#bench-clear");
      assert.ok(!(await page.isChecked("[value=anti-knight]")));
      assert.equal(await page.inputValue("[name=regions]"), "");
    }
    await paste(page, SAMPLES["Singles are enough"].text);
    await page.waitForSelector("#bench-analysis:has-text('One solution')");
  }));

test("a saved run is named after its puzzle", () =>
  withWorkbench([], SIZES.desktop, async (page) => {
    for (const [text, wanted] of [
      [`${SAMPLES["Needs chains"].text} Monday / no. 7`, "monday-no-7.html"],
      [SMALL, "4x4-sudoku-1200300201400320.html"],
    ]) {
      await page.fill("#bench-text", text);
      await runToEnd(page);
      const [file] = await Promise.all([
        page.waitForEvent("download"),
        page.click("text=Save this run"),
      ]);
      assert.equal(file.suggestedFilename(), wanted);
      await open(page);
    }
  }));

test("a setter sees the redundant clues, a clash or the true candidates", () =>
  withSmall(async (page) => {
    const says = (/** @type {string} */ words) =>
      page.waitForSelector(`#bench-analysis:has-text('${words}')`);
    await page.check("[value=clues]");
    await says("One solution");
    assert.equal(await page.locator("#bench-grid .is-redundant").count(), 7);
    await page.click("#bench-clear");
    await page.keyboard.type("11");
    await says("clash: r1c1, r1c2");
    assert.equal(await page.locator("#bench-grid [aria-invalid]").count(), 2);
    await press(page, "Backspace");
    await page.keyboard.type("  4");
    await says("Several solutions");
    assert.equal(await marksOf(page, "r1c2"), "23");
    const killercage = [
      { cells: ["R1C1", "R1C2"], value: 3 },
      { cells: ["R1C3", "R2C3"], value: 4 },
      { cells: ["R1C4", "R2C4"], value: 7 },
    ];
    await paste(page, JSON.stringify({ size: 4, killercage }));
    await says("clash: killercage[1], killercage[2]");
    assert.deepEqual(await page.locator("#bench-grid text.is-wrong").allTextContents(), ["4", "7"]);
  }));

test("a newer change cancels the older analysis", () =>
  withSmall(async (page) => {
    await paste(page, ".".repeat(625));
    const [slow] = await Promise.all([
      page.waitForRequest("**/analyse"),
      page.check("[value=clues]"),
    ]);
    await Promise.all([
      page.waitForEvent("requestfailed", (request) => request === slow),
      paste(page, SMALL),
    ]);
    await page.waitForSelector("#bench-analysis:has-text('One solution')");
  }));

test("each experiment shows the table that the command prints, and its chart", () =>
  withSmall(async (page) => {
    for (const name of ["mailboxes", "latency", "loss", "restart", "termination"]) {
      await page.selectOption("#bench-experiment", name);
      await page.click("#bench-try");
      const table = (await page.textContent("#bench-findings pre")) ?? "";
      assert.match(table, /^.* runs +solved/);
      assert.ok(sudonet(["experiment", name, "--size=4", SMALL]).includes(table));
      await page.waitForFunction(() => document.querySelector("img")?.naturalWidth);
    }
    for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
      await page.emulateMedia({ colorScheme });
      await assertAccessible(page);
    }
  }));
