import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { binary, withServer } from "./serve.js";

const SMALL = { text: "12..3..2.14..32.", flags: [["size", "4"]] };
const SLOW = { text: ".".repeat(625), flags: [["size", "25"]] };

/** @type {(address: string, body: object, signal?: AbortSignal) => Promise<Response>} */
const post = (address, body, signal) =>
  fetch(address, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  });

/** @type {(address: string, headers: Record<string, string>) => Promise<number | undefined>} */
const statusOf = (address, headers) =>
  new Promise((resolve) =>
    request(address, { headers }, (response) => resolve(response.resume().statusCode)).end(),
  );

test("the server refuses a foreign Host or Origin, a large request and any file", () =>
  withServer([], async (address) => {
    const { port, origin } = new URL(address);
    assert.equal(await statusOf(address, { Origin: origin }), 200);
    assert.equal(await statusOf(address, { Host: `localhost:${port}` }), 200);
    assert.equal(await statusOf(address, { Host: `other.example:${port}` }), 403);
    for (const foreign of ["http://other.example", "null", "http://127.0.0.1:1"]) {
      assert.equal(await statusOf(address, { Origin: foreign }), 403);
    }
    assert.equal((await post(`${address}run`, { text: ".".repeat(2e6), flags: [] })).status, 413);
    for (const path of ["package.json", "workbench/..%2Flib.rs", "run/0"]) {
      assert.equal(await statusOf(address + path, {}), 404);
    }
    const map = fileURLToPath(new URL("../../puzzles/jigsaw.map", import.meta.url));
    const withFile = await post(`${address}run`, {
      text: ".".repeat(81),
      flags: [["regions", map]],
    });
    assert.match(await withFile.text(), /found a slash/);
    assert.match(
      await (await post(`${address}run`, { text: map, flags: [] })).text(),
      /no puzzle found|line 1/,
    );
  }));

test("an analysis and an experiment have the same guards as a run", () =>
  withServer([], async (address) => {
    const map = fileURLToPath(new URL("../../puzzles/jigsaw.map", import.meta.url));
    /** @type {Record<string, (settings: object) => object>} */
    const bodies = {
      analyse: (settings) => settings,
      experiment: (settings) => ({ settings, name: "loss" }),
    };
    for (const [path, body] of Object.entries(bodies)) {
      const url = address + path;
      assert.equal((await post(url, body(SMALL))).status, 200);
      assert.equal(await statusOf(url, { Origin: "http://other.example" }), 403);
      assert.equal((await post(url, body({ text: ".".repeat(2e6), flags: [] }))).status, 413);
      const withFile = await post(url, body({ ...SMALL, flags: [["regions", map]] }));
      assert.match(await withFile.text(), /found a slash/);
    }
    const flagAsName = await post(`${address}experiment`, { settings: SMALL, name: "--help" });
    assert.equal(flagAsName.status, 422);
  }));

