//! The steps that rest on one constraint, in words.

use std::collections::BTreeMap;

use sudonet_grid::{CandidateId, GroupId, Meaning, Statement, capitalised, list};
use sudonet_steps::Step;

use super::notes::notes_for_each;
use super::phrases::{self, any, removes};
use crate::board::Board;
use crate::losses::Losses;
use crate::proof::{Deduction, Proof};

/// The ways to make a sum are listed only if there are no more than this.
const MOST_WAYS: usize = 4;
/// Marks that were gone before a step are named only if there are no more than this.
const MOST_GONE: usize = 4;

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
    let is_live = |candidate| board.marks.is_live(candidate);
    let unsaid = layout.left_unsaid(board.cover, constraint, is_live, removed);
    let Some(placed) = step.placed else {
        let effect = effect(constraint, removed, &[], &unsaid, board);
        step.text = format!("{reason}. {}.", capitalised(&effect));
        return;
    };

    // The rule of 45 for one cell already says which digit that leaves.
    let statement = layout.statement(constraint);
    let is_said_already =
        statement.is_some_and(Statement::is_implied) && board.cover.layers(constraint).len() == 1;
    step.text = if is_said_already {
        format!("{reason}.")
    } else {
        let cell = layout.locate(placed).map(|(cell, _)| cell);
        let gone = already_gone(&unsaid, cell.as_slice(), board);
        format!("{reason}, so {}{gone}.", layout.claim(placed, true))
    };
    let rivals = board.rivals(placed);
    let mut others = removed.to_vec();
    others.retain(|loser| !rivals.contains(loser));
    if !others.is_empty() {
        // What the placed digit rubs out needs no words, whether or not it was gone already.
        let mut unsaid = unsaid;
        unsaid.retain(|&mark| !board.are_rivals(mark, placed));
        let effect = effect(constraint, &others, &rivals, &unsaid, board);
        step.text += &format!(" Also {effect}.");
    }
    if board.last_cell_of(constraint).is_some() {
        let short = phrases::short(placed, board);
        step.brief = Some(format!("{short} ({})", layout.topic(constraint)));
    }
}

/// Such as ` (r2c7 had already lost 4)`: the marks of these cells that the reason allows, but that
/// were gone before it. Empty if there are none.
fn already_gone(unsaid: &[CandidateId], cells: &[usize], board: &Board<'_>) -> String {
    let layout = board.layout;
    let mut gone = phrases::locate_all(unsaid, layout).unwrap_or_default();
    gone.retain(|(cell, _)| cells.contains(cell));
    gone.sort_unstable();
    if gone.is_empty() {
        return String::new();
    }
    if gone.len() > MOST_GONE {
        return " (the other digits that fit were gone already)".to_owned();
    }
    let mut clauses = Vec::new();
    for in_cell in gone.chunk_by(|one, next| one.0 == next.0) {
        let digits: Vec<_> = in_cell
            .iter()
            .map(|&(_, digit)| layout.digit(digit))
            .collect();
        let cell = layout.cell(in_cell[0].0);
        let had = if clauses.is_empty() {
            "had already lost"
        } else {
            "had lost"
        };
        clauses.push(format!("{cell} {had} {}", list(&digits, "and")));
    }
    format!(" ({})", clauses.join(", and "))
}

