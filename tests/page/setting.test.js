import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertAccessible, assertInView, press, puzzle } from "./browser.js";
import { SMALL } from "./command.js";
import { DESKTOPS, PHONES, testOn } from "./screens.js";
import { cell, cluesOf, hasSums, says, withSmall, withWorkbench } from "./workbench.js";

/** @import { Page } from "playwright-core" */

/** A 4×4 whose only clue is that r1c1 is odd. */
const LINK = "https://f-puzzles.com/?load=N4IgzglgXgpiBcAWANCA9gEwwg2qAxjADZEIgBKAjAMKUgC+AuvUA";

/** @param {Page} page */
const jsonOf = async (page) => JSON.parse(await page.inputValue("#bench-text"));

/** @type {(page: Page, name: string) => Promise<{x: number, y: number}>} */
async function middle(page, name) {
  const { x, y, width, height } = (await cell(page, name).boundingBox()) ?? assert.fail(name);
  return { x: x + width / 2, y: y + height / 2 };
}

/** @type {(page: Page, ...names: string[]) => Promise<void>} */
async function drag(page, ...names) {
  for (const name of names) {
    const { x, y } = await middle(page, name);
    await page.mouse.move(x, y);
    if (name === names[0]) await page.mouse.down();
  }
  await page.mouse.up();
}

/** @type {(page: Page, sum: string) => Promise<void>} */
async function addCage(page, sum) {
  await page.fill("#bench-sum", sum);
  await page.click("#bench-add");
}

testOn(DESKTOPS, "changes of a cage keep the digits, and can be undone", (screen) =>
  withSmall(screen, async (page) => {
    await cell(page, "r1c3").pressSequentially("3");
    await page.check("[value=clues]");
    await drag(page, "r1c3", "r1c4", "r2c4");
    await addCage(page, "9");
    await says(page, "analysis", "the 9 cage in r1c3");
    assert.equal(await page.locator("#bench-grid text.is-redundant").count(), 1);

    await cell(page, "r2c4").click();
    await page.fill("#bench-clue-list input", "8");
    await press(page, "Enter");
    await says(page, "analysis", "clash");
    assert.match((await page.textContent("#bench-analysis")) ?? "", /the 8 cage in r1c3/);
    assert.deepEqual(await page.locator("#bench-grid text.is-wrong").allTextContents(), ["8"]);
    await assertAccessible(page);

    await page.reload();
    await hasSums(page, 8);
    await cell(page, "r1c3").click();
    await page.click("#bench-clue-list :text('Remove')");
    await hasSums(page);
    for (const sum of [8, 9]) {
      await page.click("#bench-undo");
      await hasSums(page, sum);
    }
    await page.check("[value=digits]");
    assert.equal(await cluesOf(page), "123.3..2.14..32.");
  }),
);

testOn(DESKTOPS, "a bad clue gets plain words, and loses nothing", (screen) =>
  withSmall(screen, async (page) => {
    await page.check("[value=clues]");
    await drag(page, "r1c3", "r1c4");
    for (const [sum, words] of [
      ["8", "A cage of 2 cells adds up to between 3 and 7, never 8."],
      ["x", "A sum is a whole number"],
    ]) {
      await addCage(page, sum);
      await says(page, "clue-error", words);
      assert.equal(await page.inputValue("#bench-text"), SMALL);
    }
    await addCage(page, "7");
    await hasSums(page, 7);
    await drag(page, "r2c4", "r1c4");
    await addCage(page, "6");
    await says(page, "clue-error", "r1c4 is already in the 7 cage in r1c3");
    await drag(page, "r3c1", "r3c4", "r4c4");
    await page.click("#bench-add");
    await says(page, "clue-error", "at most 4 cells, not 5");
    await cell(page, "r1c1").click();
    await cell(page, "r3c3").click({ modifiers: ["Shift"] });
    await page.selectOption("#bench-kind", "Thermometer");
    await page.click("#bench-add");
    await says(page, "clue-error", "r1c1 and r3c3 do not touch");
    assert.equal((await jsonOf(page)).killercage.length, 1);
  }),
);

