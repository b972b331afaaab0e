// Nothing that a visitor types in the workbench is lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, launch, press } from "./browser.js";
import { SAMPLES, SMALL } from "./command.js";
import { served } from "./served.js";
import {
  cell,
  hasSums,
  open,
  paste,
  runToEnd,
  SIZES,
  says,
  shows,
  withSmall,
} from "./workbench.js";

/** @import { Page } from "playwright-core" */

const EASY = SAMPLES["Singles are enough"].text;
/** `SMALL`, with a 3 in r1c3. */
const BEGUN = "123.3..2.14..32.";

/** @type {(title: string, check: (page: Page) => Promise<void>) => unknown} */
const testSmall = (title, check) => test(title, () => withSmall(SIZES.desktop, check));

/** @param {Page} page */
const textOf = (page) => page.inputValue("#bench-text");

/**
 * Holds back the requests to a path, until the function that it returns is called.
 * @type {(page: Page, path: string) => Promise<() => void>}
 */
async function hold(page, path) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = () => resolve(null);
  });
  await page.route(`**/${path}`, (route) => released.then(() => route.continue()));
  return release;
}

test("a page that Back brings out of the cache has the latest work", async () => {
  const caching = await launch("--disable-back-forward-cache");
  try {
    const page = await caching.newPage();
    await page.goto(await served(["--size=4", SMALL]));
    await page.evaluate("window.isFirstPage = true");
    await open(page);
    await page.fill("[name=seed]", "1");
    await Promise.all([page.waitForEvent("load"), page.click("#bench-run")]);
    await open(page);
    await cell(page, "r1c3").pressSequentially("3");
    // Playwright loses track of a page from the cache, so this speaks to Chromium itself.
    const session = await page.context().newCDPSession(page);
    await page.evaluate("history.back()");
    const input = 'document.querySelector("#bench[open] [aria-label=r1c3]")';
    const expression = `window.isFirstPage && ${input}?.value`;
    let shown;
    for (let tries = 0; shown !== "3" && tries < 300; tries++) {
      await new Promise((resolve) => setTimeout(resolve, 100));
      const answer = await session.send("Runtime.evaluate", { expression }).catch(() => null);
      shown = answer?.result.value;
    }
    assert.equal(shown, "3");
  } finally {
    await caching.close();
  }
});

testSmall("a changed given keeps the title, and tells of all else that goes", async (page) => {
  await page.check("[value=clues]");
  const titled = "123.3..2.14..32. No. 7";
  for (const [text, rewritten, isLossy] of /** @type {const} */ ([
    [`${SMALL} No. 7`, titled, false],
    ["No. 7\n12..\n3..2\n.14.\n.32.", titled, false],
    [`# By Ann\n${SMALL} No. 7`, titled, true],
    [`${SMALL} No. 7\n${SMALL}`, titled, true],
    [JSON.stringify({ puzzle: SMALL, title: "No. 7", author: "Ann" }), titled, true],
  ])) {
    await paste(page, text);
    await cell(page, "r1c3").pressSequentially("3");
    await says(page, "analysis", "solution");
    assert.equal(await textOf(page), rewritten);
    assert.equal(/Undo/.test(await page.innerText("#bench-rewritten")), isLossy, text);
    await page.click("#bench-undo");
    assert.equal(await textOf(page), text);
    assert.equal(await page.innerText("#bench-rewritten"), "");
  }
});

testSmall("a paste keeps the visitor's flags, and drops a sample's or a run's", async (page) => {
  await page.fill("#bench-text", `${EASY} Monday`);
  await runToEnd(page);
  assert.equal(await page.textContent("#title"), "Monday");
  await open(page);
  await page.selectOption("#bench-sample", "Anti-knight");
  await page.check("[value=diagonal]");
  await page.check("[value=clues]");
  await says(page, "analysis", "solution");
  await cell(page, "r1c7").press("Delete");
  await page.reload();
  for (const text of [EASY, SAMPLES["Needs nets"].text]) {
    await paste(page, text);
    assert.ok(await page.isChecked("[value=diagonal]"));
    assert.ok(!(await page.isChecked("[value=anti-knight]")));
  }
});

