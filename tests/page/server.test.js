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
      const slow = [1, 2, 3].map(() =>
        post(`${address}run`, SLOW, leave.signal).catch((error) => error.name),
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
