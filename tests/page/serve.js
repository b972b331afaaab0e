import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export const binary = process.env.SUDONET ?? assert.fail("set SUDONET to the path of the binary");

/**
 * Runs `sudonet play` on a free port for as long as `use` takes.
 * @type {(args: string[], use: (address: string, pid: number) => Promise<void>) => Promise<void>}
 */
export async function withServer(args, use) {
  const server = spawn(binary, ["play", "--port=0", "--no-open", "-q", ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const [address] = await Promise.race([
      once(createInterface(server.stdout), "line"),
      once(server, "close"),
    ]);
    assert.match(String(address), /^http:\/\/127\.0\.0\.1:\d+\/$/);
    await use(address, server.pid ?? 0);
  } finally {
    server.kill();
  }
}
