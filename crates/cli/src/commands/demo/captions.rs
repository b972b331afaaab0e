//! What the demo says. Every name and number comes from the replay.

use std::collections::BTreeSet;

use sudonet_grid::{CandidateId, GroupId, Rule, Rung, Shape};
use sudonet_trace::grouped;
use sudonet_trace::{Fact, ProblemReplay};

/// A few words in bold, and the sentences that follow them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Caption {
    pub(super) lead: String,
    pub(super) text: String,
}

fn caption(lead: impl Into<String>, text: impl Into<String>) -> Caption {
    Caption { lead: lead.into(), text: text.into() }
}

fn is_in_rounds(replay: &ProblemReplay) -> bool {
    replay.header.engine.as_deref() == Some("rounds")
}

/// Who ran, such as `1,053 tokio tasks`.
pub(super) fn actors(replay: &ProblemReplay) -> String {
    let shape = replay.problem.cover().shape().unwrap_or(sudonet_grid::Shape::CLASSIC);
    let (candidates, groups) = (shape.cover().candidates().len(), shape.cover().groups().len());
    let count = if is_in_rounds(replay) { shape.cells() } else { candidates + groups };
    counted(count, if replay.header.seed.is_some() { "simulated actor" } else { "tokio task" })
}

/// What they are.
pub(super) fn roles(replay: &ProblemReplay) -> String {
    if is_in_rounds(replay) {
        return "a monitor for each cell".to_owned();
    }
    let cover = replay.problem.cover();
    format!("{} and {}", counted(cover.candidates().len(), "candidate"), counted(cover.groups().len(), "group"))
}

pub(super) fn opening(replay: &ProblemReplay) -> Caption {
    let text = if is_in_rounds(replay) {
        "Each cell has a monitor with a mailbox. A looper passes their messages on, one round at a time."
    } else {
        "Each candidate (a digit in a cell) has a mailbox. So has each group (a cell, or a digit in a row, \
         column or box), in which just one candidate is true. None of them sees the grid."
    };
    caption(format!("{}.", actors(replay)), text)
}

pub(super) fn clues(replay: &ProblemReplay) -> Caption {
    let clues = counted(replay.header.puzzle().unwrap().clues().filled().count(), "clue");
    let receiver = if is_in_rounds(replay) { "monitor" } else { "candidate" };
    let marks = if replay.header.puzzle().unwrap().pencil_marks().is_some() {
        " So is each mark that is ruled out."
    } else {
        ""
    };
    caption(format!("{clues}."), format!("Each is one message to one {receiver}.{marks}"))
}

pub(super) fn singles(replay: &ProblemReplay) -> Caption {
    let text = if is_in_rounds(replay) {
        "A monitor that knows its digit tells its row, column and box, whose monitors rule that digit out."
    } else {
        "A true candidate tells its groups, and they rule out their others. A group with one live candidate \
         left makes it true."
    };
    caption("Messages fall like dominoes.", text)
}

pub(super) fn stall(replay: &ProblemReplay, tick: u32) -> Caption {
    let who = if is_in_rounds(replay) { "The rules" } else { "Singles" };
    caption(format!("{who} stall."), format!("The network is quiet, with {}.", remainder(replay, tick)))
}

pub(super) fn conferring(phase: Rung) -> Caption {
    let text = match phase {
        Rung::Chains | Rung::Nets => "They suppose each live candidate true, and pass on what follows.",
        _ => "Those with few live candidates tell each other which are left.",
    };
    caption(format!("The groups confer: {phase}."), text)
}

pub(super) fn dominoes_again(rule: Rule) -> Caption {
    caption("The dominoes fall again.", format!("After the {}, singles carry on.", noun(rule)))
}

pub(super) fn guess(replay: &ProblemReplay, guess: &Fact) -> Caption {
    let claim = claim(replay.problem.cover().shape().unwrap_or(sudonet_grid::Shape::CLASSIC), guess.candidate);
    caption("A guess.", format!("The network has stalled, so search tries a branch in which {claim}."))
}

