import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { binary } from "./serve.js";

/** @import { Page } from "playwright-core" */

const folder = mkdtempSync(join(tmpdir(), "sudonet-page-"));
export const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string} name */
export const puzzle = (name, extension = "txt") =>
  fileURLToPath(new URL(`../../puzzles/${name}.${extension}`, import.meta.url));

/** @type {(name: string, ...more: string[]) => {args: string[]}} */
export const seeded = (name, ...more) => ({ args: [puzzle(name), "--seed", "0", ...more] });

/** @type {(args: string[], input?: string) => string} */
export function sudonet(args, input) {
  const { status, stdout, stderr } = spawnSync(binary, args, {
    input,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  assert.ok(status === 0 || status === 1, stderr);
  return stdout;
}

/**
 * Opens the page of a trace, and fails if it logs an error or asks for anything but itself. The
 * tour counts as seen, unless it is asked for.
 * @param {{args: string[], input?: string, width?: number, height?: number, tour?: boolean}} run
 * @param {(page: Page) => Promise<void>} check
 */
export async function withPage({ args, input, width = 1400, height = 1000, tour = false }, check) {
  const file = join(folder, "replay.html");
  sudonet(["trace", ...args, "--format", "html", "--output", file], input);
  const page = await browser.newPage({ viewport: { width, height } });
  /** @type {string[]} */
  const errors = [];
  /** @type {string[]} */
  const requests = [];
  page.setDefaultTimeout(20_000);
  page.on("console", (message) => errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  if (!tour) await page.addInitScript(() => localStorage.setItem("sudonet-tour", "seen"));
  try {
    await page.goto(pathToFileURL(file).href);
    assert.deepEqual(errors, []);
    await check(page);
    assert.deepEqual(errors, []);
    assert.deepEqual(
      [...new Set(requests.map((url) => url.split("#")[0]))],
      [pathToFileURL(file).href],
    );
  } finally {
    await page.close();
  }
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
  await fact.first().click();
}

/** @param {Page} page */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = /** @type {axe.AxeResults} */ (
    await page.evaluate("axe.run({ preload: false })")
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
