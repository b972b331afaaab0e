import { data } from "./data.js";

/**
 * What each kind of `Constraint` holds, as serde writes it. A kind that holds nothing is only its name.
 * @typedef {{
 *   regions: number[][], windoku: undefined, "extra-region": number[],
 *   "falling-diagonal": undefined, "rising-diagonal": undefined, cage: [number[], number | null],
 *   thermometer: number[], palindrome: number[], whisper: [number[], number],
 *   "white-dot": [number[], number], "black-dot": [number[], number], x: number[], v: number[],
 *   odd: number, even: number,
 * }} Held
 */

const drawnRules = (data.variant?.constraints ?? []).map((one) =>
  typeof one === "string" ? { [one]: undefined } : one,
);

/** @type {<Kind extends keyof Held>(kind: Kind) => Held[Kind][]} */
export const constraintsOf = (kind) =>
  drawnRules.filter((one) => kind in one).map((one) => /** @type {Held} */ (one)[kind]);

/** @type {(...kinds: (keyof Held)[]) => boolean} */
export const hasAny = (...kinds) => kinds.some((kind) => constraintsOf(kind).length > 0);