pub(super) fn deduction(replay: &ProblemReplay, rule: Rule, fact: &Fact) -> Caption {
    let shape = replay.problem.cover().shape().unwrap_or(sudonet_grid::Shape::CLASSIC);
    let (bases, hosts) = (Places::of(shape, &fact.bases), Places::of(shape, &fact.hosts));
    let text = if fact.hosts.is_empty() {
        format!("Supposing that {} leads to a contradiction, so that candidate goes out.", claim(shape, fact.candidate))
    } else if !hosts.cells.is_empty() {
        let (house, digits, cells) = (bases.houses, bases.digits, hosts.cells);
        format!(
            "In {house}, {digits} fit only in {cells}. So those cells hold nothing else, and their other marks go out."
        )
    } else if !bases.cells.is_empty() {
        format!("{} hold only {}. So those digits go out in the rest of {}.", bases.cells, hosts.digits, hosts.houses)
    } else {
        format!(
            "In {}, {} fits only in {2}. So it goes out in the rest of {2}.",
            bases.houses, bases.digits, hosts.houses
        )
    };
    let article = if rule == Rule::XWing { "An" } else { "A" };
    caption(format!("{article} {}.", noun(rule)), text)
}

pub(super) fn verdict(replay: &ProblemReplay) -> Caption {
    let (end, messages) = (&replay.end, counted(replay.end.messages as usize, "message"));
    let cost = match end.guesses {
        0 => format!("{} sent {messages}, with no guess.", actors(replay)),
        1 => format!("With 1 guess, it took {messages} in all."),
        guesses => format!("With {} guesses, it took {messages} in all branches.", grouped(guesses)),
    };
    let (lead, finding) = match (end.status.as_deref(), replay.contradiction, &replay.solution) {
        (Some("limit"), ..) => ("At the limit.", "A budget ran out before there was a verdict.".to_owned()),
        (Some("multiple"), ..) => ("More than one solution.", "This is the first that search found.".to_owned()),
        (_, Some(contradiction), _) => {
            let others = if end.guesses > 0 { " Every other branch fails too." } else { "" };
            let contradiction = contradiction.describe(replay.problem.cover());
            ("Unsolvable.", format!("A contradiction: {contradiction}.{others}"))
        }
        (Some("unsolvable"), ..) => ("Unsolvable.", "No grid fits the clues.".to_owned()),
        (.., Some(_)) => ("Solved.", "The network is quiet, and its grid has been checked.".to_owned()),
        (.., None) => ("Stalled.", format!("The rules ran out, with {}.", remainder(replay, u32::MAX))),
    };
    caption(lead, format!("{finding} {cost}"))
}

fn remainder(replay: &ProblemReplay, tick: u32) -> String {
    let marks = replay.marks_at(tick);
    let placed = marks.decided().filter(|&(_, truth)| truth).count();
    let open = replay.problem.cover().shape().unwrap_or(sudonet_grid::Shape::CLASSIC).cells().saturating_sub(placed);
    format!("{} open and {} live", counted(open, "cell"), counted(marks.live().count(), "candidate"))
}

/// Groups as a player sees them: lists of cells, or of digits and where they are.
struct Places {
    cells: String,
    houses: String,
    digits: String,
}

impl Places {
    fn of(shape: Shape, groups: &[GroupId]) -> Self {
        let (mut cells, mut houses, mut digits) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for &group in groups {
            // The cover lists the cells, then each digit of each row, of each column and of each box.
            let (kind, within) = (group.index() / shape.cells(), group.index() % shape.cells());
            if kind == 0 {
                cells.insert(group);
            } else {
                houses.insert((["row", "column", "box"][kind - 1], within / shape.side() + 1));
                digits.insert(Shape::symbol((within % shape.side()) as u8 + 1));
            }
        }
        Self {
            cells: list(cells.into_iter().map(|cell| shape.cover().group_name(cell).to_owned())),
            houses: list(houses.into_iter().map(|(kind, number)| format!("{kind} {number}"))),
            digits: list(digits.into_iter().map(String::from)),
        }
    }
}

fn noun(rule: Rule) -> String {
    match rule {
        Rule::Locked => "locked digit".to_owned(),
        Rule::XWing => "X-wing".to_owned(),
        Rule::Chains => "chain".to_owned(),
        Rule::Nets => "forcing net".to_owned(),
        _ => rule.name().replace('-', " "),
    }
}

fn claim(shape: Shape, candidate: CandidateId) -> String {
    let (cell, digit) = shape.locate(candidate);
    format!("{} is {}", shape.cover().group_name(GroupId::new(cell)), Shape::symbol(digit))
}

fn list(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}
