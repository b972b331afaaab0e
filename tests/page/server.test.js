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

test("errors are in the page's words", () =>
  withServer([], async (address) => {
    const small = (/** @type {string[][]} */ ...flags) => ({
      ...SMALL,
      flags: [...SMALL.flags, ...flags],
    });
    const empty = { text: " ", flags: [] };
    const stalls = { ...SMALL, text: "1..............." };
    /** @type {[string, object, RegExp][]} */
    const cases = [
      ["run", small(["fault", "drop=150%"]), /^Lose 150%: expected 0% to 100%$/],
      ["run", small(["fault", "drop=60%"], ["fault", "duplicate=60%"]), /^Lose and Duplicate add/],
      ["run", small(["seed", "x"]), /^Seed cannot be 'x'/],
      ["run", small(["box", "3x3"]), /^Size makes the grid 4×4, but Box/],
      ["run", small(["regions", "AB"]), /^Jigsaw regions/],
      ["run", { ...SMALL, flags: [] }, /set Size to 4/],
      ["read", { text: "", flags: [["size", "7"]] }, /set Box to 1x7/],
      ["run", empty, /^The grid is empty/],
      ["hint", { settings: empty, progress: ".".repeat(81), level: 3 }, /^The grid is empty/],
      ["experiment", { settings: empty, name: "loss" }, /^The grid is empty/],
      ["experiment", { settings: stalls, name: "loss" }, /^singles do not finish/],
    ];
    for (const [path, body, wanted] of cases) {
      const words = await (await post(address + path, body)).text();
      assert.match(words, wanted);
      assert.doesNotMatch(words, /--|DLX/);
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
      assert.match(await (await post(`${address}run`, SMALL)).text(), /three runs are under way/);
      leave.abort();
      assert.deepEqual(await Promise.all(slow), ["AbortError", "AbortError", "AbortError"]);
      await pause(1000);
      assert.deepEqual(jobs().filter(isRunning), []);
      assert.match(await (await post(`${address}run`, SMALL)).text(), /^\/run\/\w+$/);
    }),
);
