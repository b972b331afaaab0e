import assert from "node:assert/strict";
import { test } from "node:test";
import {
  askAbout,
  assertAccessible,
  assertInView,
  press,
  push,
  seeded,
  tickOf,
  withPage,
} from "./browser.js";
import { FOUR_SCREENS, SIZES, TWO_SCREENS, testOn } from "./screens.js";
import { withReplay } from "./served.js";

/** @import { Page } from "playwright-core" */

const SIDEWAYS = { width: 844, height: 390, hasTouch: true };
/** What a phone's browser leaves between its own bars. */
const SHORT_PHONE = { ...SIZES.phone, height: 664 };

/**
 * @type {(page: Page, selector: string) => Promise<{x: number, y: number, width: number,
 *   height: number}>}
 */
const boxOf = async (page, selector) =>
  (await page.locator(selector).boundingBox()) ?? assert.fail(`no ${selector}`);

test("the tour follows a clue to its groups and a single, and is offered once", () =>
  withPage({ ...seeded("demo"), tour: true }, async (page) => {
    assert.match(await page.innerText("#tour"), /Each candidate actor .* Each group actor /);
    await page.click("#tour-skip");
    await page.reload();
    assert.ok(await page.isHidden("#tour"));
    await page.click("#open-tour");
    await press(page, "Enter", "Enter");
    assert.match(await page.innerText("#tour"), /324 groups.*grey pads/s);
    for (const [tick, told, why] of /** @type {[number, RegExp, RegExp][]} */ ([
      [1, /Follow this one: r\dc\d is \d/, /^Clue/],
      [2, /to its 4 groups/, /^Clue/],
      [3, /you are false/, /^Exclusion/],
      [5, /first single/, /single:/],
    ])) {
      await press(page, "Enter");
      assert.equal(await tickOf(page), tick);
      assert.match(await page.innerText("#tour"), told);
      assert.match(await page.innerText(".sentence"), why);
    }
    await press(page, "Enter", "Enter");
    assert.ok(await page.isHidden("#tour"));
    assert.equal(await page.innerText("#play"), "Pause");
  }));

