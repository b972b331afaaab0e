import assert from "node:assert/strict";
import { test } from "node:test";
import { askAbout, assertInView, press, seeded, tickOf, withPage } from "./browser.js";

/** @type {(page: import("playwright-core").Page, hash: string) => Promise<void>} */
async function openLink(page, hash) {
  await page.goto(page.url().split("#")[0] + hash);
  await page.reload();
}

test("a link holds the line of an unfolded proof, in both views, if the proof has that line", () =>
  withPage(seeded("chains"), async (page) => {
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
  }));

test("a link shows the actor that it names", async () => {
  for (const size of [
    { width: 1400, height: 600 },
    { width: 390, height: 664 },
  ]) {
    await withPage({ ...seeded("demo"), ...size }, async (page) => {
      await openLink(page, "#tick=3&candidate=20&actor=800");
      await assertInView(page, "#actor h2", "#actor .note");
    });
  }
});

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