testOn(DESKTOPS, "keys draw a cage, and each kind of clue comes and goes", (screen) =>
  withWorkbench(["--size=6", ".".repeat(36)], screen, async (page) => {
    await page.check("[value=clues]");
    await press(page, "Tab", "ArrowDown", "Shift+ArrowRight", "Shift+ArrowDown");
    await press(page, "Enter", "7", "Enter");
    await hasSums(page, 7);
    const killercage = [{ cells: ["R2C1", "R2C2", "R3C2"], value: "7" }];
    assert.deepEqual((await jsonOf(page)).killercage, killercage);

    const before = await jsonOf(page);
    const kinds = await page.locator("#bench-kind option").allTextContents();
    for (const kind of kinds.slice(1)) {
      await page.selectOption("#bench-kind", kind);
      if (kind.endsWith("cell")) await drag(page, "r5c4");
      else if (/dot|^[XV]$/.test(kind)) await drag(page, "r5c4", "r5c5");
      else await drag(page, "r5c4", "r4c5", "r4c6");
      await page.click("#bench-add");
      await page.waitForSelector("#bench-grid [data-rule]:not([data-kind=killer])", {
        state: "attached",
      });
      await drag(page, "r5c4");
      await page.click("#bench-clue-list :text('Remove')");
      await page.waitForSelector("#bench-clue-list li", { state: "detached" });
      assert.deepEqual(await jsonOf(page), before, kind);
    }
  }),
);

testOn(DESKTOPS, "a given changes in any notation, which keeps its rules", async (screen) => {
  const thermometer = [{ lines: [["R1C1", "R1C2"]] }];
  const json = JSON.stringify({ size: 4, author: "Ann", Thermometer: thermometer });
  const marks = `12${" 1234".repeat(15)}`;
  const cages = "2x2::k:768:768:0:0:0:0:0:0:0:0:0:0:0:0:0:0:";
  await withSmall(screen, async (page) => {
    await page.check("[value=clues]");
    for (const [text, kept] of [
      [json, `"author":"Ann","Thermometer":${JSON.stringify(thermometer)}`],
      [marks, '"givenPencilMarks":[1,2]'],
      [cages, '"cells":["R1C1","R1C2"],"value":"3"'],
      ["2x2x:1o", '"diagonal-":true'],
      [LINK, '"odd":[{"cell":"R1C1"}]'],
    ]) {
      await page.fill("#bench-text", text);
      await says(page, "analysis", "Several solutions");
      await cell(page, "r4c3").pressSequentially("2");
      await says(page, "analysis", "Several solutions");
      assert.equal(await cell(page, "r4c3").inputValue(), "2");
      assert.ok((await page.inputValue("#bench-text")).includes(kept), text);
      await cell(page, "r4c3").press("Delete");
      assert.deepEqual((await jsonOf(page)).grid[3][2], {});
    }
  });
});

testOn(DESKTOPS, "a cage leaves a sample's variant and regions in force", (screen) =>
  withWorkbench([], screen, async (page) => {
    await page.check("[value=clues]");
    for (const name of ["Anti-knight", "Jigsaw"]) {
      await page.selectOption("#bench-sample", name);
      await says(page, "analysis", "One solution");
      await drag(page, "r1c1", "r1c2");
      await page.click("#bench-add");
      await page.waitForSelector("#bench-grid [data-kind=killer]", { state: "attached" });
      await says(page, "analysis", "solution");
      // These cells see each other already, so a cage with no sum changes nothing.
      assert.match((await page.textContent("#bench-analysis")) ?? "", /^One solution/, name);
    }
  }),
);

testOn(DESKTOPS, "JSON lies under a summary, and a paste takes its place", (screen) =>
  withWorkbench([], screen, async (page) => {
    await page.selectOption("#bench-sample", "Killer");
    await says(page, "summary", "Killer: 9×9, 0 givens, 31 cages.");
    await assertInView(page, "#bench-summary");
    await page.click("#bench-summary");
    await assertInView(page, "#bench-text");
    await page.keyboard.insertText(SMALL);
    assert.equal(await page.inputValue("#bench-text"), SMALL);
  }),
);

