// Playwright drives only its own build of Firefox. Puppeteer drives a stock one.

import assert from "node:assert/strict";
import puppeteer from "puppeteer-core";
import { program } from "./serve.js";

/** @import { Browser, Page } from "puppeteer-core" */
/** @import { Screen } from "./screens.js" */

/** With no proxy and no names to look up, Firefox can reach only the test's own address. */
const NO_NETWORK = {
  "network.proxy.type": 0,
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
  "browser.region.network.url": "",
  "services.settings.server": "data:,#remote-settings-dummy/v1",
};

/** @param {Screen} screen */
const launch = ({ width, height, colorScheme, hasTouch }) =>
  puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? program("firefox-esr"),
    // Firefox then aborts rather than connect to another machine.
    env: { ...process.env, MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1" },
    timeout: 120_000,
    defaultViewport: { width, height },
    extraPrefsFirefox: {
      ...NO_NETWORK,
      "layout.css.prefers-color-scheme.content-override": colorScheme === "dark" ? 0 : 1,
      "dom.w3c_touch_events.enabled": hasTouch ? 1 : 0,
    },
  });

/** The colour scheme is a preference, so each screen has its own. @type {Map<Screen, Browser>} */
const launched = new Map();

export async function closeFirefox() {
  for (const firefox of launched.values()) await firefox.close();
}

/**
 * Opens an address in a tab with empty storage, and fails if its script throws.
 * @type {(address: string, screen: Screen, check: (page: Page) => Promise<void>) => Promise<void>}
 */
export async function withFirefox(address, screen, check) {
  const firefox = launched.get(screen) ?? (await launch(screen));
  launched.set(screen, firefox);
  const context = await firefox.createBrowserContext();
  const page = await context.newPage();
  const errors = /** @type {string[]} */ ([]);
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => errors.push(String(error)));
  try {
    await page.goto(address);
    const isDark = await page.evaluate(() => matchMedia("(prefers-color-scheme: dark)").matches);
    assert.equal(isDark, screen.colorScheme === "dark");
    await check(page);
    assert.deepEqual(errors, []);
  } finally {
    await context.close();
  }
}
