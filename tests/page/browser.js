import assert from "node:assert/strict";
import { after } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { savedPage } from "./command.js";
import { program } from "./serve.js";

/** @import { Locator, Page } from "playwright-core" */
/** @import { Run } from "./command.js" */
/** @import { Screen } from "./screens.js" */

export { puzzle, seeded, sudonet } from "./command.js";

/** @param {string[]} ignoreDefaultArgs */
export const launch = (...ignoreDefaultArgs) =>
  chromium.launch({
    ignoreDefaultArgs,
    executablePath: process.env.CHROMIUM ?? program("chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  });

export const browser = await launch();

after(() => browser.close());

/**
 * Gives `check` a blank tab, and fails if a script in it throws.
 * @type {(screen: Screen, check: (page: Page) => Promise<void>) => Promise<void>}
 */
export async function withTab({ width, height, colorScheme, hasTouch }, check) {
  const viewport = { width, height };
  const context = await browser.newContext({ viewport, colorScheme, hasTouch, isMobile: hasTouch });
  const errors = /** @type {string[]} */ ([]);
  // Only a wait that fails takes this long, however busy the machine is.
  context.setDefaultTimeout(60_000);
  context.on("weberror", (thrown) => errors.push(thrown.error().message));
  try {
    await check(await context.newPage());
    assert.deepEqual(errors, []);
  } finally {
    await context.close();
  }
}

/** @param {Page} page */
export const skipTour = (page) =>
  page.addInitScript(() => localStorage.setItem("sudonet-tour", "seen"));

/**
 * Opens the saved page of a trace, and fails if it logs an error or asks for anything but itself.
 * The tour counts as seen, unless it is asked for.
 * @param {Run & Partial<Screen> & {tour?: boolean}} run
 * @param {(page: Page) => Promise<void>} check
 */
export function withPage({ args, input, tour = false, ...screen }, check) {
  const address = savedPage({ args, input });
  return withTab({ width: 1400, height: 1000, ...screen }, async (page) => {
    const logged = /** @type {string[]} */ ([]);
    const requested = new Set();
    page.on("console", (message) => logged.push(message.text()));
    page.on("pageerror", (error) => logged.push(error.message));
    page.on("request", (request) => requested.add(request.url().split("#")[0]));
    if (!tour) await skipTour(page);
    await page.goto(address);
    assert.deepEqual(logged, []);
    await check(page);
    assert.deepEqual(logged, []);
    assert.deepEqual([...requested], [address]);
  });
}

/** Taps on a touch screen, and clicks on any other. @param {Locator} target */
export async function push(target) {
  const hasTouch = await target.page().evaluate(() => navigator.maxTouchPoints > 0);
  await (hasTouch ? target.tap() : target.click());
}

/** @param {Page} page */
export const tickOf = async (page) => Number(await page.inputValue("#scrub"));

/** @param {Page} page */
export const gridOf = async (page) =>
  (await page.locator(".digit").allTextContents()).map((digit) => digit || ".").join("");

/** @type {(page: Page, ...keys: string[]) => Promise<void>} */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/**
 * Selects the first candidate that a rule decided.
 * @type {(page: Page, rule: string) => Promise<void>}
 */
export async function askAbout(page, rule) {
  const fact = page.locator(`#now .is-${rule}`);
  while ((await fact.count()) === 0) {
    const before = await tickOf(page);
    await press(page, "Shift+ArrowRight");
    assert.notEqual(await tickOf(page), before, `${rule} decides nothing`);
  }
  await push(fact.first());
}

/** Runs axe, which checks contrast too, in the page's colour scheme. @param {Page} page */
export async function assertAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = /** @type {axe.AxeResults} */ (
    await page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })")
  );
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
    [],
  );
}

/**
 * The middle of what an element draws, in cells from the grid's top left corner.
 * @type {(page: Page, selector: string) => Promise<number[]>}
 */
export const middleOf = (page, selector) =>
  page.$eval(selector, (element) => {
    const { x, y, width, height } = /** @type {SVGGraphicsElement} */ (element).getBBox();
    return [x + width / 2, y + height / 2].map((units) => Math.round(units) / 100);
  });

/**
 * Fails if the middle of an element is off the screen, or lies under something else.
 * @type {(page: Page, ...selectors: string[]) => Promise<void>}
 */
export async function assertInView(page, ...selectors) {
  for (const selector of selectors) {
    const isOnTop = await page.$eval(selector, (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
    assert.ok(isOnTop, `${selector} is out of view`);
  }
}
