import assert from "node:assert/strict";
import { test } from "node:test";
import { askAbout, gridOf, press, push, seeded, withPage } from "./browser.js";
import { playAndCompare } from "./inside.js";
import { TWO_SCREENS, testOn } from "./screens.js";
import { withReplay } from "./served.js";

/** @import { Page } from "playwright-core" */

/**
 * The chips of a proof whose candidates the grid beneath does not show.
 * @param {Page} page
 */
const chipsOnGoneMarks = (page) =>
  page.evaluate(() => {
    const cells = document.querySelectorAll("[data-cell]");
    return [...document.querySelectorAll("#causes .chip text")].flatMap((chip) => {
      const [column, row] = ["x", "y"].map((name) =>
        Math.floor(Number(chip.getAttribute(name)) / 100),
      );
      const marks = [...cells[row * 9 + column].querySelectorAll(".marks, .going")].map(
        (text) => text.textContent,
      );
      return marks.join("").includes(chip.textContent ?? "")
        ? []
        : [`r${row + 1}c${column + 1}#${chip.textContent}`];
    });
  });

test("each step of the path is drawn on its own marks, and only the last has the ending", () =>
  withPage(seeded("chains"), async (page) => {
    const network = await gridOf(page);
    await page.click("#view-path");
    assert.equal(await page.getAttribute(".glow", "d"), "");
    for (const step of await page.locator("#steps li:not(.singles) button").all()) {
      await step.dispatchEvent("click");
      assert.deepEqual(await chipsOnGoneMarks(page), []);
      assert.ok((await page.locator(".chip.removed").count()) > 0);
      assert.equal(await page.locator(".ending").count(), 0);
    }
    await page.locator("#steps button").last().click();
    assert.match(await page.innerText(".ending"), /^Solved/);
    assert.equal((await gridOf(page)).replace(/\d/g, ""), ".");
    await page.click("#view-network");
    assert.equal(await gridOf(page), network);
    assert.ok(await page.isHidden("#path"));
  }));

test("a step's proof unfolds, and a line marks the grid while it has the focus", () =>
  withPage(seeded("nets"), async (page) => {
    await page.click("#view-path");
    await page.locator("#steps button", { hasText: / net/i }).first().click();
    const lines = page.locator("#step li:visible");
    const arrows = page.locator("#causes .arrow");
    const whole = await lines.count();
    for (const [name, count] of Object.entries({ Next: 1, All: whole, Back: whole - 1 })) {
      await page.locator("#step").getByRole("button", { name }).click();
      assert.equal(await lines.count(), count);
      if (name === "Next") assert.equal(await arrows.count(), 1);
    }
    await lines.first().focus();
    assert.ok(await page.getAttribute(".pointed", "d"));
    await lines.first().blur();
    assert.equal(await page.getAttribute(".pointed", "d"), "");
  }));

for (const rule of ["chains", "nets"]) {
  test(`the network's ${rule} are lettered, unfold, and lie on the marks of their wave`, () =>
    withPage(seeded(rule), async (page) => {
      await askAbout(page, rule);
      await page.getByRole("button", { name: "Go to those marks" }).click();
      assert.deepEqual(await chipsOnGoneMarks(page), []);
      const told = await page.locator("#why .links b").allTextContents();
      const drawn = (await page.locator(".order").allTextContents()).flatMap((label) =>
        label.split(","),
      );
      assert.deepEqual(drawn.sort(), ["if", ...told].sort());
      assert.doesNotMatch(told.join(""), /\d/);
      await page.locator("#why .proof").getByRole("button", { name: "Next" }).click();
      assert.deepEqual(await page.locator(".order").allTextContents(), ["if", "a"]);
      await page.locator("#why .links li").first().hover();
      assert.ok(await page.getAttribute(".pointed", "d"));
    }));
}

testOn(
  TWO_SCREENS,
  "the grid follows the counter while a chain is chosen, and unfolding it rewinds both",
  (screen) =>
    withReplay({ name: "chains" }, screen, async (page) => {
      const cells = () => page.locator("#cells text").allTextContents();
      await press(page, "Home");
      const atStart = await cells();
      await askAbout(page, "chains");
      const tick = await page.inputValue("#scrub");
      const atChain = await cells();
      await press(page, "Home");
      assert.deepEqual(await cells(), atStart);
      await page.fill("#scrub", tick);
      assert.deepEqual(await page.evaluate(playAndCompare), []);
      assert.doesNotMatch(await gridOf(page), /\./);
      assert.equal(await page.locator(".order").count(), 0);
      assert.equal(await page.locator(".chip.is-false path").count(), 1, "it stays struck out");
      await page.locator("#why .proof").getByRole("button", { name: "Next" }).click();
      assert.equal(await page.inputValue("#scrub"), tick);
      assert.deepEqual(await page.locator(".order").allTextContents(), ["if", "a"]);
      await press(page, "Escape");
      assert.deepEqual(await cells(), atChain);
    }),
);

test("a chain stays unfolded through a visit to its cause, and another choice starts whole", () =>
  withPage(seeded("chains"), async (page) => {
    await askAbout(page, "chains");
    await page.locator("#why .proof").getByRole("button", { name: "Next" }).click();
    await press(page, "Home");
    assert.deepEqual(await page.locator(".order").allTextContents(), ["if", "a"]);
    await press(page, "w", "Backspace");
    assert.equal(await page.locator("#why .links li:visible").count(), 1);
    await press(page, "Escape");
    await askAbout(page, "chains");
    assert.ok((await page.locator("#why .links li:visible").count()) > 1);
  }));

testOn(TWO_SCREENS, "the path and the verdict say that guesses are of two solves", (screen) =>
  withReplay({ name: "nets", flags: [["rules", "singles"]] }, screen, async (page) => {
    await push(page.locator("#view-path"));
    await press(page, "End");
    for (const card of ["#step", "#verdict"]) {
      assert.match(await page.innerText(card), /\d guesses.*two different solves/s);
    }
  }),
);

test("with no guess, the verdict does not speak of two solves", () =>
  withPage(seeded("hidden-pair"), async (page) => {
    await press(page, "End");
    assert.doesNotMatch(await page.innerText("#verdict"), /two different solves/);
  }));
