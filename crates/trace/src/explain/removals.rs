//! What a player rubs out at each step.
//!
//! In the network several steps race to rule out one candidate, and the trace credits the winner,
//! which may come later in the telling or be pruned from it. A player applies each step in full.

use sudonet_grid::{CandidateId, Cover, GroupId, GroupKind, Marks, Reason};

use super::Step;
use crate::ProblemReplay;

/// Gives each placement all its removals. A pattern keeps those that were recorded for it, which
/// later steps cite, unless it is the last step.
pub(super) fn list(replay: &ProblemReplay, steps: &mut [Step]) {
    let (cover, mut marks) = (replay.problem.cover(), replay.problem.marks_after_clues());
    // What an embedder's own group excludes is known only from its messages.
    let is_own = |group: &GroupId| cover.kind(*group) == GroupKind::Own;
    let by_own: Vec<_> = replay
        .facts
        .iter()
        .filter(|fact| fact.reason == Reason::Exclusion && fact.bases.iter().any(is_own))
        .collect();
    // A fault may have kept a removal from happening.
    let reached = (!replay.faults.is_empty()).then(|| replay.marks_at(u32::MAX));
    let last = steps.len().saturating_sub(1);
    for (position, step) in steps.iter_mut().enumerate() {
        if let Some(placed) = step.placed {
            marks.set(placed, true);
            let recorded = by_own
                .iter()
                .filter(|fact| fact.premises == [placed])
                .map(|fact| fact.candidate);
            step.removed = cover
                .rivals_of(placed)
                .chain(recorded)
                .filter(|&rival| marks.belief(rival).is_none())
                .collect();
        } else if position == last && !step.hosts.is_empty() {
            let confined = open_in(cover, &step.bases, &marks);
            step.removed.extend(
                open_in(cover, &step.hosts, &marks)
                    .iter()
                    .filter(|other| !confined.contains(other)),
            );
        }
        step.removed
            .retain(|&removed| reached.as_ref().is_none_or(|marks| !marks.is_live(removed)));
        step.removed.sort_unstable();
        step.removed.dedup();
        step.removed
            .iter()
            .for_each(|&removed| marks.set(removed, false));
    }
}

fn open_in(cover: &Cover, groups: &[GroupId], marks: &Marks) -> Vec<CandidateId> {
    let members = groups
        .iter()
        .flat_map(|&group| cover.members(group))
        .copied();
    members
        .filter(|&member| marks.belief(member).is_none())
        .collect()
}