/** A flag, or a command in backticks. */
const TERMINAL_WORDS = /--|`/;

/** @type {Record<string, (settings: object) => object>} */
const QUESTIONS = {
  run: (settings) => settings,
  read: (settings) => settings,
  generate: (settings) => settings,
  analyse: (settings) => settings,
  hint: (settings) => ({ settings, progress: SMALL.text, level: 3 }),
  experiment: (settings) => ({ settings, name: "loss" }),
};

/** @type {(text: string, ...flags: string[][]) => {text: string, flags: string[][]}} */
const typed = (text, ...flags) => ({ text, flags });
/** @param {string[][]} flags */
const small = (...flags) => typed(SMALL.text, ...SMALL.flags, ...flags);
/** @param {string} text */
const smallText = (text) => typed(text, ...SMALL.flags);
/** A puzzle with several solutions, and other fields. @param {object} fields */
const withFields = (fields) => smallText(JSON.stringify({ puzzle: "1...............", ...fields }));

/** @type {(address: string, path: string, settings: object) => Promise<string>} */
async function refusalOf(address, path, settings) {
  const response = await post(address + path, QUESTIONS[path](settings));
  const words = await response.text();
  assert.equal(response.status, 422, `${path} ${JSON.stringify(settings)}: ${words}`);
  return words;
}

test("every job's errors are in the page's words", () =>
  withServer([], async (address) => {
    const all = Object.keys(QUESTIONS);
    const reading = all.filter((path) => path !== "generate");
    const solving = reading.filter((path) => path !== "read");
    const dlx = ["input-format", "dlx"];
    const saved = spawnSync(binary, ["trace", "--size=4", "--format=json", SMALL.text]).stdout;
    /** @type {[string[], object, RegExp][]} */
    const cases = [
      [["run"], small(["fault", "drop=150%"]), /^Lose 150%: expected 0% to 100%$/],
      [["run"], small(["fault", "duplicate=x%"]), /^Duplicate x%: expected 0% to 100%$/],
      [["run"], small(["fault", "drop=0.1,2%"]), /one number, so '2%' is left over$/],
      [
        ["run"],
        small(["fault", "drop=60%"], ["fault", "duplicate=60%"]),
        /^Lose and Duplicate add/,
      ],
      [["run"], small(["fault", "crash=r9c9"]), /^Crash r9c9: no actor is called/],
      [["run"], small(["seed", "x"]), /^Seed cannot be 'x': expected a whole number/],
      [["run"], small(["rules", "x"]), /^Rules cannot be 'x'/],
      [["run"], small(["engine", "rounds"]), /^the rounds engine solves size 9 only/],
      [["run"], small(["engine", "direct"]), /cannot be traced$/],
      [["run"], small(["search", "worlds"]), /cannot be traced$/],
      [["run"], small(["symbols", "0-F"]), /set a larger Size$/],
      [all, typed("", ["size", "30"]), /^Size cannot be '30': expected a whole number from 4 to/],
      [all, typed("", ["size", "7"]), /set Box to 1x7/],
      [all, small(["size", "4"]), /^Size: /],
      [all, small(["box", "3"]), /^Box cannot be '3': expected a height and a width/],
      [all, small(["box", "3x3"]), /^Size makes the grid 4×4, but Box makes it 9×9$/],
      [all, small(["regions", "A.B"]), /^Jigsaw regions: (?!.*file)/s],
      [all, small(["variant", "none"]), /^A variant cannot be 'none'/],
      [reading, typed(SMALL.text), /^line 1: this looks like a 4×4 puzzle; set Size to 4$/],
      [reading, typed("?".repeat(9) + ".".repeat(40)), /^line 1/],
      [reading, smallText(`Windoku\n${SMALL.text}`), /so tick windoku; if it is only a remark/],
      [reading, withFields({ variant: "jigsaw" }), /so fill in Jigsaw regions$/],
      [reading, typed("\0\0\0"), /binary data/],
      [solving, withFields({ mirrored: true }), /add "mirrored" to Parts to ignore$/],
      [solving, withFields({ mirrored: true, bent: true }), /"all", to Parts to ignore$/],
      [solving, typed(" "), /^The grid is empty(?!.*DLX)/],
      [["run", "read"], typed("Hello"), /^no puzzle found; for DLX text/],
      [["run", "read"], typed("| a comment", dlx), /^no puzzle found$/],
      [["run", "read"], typed("a\na", dlx, ["variant", "diagonal"]), /untick the variants/],
      [["analyse"], typed("a\na", dlx), /takes sudoku only$/],
      [["run"], typed(String(saved), ["variant", "diagonal"]), /^the text is a saved .* untick/],
      [["experiment"], typed(String(saved)), /^the text is a saved trace/],
      [["experiment"], smallText("1..............."), /^singles do not finish/],
      [["generate"], small(["level", "extreme"]), /puzzle/],
    ];
    for (const [paths, settings, wanted] of cases) {
      for (const path of paths) {
        const words = await refusalOf(address, path, settings);
        assert.match(words, wanted, `${path}: ${words}`);
        assert.doesNotMatch(words, TERMINAL_WORDS);
      }
    }
  }));

test("a visitor's own text comes back unchanged, even if it looks like a flag", () =>
  withServer([], async (address) => {
    const own = "--size; --timeout, so name its code page";
    for (const settings of [withFields({ [own]: true }), small(["seed", own])]) {
      assert.ok((await refusalOf(address, "run", settings)).includes(own));
    }
  }));

test("a run's warnings are in the page's words", () =>
  withServer([], async (address) => {
    const run = await post(`${address}run`, smallText(`${SMALL.text}\n${SMALL.text}`));
    const page = await (await fetch(new URL(await run.text(), address))).text();
    assert.match(page, /"warnings":\["the text holds more than one record; this is the first"\]/);
  }));

test("an analysis is of the first record, whatever follows it", () =>
  withServer([], async (address) => {
    const answer = await post(`${address}analyse`, smallText(`${SMALL.text}\n${".".repeat(81)}`));
    assert.equal(JSON.parse(await answer.text()).status, "solved");
  }));

test("an experiment gives the command's text, and a chart for both schemes", () =>
  withServer([], async (address) => {
    const answer = await post(`${address}experiment`, QUESTIONS.experiment(SMALL));
    const findings = JSON.parse(await answer.text());
    const args = ["experiment", "loss", "--size=4", SMALL.text];
    assert.equal(findings.text, spawnSync(binary, args, { encoding: "utf8" }).stdout);
    assert.equal(findings.panels.length, 2);
    for (const { title, svg } of findings.panels) {
      assert.ok(svg.includes(title));
      // Every colour but the orange, which suits both schemes, has a dark counterpart.
      for (const [, paint, colour] of svg.matchAll(/(fill|stroke)="(#(?!E69F00)\w+)"/g)) {
        assert.ok(svg.includes(`[${paint}='${colour}']`), colour);
      }
    }
  }));

test("a busy port and a bad input each get a message, and no server", () =>
  withServer([], async (address) => {
    const { port } = new URL(address);
    const busy = spawnSync(binary, ["play", "--no-open", "--port", port], { encoding: "utf8" });
    assert.deepEqual([busy.status, busy.stdout], [2, ""]);
    assert.match(busy.stderr, new RegExp(`port ${port} is in use`));
    const bad = spawnSync(binary, ["play", "--no-open", "--port=0", ".".repeat(80)], {
      encoding: "utf8",
    });
    assert.deepEqual([bad.status, bad.stdout], [2, ""]);
    assert.match(bad.stderr, /80 cells/);
  }));

test(
  "only three runs go at once, and each ends when its page goes away",
  { skip: process.platform !== "linux" },
  () =>
    withServer([], async (address, pid) => {
      const jobs = () =>
        readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
      const isRunning = (/** @type {string} */ job) =>
        /\) [RSD] /.test(readFileSync(`/proc/${job}/stat`, "utf8"));
      const leave = new AbortController();
      const slow = ["run", "run", "analyse"].map((path) =>
        post(address + path, SLOW, leave.signal).catch((error) => error.name),
      );
      for (let tries = 0; jobs().length < 3 && tries < 100; tries++) await pause(50);
      const fourth = await post(`${address}run`, SMALL);
      assert.equal(fourth.status, 503);
      assert.match(await fourth.text(), /three runs are under way/);
      leave.abort();
      assert.deepEqual(await Promise.all(slow), ["AbortError", "AbortError", "AbortError"]);
      await pause(1000);
      assert.deepEqual(jobs().filter(isRunning), []);
      assert.match(await (await post(`${address}run`, SMALL)).text(), /^\/run\/\w+$/);
    }),
);
