import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, gridOf, middleOf, press, tickOf, withPage } from "./browser.js";
import { upTo } from "./traces.js";

/** @import { Page } from "playwright-core" */

const SOLUTION = "1234341221434321";

/** @param {string} names */
const cells = (names) => names.split(" ");
/** @param {string} names */
const line = (names) => [{ lines: [cells(names)] }];

/**
 * A 4×4 with no givens.
 * @param {object} rules
 */
const blank = (rules) => ({
  args: ["-", "--seed", "0"],
  input: JSON.stringify({ size: 4, grid: upTo(4).map(() => upTo(4).map(() => ({}))), ...rules }),
});

/** @param {string} name */
const saved = (name) =>
  readFileSync(new URL(`../../crates/trace/tests/recorded/${name}.jsonl`, import.meta.url), "utf8");

// Every rule here holds in the solution.
const INSIDE = {
  arrow: [{ cells: ["R2C1"], lines: [cells("R2C1 R1C1 R1C2")] }],
  doublearrow: line("R1C2 R1C3 R2C3"),
  regionsumline: line("R4C2 R4C3 R4C4"),
  zipperline: line("R3C2 R3C3 R3C4"),
  renban: line("R1C3 R1C4"),
  nabner: line("R3C1 R4C1"),
  betweenline: line("R4C1 R4C2 R4C3"),
  lockout: line("R2C1 R2C2 R2C3"),
  slowthermometer: line("R2C3 R3C2"),
  entropicline: line("R1C1 R1C2 R2C2"),
  modularline: line("R2C4 R3C4 R4C4"),
  quadruple: [{ cells: cells("R2C2 R2C3 R3C2 R3C3"), values: [1, 1, 4] }],
  clone: [{ cells: ["R1C1"], cloneCells: ["R4C4"] }],
  maximum: [{ cell: "R1C4" }],
  boxindexer: [{ cells: ["R2C2"] }],
};
const OUTSIDE = {
  sandwichsum: [{ cell: "R1C0", value: "5" }],
  xsum: [{ cell: "R0C2", value: "6" }],
  skyscraper: [
    { cell: "R5C4", value: "3" },
    { cell: "R2C5", value: "2" },
  ],
  littlekillersum: [{ cell: "R0C0", direction: "DR", value: "10" }],
};
const CAGES = {
  killercage: [
    { cells: cells("R1C3 R1C4 R2C4"), value: "9" },
    { cells: cells("R1C1 R1C2"), value: "3" },
  ],
};

/**
 * The rows and columns that a kind's shapes reach, as a range such as r1c1-r2c2.
 * @type {(page: Page, kind: string) => Promise<string>}
 */
const reachOf = (page, kind) =>
  page.$$eval(`[data-kind=${kind}]`, (shapes) => {
    const boxes = shapes.map((shape) => /** @type {SVGGraphicsElement} */ (shape).getBBox());
    /** @type {(y: number, x: number) => string} */
    const cellAt = (y, x) => `r${Math.floor(y / 100) + 1}c${Math.floor(x / 100) + 1}`;
    const top = Math.min(...boxes.map((box) => box.y));
    const left = Math.min(...boxes.map((box) => box.x));
    const bottom = Math.max(...boxes.map((box) => box.y + box.height));
    const right = Math.max(...boxes.map((box) => box.x + box.width));
    return `${cellAt(top + 1, left + 1)}-${cellAt(bottom - 1, right - 1)}`;
  });

test("each line and mark is drawn on its own cells", () =>
  withPage(blank(INSIDE), async (page) => {
    for (const [kind, reach] of Object.entries({
      arrow: "r1c1-r2c2",
      "double-arrow": "r1c2-r2c3",
      "region-sum-line": "r4c2-r4c4",
      zipper: "r3c2-r3c4",
      renban: "r1c3-r1c4",
      nabner: "r3c1-r4c1",
      "between-line": "r4c1-r4c3",
      lockout: "r2c1-r2c3",
      "slow-thermometer": "r2c2-r3c3",
      "entropic-line": "r1c1-r2c2",
      "modular-line": "r2c4-r4c4",
      quadruple: "r2c2-r3c3",
      clone: "r1c1-r4c4",
      "min-max": "r1c4-r1c4",
      indexer: "r2c2-r2c2",
    })) {
      assert.equal(await reachOf(page, kind), reach, kind);
    }
    assert.match(await page.innerText("#listing"), /Renban.*Nabner/s);
    await assertAccessible(page);
    await press(page, "End");
    assert.equal(await gridOf(page), SOLUTION);
  }));

