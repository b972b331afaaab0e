import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { binary } from "./serve.js";

/** @typedef {{args: string[], input?: string}} Run */

const folder = mkdtempSync(join(tmpdir(), "sudonet-page-"));
after(() => rmSync(folder, { recursive: true }));

/** @type {Record<string, {text: string, flags: string[][]}>} */
export const SAMPLES = JSON.parse(
  readFileSync(new URL("../../crates/play/src/workbench/samples.json", import.meta.url), "utf8"),
);
export const SMALL = "12..3..2.14..32.";

/** @param {string} name */
export const puzzle = (name, extension = "txt") =>
  fileURLToPath(new URL(`../../puzzles/${name}.${extension}`, import.meta.url));

/** @type {(name: string, ...more: string[]) => Run} */
export const seeded = (name, ...more) => ({ args: [puzzle(name), "--seed", "0", ...more] });

/** @type {(args: string[], input?: string) => string} */
export function sudonet(args, input) {
  const { status, stdout, stderr } = spawnSync(binary, args, {
    input,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  assert.ok(status === 0 || status === 1, stderr);
  return stdout;
}

/** By their runs. @type {Map<string, string>} */
const saved = new Map();

/** The address of a run's saved page. Tests that ask for the same run share it. @param {Run} run */
export function savedPage({ args, input }) {
  const key = JSON.stringify({ args, input });
  let file = saved.get(key);
  if (!file) {
    file = join(folder, `${saved.size}.html`);
    sudonet(["trace", ...args, "--format", "html", "--output", file], input);
    saved.set(key, file);
  }
  return pathToFileURL(file).href;
}
