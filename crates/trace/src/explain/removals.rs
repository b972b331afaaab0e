//! What a player rubs out at each step.
//!
//! In the network several steps race to rule out one candidate, and the trace credits the winner,
//! which may come later in the telling or be pruned from it. A player applies each step in full.

use sudonet_grid::{CandidateId, Cover, GroupId, Marks, Puzzle};

use super::Step;

/// Gives each placement all its removals. A pattern keeps those that were recorded for it, which
/// later steps cite, unless it is the last step.
pub(super) fn list(puzzle: &Puzzle, steps: &mut [Step]) {
    let (cover, mut marks) = (puzzle.shape().cover(), puzzle.marks_after_clues());
    let last = steps.len().saturating_sub(1);
    for (position, step) in steps.iter_mut().enumerate() {
        if let Some(placed) = step.placed {
            marks.set(placed, true);
            step.removed = open_in(cover, cover.groups_of(placed), &marks);
        } else if position == last && !step.hosts.is_empty() {
            let confined = open_in(cover, &step.bases, &marks);
            step.removed.extend(open_in(cover, &step.hosts, &marks).iter().filter(|other| !confined.contains(other)));
        }
        step.removed.sort_unstable();
        step.removed.dedup();
        step.removed.iter().for_each(|&removed| marks.set(removed, false));
    }
}

fn open_in(cover: &Cover, groups: &[GroupId], marks: &Marks) -> Vec<CandidateId> {
    let members = groups.iter().flat_map(|&group| cover.members(group)).copied();
    members.filter(|&member| marks.belief(member).is_none()).collect()
}