/// Such as `leaves only 7 or 9 in r1c1` or `removes 8 from r1c2`, whichever has fewer digits.
/// `rubbed_out` are marks that go too, but need no words. `unsaid` are marks that were gone
/// already, which the reason does not rule out.
fn effect(
    constraint: GroupId,
    removed: &[CandidateId],
    rubbed_out: &[CandidateId],
    unsaid: &[CandidateId],
    board: &Board<'_>,
) -> String {
    let layout = board.layout;
    let removes = format!("removes {}", layout.removals(removed));
    let mut cells_by_digits: BTreeMap<Vec<u8>, Vec<usize>> = BTreeMap::new();
    let mut marks_left = 0;
    for cell in board.open_layers(constraint) {
        if !board.open_in(cell).any(|mark| removed.contains(&mark)) {
            continue;
        }
        let mut left: Vec<CandidateId> = board.open_in(cell).collect();
        left.retain(|mark| !removed.contains(mark) && !rubbed_out.contains(mark));
        let &Meaning::Cell(number) = layout.meaning(cell) else {
            return removes;
        };
        if left.is_empty() {
            return removes;
        }
        marks_left += left.len();
        let digits = left.iter().filter_map(|&mark| board.digit(mark)).collect();
        cells_by_digits.entry(digits).or_default().push(number);
    }
    let leaves_singles = cells_by_digits.keys().all(|digits| digits.len() == 1);
    if marks_left >= removed.len() && !leaves_singles {
        return removes;
    }

    let named: Vec<usize> = cells_by_digits.values().flatten().copied().collect();
    let gone = already_gone(unsaid, &named, board);
    let mut parts = Vec::new();
    for (digits, mut cells) in cells_by_digits {
        cells.sort_unstable();
        let digits: Vec<&str> = digits.iter().map(|&digit| layout.digit(digit)).collect();
        let cells: Vec<String> = cells.iter().map(|&cell| layout.cell(cell)).collect();
        let digits = list(&digits, "or");
        parts.push(format!("{digits} in {}", list(&cells, "and")));
    }
    format!("leaves only {}{gone}", parts.join("; "))
}

/// A constraint that needs one of a few candidates, all of which are rivals of the removed ones.
/// Each of the deductions is one such need, of the same constraint.
pub(super) fn tell_required(
    step: &mut Step,
    constraint: GroupId,
    together: &[Deduction],
    board: &Board<'_>,
) {
    take_title(step, constraint, board);
    step.evidence.clear();
    let mut needs = Vec::new();
    let mut ignores_marks = true;
    let mut so_far = board.clone();
    for deduction in together {
        let Proof::Trail(trail) = &deduction.proof else {
            continue;
        };
        let removed = &deduction.removed;
        let mut required = Losses::new(trail, &so_far, removed[0]).needed_by_end(trail);
        required.sort_unstable();
        needs.push(any(&required, board.layout));
        ignores_marks &= always_needs(constraint, &required, board);
        step.lines.extend(notes_for_each(&required, removed, board));
        step.evidence.extend(required);
        deduction.apply(&mut so_far);
    }

    let needs = needs.join(", and ");
    let why = match (
        board.layout.statement(constraint),
        few_ways(constraint, board),
    ) {
        (Some(statement), Some(ways)) if statement.is_implied() => {
            format!("{}; they must be {ways}, so {needs}", statement.sentence)
        }
        (Some(statement), Some(ways)) => {
            format!("{} must be {ways}, so {needs}", statement.subject)
        }
        (Some(statement), None) if ignores_marks => format!("{}, so {needs}", statement.sentence),
        (Some(statement), None) => {
            let sentence = &statement.sentence;
            format!("{sentence}. With the marks that are left, that works only if {needs}")
        }
        (None, _) => needs,
    };
    step.text = format!("{why}. {}", removes(&step.removed, board));
}

/// Whether these are all one digit, which the constraint needs whatever the marks are.
fn always_needs(constraint: GroupId, required: &[CandidateId], board: &Board<'_>) -> bool {
    let Some(digit) = required.first().and_then(|&first| board.digit(first)) else {
        return false;
    };
    let is_that_digit = |candidate| board.digit(candidate) == Some(digit);
    required.iter().all(|&one| is_that_digit(one))
        && board.rules_out(constraint, |candidate| !is_that_digit(candidate), &[])
}

/// Such as `1+4 or 2+3`, if the constraint is a sum that can be made in few ways. It says so
/// if the marks are what makes them few.
fn few_ways(constraint: GroupId, board: &Board<'_>) -> Option<String> {
    board.layout.statement(constraint)?.sum?;
    let is_live = |candidate| board.marks.is_live(candidate);
    let ways = board.cover.ways(constraint, is_live, MOST_WAYS)?;
    let sums: Vec<String> = ways.iter().map(|way| board.layout.sum(way)).collect();
    let sums = list(&sums, "or");
    if board.cover.ways(constraint, |_| true, MOST_WAYS) == Some(ways) {
        Some(sums)
    } else {
        Some(format!("{sums} with the marks that are left"))
    }
}

fn take_title(step: &mut Step, constraint: GroupId, board: &Board<'_>) {
    if let Some(statement) = board.layout.statement(constraint) {
        step.title.clone_from(&statement.title);
    }
}
