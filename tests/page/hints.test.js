import assert from "node:assert/strict";
import { assertAccessible, assertInView, push } from "./browser.js";
import { SMALL, sudonet } from "./command.js";
import { takeHints } from "./inside.js";
import { TWO_SCREENS, testOn } from "./screens.js";
import { cell, says, shows, withSmall } from "./workbench.js";

testOn(TWO_SCREENS, "a long hint names its digit first, and shows any step alone", (screen) =>
  withSmall(screen, async (page) => {
    await page.selectOption("#bench-sample", "Killer");
    await shows(page, ".".repeat(81));
    assert.deepEqual(await page.locator("#bench-rows > *").allTextContents(), [..."123456789"]);
    await assertInView(page, "#bench-rows", "#bench-columns");
    const steps = page.locator("#bench-hint-text li button");
    const struck = page.locator(".bench-marks .is-struck");
    const bases = page.locator("#bench-outlines .bench-base");
    let hint;
    do {
      await page.evaluate(takeHints, 1);
      const answer = page.waitForResponse("**/hint");
      await push(page.locator("#bench-hint"));
      hint = await (await answer).json();
    } while (hint.after.length < 3);
    await says(page, "hint-text b", hint.places[0].replace("#", " is "));
    assert.equal(await steps.count(), hint.after.length + 1);
    await assertInView(page, "#bench-hint-text b");
    const allStruck = await struck.count();
    assert.ok((await bases.count()) > hint.after.length);

    // The replay's styles share the page, and must not paint over the cells.
    assert.equal(
      await bases.first().evaluate((path) => getComputedStyle(path).outlineStyle),
      "none",
    );

    for (const [place, { removes, outlines }] of hint.after.entries()) {
      await (place % 2 ? steps.nth(place).focus() : push(steps.nth(place)));
      assert.equal(await struck.count(), removes.length);
      assert.equal(await bases.count(), outlines.bases.length);
      for (const name of outlines.bases.flat()) {
        assert.match((await cell(page, name).getAttribute("class")) ?? "", /is-near/);
      }
      await assertInView(page, "[aria-label=r1c1]");
    }
    await assertAccessible(page);
    await push(page.getByText("Show all steps"));
    assert.equal(await struck.count(), allStruck);
    await push(page.locator("#bench-take"));
    assert.equal(await bases.count(), 0);
  }),
);

testOn(TWO_SCREENS, "the last digit has the grid checked, by a key or by a hint", (screen) =>
  withSmall(screen, async (page) => {
    const solution = sudonet(["solve", "--size=4", SMALL, "-f", "line"]).trim();
    await page.evaluate(takeHints, SMALL.replace(/\d/g, "").length);
    await says(page, "hint-text", "The grid is complete, and right.");
    await cell(page, "r1c3").press("1");
    await page.waitForSelector("[aria-label=r1c3][aria-invalid]");
    await says(page, "verdict", "Not right yet");
    await cell(page, "r1c3").press(solution[2]);
    await says(page, "verdict", "Solved!");
    await assertInView(page, "#bench-verdict");
    assert.equal(await page.locator("#bench-grid [aria-invalid]").count(), 0);
  }),
);

testOn(TWO_SCREENS, "a new grid has the chosen size, and its open cells are counted", (screen) =>
  withSmall(screen, async (page) => {
    await page.check("[value=clues]");
    await assertInView(page, "#bench-new", "#bench-new-size");
    await page.selectOption("#bench-new-size", "6");
    await push(page.locator("#bench-new"));
    await says(page, "verdict", "Several solutions: 36 cells open");
    assert.equal(await page.getAttribute("[name=box]", "placeholder"), "2x3");
    await push(cell(page, "r1c1"));
    await page.keyboard.type("12345");
    await says(page, "analysis", "Several solutions: 30 cells open");
  }),
);

testOn(TWO_SCREENS, "an experiment's answer is in view, before its table", (screen) =>
  withSmall(screen, async (page) => {
    await page.selectOption("#bench-experiment", "loss");
    await push(page.locator("#bench-try"));
    await says(page, "findings h3 + p", "links solved");
    await assertInView(page, "#bench-findings h3 + p");
  }),
);
