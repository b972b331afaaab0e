// Asks the server about the player's grid, and says whether a full one is right.

import { board, cells, digitIn, drawGrid, isSetting, overlay } from "./board.js";
import { hinting, say } from "./parts.js";
import { settings } from "./settings.js";

/**
 * What `hint --format json` writes.
 * @typedef {{text: string, proof?: string[], where?: string, places?: string[],
 *   removes?: string[], evidence?: string[],
 *   outlines?: Record<"bases" | "hosts" | "added_up", string[][]>}} Step
 * @typedef {Step & {after?: Step[], wrong: string[], erased: string[], technique?: string,
 *   marks?: string, note?: string, status?: string}} Hint
 */

/** Some players mark only a few candidates, so no step may rest on a mark's absence. */
export const digitsOnly = () => cells.map((_, cell) => digitIn(cell)).join("");

/** @type {(progress: string, level: number) => Promise<Hint | undefined>} */
export async function askHint(progress, level) {
  const question = { settings: settings(), progress, level };
  const answer = await hinting.ask("/hint", question, "Thinking…", "bench-hint-text");
  return answer ? JSON.parse(answer) : undefined;
}

export async function checkIfFull() {
  if (isSetting() || !board.isCurrent || !board.side || digitsOnly().includes(".")) return;
  const check = await askHint(digitsOnly(), 1);
  if (!check) return;
  for (const name of check.wrong) overlay.set(name, "is-wrong");
  drawGrid();
  say("bench-hint-text", [check.text, check.note ?? ""].join("\n").trim());
  if (check.status === "solved") say("bench-verdict", "Solved!");
  else if (check.wrong.length > 0) say("bench-verdict", "Not right yet");
}
