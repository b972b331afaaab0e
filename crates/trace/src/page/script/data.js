import { byId } from "./dom.js";

/**
 * The puzzle's figure, as `sudonet_grid::figure` writes it.
 * @typedef {{tag: string, attributes: Record<string, string>, text: string}} PictureNode
 * @typedef {object} Picture
 * @property {PictureNode[]} beneath
 * @property {string} lines
 * @property {string} frame
 * @property {string} walls
 * @property {PictureNode[]} above
 * @property {{top: number, right: number, bottom: number, left: number}} margin
 * @property {boolean} isJigsaw
 * @property {"clear" | "edges" | "corners"} crowding
 * @property {{text: string, colour: string | null}[]} notes
 */

/**
 * What `data.rs` and `rows.rs` write. A row gives a text, a list or a house by its number.
 * @typedef {[number, number, number, number, [number, number] | null]} GroupRow
 * @typedef {[number, number, number, number, number | null]} LinkRow
 * @typedef {[number, number, number, number, number, number[], number[], LinkRow[]]} FactRow
 * @typedef {[[number, number][], number, number, string | null, Record<string, number>, number[]]}
 *   TickRow
 * @typedef {[number, number, number, number, number]} MailRow Sender, receiver, value as a text,
 *   reason, and its fate
 * as in `post.js`. Actors count candidates first and then groups, and the runner is -1.
 * @typedef {object} Constraint
 * @property {number} group
 * @property {string} sentence
 * @property {number | null} clue The `data-rule` of its shapes in the picture.
 * @property {number[]} houses The cells of the houses that it follows from, if it is implied.
 * @typedef {object} Outlines What a step uses, each as a list of cells.
 * @property {number[][]} bases The groups and constraints that it reasons from.
 * @property {number[][]} hosts The groups that those are confined to.
 * @property {number[][]} addedUp The houses that an implied constraint follows from.
 * @typedef {object} PathStep
 * @property {string} title
 * @property {string} text
 * @property {string | null} eureka
 * @property {string | null} brief A single as it stands in a run of them.
 * @property {number | null} placed
 * @property {number[]} removed With the rivals of what it places.
 * @property {Outlines} outlines
 * @property {number[]} evidence The live candidates that its proof is made of.
 * @property {[number, number, boolean][]} arrows From, to, and the value that follows there, in
 *   order of reading.
 * @property {[number, string, number | null][]} lines A proof's lines: depth, words, and the
 *   candidate made true.
 * @typedef {object} Data
 * @property {string[]} actors The names of the actors after the grid's candidates, as a trace has
 *   them.
 * @property {MailRow[][]} mail The messages of each tick that are listed; tick 1 is first. `ticks`
 *   counts them all.
 * @property {number[]} peaks For each actor, the most messages that reached it in one tick.
 * @property {[number, string, string][]} tried Search's first guesses, depth first: depth, words
 *   and outcome.
 * @property {number[]} [bounds] Each actor's mailbox bound.
 * @property {{ruledOut: number[], clues: number[], steps: PathStep[], ending: string[]}} [path]
 * @property {[string, string]} [solutions] Two solutions of an ambiguous puzzle, a symbol a cell.
 * @property {string | null} label
 * @property {string | null} engine
 * @property {string | null} rules
 * @property {string | null} seed
 * @property {string | null} schedule
 * @property {string | null} faultPlan
 * @property {{symbols: string, cells: string[], regions: number[], picture: Picture} | null} grid
 * @property {boolean} isVariant
 * @property {Constraint[]} constraints
 * @property {string[]} names
 * @property {string[]} reasons
 * @property {GroupRow[]} groups
 * @property {FactRow[]} facts
 * @property {TickRow[]} ticks
 * @property {number[]} crashed Actors, by their numbers in the mail.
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
for (const list of lists) {
  for (let index = 1; index < list.length; index++) list[index] += list[index - 1];
}
