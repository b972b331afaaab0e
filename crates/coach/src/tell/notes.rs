//! Notes that name the variant's rule by which one candidate rules out another.

use sudonet_grid::{CandidateId, GroupId, Meaning, list};
use sudonet_steps::Line;

use crate::board::Board;

/// A note for each loser that these true candidates rule out only by a variant's rule, such as a
/// knight's move or a diagonal. A player can see why a row or a box rules a digit out, but must be
/// told of those.
pub(super) fn ties(
    trues: &[CandidateId],
    losers: &[CandidateId],
    board: &Board<'_>,
) -> Vec<String> {
    let mut notes = Vec::new();
    for &loser in losers {
        if let Some((group, placed)) = unusual_cause(trues, loser, board) {
            push_if_new(&mut notes, board.layout.exclusion(group, placed, loser));
        }
    }
    notes
}

/// The same notes, as lines of a proof.
pub(super) fn tie_notes(
    trues: &[CandidateId],
    losers: &[CandidateId],
    board: &Board<'_>,
) -> Vec<Line> {
    let notes = ties(trues, losers, board);
    notes.into_iter().map(Line::note).collect()
}

/// The notes for a proof by cases: one of `cases` is true, and each must rule out every loser.
pub(super) fn notes_for_each(
    cases: &[CandidateId],
    losers: &[CandidateId],
    board: &Board<'_>,
) -> Vec<Line> {
    let mut notes = Vec::new();
    for &case in cases {
        for group in unusual_groups(&[case], losers, board) {
            let mut seen = losers.to_vec();
            seen.retain(|&loser| unusual_cause(&[case], loser, board) == Some((group, case)));
            match shared_house(group, case, &seen, board) {
                Some(note) => notes.push(note),
                None => notes.extend(ties(&[case], &seen, board)),
            }
        }
    }
    notes.dedup();
    notes.into_iter().map(Line::note).collect()
}

/// One note for all the losers, if the group is a digit's places in a house.
fn shared_house(
    group: GroupId,
    placed: CandidateId,
    losers: &[CandidateId],
    board: &Board<'_>,
) -> Option<String> {
    let layout = board.layout;
    let Meaning::Digit { house, .. } = layout.meaning(group) else {
        return None;
    };
    let cell_of = |candidate| layout.locate(candidate).map(|(cell, _)| layout.cell(cell));
    let cell = cell_of(placed)?;
    let others: Vec<String> = losers.iter().copied().filter_map(cell_of).collect();
    let others = list(&others, "and");
    Some(format!("{cell} shares {house} with {others}"))
}

/// The groups that such a proof needs, apart from the usual houses.
pub(super) fn unusual_groups(
    cases: &[CandidateId],
    losers: &[CandidateId],
    board: &Board<'_>,
) -> Vec<GroupId> {
    let mut groups = Vec::new();
    for &case in cases {
        for &loser in losers {
            if let Some((group, _)) = unusual_cause(&[case], loser, board) {
                push_if_new(&mut groups, group);
            }
        }
    }
    groups
}

/// A group, and its true candidate, that rule out the loser. `None` if a usual house does so too.
pub(super) fn unusual_cause(
    trues: &[CandidateId],
    loser: CandidateId,
    board: &Board<'_>,
) -> Option<(GroupId, CandidateId)> {
    let mut found = None;
    for &group in board.cover.rival_groups_of(loser) {
        let is_cause =
            |&&placed: &&CandidateId| placed != loser && board.cover.holds(group, placed);
        if let Some(&placed) = trues.iter().find(is_cause) {
            if !is_unusual(group, board) {
                return None;
            }
            found.get_or_insert((group, placed));
        }
    }
    found
}

/// Whether a group is a tie, or a digit's places in a house that is no row, column or region.
fn is_unusual(group: GroupId, board: &Board<'_>) -> bool {
    match board.layout.meaning(group) {
        Meaning::Tie { .. } => true,
        Meaning::Digit { cells, .. } if !board.is_line(group) => {
            let regions = board.layout.regions();
            let region_of = |&cell: &usize| regions.get(cell);
            let first = region_of(&cells[0]);
            first.is_none() || cells.iter().any(|cell| region_of(cell) != first)
        }
        _ => false,
    }
}

fn push_if_new<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}
