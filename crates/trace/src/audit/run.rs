//! What the messages of one branch show.

use std::collections::{HashMap, HashSet};

use sudonet_grid::{CandidateId, Contradiction, Cover, GroupKind, Marks, Problem, Reason};
use sudonet_network::Fault;
use sudonet_network::events::Kind;

use crate::typed::Typed;

#[derive(Default)]
pub(super) struct Run {
    beliefs: HashMap<CandidateId, bool>,
    /// Whether a candidate was given both values.
    has_clash: bool,
    /// The clues that a fault kept from their candidates. The runner still checks the run against
    /// them.
    lost_clues: Vec<(CandidateId, bool)>,
}

impl Run {
    pub(super) fn hear(&mut self, message: &Typed, cover: &Cover, is_rounds: bool) {
        let Some((candidate, truth)) = message.claim else {
            return;
        };
        if message.kind != Kind::Truth {
            return;
        }
        if matches!(message.fault, Some(Fault::Drop | Fault::Crash)) {
            if message.reason == Reason::Clue {
                self.lost_clues.push((candidate, truth));
            }
            return;
        }
        let is_binding = message.decides() || message.reason == Reason::Clue;
        if self.beliefs.get(&candidate) == Some(&!truth) {
            // A group of the network tells all of its members the same, so a member that is
            // already decided often hears the opposite. In `rounds` a cell is told only what is
            // meant for it, so there the opposite is always a clash.
            if is_binding || is_rounds {
                self.has_clash = true;
            }
            return;
        }
        if !is_binding {
            return;
        }
        self.beliefs.insert(candidate, truth);
        if truth && is_rounds {
            self.exclude_other_digits(candidate, cover);
        }
    }

    /// In `rounds`, a cell that is set drops its other digits itself, with no message for each.
    fn exclude_other_digits(&mut self, placed: CandidateId, cover: &Cover) {
        for &group in cover.groups_of(placed) {
            if cover.is_cell(group) {
                for &rival in cover.members(group) {
                    self.beliefs.entry(rival).or_insert(false);
                }
            }
        }
    }

    /// The checked solution that it came to, if any.
    pub(super) fn solution(&self, problem: &Problem) -> Option<Marks> {
        let marks = self.marks(problem.cover());
        (marks.is_complete() && problem.is_solved_by(&marks)).then_some(marks)
    }

    pub(super) fn breaks_a_group(&self, cover: &Cover) -> bool {
        let marks = self.marks(cover);
        cover
            .groups()
            .any(|group| Contradiction::in_group(cover, group, &marks).is_some())
    }

    pub(super) fn has_contradiction(&self, cover: &Cover) -> bool {
        let is_overruled =
            |&(clue, truth): &(CandidateId, bool)| self.beliefs.get(&clue) == Some(&!truth);
        self.has_clash || self.lost_clues.iter().any(is_overruled) || self.breaks_a_group(cover)
    }

    /// Whether every solution that this run leaves open must agree with one of these guesses.
    pub(super) fn is_covered_by(
        &self,
        guesses: &HashSet<(CandidateId, bool)>,
        cover: &Cover,
    ) -> bool {
        let Some(&(any, truth)) = guesses.iter().next() else {
            return false;
        };
        let is_tried_or_false = |&member: &CandidateId| {
            guesses.contains(&(member, true)) || self.beliefs.get(&member) == Some(&false)
        };
        let is_used_up = |&group| {
            cover.kind(group) == GroupKind::Required
                && cover.members(group).iter().all(is_tried_or_false)
        };
        guesses.contains(&(any, !truth)) || cover.groups_of(any).iter().any(is_used_up)
    }

    fn marks(&self, cover: &Cover) -> Marks {
        cover
            .candidates()
            .map(|candidate| self.beliefs.get(&candidate).copied())
            .collect()
    }
}
