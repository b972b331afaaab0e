//! What a player rubs out at each step.
//!
//! In the network, several steps race to rule out one candidate, and the trace credits the winner.
//! That step may be told later, or be pruned. A player applies each step in full.

use sudonet_grid::{CandidateId, Cover, GroupId, GroupKind, Marks, Reason};

use super::draft::DraftStep;
use crate::replay::{Fact, Paths, Replay};

/// Gives each placement and each constraint all its removals. A pattern keeps just those that were
/// recorded for it, since later steps cite them, unless it is the last step.
pub(super) fn complete(replay: &Replay, steps: &mut [DraftStep<'_>]) {
    let cover = replay.problem.cover();
    let custom_exclusions = custom_exclusions(replay);
    // A fault may have kept a removal from happening.
    let has_faults = !replay.faults.is_empty();
    let last_marks = replay.last_marks();
    let last = steps.len().saturating_sub(1);

    let mut marks = replay.problem.marks_after_clues();
    for (position, step) in steps.iter_mut().enumerate() {
        if let Some(placed) = step.placed() {
            marks.set(placed, true);
            step.removed = cover.rivals_of(placed).collect();
            for fact in &custom_exclusions {
                if fact.premises == [placed] {
                    step.removed.push(fact.candidate);
                }
            }
            step.removed.retain(|&rival| marks.belief(rival).is_none());
        } else if let Some(constraint) = step.fact.constraint() {
            let mut missed = missed_by(constraint, &step.premises, cover);
            missed.retain(|&member| marks.belief(member).is_none() && !last_marks.is_live(member));
            step.removed.extend(missed);
        } else if position == last && !step.fact.hosts.is_empty() {
            let confined = open_in(cover, &step.fact.bases, &marks);
            for member in open_in(cover, &step.fact.hosts, &marks) {
                if !confined.contains(&member) {
                    step.removed.push(member);
                }
            }
        }
        if has_faults {
            step.removed.retain(|&removed| !last_marks.is_live(removed));
        }
        step.removed.sort_unstable();
        step.removed.dedup();
        for &removed in &step.removed {
            marks.set(removed, false);
        }
    }
}

/// The members that a constraint has on no path, once the premises are false.
fn missed_by(constraint: GroupId, premises: &[CandidateId], cover: &Cover) -> Vec<CandidateId> {
    match Paths::of(cover, constraint) {
        Some(paths) => paths.without(premises).missed(),
        None => Vec::new(),
    }
}

/// The exclusions by custom groups. The cover cannot say what those exclude; only their messages
/// do.
fn custom_exclusions(replay: &Replay) -> Vec<&Fact> {
    let is_custom = |&group: &GroupId| replay.problem.cover().kind(group) == GroupKind::Own;
    replay
        .facts
        .iter()
        .filter(|fact| fact.reason == Reason::Exclusion && fact.bases.iter().any(is_custom))
        .collect()
}

fn open_in(cover: &Cover, groups: &[GroupId], marks: &Marks) -> Vec<CandidateId> {
    let members = groups.iter().flat_map(|&group| cover.members(group));
    members
        .copied()
        .filter(|&member| marks.belief(member).is_none())
        .collect()
}
