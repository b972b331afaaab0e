import assert from "node:assert/strict";
import { test } from "node:test";
import { askAbout, gridOf, press, puzzle, seeded, sudonet, tickOf, withPage } from "./browser.js";

/** @param {string[]} args */
const answerTo = (args) =>
  JSON.parse(sudonet(["solve", ...args, "--format", "json"]).split("\n")[0]);

const FOUR = "12..3..2.14..32.";
const four = { args: [FOUR, "--size", "4", "--seed", "0"] };

for (const [name, ...options] of [
  ["size-4", "--size", "4"],
  ["size-6", "--size", "6"],
  ["size-16", "--size", "16"],
  ["size-25", "--size", "25"],
  ["nets"],
  ["pairs", "--engine", "rounds"],
  ["pairs", "--rules", "singles", "--search", "none"],
]) {
  test(`${[name, ...options].join(" ")} goes from its clues to the solver's answer`, () => {
    const args = [puzzle(name), ...options];
    const answer = answerTo(args);
    return withPage({ args }, async (page) => {
      assert.equal(await gridOf(page), answer.puzzle);
      await press(page, "End");
      assert.equal(await gridOf(page), answer.grid);
      assert.equal(await page.innerText("#verdict h2"), `Verdict: ${answer.status}`);
      assert.match(
        await page.innerText("#position"),
        new RegExp(` ${answer.candidates} not ruled out`),
      );
    });
  });
}

test("buttons and keys step, and show who speaks and what goes out", () =>
  withPage(four, async (page) => {
    await page.click("#next");
    assert.equal(await tickOf(page), 2);
    await press(page, "ArrowRight");
    assert.equal(await page.textContent('[data-cell="r1c3"] .going'), "124");
    assert.equal(await page.textContent('[data-cell="r1c3"] .marks'), "3");
    assert.match((await page.textContent(".lit")) ?? "", /^12/);
    await page.click("#previous");
    assert.equal(await page.textContent('[data-cell="r1c3"] .marks'), "1234");
    await press(page, "Home", "ArrowLeft");
    assert.equal(await tickOf(page), 0);
    await press(page, "Shift+ArrowRight", "Shift+ArrowRight");
    assert.equal(await tickOf(page), 3);
  }));

test("the slider and the chart scrub, and a key finds the next quiet", () =>
  withPage(seeded("locked"), async (page) => {
    await page.fill("#scrub", "5");
    assert.match(await page.innerText("#position"), /^tick 5 of/);
    const last = Number(await page.getAttribute("#scrub", "max"));
    await page.click("#plot");
    assert.ok(Math.abs((await tickOf(page)) - last / 2) <= 1);
    await press(page, "Home", "]");
    assert.match(await page.innerText("#now"), /mail ran out, so the runner announces locked/);
  }));

test("it plays, pauses, and stops at the end", () =>
  withPage(seeded("nets"), async (page) => {
    await press(page, "Space");
    await page.waitForFunction(() => document.querySelector("#position b")?.textContent !== "1");
    await press(page, "Space");
    assert.equal(await page.innerText("#play"), "Play");
    await press(page, "End", "ArrowLeft", "ArrowLeft", "+");
    await page.click("#play");
    await page.waitForSelector("#verdict.reached");
    assert.equal(await page.innerText("#play"), "Play");
  }));

test("a click on a candidate, live or ruled out, draws and tells its cause", () =>
  withPage(four, async (page) => {
    const mark = await page.locator('[data-cell="r1c3"] .marks').boundingBox();
    assert.ok(mark);
    for (const when of [/still live/, /^r1c3 is not 1\s*tick 3/]) {
      await page.mouse.click(mark.x + 3, mark.y + 3);
      assert.match(await page.innerText("#why h2"), when);
      assert.equal(
        await page.innerText(".sentence"),
        "Exclusion: r1c1 is 1, and row 1 holds 1 only once.",
      );
      assert.equal(await page.locator("#causes .arrow").count(), 1);
      await press(page, "t", "Escape");
    }
    assert.equal(await page.locator("#causes > *").count(), 0);
  }));

test("the keyboard selects a candidate, follows it to a clue, and comes back", () =>
  withPage(four, async (page) => {
    await press(page, "End", "s", "ArrowRight", "ArrowRight", "4");
    assert.match(await page.innerText("#why h2"), /^r1c3 is not 4/);
    await press(page, "w");
    assert.match(await page.innerText("#why"), /^r3c3 is 4.*Clue:/s);
    await press(page, "Backspace");
    assert.match(await page.innerText("#why h2"), /^r1c3 is not 4/);
  }));

test("a pattern outlines its bases and hosts", () =>
  withPage(seeded("hidden-pair"), async (page) => {
    await askAbout(page, "hidden-pair");
    assert.match(
      await page.innerText(".sentence"),
      /^Hidden pair: in \w+ \d, the digits \d and \d fit only in r\dc\d and r\dc\d/,
    );
    assert.deepEqual(
      [await page.locator(".base").count(), await page.locator(".host").count()],
      [1, 2],
    );
  }));

test("a guess is called a guess, and missing branches are owned up to", () =>
  withPage(seeded("ambiguous", "--rules", "singles"), async (page) => {
    await askAbout(page, "guess");
    assert.match(await page.innerText(".sentence"), /^Guess:/);
    assert.equal(await page.locator(".digit.guess").count(), 1);
    await press(page, "End");
    assert.match(await page.innerText("#verdict"), /multiple.*branches are left out/s);
  }));

test("a contradiction is drawn and told", () =>
  withPage({ args: ["1..1............", "--size", "4", "--seed", "0"] }, async (page) => {
    await press(page, "End");
    assert.match(
      await page.innerText("#verdict"),
      /unsolvable.*row 1 has 1 twice, in r1c1 and r1c4/s,
    );
    assert.equal(await page.locator(".broken").count(), 1);
  }));

test("pencil marks are causes too", () => {
  const { marks } = answerTo([puzzle("pairs"), "--rules", "singles", "--search", "none"]);
  return withPage({ args: [marks, "--seed", "0"] }, async (page) => {
    await page.locator("#now button", { hasText: "more" }).click();
    await page.locator("#now .is-false").first().click();
    assert.match(await page.innerText(".sentence"), /^Pencil marks:/);
  });
});

test("a title stays text", async () => {
  const [header, ...rest] = sudonet(["trace", ...four.args, "--format", "json"]).split("\n");
  for (const label of [
    "</script><script>console.error('ran')</script><img src=x>",
    "<!--<script> &amp; \\u003c \" ' \u2028 {{title}} {json} $& $' `",
    '<link rel="stylesheet" href="page.css"><script type="module" src="script/main.js"></script>',
  ]) {
    const input = [JSON.stringify({ ...JSON.parse(header), label, rules: label }), ...rest].join(
      "\n",
    );
    await withPage({ args: ["-"], input }, async (page) => {
      // A line break in a title becomes a space, as in every other view.
      assert.equal(await page.textContent("#title"), label.replace("\u2028", " "));
      assert.equal(await page.locator("script").count(), 2);
      assert.equal(await gridOf(page), FOUR);
    });
  }
});

test("a hard puzzle's page is small, fits a phone, and may load nothing", () =>
  withPage({ ...seeded("nets"), width: 360 }, async (page) => {
    assert.ok((await page.content()).length < 1_000_000);
    await askAbout(page, "nets");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.match(
      (await page.getAttribute("meta[http-equiv]", "content")) ?? "",
      /^default-src 'none';/,
    );
  }));
