import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export const binary = process.env.SUDONET ?? assert.fail("set SUDONET to the path of the binary");

/** The path of an installed program. @param {string} name */
export const program = (name) =>
  execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

/** Starts `sudonet play`. Once `stop` has ended, its port is free. @param {string[]} args */
export async function startServer(args, port = "0") {
  const server = spawn(binary, ["play", `--port=${port}`, "--no-open", "-q", ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  async function stop() {
    server.kill();
    await ended;
  }
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
  const address = String(line);
  if (!/^http:\/\/127\.0\.0\.1:\d+\/$/.test(address)) {
    await stop();
    assert.fail(`the server gave no address, but ${address}`);
  }
  return { address, pid: server.pid ?? 0, stop };
}

/**
 * Runs `sudonet play` on a free port for as long as `use` takes.
 * @type {(args: string[], use: (address: string, pid: number) => Promise<void>) => Promise<void>}
 */
export async function withServer(args, use) {
  const { address, pid, stop } = await startServer(args);
  try {
    await use(address, pid);
  } finally {
    await stop();
  }
}
