import { press, push, withTab } from "./browser.js";
import { SMALL } from "./command.js";
import { benchDigits, benchShows } from "./inside.js";
import { served } from "./served.js";

/** @import { Page } from "playwright-core" */
/** @import { Screen } from "./screens.js" */

export { SIZES } from "./screens.js";

/** @type {(args: string[], screen: Screen, check: (page: Page) => Promise<void>) => Promise<void>} */
export const withWorkbench = (args, screen, check) =>
  withTab(screen, async (page) => {
    await page.goto(await served(args));
    await open(page);
    await check(page);
  });

/** @type {(screen: Screen, check: (page: Page) => Promise<void>) => Promise<void>} */
export const withSmall = (screen, check) => withWorkbench(["--size=4", SMALL], screen, check);

/** @param {Page} page */
export async function open(page) {
  await push(page.locator("#open-workbench"));
  await page.waitForSelector("#bench-grid input");
}

/**
 * Clicks, waits for the new run, and goes to its end.
 * @type {(page: Page, button?: string) => Promise<void>}
 */
export async function runToEnd(page, button = "#bench-run") {
  await Promise.all([page.waitForEvent("load"), push(page.locator(button))]);
  await press(page, "End");
}

/** @type {(page: Page, name: string) => import("playwright-core").Locator} */
export const cell = (page, name) => page.locator(`#bench-grid [aria-label=${name}]`);

/**
 * Types a text, and waits until the server has read it.
 * @type {(page: Page, text: string) => Promise<unknown>}
 */
export const paste = (page, text) =>
  Promise.all([page.waitForResponse("**/read"), page.fill("#bench-text", text)]);

/** @param {Page} page */
export const cluesOf = (page) => page.evaluate(benchDigits);

/** Waits until the grid shows these digits. @type {(page: Page, wanted: string) => Promise<unknown>} */
export const shows = (page, wanted) => page.waitForFunction(benchShows, wanted);

/** @type {(page: Page, id: string, words: string) => Promise<unknown>} */
export const says = (page, id, words) => page.waitForSelector(`#bench-${id}:has-text("${words}")`);

/**
 * Waits until the grid draws these sums.
 * @type {(page: Page, ...sums: number[]) => Promise<unknown>}
 */
export const hasSums = (page, ...sums) =>
  page.waitForFunction((wanted) => {
    const drawn = [...document.querySelectorAll("#bench-grid text[data-kind=killer]")];
    return drawn.map((sum) => sum.textContent).join() === wanted;
  }, sums.join());