test("outside clues stand beside their lines, in view, and a click on one shows its actor", () =>
  withPage(blank(OUTSIDE), async (page) => {
    assert.equal(await reachOf(page, "sandwich"), "r1c0-r1c0");
    assert.equal(await reachOf(page, "x-sum"), "r0c2-r0c2");
    assert.equal(await reachOf(page, "little-killer"), "r0c0-r0c0");
    assert.equal(await reachOf(page, "skyscraper"), "r2c4-r5c5");

    const board = (await page.locator("#board").boundingBox()) ?? assert.fail("no board");
    for (const clue of await page.locator("#above text").all()) {
      const { x, y, width, height } = (await clue.boundingBox()) ?? assert.fail("no clue");
      assert.ok(x >= board.x && y >= board.y, await clue.innerHTML());
      await page.mouse.click(x + width / 2, y + height / 2);
      assert.match(
        await page.innerText("#actor .sentence"),
        new RegExp(`\\b${await clue.textContent()}\\b`),
      );
    }
  }));

test("a removal by the rule of 45 outlines its house, and a step by a cage outlines the cage", () =>
  withPage(blank(CAGES), async (page) => {
    // The 2 of r2c3.
    await page.goto(`${page.url().split("#")[0]}#tick=2&candidate=25`);
    await page.locator("#why", { hasText: "Rule of 45" }).waitFor();
    assert.match(await page.innerText("#why"), /dashed outline is the houses/);
    assert.equal(await page.locator("#causes .base").count(), 1);
    assert.equal(await page.locator("#causes .host").count(), 1);

    await page.click("#view-path");
    await page.locator("#steps button", { hasText: "Cage" }).first().click();
    assert.match(await page.innerText("#step"), /3 cage in r1c1 must be/);
    assert.deepEqual(await middleOf(page, "#causes .base"), [1, 0.5]);
  }));

test("a step of the path outlines the house that it adds up", () =>
  withPage(
    { args: [new URL("../../puzzles/killer.json", import.meta.url).pathname] },
    async (page) => {
      await page.click("#view-path");
      await page.locator("#steps button", { hasText: "Rule of 45" }).first().click();
      assert.match(await page.innerText("#step"), /dashed outline is the houses/);
      assert.equal(await page.locator("#causes .base").count(), 1);
      assert.equal(await page.locator("#causes .host").count(), 1);
    },
  ));

test("with no givens, the tour starts from a constraint's first message", () =>
  withPage({ ...blank({ thermometer: line("R1C1 R1C2 R1C3 R1C4") }), tour: true }, async (page) => {
    const stops = [];
    while ((await page.innerText("#tour-next")) !== "Play the rest") {
      await page.click("#tour-next");
      stops.push({ words: await page.innerText("#tour-words"), tick: await tickOf(page) });
    }
    assert.ok(stops.every(({ words }) => !/undefined|A clue arrives/.test(words)));
    const first = stops.findIndex(({ tick }) => tick > 0);
    assert.match(
      stops[first].words,
      /^A constraint speaks first.*from the thermometer.*because digits rise/s,
    );
    assert.match(stops[first + 1].words, /^The candidate passes it on/);
    const ticks = stops.map(({ tick }) => tick);
    assert.deepEqual(
      ticks,
      ticks.toSorted((one, other) => one - other),
    );
  }));

test("a killer that version 2 saved has its cages, its causes and a player's path", () =>
  withPage({ args: ["-"], input: saved("version-2-killer") }, async (page) => {
    assert.deepEqual(await page.locator("#above text").allTextContents(), [
      "3",
      "9",
      "5",
      "5",
      "5",
      "6",
      "7",
    ]);
    await press(page, "End", "s");
    assert.equal(await gridOf(page), SOLUTION);
    assert.match(await page.innerText("#why .sentence"), /^Hidden single: r1c1 is 1/);
    await page.click("#view-path");
    assert.equal(await page.locator("#causes .base").count(), 1);
  }));

test("a rule that no figure draws is listed in its own words, as text", () => {
  const [header, ...events] = saved("version-3").split("\n");
  const entry = JSON.parse(header);
  const arrow = entry.problem.groups.find(
    (/** @type {{name: string}} */ group) => group.name === "arrow1",
  );
  arrow.constraint.statement = {
    title: "Mine",
    subject: "my rule",
    sentence: "<b>two</b> cells make a third",
  };
  return withPage(
    { args: ["-"], input: [JSON.stringify(entry), ...events].join("\n") },
    async (page) => {
      assert.match(await page.innerText("#listing"), /My rule\s+<b>two<\/b> cells make a third\./);
      await page.locator("#listing button").click();
      assert.equal(await page.innerText("#actor .sentence"), "<b>two</b> cells make a third.");
      assert.deepEqual(await middleOf(page, ".inspected"), [2, 3]);
    },
  );
});
