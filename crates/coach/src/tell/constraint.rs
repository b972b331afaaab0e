//! The steps that rest on one constraint, in words.

use sudonet_grid::{CandidateId, GroupId, Statement, list};
use sudonet_steps::Step;

use super::phrases::{self, any, removes};
use crate::board::Board;
use crate::losses::Losses;
use crate::proof::Trail;

/// The ways to make a sum are listed only if there are no more than this.
const MOST_WAYS: usize = 4;

/// What a constraint rules out by itself, and the digit that this leaves, if `step` places one.
pub(super) fn tell(
    step: &mut Step,
    constraint: GroupId,
    removed: &[CandidateId],
    board: &Board<'_>,
) {
    let layout = board.layout;
    take_title(step, constraint, board);
    let reason = phrases::reason(constraint, removed, board);
    let Some(placed) = step.placed else {
        step.text = format!("{reason}. {}", removes(removed, board));
        return;
    };

    let statement = layout.statement(constraint);
    let is_said_already =
        statement.is_some_and(Statement::is_implied) && board.cover.layers(constraint).len() == 1;
    let claim = layout.claim(placed, true);
    step.text = if is_said_already {
        format!("{reason}. So {claim}.")
    } else {
        format!("{reason}, so {claim}.")
    };
    let mut others = removed.to_vec();
    others.retain(|&loser| !board.are_rivals(placed, loser));
    if !others.is_empty() {
        step.text += &format!(" Also removes {}.", layout.removals(&others));
    }
    if board.last_cell_of(constraint).is_some() {
        let short = phrases::short(placed, board);
        step.brief = Some(format!("{short} ({})", layout.topic(constraint)));
    }
}

/// A constraint that needs one of a few candidates, all of which are rivals of the removed ones.
pub(super) fn tell_required(
    step: &mut Step,
    trail: &Trail,
    removed: &[CandidateId],
    board: &Board<'_>,
) {
    let layout = board.layout;
    let constraint = trail.end;
    take_title(step, constraint, board);
    let mut required = Losses::new(trail, board, removed[0]).needed_by_end(trail);
    required.sort_unstable();
    let one_of = any(&required, layout);
    let why = match (layout.statement(constraint), few_ways(constraint, board)) {
        (Some(statement), Some(ways)) if statement.is_implied() => {
            format!("{}; they must be {ways}, so {one_of}", statement.sentence)
        }
        (Some(statement), Some(ways)) => {
            format!("{} must be {ways}, so {one_of}", statement.subject)
        }
        (Some(statement), None) => {
            let sentence = &statement.sentence;
            format!("{sentence}. With the marks that are left, that works only if {one_of}")
        }
        (None, _) => one_of,
    };
    step.text = format!("{why}. {}", removes(removed, board));
    step.lines = phrases::tie_notes(&required, removed, board);
    step.evidence = required;
}

/// Such as `1+4 or 2+3`, if the constraint is a sum that can be made in few ways.
fn few_ways(constraint: GroupId, board: &Board<'_>) -> Option<String> {
    board.layout.statement(constraint)?.sum?;
    let is_live = |candidate| board.marks.is_live(candidate);
    let ways = board.cover.ways(constraint, is_live, MOST_WAYS)?;
    let sums: Vec<String> = ways.iter().map(|way| board.layout.sum(way)).collect();
    Some(list(&sums, "or"))
}

fn take_title(step: &mut Step, constraint: GroupId, board: &Board<'_>) {
    if let Some(statement) = board.layout.statement(constraint) {
        step.title.clone_from(&statement.title);
    }
}
