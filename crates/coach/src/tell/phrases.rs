//! Pieces of wording that several kinds of step share.

use sudonet_grid::{
    CandidateId, Contradiction, GroupId, Layout, Meaning, ProblemVerdict, counted, list,
};
use sudonet_steps::{Arrow, Line};

use crate::board::Board;
use crate::proof::{Deduction, Trial};

/// A net in words, without the sentence on what it removes.
#[derive(Default)]
pub(super) struct NetWords {
    pub(super) text: String,
    pub(super) eureka: Option<String>,
    pub(super) lines: Vec<Line>,
    pub(super) arrows: Vec<Arrow>,
}

/// The cell and digit of each candidate, if they are all digits in cells.
pub(super) fn locate_all(candidates: &[CandidateId], layout: &Layout) -> Option<Vec<(usize, u8)>> {
    candidates
        .iter()
        .map(|&candidate| layout.locate(candidate))
        .collect()
}

/// Such as `r3c5=7`.
pub(super) fn short(candidate: CandidateId, board: &Board<'_>) -> String {
    let layout = board.layout;
    match layout.locate(candidate) {
        Some((cell, digit)) => format!("{}={}", layout.cell(cell), layout.digit(digit)),

        None => layout.quoted(candidate),
    }
}

/// Such as `r3c5 is 7, the only place left for 7 in box 2`.
pub(super) fn single(group: GroupId, last: CandidateId, board: &Board<'_>) -> String {
    let layout = board.layout;
    format!("{}, {}", layout.claim(last, true), layout.last_in(group))
}

/// Why a constraint rules out these candidates.
pub(super) fn reason(constraint: GroupId, removed: &[CandidateId], board: &Board<'_>) -> String {
    let is_live = |candidate| board.marks.is_live(candidate);
    board
        .layout
        .reason(board.cover, constraint, is_live, removed)
}

/// A single or a constraint's step, as one line of a proof.
pub(super) fn consequence(step: &Deduction, board: &Board<'_>) -> String {
    let lost = none(&step.removed, board.layout);
    match (step.group(), step.placed) {
        (Some(group), Some(last)) => single(group, last, board),
        (Some(constraint), None) => {
            format!("{}, so {lost}", reason(constraint, &step.removed, board))
        }
        (None, _) => lost,
    }
}

/// Says that a group has no candidate left, or why a constraint cannot be met.
pub(super) fn dead_end(group: GroupId, board: &Board<'_>) -> String {
    let is_live = |candidate| board.marks.is_live(candidate);
    match board.cover.diagram(group) {
        Some(_) => board.layout.breach(board.cover, group, is_live),
        None => board.layout.contradiction(Contradiction::AllFalse(group)),
    }
}

/// The last line of a net.
pub(super) fn last_line(group: GroupId, board: &Board<'_>) -> String {
    let dead_end = dead_end(group, board);
    // A constraint's breach has a "but" of its own.
    match board.cover.diagram(group) {
        Some(_) => format!("contradiction: {dead_end}"),
        None => format!("but then {dead_end}"),
    }
}

/// The sentence that ends a step, such as `Removes 5 from r1c2.`
pub(super) fn removes(removed: &[CandidateId], board: &Board<'_>) -> String {
    format!("Removes {}.", board.layout.removals(removed))
}

/// The cells, houses and cages of some groups, each once.
pub(super) fn place(groups: &[GroupId], board: &Board<'_>) -> String {
    let mut names: Vec<String> = Vec::new();
    for &group in groups {
        let name = match board.layout.meaning(group) {
            Meaning::Digit { house, .. } => house.clone(),
            _ => board.layout.topic(group),
        };
        if !names.contains(&name) {
            names.push(name);
        }
    }
    list(&names, "and")
}

/// A sentence on what search made of each choice that it tried, each with a space before it.
/// `choices` is how many it could have tried.
pub(super) fn alternatives(trials: &[Trial], choices: usize, board: &Board<'_>) -> String {
    let mut sentences = String::new();
    for Trial { candidate, answer } in trials {
        let result = match answer.verdict {
            ProblemVerdict::Unsolvable(flaw) if answer.guesses == 0 => {
                format!("the rules go on until {}", board.layout.flaw(flaw))
            }
            ProblemVerdict::Unsolvable(_) => {
                let guesses = counted(answer.guesses, "guess");
                format!("every way on fails, as search shows in {guesses}")
            }
            ProblemVerdict::Solved { .. } | ProblemVerdict::Multiple(_) => {
                "there is another solution".to_owned()
            }
            _ => "search ran out of budget".to_owned(),
        };
        sentences += &format!(" If {}, {result}.", board.layout.claim(*candidate, true));
    }
    if !trials.is_empty() && choices > trials.len() {
        let untried = (choices - trials.len()) as u64;
        sentences += &format!(" That leaves {}.", counted(untried, "other choice"));
    }
    sentences
}

/// Says that one of these is true, such as `r1c2 or r1c8 is 5`.
pub(super) fn any(candidates: &[CandidateId], layout: &Layout) -> String {
    let places = locate_all(candidates, layout).unwrap_or_default();
    if let Some(&(first_cell, first_digit)) = places.first() {
        if places.iter().all(|&(_, digit)| digit == first_digit) {
            let mut cells: Vec<_> = places.iter().map(|&(cell, _)| layout.cell(cell)).collect();
            cells.dedup();
            return format!("{} is {}", list(&cells, "or"), layout.digit(first_digit));
        }
        if places.iter().all(|&(cell, _)| cell == first_cell) {
            let digits: Vec<_> = places
                .iter()
                .map(|&(_, digit)| layout.digit(digit))
                .collect();
            return format!("{} is {}", layout.cell(first_cell), list(&digits, "or"));
        }
    }
    list(&claims(candidates, true, layout), "or")
}

/// Says that all of these are false, such as `r1c2 and r1c3 are not 5`.
pub(super) fn none(candidates: &[CandidateId], layout: &Layout) -> String {
    let places = locate_all(candidates, layout).unwrap_or_default();
    if places.is_empty() {
        return list(&claims(candidates, false, layout), "and");
    }
    // Cells that lose the same digits are named together.
    let mut cells_by_digits: Vec<(String, Vec<String>)> = Vec::new();
    for in_cell in places.chunk_by(|one, next| one.0 == next.0) {
        let digits: Vec<_> = in_cell
            .iter()
            .map(|&(_, digit)| layout.digit(digit))
            .collect();
        let digits = list(&digits, "or");
        let cell = layout.cell(in_cell[0].0);
        match cells_by_digits.iter_mut().find(|(said, _)| *said == digits) {
            Some((_, cells)) => cells.push(cell),
            None => cells_by_digits.push((digits, vec![cell])),
        }
    }
    let mut clauses = Vec::new();
    for (digits, cells) in cells_by_digits {
        let is = if cells.len() == 1 { "is" } else { "are" };
        clauses.push(format!("{} {is} not {digits}", list(&cells, "and")));
    }
    list(&clauses, "and")
}

fn claims(candidates: &[CandidateId], truth: bool, layout: &Layout) -> Vec<String> {
    candidates
        .iter()
        .map(|&candidate| layout.claim(candidate, truth))
        .collect()
}