testSmall("digits stay when the same puzzle is pasted in another way", async (page) => {
  await cell(page, "r1c3").pressSequentially("3");
  await paste(page, ".2..3..2.14..3..");
  await shows(page, ".23.3..2.14..3..");
  await paste(page, "[[1,2,0,0],[3,0,0,2],[0,1,4,0],[0,3,2,0]]");
  await shows(page, BEGUN);
});

testSmall("changes of the clues wait for a slow server, and all are made", async (page) => {
  await page.check("[value=clues]");
  let release = await hold(page, "read");
  await page.fill("#bench-text", ".2..3..2.14..32.");
  await cell(page, "r1c1").pressSequentially("1");
  for (const [name, sum] of Object.entries({ r1c4: "4", r2c3: "1", r3c1: "2" })) {
    await cell(page, name).click();
    await page.fill("#bench-sum", sum);
    await page.dblclick("#bench-add");
  }
  await cell(page, "r1c3").pressSequentially("3");
  release();
  await hasSums(page, 4, 1, 2);
  await shows(page, BEGUN);

  release = await hold(page, "read");
  for (const name of ["r1c4", "r2c3"]) {
    await cell(page, name).click();
    await page.click("#bench-clue-list :text('Remove')");
  }
  release();
  await hasSums(page, 2);
});

testSmall(
  "a digit leaves a task running, and another puzzle says that it stops one",
  async (page) => {
    const release = await hold(page, "experiment");
    await page.click("#bench-try");
    await paste(page, BEGUN);
    await says(page, "busy", "Stopped");
    await page.click("#bench-try");
    await cell(page, "r1c4").pressSequentially("4");
    release();
    await says(page, "findings", "solved");
  },
);

testSmall("a saved game's entries are the player's own", async (page) => {
  await paste(page, "1+2.4.4....4.4..1");
  await shows(page, "12.4.4....4.4..1");
  await cell(page, "r1c2").press("Delete");
  await page.reload();
  await shows(page, "1..4.4....4.4..1");
  await cell(page, "r1c2").press("Control+z");
  await shows(page, "12.4.4....4.4..1");
  // As with Caps Lock.
  await press(page, "Control+Y");
  await shows(page, "1..4.4....4.4..1");
});

testSmall("a busy or absent server is asked again, and locks nothing", async (page) => {
  await page.check("[value=clues]");
  await page.route("**/read", (route) => route.fulfill({ status: 503, body: "busy" }));
  await paste(page, ".2..3..2.14..32.");
  await says(page, "error", "busy");
  await page.route("**/read", (route) => route.abort());
  await cell(page, "r1c1").pressSequentially("1");
  await says(page, "error", "does not answer");
  await page.unroute("**/read");
  await says(page, "analysis", "solution");
  assert.equal(await textOf(page), "12..\n3..2\n.14.\n.32.");
  assert.equal(await page.innerText("#bench-error"), "");
});

testSmall("a full storage forgets the oldest puzzle first, and says so", async (page) => {
  await paste(page, `${"# a long comment\n".repeat(300)}${SMALL}`);
  await cell(page, "r1c3").pressSequentially("3");
  await page.selectOption("#bench-sample", "Singles are enough");
  await shows(page, EASY);
  await page.evaluate(() => {
    sessionStorage.clear();
    sessionStorage.setItem("room", "x".repeat(2000));
    for (let length = 2 ** 23; length >= 1; length /= 2) {
      try {
        sessionStorage.setItem(String(length), "x".repeat(length));
      } catch {}
    }
    sessionStorage.removeItem("room");
  });
  await cell(page, "r1c2").pressSequentially("3");
  await says(page, "storage", "oldest puzzles");
  await assertAccessible(page);
  await page.reload();
  await shows(page, `13${EASY.slice(2)}`);
  await paste(page, "#".repeat(3000));
  await says(page, "storage", "cannot store");
});

testSmall("a problem with no grid offers no hint", async (page) => {
  await page.selectOption("#bench-sample", { index: 13 });
  await says(page, "grid-note", "no grid");
  assert.ok(await page.isHidden("#bench-hint"));
});
