// Pages from the real server. The tests of one file share their servers and runs, to save time.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { skipTour, withTab } from "./browser.js";
import { puzzle, SMALL } from "./command.js";
import { startServer } from "./serve.js";

/** @import { Page } from "playwright-core" */
/** @import { Screen } from "./screens.js" */

/** By their arguments. @type {Map<string, ReturnType<typeof startServer>>} */
const servers = new Map();
/** Their addresses, by their settings. @type {Map<string, string>} */
const runs = new Map();

after(() => Promise.allSettled([...servers.values()].map(async (server) => (await server).stop())));

/** The address of a server that was started with these arguments. @param {string[]} args */
export async function served(args) {
  const key = JSON.stringify(args);
  const server = servers.get(key) ?? startServer(args);
  servers.set(key, server);
  return (await server).address;
}

/**
 * Has the server run one of the repository's puzzles with a seed, and opens the replay.
 * @param {{name: string, flags?: string[][]}} run
 * @param {Screen} screen
 * @param {(page: Page) => Promise<void>} check
 */
export async function withReplay({ name, flags = [] }, screen, check) {
  const text = readFileSync(puzzle(name), "utf8");
  const body = JSON.stringify({ text, flags: [["seed", "0"], ...flags] });
  const address = runs.get(body) ?? (await askToRun(body));
  runs.set(body, address);
  await withTab(screen, async (page) => {
    await skipTour(page);
    await page.goto(address);
    await check(page);
  });
}

/** @param {string} body */
async function askToRun(body) {
  const { origin } = new URL(await served(["--size=4", SMALL]));
  const headers = { "Content-Type": "application/json", Origin: origin };
  const response = await fetch(`${origin}/run`, { method: "POST", headers, body });
  const answer = await response.text();
  assert.ok(response.ok, answer);
  return origin + answer;
}
