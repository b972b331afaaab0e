import assert from "node:assert/strict";
import { test } from "node:test";
import { askAbout, gridOf, press, puzzle, sudonet, withPage } from "./browser.js";
import { gridProblem, regionsOf, traceOf, upTo } from "./traces.js";

/** @import { Page } from "playwright-core" */

/** @type {(name: string, ...more: string[]) => {args: string[]}} */
const dlx = (name, ...more) => ({ args: [puzzle(name, "dlx"), "--seed", "0", ...more] });

/** @type {(page: Page, name: string) => import("playwright-core").Locator} */
const rowOf = (page, name) =>
  page.locator(".group", { has: page.locator(`.name[title="${name}"]`) });

/**
 * The cells of a 4×4 grid that a path covers.
 * @type {(page: Page, selector: string) => Promise<number[]>}
 */
const cellsUnder = (page, selector) =>
  page.$eval(
    selector,
    (path, cells) =>
      cells.filter(
        (cell) =>
          path instanceof SVGPathElement &&
          path.isPointInFill(new DOMPoint((cell % 4) * 100 + 50, Math.floor(cell / 4) * 100 + 50)),
      ),
    upTo(16),
  );

test("a problem with no grid is a row for each group, in the words of `explain`", () =>
  withPage(dlx("shifts"), async (page) => {
    assert.equal(await page.locator("#board").count(), 0);
    assert.doesNotMatch(await page.innerText(".stage"), /digit|cell|Zoom/);
    assert.deepEqual(await page.locator(".is-optional .name").allTextContents(), [
      "baker",
      "cook",
      "driver",
      "porter",
    ]);
    assert.equal(await rowOf(page, "mon-pm").locator(".count").innerText(), "5/5");
    await askAbout(page, "locked");
    assert.equal(await rowOf(page, "mon-pm").locator(".as-going").count(), 1);
    assert.ok((await page.locator(".is-speaking").count()) > 0);
    assert.deepEqual(await page.locator(".is-base .name, .is-host .name").allTextContents(), [
      "mon-pm",
      "tue-pm",
    ]);
    const explained = sudonet(["explain", puzzle("shifts", "dlx")]).replace(/\s+/g, " ");
    assert.ok(explained.includes(await page.innerText(".sentence")));
    await press(page, "End");
    assert.equal(await rowOf(page, "tue-pm").locator(".answer").innerText(), "cook mon-pm tue-pm");
  }));

test("a group, its strip, its names and the keyboard each choose a candidate", () =>
  withPage(dlx("shifts"), async (page) => {
    await press(page, "End");
    await rowOf(page, "mon-am").locator(".name").click();
    assert.match(await page.innerText("#why h2"), /^"baker mon-am tue-am" is chosen/);
    assert.equal(await rowOf(page, "mon-am").locator(".as-cause").count(), 1);
    await page.locator(".names button", { hasText: "baker mon-am mon-pm" }).click();
    assert.match(await page.innerText("#why h2"), /^"baker mon-am mon-pm" is not chosen/);
    await rowOf(page, "cook").locator(".as-out").click();
    assert.match(await page.innerText("#why h2"), /^"cook tue-am" is not chosen/);
    await press(page, "Escape", "s", "ArrowDown", "ArrowRight");
    assert.equal(await page.innerText(".is-picked .name"), "mon-pm");
    assert.match(await page.innerText("#why h2"), /^"driver mon-pm" is not chosen/);
  }));

test("2,000 candidates make a small page that fits a phone", () =>
  withPage(
    { ...dlx("pentominoes", "--rules", "singles", "--search", "none"), width: 360 },
    async (page) => {
      await rowOf(page, "L").locator(".name").click();
      await page.locator(".names button", { hasText: "more" }).click();
      await page.locator(".names button").nth(50).click();
      assert.equal(await page.locator('.names [aria-pressed="true"]').count(), 1);
      assert.ok((await page.content()).length < 500_000);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    },
  ));

test("100,000 candidates are drawn with few elements", () => {
  const pairs = upTo(50_000).map((pair) => `p${pair}`);
  const input = [
    `one all | ${pairs.join(" ")}`,
    "one all",
    ...pairs.flatMap((pair) => [`all ${pair}`, `all ${pair}`]),
  ];
  const args = ["-", "--input-format", "dlx", "--rules", "singles", "--seed", "0"];
  return withPage({ args, input: input.join("\n") }, async (page) => {
    await askAbout(page, "exclusion");
    await page.locator("#now button", { hasText: "more" }).click();
    await page.$eval("#table", (table) => table.scrollTo(0, table.scrollHeight));
    await rowOf(page, "p49999").waitFor();
    assert.ok((await page.locator("*").count()) < 2000);
  });
});

