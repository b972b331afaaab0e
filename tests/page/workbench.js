import assert from "node:assert/strict";
import { browser, press } from "./browser.js";
import { withServer } from "./serve.js";

/** @import { Page } from "playwright-core" */

export const SIZES = { desktop: { width: 1400, height: 900 }, phone: { width: 390, height: 844 } };

/**
 * @type {(args: string[], viewport: typeof SIZES.phone, check: (page: Page) => Promise<void>) =>
 *   Promise<void>}
 */
export const withWorkbench = (args, viewport, check) =>
  withServer(args, async (address) => {
    const page = await browser.newPage({ viewport });
    const errors = /** @type {string[]} */ ([]);
    page.on("pageerror", (error) => errors.push(error.message));
    try {
      await page.goto(address);
      await open(page);
      await check(page);
      assert.deepEqual(errors, []);
    } finally {
      await page.close();
    }
  });

/** @param {Page} page */
export async function open(page) {
  await page.click("#open-workbench");
  await page.waitForSelector("#bench-grid input");
}

/**
 * Clicks, waits for the new run, and goes to its end.
 * @type {(page: Page, button?: string) => Promise<void>}
 */
export async function runToEnd(page, button = "#bench-run") {
  await Promise.all([page.waitForEvent("load"), page.click(button)]);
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
export const cluesOf = (page) =>
  page.$$eval("#bench-grid input", (inputs) =>
    inputs.map((input) => /** @type {HTMLInputElement} */ (input).value || ".").join(""),
  );
