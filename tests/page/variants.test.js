import assert from "node:assert/strict";
import { test } from "node:test";
import { gridOf, middleOf, press, withPage } from "./browser.js";
import { TWO_SCREENS, testOn } from "./screens.js";
import { upTo } from "./traces.js";
import { open, runToEnd, withSmall } from "./workbench.js";

/** @param {string} names */
const cells = (names) => names.split(" ");

// Every rule holds in 1234 3412 2143 4321.
const EVERY_KIND = {
  size: 4,
  grid: upTo(4).map(() => upTo(4).map(() => ({}))),
  killercage: [
    { cells: cells("R1C1 R1C2"), value: "3" },
    { cells: cells("R1C1 R2C1 R2C2"), value: "8" },
    { cells: cells("R4C2 R4C3"), value: "5" },
  ],
  thermometer: [{ lines: [cells("R1C1 R1C2 R1C3")] }],
  palindrome: [{ lines: [cells("R2C3 R3C2")] }],
  whispers: [{ lines: [cells("R3C1 R4C1")] }],
  extraregion: [{ cells: cells("R3C3 R3C4 R4C3 R4C4") }],
  difference: [{ cells: cells("R1C4 R2C4"), value: "2" }],
  ratio: [{ cells: cells("R2C3 R2C4") }],
  xv: [{ cells: cells("R3C2 R3C3"), value: "V" }],
  odd: [{ cell: "R4C4" }],
  even: [{ cell: "R4C1" }],
  disjointgroups: true,
};

test("a variant's rules are drawn or listed, and a cage goes by a player's words", () =>
  withPage({ args: ["-", "--seed", "0"], input: JSON.stringify(EVERY_KIND) }, async (page) => {
    for (const [selector, middle] of Object.entries({
      "circle[data-kind=thermometer]": [0.5, 0.5],
      "path[data-kind=thermometer]": [1.5, 0.5],
      "[data-kind=palindrome]": [2, 2],
      "[data-kind=whispers]": [0.5, 3],
      "[data-kind=extra-region]": [3, 3],
      'circle[data-kind=kropki][style^="fill:light-dark(#fff"]': [3.5, 1],
      'circle[data-kind=kropki][style^="fill:light-dark(#000"]': [3, 1.5],
      "circle[data-kind=xv]": [2, 2.5],
      "circle[data-kind=odd-even]": [3.5, 3.5],
      "path[data-kind=odd-even]": [0.5, 3.5],
      "path[data-kind=killer]:nth-of-type(2)": [1, 1],
    })) {
      assert.deepEqual(await middleOf(page, selector), middle, selector);
    }
    assert.deepEqual(await page.locator("#above text").allTextContents(), [
      "3",
      "8",
      "5",
      "2",
      "V",
    ]);
    // Two sums that share a corner stand side by side.
    const [three, eight] = await page.$$eval("#above text", (labels) =>
      labels.map((label) => label.getBoundingClientRect().toJSON()),
    );
    assert.ok(three.right < eight.left + three.width / 4 && three.top === eight.top);
    assert.match(await page.innerText("#listing"), /^Disjoint groups[^\n]*$/);
    await press(page, "End", "s", "ArrowUp", "ArrowRight");
    assert.equal(await gridOf(page), "1234341221434321");
    assert.match(await page.innerText("#position"), / 16 not ruled out/);
    await page.locator("#why button", { hasText: "the 5 cage in r4c2" }).click();
    assert.match(await page.innerText("#actor h2"), /^cage3.*a constraint: the 5 cage in r4c2$/s);
    assert.deepEqual(await middleOf(page, ".inspected"), [2, 3.5]);
    // Only the mail and the chosen actor go by the names of a trace.
    for (const part of [".stage", "#why", "#now", "#verdict"]) {
      assert.doesNotMatch(await page.innerText(part), /cage\d/);
    }
  }));

testOn(TWO_SCREENS, "the workbench draws each rule as the replay does", (screen) =>
  withSmall(screen, async (page) => {
    /** @param {string} figure */
    const shapesIn = (figure) =>
      page.$$eval(`${figure} [data-kind]`, (shapes) =>
        shapes.map((shape) => {
          const { x, y } = /** @type {SVGGraphicsElement} */ (shape).getBBox();
          const { fill, stroke } = getComputedStyle(shape);
          const place = shape.tagName === "text" ? shape.textContent : [x, y];
          return { kind: shape.getAttribute("data-kind"), place, fill, stroke };
        }),
      );
    await page.fill("#bench-text", JSON.stringify(EVERY_KIND));
    await runToEnd(page);
    const replayed = await shapesIn(":is(#beneath, #above)");
    assert.equal(new Set(replayed.map(({ kind }) => kind)).size, 8);
    await open(page);
    assert.deepEqual(await shapesIn("#bench-grid"), replayed);
    assert.match(await page.innerText("#bench-notes"), /Disjoint groups/);
  }),
);

test("a jigsaw of prime side has its marks in a block, where a click finds them", () => {
  const regions = "AAAAB ABBBB CCCCC DDDDE DEEEE".replaceAll(" ", "");
  const args = [
    ".".repeat(25),
    "--size",
    "5",
    "--regions",
    regions,
    "--search",
    "none",
    "--seed",
    "0",
  ];
  return withPage({ args }, async (page) => {
    const marks = page.locator('[data-cell="r1c1"] .marks');
    assert.equal(await marks.getAttribute("x"), "20 50 80 20 50");
    assert.equal(await marks.getAttribute("y"), "35 35 35 65 65");
    assert.equal(await page.locator("#listing").count(), 0);
    const { x, y, width } = (await page.locator(".paper").boundingBox()) ?? assert.fail("no grid");
    // The block's last slot is empty, and counts as the last digit's.
    await page.mouse.click(x + width * 0.16, y + width * 0.13);
    assert.equal(await page.innerText("#why h2"), "r1c1 may be 5");
  });
});