test("names stay text, in their own case", () => {
  const name = "</script><img>";
  const group = "<b>iPhone</b>";
  const groups = [
    { name: group, members: [0] },
    { name: "eBay", members: [0], optional: true },
  ];
  return withPage(traceOf({ candidates: [name], groups }), async (page) => {
    await press(page, "End", "s");
    assert.equal(
      await page.innerText(".sentence"),
      `Single: ${name} is chosen, the only candidate left for ${group}.`,
    );
    assert.deepEqual(await page.locator(".group .name, .answer").allTextContents(), [
      group,
      name,
      "eBay",
      name,
    ]);
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("a jigsaw's regions are its thick borders, and a grid without any has none", async () => {
  await withPage(
    traceOf(gridProblem([2, 2], regionsOf("AAABACBBCCDBCDDD"), "123.............")),
    async (page) => {
      const loops = (await page.getAttribute(".regions", "d"))?.split("z");
      assert.equal(loops?.[0], "M300 0L300 100L100 100L100 200L0 200L0 0");
      await press(page, "End", "s", "ArrowDown");
      assert.match(await gridOf(page), /^12344/);
    },
  );
  await withPage(traceOf(gridProblem([2, 2], {}, "1...............")), async (page) => {
    assert.equal(await page.getAttribute(".regions", "d"), "");
  });
});

test("extra and named groups are shown by their cells, and a candidate may lie beyond the grid", () => {
  const houses = { ...regionsOf("AABBAABBCCDDCCDD"), "the diagonal": [0, 5, 10, 15] };
  const problem = gridProblem([2, 2], houses, "1...............");
  problem.candidates.push("a spare", "the other");
  problem.groups.push({ name: "the pact", members: [0, 6 * 4 + 1, 64], optional: true });
  problem.groups.push(
    { name: "the spares", members: [64, 65] },
    { name: "the rest", members: [65], optional: true },
  );
  return withPage(traceOf(problem), async (page) => {
    assert.deepEqual(await cellsUnder(page, ".extra"), [0, 5, 10, 15]);
    await press(page, "End", "s", "ArrowUp", "ArrowLeft", "1");
    assert.match(await page.innerText(".sentence"), /the diagonal holds 1 only once/);
    assert.deepEqual(await cellsUnder(page, ".base"), [0, 5, 10, 15]);
    await press(page, "t");
    assert.deepEqual(await cellsUnder(page, ".speaking"), [0, 6]);
    await page.locator("#now button", { hasText: "more" }).click();
    await page.locator("#now button", { hasText: "a spare" }).click();
    assert.match(await page.innerText(".sentence"), /the pact takes only one/);
    assert.deepEqual(await cellsUnder(page, ".base"), [0, 6]);
    await press(page, "2", "s", "ArrowRight");
  });
});

/** @param {string[]} faults */
const faulty = (...faults) => ({
  args: [
    puzzle("singles"),
    "--seed",
    "0",
    "--rules",
    "singles",
    ...faults.flatMap((fault) => ["--fault", fault]),
  ],
});

for (const [fault, told, verdict] of /** @type {[string, RegExp, RegExp][]} */ ([
  ["drop", /never got/, /stalled.*Blame the faults, not the puzzle/s],
  ["duplicate", /twice/, /faulted.*to blame, not the puzzle/s],
  ["delay", /late/, /solved.*in spite of them/s],
])) {
  test(`${fault} has a lane, is listed at its tick, and is answered for in the verdict`, () =>
    withPage(faulty(`${fault}=40%`), async (page) => {
      assert.equal(await page.locator("#lanes .fault").count(), 1);
      await page.fill("#scrub", "10");
      assert.equal(await page.locator("#lane-names .active", { hasText: fault }).count(), 1);
      assert.match(await page.innerText(".faults"), told);
      await press(page, "End");
      assert.match(await page.innerText("#verdict"), verdict);
      assert.doesNotMatch(await page.innerText("#verdict"), /no solution|rules ran out/);
    }));
}

test("a crashed actor is marked on either drawing", async () => {
  await withPage(faulty("crash=b2#7", "crash=r5c5#1"), async (page) => {
    assert.equal(await page.locator("#board .crashed:not(.area)").count(), 2);
    await press(page, "End");
    assert.match(await page.innerText("#verdict"), /crashed r5c5#1 and b2#7/);
  });
  await withPage(dlx("shifts", "--fault", "crash=mon-pm"), async (page) => {
    assert.equal(await page.innerText(".is-crashed .name"), "✕ mon-pm");
    assert.match(await page.innerText(".faults"), /mon-pm had crashed/);
  });
});

test("a guess may be false, and then places nothing", () => {
  const args = [
    "................",
    "--size",
    "4",
    "--rules",
    "singles",
    "--search",
    "none",
    "--format",
    "json",
  ];
  const [header] = sudonet(["trace", ...args]).split("\n");
  const clue = {
    from: "runner",
    to: "r1c1#1",
    about: "r1c1#1",
    ids: { to: 0, about: 0 },
    reason: "clue",
    kind: "truth",
  };
  const entries = [
    { type: "branch", branch: 0 },
    { type: "outcome", branch: 0, outcome: "stalled" },
    { type: "branch", branch: 1 },
    {
      type: "message",
      branch: 1,
      id: 1,
      tick: 1,
      value: "false",
      truth: false,
      heeded: true,
      ...clue,
    },
    { type: "outcome", branch: 1, outcome: "unsolvable", broken: 0 },
    { type: "end", messages: 1, guesses: 0 },
  ];
  const input = [header, ...entries.map((entry) => JSON.stringify(entry)), ""].join("\n");
  return withPage({ args: ["-"], input }, async (page) => {
    await askAbout(page, "guess");
    assert.match(await page.innerText(".sentence"), /^Guess: .* supposes that r1c1 is not 1\.$/);
    assert.equal(await gridOf(page), ".".repeat(16));
    await press(page, "End");
    assert.doesNotMatch(await page.innerText("#verdict"), /no solution/);
  });
});