testOn(DESKTOPS, "a hint tells of wrong marks, and still leads to a digit", (screen) =>
  withSmall(screen, async (page) => {
    await page.check("[value=marks]");
    for (const [name, marks] of Object.entries({ r1c3: "4", r1c4: "34", r4c4: "34" })) {
      await cell(page, name).pressSequentially(marks);
    }
    await page.click("#bench-hint");
    await says(page, "hint-text", "Your marks in r1c3, r4c4 leave out the right digit.");
    assert.equal(await page.locator("#bench-grid .is-mismarked").count(), 2);
    await assertAccessible(page);
    await page.click("#bench-take");
    assert.equal((await cluesOf(page)).replaceAll(".", "").length, 9);
  }),
);

testOn(DESKTOPS, "a hint draws every mark that it speaks of", (screen) =>
  withWorkbench([puzzle("killer", "json")], screen, async (page) => {
    await page.check("[value=marks]");
    await cell(page, "r9c9").pressSequentially("123456789");
    await page.click("#bench-hint");
    await says(page, "hint-text", "Grey marks");
    await says(page, "hint-text", "leaves 9 for r4c2");
    const drawn = await page.locator(".bench-marks").allTextContents();
    assert.deepEqual(drawn.filter(Boolean), ["123456789", "123456789"]);
    assert.doesNotMatch((await page.textContent("#bench-hint-text")) ?? "", /Your marks/);
  }),
);

testOn(PHONES, "taps enter a 16×16's digits and marks, and Zoom enlarges them", (screen) => {
  const sixteen = readFileSync(puzzle("size-16"), "utf8").slice(0, 256);
  const empty = sixteen.indexOf(".");
  const name = `r${Math.floor(empty / 16) + 1}c${(empty % 16) + 1}`;
  return withWorkbench(["--size=16", sixteen], screen, async (page) => {
    await page.tap("[value=marks]");
    await cell(page, name).tap();
    for (const key of "3G") await page.tap(`#bench-keypad [value="${key}"]`);
    const pressed = page.locator("#bench-keypad [aria-pressed=true]");
    assert.deepEqual(await pressed.allTextContents(), ["3", "G"]);
    await assertInView(page, `[aria-label=${name}]`, '#bench-keypad [value=""]');
    await page.tap("#bench-zoom");
    const size = await page.$eval(".bench-marks", (marks) => getComputedStyle(marks).fontSize);
    assert.ok(Number.parseFloat(size) >= 12, size);
    await assertInView(page, `[aria-label=${name}]`);
    await assertAccessible(page);
    await page.tap("[value=digits]");
    await page.tap("#bench-keypad [value=A]");
    assert.equal(await cell(page, name).inputValue(), "A");
    await page.tap("#bench-keypad :text('Del')");
    assert.equal(await cluesOf(page), sixteen);
  });
});

testOn(PHONES, "a finger chooses a cage's cells by taps or by a drag", (screen) =>
  withSmall(screen, async (page) => {
    await page.tap("[value=clues]");
    await page.tap("#bench-several");
    for (const name of ["r1c3", "r2c2", "r1c4", "r2c2"]) await cell(page, name).tap();
    await addCage(page, "7");
    await hasSums(page, 7);

    await cell(page, "r4c1").scrollIntoViewIfNeeded();
    const screen = await page.context().newCDPSession(page);
    const from = [await middle(page, "r4c1")];
    const to = [await middle(page, "r4c3")];
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: from });
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: to });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await says(page, "chosen", "r4c1, r4c2, r4c3.");
    await addCage(page, "9");
    await hasSums(page, 7, 9);
    await says(page, "verdict", "One solution");
    await assertInView(page, "#bench-verdict");
    await assertAccessible(page);
  }),
);
