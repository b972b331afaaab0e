import assert from "node:assert/strict";
import { test } from "node:test";
import { askAbout, assertInView, press, seeded, tickOf, withPage, withTab } from "./browser.js";
import { SMALL } from "./command.js";
import { FOUR_SCREENS, TWO_SCREENS, testOn } from "./screens.js";
import { startServer } from "./serve.js";
import { withReplay } from "./served.js";
import { cell, open, paste, runToEnd, shows } from "./workbench.js";

/** @type {(page: import("playwright-core").Page, hash: string) => Promise<void>} */
async function openLink(page, hash) {
  await page.goto(page.url().split("#")[0] + hash);
  await page.reload();
}

testOn(
  TWO_SCREENS,
  "a link holds the line of an unfolded proof, in both views, if the proof has that line",
  (screen) =>
    withReplay({ name: "chains" }, screen, async (page) => {
      /** @param {string} panel */
      async function assertKept(panel) {
        const next = page.locator(`${panel} .proof`).getByRole("button", { name: "Next" });
        await next.click();
        await next.click();
        await page.waitForURL(/line=2/);
        await page.reload();
        const lines = page.locator(`${panel} .links li:visible`);
        assert.equal(await lines.count(), 2);
        await openLink(page, new URL(page.url()).hash.replace("line=2", "line=999"));
        assert.ok((await lines.count()) > 2);
      }
      await askAbout(page, "chains");
      await assertKept("#why");
      await page.click("#view-path");
      await page.locator("#steps button", { hasText: "chain" }).first().click();
      await assertKept("#step");
    }),
);

testOn(FOUR_SCREENS, "a link shows the actor that it names", (screen) =>
  // The screen is short, so that the actor's card starts out of view.
  withReplay({ name: "demo" }, { ...screen, height: 600 }, async (page) => {
    await openLink(page, "#tick=3&candidate=20&actor=800");
    await assertInView(page, "#actor h2", "#actor .note");
  }),
);

test("a link opens on any run of its puzzle, and not on another puzzle", async () => {
  let hash = "";
  await withPage(seeded("demo"), async (page) => {
    await press(page, "ArrowRight", "ArrowRight");
    await page.waitForURL(/tick=3/);
    hash = new URL(page.url()).hash;
  });
  await withPage({ args: [seeded("demo").args[0]] }, async (page) => {
    await openLink(page, hash);
    assert.deepEqual([await tickOf(page), await page.isVisible("#stray-link")], [3, false]);
  });
  await withPage(seeded("chains"), async (page) => {
    await openLink(page, hash);
    await assertInView(page, "#stray-link");
    assert.ok(await page.isHidden("#board"));
    await page.click("#leave-link");
    assert.deepEqual([await tickOf(page), await page.isVisible("#board")], [1, true]);
  });
});

const TYPED = "..2....32...13..";

/**
 * Serves one puzzle while `before` runs, and then another on the same port while `later` does.
 * @type {(before: (address: string) => Promise<void>, later: (address: string) => Promise<void>)
 *   => Promise<void>}
 */
async function acrossRestart(before, later) {
  const first = await startServer(["--size=4", SMALL]);
  await before(first.address).finally(first.stop);
  const second = await startServer(["--size=4", "4..............."], new URL(first.address).port);
  await later(second.address).finally(second.stop);
}

testOn(TWO_SCREENS, "after a restart, a copied address never opens another puzzle", (screen) =>
  withTab(screen, async (page) => {
    let bare = "";
    let hash = "";
    await acrossRestart(
      async (address) => {
        await page.goto(address);
        await page.waitForURL(/\/run\/\w+$/);
        bare = page.url();
        await press(page, "ArrowRight");
        await page.waitForURL(/#.*tick=2/);
        hash = new URL(page.url()).hash;
      },
      async (address) => {
        for (const copied of [bare, bare + hash]) {
          const tab = await page.context().newPage();
          await tab.goto(copied);
          assert.match(await tab.innerText("body"), /^This server does not hold that run/);
          assert.equal(await tab.locator("#board").count(), 0);
        }
        await page.goto(address + hash);
        await assertInView(page, "#stray-link");
        assert.ok(await page.isHidden("#board"));
      },
    );
  }),
);

for (const wasRun of [false, true]) {
  const title = `"Start again" keeps a typed puzzle that was ${wasRun ? "run" : "not run"}`;
  testOn(TWO_SCREENS, title, (screen) =>
    withTab(screen, (page) =>
      acrossRestart(
        async (address) => {
          await page.goto(address);
          await open(page);
          await paste(page, TYPED);
          await shows(page, TYPED);
          await cell(page, "r1c1").press("3");
          if (wasRun) await runToEnd(page);
          else await page.click("#bench-close");
        },
        async () => {
          await page.reload();
          await Promise.all([page.waitForEvent("load"), page.click("text=Start again")]);
          await open(page);
          assert.equal(await page.inputValue("#bench-text"), TYPED);
          await shows(page, `3${TYPED.slice(1)}`);
        },
      ),
    ),
  );
}
