//! The step that is taken when nets make no progress.

use sudonet_confer::Conference;
use sudonet_grid::{CandidateId, Rule, Rung};

use super::Walk;
use crate::proof::Deduction;
use crate::{find, prune};

/// Of the candidates that a nested wave refutes, how many have their proofs compared.
const MOST_COMPARED: usize = 6;
/// The memory that a nested wave may take, unless the user asked for nested nets by name.
const MOST_SPARE_BYTES: u64 = 400_000_000;

impl Walk<'_, '_> {
    /// A nested net, if those are allowed here and there is one.
    pub(super) fn nested(&mut self) -> Option<Deduction> {
        if !self.coach.rules.contains(Rule::NestedNets) {
            if !self.coach.may_nest || self.is_ambiguous() {
                return None;
            }
            let problem = self.problem_at(&self.board.marks);
            if Conference::nested_wave_bytes(&problem) > MOST_SPARE_BYTES {
                self.lacked_room = true;
                return None;
            }
        }
        if let Some(step) = self.nested_from_held() {
            return Some(step);
        }
        self.network.ask(Rung::NestedNets, &self.board.marks);
        self.nested_from_held()
    }

    /// A short proof of one of the verdicts that are being held.
    fn nested_from_held(&self) -> Option<Deduction> {
        let board = &self.board;
        let mut losers: Vec<CandidateId> = board
            .open()
            .filter(|&loser| self.network.says(loser, false))
            .collect();
        // A removal from a group with few choices leads soonest to a single.
        losers.sort_by_cached_key(|&loser| board.tightness(loser));
        losers
            .into_iter()
            .take_while(|_| !self.is_late())
            .filter_map(|loser| find::nested(board, loser))
            .take(MOST_COMPARED)
            .map(|step| prune::within(step, board))
            .min_by_key(Deduction::length)
    }
}
