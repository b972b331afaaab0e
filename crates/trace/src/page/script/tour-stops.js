import {
  candidateCount,
  constraints,
  groups,
  groupsOf,
  isConstraint,
  isImplied,
  isPlainGroup,
} from "./cover.js";
import { data } from "./data.js";
import { actorOfGroup } from "./post.js";
import { facts, premisesOf } from "./replay.js";
import { counted, countedByKind, figure, listed } from "./words.js";

/** @import { Fact } from "./replay.js" */
/**
 * @typedef {object} TourStop
 * @property {string} name For the style sheet, which points at what the stop is about.
 * @property {string} title
 * @property {string} text
 * @property {{tick: number, candidate?: number, actor?: number}} [moment]
 */

const MOST_NAMED_GROUPS = 5;

/** @param {Fact} fact */
const isClue = ({ truth, reason }) => truth && reason === "clue";

/**
 * The first single, a rival that it had to lose, and the clue that ruled that out, as far as this
 * run has them.
 */
function tourThread() {
  const singles = facts.filter(({ truth, reason }) => truth && reason.endsWith("single"));
  /** @param {Fact} fact */
  const clueBehind = (fact) =>
    fact.reason === "exclusion" ? premisesOf(fact).find(isClue) : undefined;
  const single = singles.find((fact) => premisesOf(fact).some(clueBehind)) ?? singles.at(0);
  const rival = (single && premisesOf(single).findLast(clueBehind)) ?? facts.find(clueBehind);
  return { clue: rival ? clueBehind(rival) : facts.find(isClue), rival, single };
}

/** @type {(clue: Fact) => TourStop[]} */
function clueStops({ candidate, claim, tick }) {
  const own = groupsOf[candidate];
  const named = own.map(
    (group) => `${groups[group].isCell ? "the cell " : ""}${groups[group].name}`,
  );
  const names = own.length > MOST_NAMED_GROUPS ? "" : `: ${listed(named)}`;
  const sent = data.mail.findIndex((rows) => rows.some(([sender]) => sender === candidate)) + 1;
  return [
    {
      name: "clue",
      title: "A clue arrives",
      text: `The runner, which starts the actors, tells each clue's candidate that it is true. Follow this one: ${claim}. Time goes in ticks, and a tick is one hop of the mail.`,
      moment: { tick, candidate },
    },
    {
      name: "report",
      title: "It tells its groups",
      text: `A candidate knows only its own groups. This one sends "I am true" to its ${listed(countedByKind(own))}${names}.`,
      moment: { tick: sent || tick + 1, candidate, actor: candidate },
    },
  ];
}

/** @type {() => TourStop[]} */
function constraintStops() {
  const [first] = constraints.values();
  if (!first) return [];
  const implied = [...constraints.values()].filter(isImplied).length;
  const more =
    implied > 0
      ? ` Of these, ${figure(implied)} follow from the others, by adding up whole houses.`
      : "";
  return [
    {
      name: "constraints",
      title: `The ${counted(constraints.size, "constraint")}`,
      text: `Each constraint actor keeps one rule. For this one, ${first.sentence}. Several of its candidates end up true, and it only ever sends "you are false".${more}`,
      moment: { tick: 0, actor: actorOfGroup(first.group) },
    },
  ];
}

/**
 * With no clue to follow, the run starts from what a constraint rules out by itself.
 * @type {(single: Fact | undefined) => TourStop[]}
 */
function startStops(single) {
  const sent = facts.filter(({ reason }) => reason === "constraint");
  const firsts = sent.filter(({ tick }) => tick === sent[0].tick);
  const fact = firsts.find(({ candidate }) => single?.premises.includes(candidate)) ?? firsts.at(0);
  const group = fact?.bases.find(isConstraint);
  if (!fact || group === undefined) return [];
  const { candidate, claim, tick, why } = fact;
  const reported = data.mail.findIndex((rows) => rows.some(([sender]) => sender === candidate)) + 1;
  return [
    {
      name: "start",
      title: "A constraint speaks first",
      text: `Nothing is given, so the runner, which starts the actors, only sends each constraint a start. Follow a first message from ${groups[group].name}. It says that ${claim}, because ${why}. Time goes in ticks, and a tick is one hop of the mail.`,
      moment: { tick, candidate, actor: actorOfGroup(group) },
    },
    {
      name: "report",
      title: "The candidate passes it on",
      text: `A candidate knows only its own neighbours. This one sends "I am false" to its ${listed(countedByKind(groupsOf[candidate]))}, and they may rule out more.`,
      moment: { tick: reported || tick + 1, candidate, actor: candidate },
    },
  ];
}

/** @type {(name: string, title: string, lesson: string, fact: Fact | undefined) => TourStop[]} */
const factStop = (name, title, lesson, fact) =>
  fact
    ? [
        {
          name,
          title,
          text: `${lesson} ${fact.why}.`,
          moment: { tick: fact.tick, candidate: fact.candidate },
        },
      ]
    : [];

/** @returns {TourStop[]} */
export function tourStops() {
  const { clue, rival, single } = tourThread();
  const candidates = counted(candidateCount, "candidate");
  const watchers = counted([...groups.keys()].filter(isPlainGroup).length, "group");
  const third =
    constraints.size > 0
      ? " Each constraint actor keeps one more rule, and rules out what it forbids."
      : "";
  const opening = clue ? clueStops(clue) : startStops(single);
  const example = data.grid ? ", such as a 3 in the first cell," : "";
  return [
    {
      name: "",
      title: "Solved by actors that only send messages",
      text: `Each candidate actor stands for one possibility${example} and tells its groups when it turns out true or false. Each group actor watches candidates of which only one can be true: it rules out the rest when one is, and makes the last one left true.${third}`,
    },
    {
      name: "candidates",
      title: `The ${candidates}`,
      text: `Each ${data.grid ? "small digit in the grid" : "bar in a row's strip"} is a candidate: a tiny program with its own mailbox. At the start, all of them are live, which means still possible.`,
      moment: { tick: 0 },
    },
    {
      name: "groups",
      title: `The ${watchers}`,
      text: data.grid
        ? `Each cell has a group${data.isVariant ? ", and the variant may add more" : ""}. The grey pads hold the others, one lamp a digit: rows on the right, columns below, and boxes below those. The 3 beside row 1 watches that row's 3s, and lights up when it sends.`
        : "Each row is a group, with its candidates in a strip. A row lights up when its group sends.",
      moment: { tick: 0 },
    },
    ...constraintStops(),
    ...opening,
    ...factStop(
      "rival",
      "The groups rule out its rivals",
      `Each group tells its other candidates "you are false", and they tell their own groups. For one, ${rival?.claim}, because`,
      rival,
    ),
    ...factStop(
      "single",
      "A first single",
      `A group that has one candidate left tells it "you are true". That is a single, and that candidate tells its own groups in turn. Here,`,
      single,
    ),
    {
      name: "end",
      title: "Now watch the rest",
      text: `Press Play. If the mail runs out, groups may confer on harder rules. Click any candidate to ask why${data.path ? ", or choose Player's path to see how a person would solve it" : ""}.`,
      moment: { tick: (single ?? rival ?? clue)?.tick ?? opening.at(-1)?.moment?.tick ?? 0 },
    },
  ];
}
