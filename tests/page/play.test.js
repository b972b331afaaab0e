import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, gridOf, press, puzzle, sudonet } from "./browser.js";
import { SIZES, TWO_SCREENS, testOn } from "./screens.js";
import { cell, cluesOf, open, paste, runToEnd, withSmall, withWorkbench } from "./workbench.js";

testOn(
  TWO_SCREENS,
  "a puzzle typed into the grid is solved, and the workbench is accessible",
  (screen) =>
    withWorkbench([], screen, async (page) => {
      const typed = readFileSync(puzzle("singles"), "utf8").slice(0, 81);
      await assertAccessible(page);
      await page.check("[value=clues]");
      await page.click("#bench-clear");
      await page.keyboard.type(typed.replaceAll(".", " "));
      await runToEnd(page);
      assert.equal(await gridOf(page), sudonet(["solve", typed, "-f", "line"]).trim());
    }),
);

test("bad input keeps its text and shows its error, and markup stays text", () =>
  withWorkbench([], SIZES.desktop, async (page) => {
    await page.fill("#bench-text", "1".repeat(80));
    await page.click("#bench-run");
    await page.waitForSelector("#bench-error:has-text('80 cells')");
    assert.equal(await page.inputValue("#bench-text"), "1".repeat(80));
    const titled = `${readFileSync(puzzle("demo"), "utf8").trim()} </script><b>bold`;
    await page.fill("#bench-text", titled);
    await runToEnd(page);
    assert.equal(await page.textContent("#title"), "</script><b>bold");
    assert.equal(await page.inputValue("#bench-text"), titled);
  }));

test("rules, a seed and faults reach the network, and a run is saved just as trace writes it", () =>
  withSmall(SIZES.desktop, async (page) => {
    await page.click("#bench-singles");
    await page.fill("[name=seed]", "7");
    await page.fill("[name=drop]", "10");
    await runToEnd(page);
    await press(page, "s", "1");
    const actor = await page.getAttribute("#actor", "data-actor");
    await runToEnd(page, "#crash");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.click("text=Save this run"),
    ]);
    const flags = [
      "--size=4",
      "--rules=singles",
      "--seed=7",
      "--fault=drop=10%",
      `--fault=crash=${actor}`,
    ];
    const expected = sudonet(["trace", "-", "-f", "html", ...flags], "12..3..2.14..32.");
    assert.ok(readFileSync(await download.path(), "utf8") === expected);
  }));

test("a sample and a generated puzzle both run", () =>
  withWorkbench([], SIZES.desktop, async (page) => {
    await page.selectOption("#bench-sample", "Jigsaw");
    await runToEnd(page);
    assert.match(await gridOf(page), /^\d{81}$/);
    await open(page);
    await page.selectOption("#bench-sample", { index: 8 });
    await Promise.all([page.waitForResponse("**/generate"), page.click("#bench-generate")]);
    await runToEnd(page);
    assert.match(await gridOf(page), /^[1-4]{16}$/);
  }));

test("a sample's format leaves with it, and a player's digits outlast a reload", () =>
  withWorkbench([], SIZES.desktop, async (page) => {
    await page.selectOption("#bench-sample", { index: 13 });
    assert.equal(await page.inputValue("[name=input-format]"), "dlx");
    await page.fill("#bench-text", "12..3..2.14..32.");
    await runToEnd(page);
    assert.match(await gridOf(page), /^[1-4]{16}$/);
    await open(page);
    await page.check("[value=digits]");
    await cell(page, "r1c3").pressSequentially("3");
    await page.reload();
    assert.equal(await cell(page, "r1c3").inputValue(), "3");
  }));

const SIXTEEN = readFileSync(puzzle("size-16"), "utf8").slice(0, 256);

test("bad input locks the grid, until it is mended or cleared", () =>
  withSmall(SIZES.desktop, async (page) => {
    const first = (/** @type {string} */ state) =>
      page.waitForSelector(`[aria-label=r1c1]:${state}`);
    await page.check("[value=clues]");
    await paste(page, "12..3..2.14..32");
    await first("read-only");
    await cell(page, "r1c3").press("3");
    assert.equal(await page.inputValue("#bench-text"), "12..3..2.14..32");
    await paste(page, "12..3..2.14..32.");
    await first("read-write");
    await paste(page, "12..3..2.14..32");
    await first("read-only");
    await page.click("#bench-clear");
    await page.keyboard.type("4");
    assert.equal(await page.inputValue("#bench-text"), "4...\n....\n....\n....");
  }));