test("the transport drives the path's steps, and the address holds the view, the moment and the choice", () =>
  withPage(seeded("demo"), async (page) => {
    const start = `${page.url()}#`;
    await press(page, "ArrowRight", "ArrowRight");
    await askAbout(page, "exclusion");
    const why = await page.innerText("#why");
    await page.click("#view-path");
    await press(page, "ArrowRight", "ArrowRight", "ArrowRight");
    assert.ok(await page.isHidden("#chart"));
    await page.waitForURL(/#view=path&tick=3&step=4&candidate=\d+&puzzle=\w+$/);
    await page.reload();
    assert.match(await page.innerText("#position"), /^step 4 of/);
    await page.locator(".digit:not(.clue, :empty)").first().click({ force: true });
    assert.doesNotMatch(await page.innerText("#position"), /^step 4 of/);
    await page.goBack();
    assert.match(await page.innerText("#position"), /^step 4 of/);
    await page.goBack();
    assert.equal(await page.innerText("#why"), why);
    await page.goBack();
    assert.deepEqual([await tickOf(page), await page.locator("#why h2").count()], [3, 0]);
    await page.goto(`${start}view=x&tick=1e9&step=-1&candidate=729&actor=0.5`);
    assert.deepEqual([await tickOf(page), await page.locator("#why h2").count()], [1, 0]);
  }));

test("the verdict waits for the end, and then shows two solutions, or the guesses", async () => {
  await withPage(seeded("ambiguous"), async (page) => {
    assert.doesNotMatch(await page.innerText("body"), /multiple|more than one solution/);
    await page.click("#verdict button");
    assert.equal(await page.innerText("#status"), "multiple");
    const [one, other] = await Promise.all(
      [1, 2].map((index) =>
        page.locator(`.solutions svg:nth-child(${index}) text.differs`).allTextContents(),
      ),
    );
    assert.ok(one.length >= 4 && one.every((digit, index) => digit !== other[index]));
    await assertAccessible(page);
  });
  await withPage(seeded("nets", "--rules", "singles"), async (page) => {
    await press(page, "End");
    assert.ok((await page.locator(".tried li").count()) > 0);
  });
});

testOn(
  TWO_SCREENS,
  "Space presses a focused control or else plays, and keys leave fields and dialogs alone",
  (screen) =>
    withReplay({ name: "chains" }, screen, async (page) => {
      await page.focus("#glossary summary");
      await press(page, "Space");
      assert.ok(await page.isVisible("#glossary dl"));
      await page.focus("#next");
      await press(page, "Space");
      assert.deepEqual([await page.innerText("#play"), await tickOf(page)], ["Play", 2]);
      await page.locator("#next").blur();
      await press(page, "Space");
      assert.equal(await page.innerText("#play"), "Pause");
      await press(page, "Space", "Home");
      assert.match(await page.innerText("#position"), /^tick 0/);
      await page.$eval("header", (header) =>
        header.insertAdjacentHTML(
          "beforeend",
          "<input id=field><dialog id=asks><button>Run</button></dialog>",
        ),
      );
      await page.locator("#field").pressSequentially("s 1z");
      assert.equal(await page.inputValue("#field"), "s 1z");
      await page.$eval("dialog#asks", (/** @type {HTMLDialogElement} */ dialog) =>
        dialog.showModal(),
      );
      await press(page, "Space", "End");
      assert.deepEqual([await page.innerText("#play"), await tickOf(page)], ["Play", 0]);
    }),
);

test("on a phone, zoom makes 16×16 marks readable, follows the choice, and pans by key", () =>
  withReplay({ name: "size-16", flags: [["size", "16"]] }, SIZES.phone, async (page) => {
    await press(page, "z", "s", "ArrowUp", "ArrowLeft");
    assert.ok((await boxOf(page, "#board")).width / 16 > 70);
    const frame = await boxOf(page, "#frame");
    const chosen = await boxOf(page, "#causes .chosen");
    assert.ok(chosen.x < frame.x + frame.width && chosen.y < frame.y + frame.height);
    await press(page, "Shift+ArrowUp", "Shift+ArrowLeft");
    const panned = await boxOf(page, "#causes .chosen");
    assert.ok(panned.x > chosen.x && panned.y > chosen.y);
  }));

testOn(
  { ...TWO_SCREENS, sideways: SIDEWAYS },
  "the grid, Play and the answer are in view together, and axe finds nothing",
  (screen) =>
    withPage({ ...seeded("demo"), ...screen, tour: true }, async (page) => {
      const { width, height } = screen;
      await assertInView(page, "#tour-next");
      await assertAccessible(page);
      await page.click("#tour-skip");
      await askAbout(page, "hidden-pair");
      const grid = await boxOf(page, "#frame");
      assert.ok(grid.y >= 0 && grid.y + grid.height <= height && grid.width >= 340);
      await assertInView(page, "#board", "#play", ".sentence");
      await assertAccessible(page);
      await page.click("#view-path");
      await assertInView(page, "#board", "#play", "#path h2");
      await assertAccessible(page);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    }),
);

testOn(
  { ...FOUR_SCREENS, "short phone": SHORT_PHONE, sideways: SIDEWAYS },
  "a skip shows the verdict, and a tap shows the step's words",
  (screen) =>
    withReplay({ name: "chains" }, screen, async (page) => {
      await push(page.getByRole("button", { name: "Skip to the end" }));
      await assertInView(page, "#verdict h2", "#verdict p");
      await push(page.locator("#view-path"));
      await page.evaluate(() => window.scrollTo(0, 400));
      await push(page.locator("#steps li:not(.singles) button").last());
      await assertInView(page, "#step h2", "#step .sentence");
    }),
);

for (const { run, side, leastMark } of [
  { run: { name: "demo" }, side: 9, leastMark: 11 },
  { run: { name: "size-16", flags: [["size", "16"]] }, side: 16, leastMark: 5 },
]) {
  testOn(
    { light: SHORT_PHONE, dark: { ...SHORT_PHONE, colorScheme: "dark" } },
    `on a phone, a grid of side ${side} has the width, and keeps its labels under zoom`,
    (screen) =>
      withReplay(run, screen, async (page) => {
        const grid = await boxOf(page, "#board .paper");
        assert.ok(grid.width > 345 && grid.x + grid.width <= 390);
        const units = await page.$eval(".marks", (marks) => getComputedStyle(marks).fontSize);
        assert.ok((Number.parseFloat(units) * grid.width) / (side * 100) >= leastMark);
        await press(page, "z", "s", "ArrowUp", "ArrowLeft");
        await page.waitForSelector('#row-labels:not([transform="translate(0 0)"])');
        await page.evaluate(() => new Promise(requestAnimationFrame));
        await assertInView(page, "#row-labels text:last-child", "#column-labels text:last-child");
      }),
  );
}

testOn(
  TWO_SCREENS,
  "a slow click in the why-panel counts, although the ticks that play change the panel",
  (screen) =>
    withReplay({ name: "chains" }, screen, async (page) => {
      await askAbout(page, "chains");
      const tick = await tickOf(page);
      await page.fill("#scrub", String(tick - 1));
      await page.locator("#why").getByRole("button", { name: "Clear" }).hover();
      await page.mouse.down();
      await page.$eval("#play", (play) => /** @type {HTMLElement} */ (play).click());
      await page.locator("#position", { hasNotText: `tick ${tick - 1} ` }).waitFor();
      await page.mouse.up();
      assert.equal(await page.locator("#why h2").count(), 0);
    }),
);

testOn(
  FOUR_SCREENS,
  "arrow keys move the choice and the address, and add nothing to the history",
  (screen) =>
    withReplay({ name: "demo" }, screen, async (page) => {
      await press(page, "s");
      const entries = await page.evaluate(() => history.length);
      await press(page, "ArrowRight", "ArrowRight", "ArrowDown");
      await page.waitForURL((url) => {
        const candidate = Number(new URLSearchParams(url.hash).get("candidate"));
        return Math.floor(candidate / 9) === 11;
      });
      assert.equal(await page.evaluate(() => history.length), entries);
    }),
);
