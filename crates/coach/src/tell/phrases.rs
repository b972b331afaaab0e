//! Pieces of wording that several kinds of step share.

use sudonet_grid::{
    CandidateId, Contradiction, GroupId, Layout, Meaning, ProblemVerdict, counted, list,
};
use sudonet_steps::{Arrow, Line};

use crate::board::Board;
use crate::proof::Trial;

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
        None if board.is_helper(candidate) => layout.claim(candidate, true),
        None => layout.quoted(candidate),
    }
}

/// Such as `r3c5 is 7, the only place left for 7 in box 2`.
pub(super) fn single(group: GroupId, last: CandidateId, board: &Board<'_>) -> String {
    let layout = board.layout;
    format!("{}, {}", layout.claim(last, true), layout.last_in(group))
}

/// Says that a group has no candidate left.
pub(super) fn emptied(group: GroupId, board: &Board<'_>) -> String {
    board.layout.contradiction(Contradiction::AllFalse(group))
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

/// A note for each loser that these true candidates rule out only by a variant's rule on two cells.
/// A player can see why a row or a box rules a digit out, but must be told of those.
pub(super) fn ties(
    trues: &[CandidateId],
    losers: &[CandidateId],
    board: &Board<'_>,
) -> Vec<String> {
    let mut notes = Vec::new();
    if board.layout.variant().is_none() {
        return notes;
    }
    for &loser in losers {
        if let Some(note) = tie(trues, loser, board)
            && !notes.contains(&note)
        {
            notes.push(note);
        }
    }
    notes
}

fn tie(trues: &[CandidateId], loser: CandidateId, board: &Board<'_>) -> Option<String> {
    // A candidate's groups start with its cell and its houses, so a plain reason is met first.
    for &group in board.cover.groups_of(loser) {
        let is_cause =
            |&&placed: &&CandidateId| placed != loser && board.cover.holds(group, placed);
        if let Some(&placed) = trues.iter().find(is_cause) {
            return match board.layout.meaning(group) {
                Meaning::Tie { .. } => Some(board.layout.exclusion(group, placed, loser)),
                _ => None,
            };
        }
    }
    None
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
