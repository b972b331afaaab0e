import { byId } from "./dom.js";

/**
 * What `data.rs` and `rows.rs` write. A row gives a text, a list or a house by its number.
 * @typedef {[number, number, number, number, [number, number] | null]} GroupRow
 * @typedef {[number, number, number, number, number | null]} LinkRow
 * @typedef {[number, number, number, number, number, number[], number[], LinkRow[]]} FactRow
 * @typedef {[[number, number][], number, number, string | null, Record<string, number>, number[]]} TickRow
 * @typedef {object} Data
 * @property {string | null} label
 * @property {string | null} engine
 * @property {string | null} rules
 * @property {string | null} seed
 * @property {string | null} faultPlan
 * @property {{boxHeight: number, boxWidth: number, symbols: string, cells: string[], regions: number[]} | null} grid
 * @property {{constraints: (string | object)[], listing: string[], cages: [number, number[]][]} | null} variant
 * @property {string[]} names
 * @property {string[]} reasons
 * @property {GroupRow[]} groups
 * @property {FactRow[]} facts
 * @property {TickRow[]} ticks
 * @property {{candidates: number[], groups: number[]}} crashed
 * @property {{group: number | null, witnesses: number, text: string} | null} contradiction
 * @property {string} status
 * @property {string[]} ending
 * @property {{messages: number, guesses: number}} end
 * @property {string[]} texts
 * @property {number[][]} lists
 * @property {[string, number][]} houses
 */

/** @type {Data} */
export const data = JSON.parse(byId("replay").textContent ?? "");
export const { texts, lists } = data;

// A list comes as the gaps between its numbers.
for (const list of lists) for (let index = 1; index < list.length; index++) list[index] += list[index - 1];
