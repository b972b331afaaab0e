import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertInView, press, push } from "./browser.js";
import { SAMPLES, SMALL, sudonet } from "./command.js";
import { takeHints } from "./inside.js";
import { FOUR_SCREENS, TWO_SCREENS, testOn } from "./screens.js";
import {
  cell,
  cluesOf,
  open,
  paste,
  runToEnd,
  shows,
  withSmall,
  withWorkbench,
} from "./workbench.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page, name: string) => Promise<string | null>} */
const marksOf = (page, name) => page.textContent(`.bench-marks:has(+ [aria-label=${name}])`);

/** @type {(page: Page, name: string) => Promise<unknown>} */
const pick = (page, name) => {
  const { text } = SAMPLES[name];
  return page
    .selectOption("#bench-sample", name)
    .then(() => shows(page, text.startsWith("{") ? ".".repeat(81) : text));
};

/** @type {(page: Page, name: string, text: string) => Promise<void>} */
const pasteIn = (page, name, text) =>
  cell(page, name).evaluate((input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);

testOn(
  TWO_SCREENS,
  "the Killer sample is solved by hints alone, and a reload half-way loses nothing",
  (screen) =>
    withSmall(screen, async (page) => {
      await pick(page, "Killer");
      assert.doesNotMatch(await page.evaluate(takeHints, 40), /complete/);
      const half = await cluesOf(page);
      const empty = half.indexOf(".");
      const name = `r${Math.floor(empty / 9) + 1}c${(empty % 9) + 1}`;
      await page.check("[value=marks]");
      await cell(page, name).pressSequentially("72");
      await page.reload();
      await shows(page, half);
      assert.equal(await marksOf(page, name), "27");
      assert.equal(await page.locator("#bench-grid text[data-kind=killer]").count(), 31);
      assert.match(await page.evaluate(takeHints, 99), /The grid is complete, and right.\n$/);
      const solution = sudonet(["solve", "-", "-f", "line"], SAMPLES.Killer.text).trim();
      assert.equal(await cluesOf(page), solution);
    }),
);

test("hints fill every other sample that has a grid and a solution", async () => {
  const names = Object.keys(SAMPLES).filter((name) => !/^(Killer|No solution|Not a)/.test(name));
  // The screens work side by side, and each takes the next sample when it is free.
  const solving = Object.values(TWO_SCREENS).map((screen) =>
    withSmall(screen, async (page) => {
      for (let name = names.pop(); name; name = names.pop()) {
        await pick(page, name);
        assert.match(await page.evaluate(takeHints, 257), /The grid is complete, and right/, name);
        assert.doesNotMatch(await cluesOf(page), /\./, name);
      }
    }),
  );
  await Promise.all(solving);
});

testOn(FOUR_SCREENS, "it opens ready for digits, and takes marks, hints and undo", (screen) =>
  withSmall(screen, async (page) => {
    assert.ok(!(await cell(page, "r1c1").isEditable()));
    await push(cell(page, "r1c3"));
    await press(page, "4");
    await push(page.locator("[value=marks]"));
    await push(cell(page, "r2c2"));
    await press(page, "4", "1", "3", "1");
    assert.equal(await marksOf(page, "r2c2"), "34");
    await push(page.locator("#bench-hint"));
    await page.waitForSelector("[aria-label=r1c3][aria-invalid]");
    await cell(page, "r1c3").press("Delete");
    await push(page.locator("#bench-hint"));
    await page.waitForSelector("#bench-grid .is-hinted");
    assert.match(await page.innerText("#bench-hint-text"), /single|Full house/i);
    await assertInView(page, "#bench-grid .is-hinted", "#bench-hint-text");
    await assertAccessible(page);
    await push(page.locator("#bench-take"));
    assert.equal((await cluesOf(page)).replace(/\d/g, ""), ".......");
    await push(page.locator("#bench-undo"));
    await shows(page, SMALL);
    assert.equal(await marksOf(page, "r2c2"), "34");
    assert.equal(await page.inputValue("#bench-text"), SMALL);
  }),
);

testOn(
  TWO_SCREENS,
  "a pasted digit fills one cell, Enter stays, and every change can be undone",
  (screen) =>
    withSmall(screen, async (page) => {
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
    }),
);

testOn(TWO_SCREENS, "digits outlast a corrected clue, and a visit to another puzzle", (screen) =>
  withSmall(screen, async (page) => {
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
  }),
);

testOn(
  TWO_SCREENS,
  "a puzzle that was never run outlasts a reload, and a crash of the one that was",
  (screen) =>
    withSmall(screen, async (page) => {
      await pick(page, "Anti-knight");
      await page.fill("[name=seed]", "5");
      await page.reload();
      await shows(page, SAMPLES["Anti-knight"].text);
      await page.click("#bench-close");
      await press(page, "End", "s", "1");
      await runToEnd(page, "#crash");
      assert.match((await page.textContent("header")) ?? "", /crash/);
      await open(page);
      await shows(page, SAMPLES["Anti-knight"].text);
      assert.ok(await page.isChecked("[value=anti-knight]"));
      assert.equal(await page.inputValue("[name=seed]"), "5");
    }),
);

testOn(TWO_SCREENS, "Clear takes a sample's rules away with its clues", (screen) =>
  withSmall(screen, async (page) => {
    await page.check("[value=clues]");
    for (const name of ["Anti-knight", "Jigsaw"]) {
      await pick(page, name);
      await page.click("#bench-clear");
      assert.ok(!(await page.isChecked("[value=anti-knight]")));
      assert.equal(await page.inputValue("[name=regions]"), "");
    }
    await paste(page, SAMPLES["Singles are enough"].text);
    await page.waitForSelector("#bench-analysis:has-text('One solution')");
    await runToEnd(page);
    assert.equal(await page.innerText("#verdict h2"), "Verdict: solved");
  }),
);

testOn(TWO_SCREENS, "a saved run is named after its puzzle", (screen) =>
  withWorkbench([], screen, async (page) => {
    for (const [text, wanted] of [
      [`${SAMPLES["Singles are enough"].text} Monday / no. 7`, "monday-no-7.html"],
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
  }),
);

testOn(TWO_SCREENS, "a setter sees the redundant clues, a clash or the true candidates", (screen) =>
  withSmall(screen, async (page) => {
    const says = (/** @type {string} */ words) =>
      page.waitForSelector(`#bench-analysis:has-text('${words}')`);
    await page.check("[value=clues]");
    await says("One solution");
    assert.equal(await page.locator("#bench-grid .is-redundant").count(), 7);
    await assertAccessible(page);
    await page.click("#bench-clear");
    await page.keyboard.type("11");
    await says("clash: r1c1, r1c2");
    assert.equal(await page.locator("#bench-grid [aria-invalid]").count(), 2);
    await assertAccessible(page);
    await press(page, "Backspace");
    await page.keyboard.type("  4");
    await says("Several solutions");
    assert.equal(await marksOf(page, "r1c2"), "23");
    await assertAccessible(page);
    const killercage = [
      { cells: ["R1C1", "R1C2"], value: 3 },
      { cells: ["R1C3", "R2C3"], value: 4 },
      { cells: ["R1C4", "R2C4"], value: 7 },
    ];
    await paste(page, JSON.stringify({ size: 4, killercage }));
    await says("clash: the 4 cage in r1c3, the 7 cage in r1c4");
    assert.deepEqual(await page.locator("#bench-grid text.is-wrong").allTextContents(), ["4", "7"]);
  }),
);

testOn(TWO_SCREENS, "a newer change cancels the older analysis", (screen) =>
  withSmall(screen, async (page) => {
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
  }),
);

testOn(
  TWO_SCREENS,
  "each experiment shows the table that the command prints, and its chart",
  (screen) =>
    withSmall(screen, async (page) => {
      for (const name of ["mailboxes", "latency", "loss", "restart", "termination"]) {
        await page.selectOption("#bench-experiment", name);
        await push(page.locator("#bench-try"));
        const table = (await page.textContent("#bench-findings pre")) ?? "";
        assert.match(table, /^.* runs +solved/);
        assert.ok(sudonet(["experiment", name, "--size=4", SMALL]).includes(table));
        await page.waitForFunction(() => document.querySelector("img")?.naturalWidth);
      }
      await assertAccessible(page);
    }),
);

testOn(FOUR_SCREENS, "an error is in view, and in the page's own words", (screen) =>
  withSmall(screen, async (page) => {
    /** @param {RegExp} wanted */
    async function assertRefused(wanted) {
      await push(page.locator("#bench-run"));
      await page.locator("#bench-error", { hasText: wanted }).waitFor();
      assert.doesNotMatch(await page.innerText("#bench-error"), /--|DLX/);
      await assertInView(page, "#bench-error");
    }
    await page.fill("[name=drop]", "150");
    await assertRefused(/^Lose 150%: expected 0% to 100%$/);
    await assertAccessible(page);
    await page.fill("[name=drop]", "");
    await paste(page, "");
    await assertRefused(/^The grid is empty/);
  }),
);
