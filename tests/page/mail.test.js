import assert from "node:assert/strict";
import { test } from "node:test";
import { press, puzzle, withPage } from "./browser.js";

/** @import { Page } from "playwright-core" */

const demo = { args: [puzzle("demo"), "--seed", "0"] };

/** @type {(page: Page, selector: string) => Promise<string>} */
const shapeOf = async (page, selector) =>
  (await page.getAttribute(`#travel ${selector}`, "d")) ?? "";

test("the clues travel from the runner, and stand still for those who ask", () =>
  withPage(demo, async (page) => {
    await page.locator("#resend").dispatchEvent("click");
    const first = await shapeOf(page, ".dots.says-true");
    assert.match(first, /^M/);
    await page.waitForFunction(() => !document.querySelector(".dots.says-true")?.getAttribute("d"));
    await page.emulateMedia({ reducedMotion: "reduce" });
    await press(page, "Home", "ArrowRight");
    const still = await shapeOf(page, ".dots.says-true");
    assert.equal(still.split("M").length, first.split("M").length);
    await page.waitForTimeout(100);
    assert.equal(await shapeOf(page, ".dots.says-true"), still);
  }));

test("a tick's messages are listed and counted, and a name chooses its actor", () =>
  withPage(demo, async (page) => {
    const rows = page.locator("#mail tbody tr");
    const [from, to, ...rest] = await rows.first().locator("td").allTextContents();
    assert.deepEqual([from, ...rest], ["runner", "true", "clue", "yes"]);
    await page.locator("#mail").getByRole("button", { name: /more/ }).click();
    const count = await rows.count();
    assert.match(
      await page.innerText("#mail"),
      new RegExp(`Showing ${count} of ${count} messages`),
    );
    await rows.first().getByRole("button", { name: to }).click();
    assert.equal(await page.getAttribute("#actor", "data-actor"), to);
    assert.match(
      await page.innerText("#actor"),
      /believed true since tick 1\..*1 in this tick.*bound is 5.*1 in, 0 out/s,
    );
    await press(page, "ArrowRight");
    assert.match(await page.innerText("#actor"), /1 in, 4 out/);
    assert.equal((await shapeOf(page, ".routes.says-true")).match(/z/g)?.length, 4);
  }));

test("a lamp chooses its group, and the card keeps its actions", () =>
  withPage(demo, async (page) => {
    const actions = await page.$("#actor-actions");
    /** @type {(x: number, y: number) => Promise<void>} */
    const clickAt = async (x, y) => {
      const point = await page
        .locator("#board")
        .evaluate(
          (board, at) =>
            new DOMPoint(...at)
              .matrixTransform(/** @type {SVGSVGElement} */ (board).getScreenCTM() ?? {})
              .toJSON(),
          [x, y],
        );
      await page.mouse.click(point.x, point.y);
    };
    await clickAt(960, 250);
    assert.equal(await page.getAttribute("#actor", "data-actor"), "r3#5");
    await press(page, "End");
    assert.match(await page.innerText("#actor-state"), /^r3c\d#5 is true/);
    await clickAt(50, 50);
    assert.match((await page.getAttribute("#actor", "data-actor")) ?? "", /^r1c1#/);
    assert.ok(await actions?.evaluate((element) => element.isConnected));
  }));

test("a problem with no grid has its mail and its actors", () =>
  withPage({ args: [puzzle("queens", "dlx"), "--seed", "0"] }, async (page) => {
    await press(page, "End");
    const name = page.locator("#mail tbody button").nth(1);
    const text = await name.innerText();
    await name.click();
    assert.equal(await page.getAttribute("#actor", "data-actor"), text);
    assert.ok((await page.locator("#actor tbody tr").count()) > 0);
    assert.equal(await page.locator("#travel").count(), 0);
  }));