test("a 16×16 in any alphabet is shown in that of the hints, and its text is kept", async () => {
  const spelt = (/** @type {string} */ symbols, line = SIXTEEN) =>
    line.replace(/[^.]/g, (symbol) => symbols[Number.parseInt(symbol, 17) - 1]);
  const noOnes = SIXTEEN.replaceAll("1", ".");
  for (const [clues, text, ...flags] of [
    [SIXTEEN, spelt("0123456789ABCDEF")],
    [SIXTEEN, spelt("ABCDEFGHIJKLMNOP")],
    // With no 0 among the clues, only the flag tells the alphabet.
    [noOnes, spelt("0123456789ABCDEF", noOnes), "--symbols=0-F"],
  ]) {
    await withWorkbench(["--size=16", text, ...flags], SIZES.desktop, async (page) => {
      assert.equal(await cluesOf(page), clues);
      await page.check("[value=clues]");
      assert.ok(await cell(page, "r1c2").isEditable());
      assert.equal(await page.inputValue("#bench-text"), text);
    });
  }
});

test("the grid has the boxes, regions and cages that a run would have", () =>
  withWorkbench(["--box=3x2", ".".repeat(36)], SIZES.desktop, async (page) => {
    assert.match(
      (await page.getAttribute(".bench-walls", "d")) ?? "",
      /^M200 0L200 300L0 300L0 0z/,
    );
    assert.ok(await cell(page, "r1c2").isEditable());
    await page.selectOption("#bench-sample", "Jigsaw");
    await page.waitForSelector('.bench-walls[d*="700 0L"]');
    await page.selectOption("#bench-sample", "Killer");
    await page.waitForSelector("#bench-grid text[data-kind=killer]");
  }));

test("the rules' boxes show the default of the puzzle and the engine, until others are ticked", () =>
  withWorkbench([], SIZES.desktop, async (page) => {
    const chains = (/** @type {string} */ state) => page.waitForSelector(`[value=chains]:${state}`);
    await chains("checked");
    await page.selectOption("[name=engine]", "rounds");
    await chains("not(:checked)");
    await page.selectOption("[name=engine]", "");
    await chains("checked");
    await paste(page, SIXTEEN);
    await chains("not(:checked)");
    assert.ok(await page.isChecked("[value=jellyfish]"));
    await page.check("[value=chains]");
    await paste(page, "12..3..2.14..32.");
    await runToEnd(page);
    await open(page);
    assert.deepEqual(
      [await page.isChecked("[value=chains]"), await page.isChecked("[value=nets]")],
      [true, false],
    );
  }));

for (const viewport of [
  { width: 844, height: 390 },
  { width: 667, height: 375 },
])
  test(`on a sideways phone ${viewport.width} wide, no part of the header is cut or under the grid`, () =>
    withWorkbench([], viewport, async (page) => {
      await page.click("#bench-close");
      await press(page, "End");
      const cut = await page.$$eval("header :is(h1, dt, dd, button, a)", (parts) =>
        parts.flatMap((part) => {
          const { left, right, y, height } = part.getBoundingClientRect();
          const isShown = [left + 2, right - 2].every((x) =>
            part.contains(document.elementFromPoint(x, y + height / 2)),
          );
          return isShown && part.scrollWidth <= Math.ceil(right - left) ? [] : [part.textContent];
        }),
      );
      assert.deepEqual(cut, []);
    }));

test("the player's path guesses where the run did, and a run with faults has none", () => {
  const pageOf = (/** @type {string[]} */ ...args) =>
    sudonet(["trace", "--format=html", "--seed=0", ...args]);
  assert.ok(pageOf(puzzle("demo"), "--rules=singles").includes('"title":"Guess"'));
  assert.ok(
    !pageOf(puzzle("demo"), "--rules=singles", "--search=none").includes('"title":"Guess"'),
  );
  assert.ok(pageOf(puzzle("demo")).includes('"ruledOut":['));
  assert.ok(!pageOf(puzzle("demo"), "--fault=drop").includes('"ruledOut":['));
});
