//! The step that is taken when nets make no progress.

use sudonet_confer::Conference;
use sudonet_grid::{CandidateId, Outcome, ProblemVerdict, Rule, Rung};
use sudonet_network::Order;

use super::Walk;
use crate::error::Error;
use crate::proof::Deduction;
use crate::{find, prune};

/// Of the candidates that a nested wave refutes, how many have their proofs compared.
const MOST_COMPARED: usize = 6;
/// How many candidates are supposed one by one, where there are constraints.
const MOST_SUPPOSED: usize = 6;
/// The memory that a nested wave may take, unless the user asked for nested nets by name.
const MOST_SPARE_BYTES: u64 = 400_000_000;

impl Walk<'_, '_> {
    /// A nested net, if those are allowed here and there is one.
    pub(super) fn nested(&mut self) -> Result<Option<Deduction>, Error> {
        if !self.coach.rules.contains(Rule::NestedNets) {
            if !self.coach.may_nest || self.is_ambiguous() {
                return Ok(None);
            }
            if !self.board.cover.constraints().is_empty() {
                return self.nested_one_by_one();
            }
            let problem = self.problem_at(&self.board.marks);
            if Conference::nested_wave_bytes(&problem) > MOST_SPARE_BYTES {
                self.lacked_room = true;
                return Ok(None);
            }
        }
        if let Some(step) = self.nested_from_held() {
            return Ok(Some(step));
        }
        self.network.ask(Rung::NestedNets, &self.board.marks);
        Ok(self.nested_from_held())
    }

    /// Gives a second network each of a few candidates as a clue, to see if its rules refute one.
    ///
    /// A nested wave would sweep each constraint for every pair of candidates, which is far slower.
    fn nested_one_by_one(&self) -> Result<Option<Deduction>, Error> {
        let board = &self.board;
        let conference = Conference::new(board.cover, self.coach.rules);
        let mut simulator = conference
            .simulator(Order::LockStep(self.coach.seed))
            .by_mailbox()
            .until(self.coach.deadline);
        let mut suspects: Vec<CandidateId> = board.open().collect();
        // There is no use in trying to refute a digit of the solution.
        if let Some(ProblemVerdict::Solved { solution, .. }) =
            self.answer.as_ref().map(|answer| &answer.verdict)
        {
            suspects.retain(|&suspect| !solution.is_live(suspect));
        }
        suspects.sort_by_cached_key(|&suspect| board.tightness(suspect));
        for suspect in suspects.into_iter().take(MOST_SUPPOSED) {
            let mut marks = board.marks.clone();
            marks.set(suspect, true);
            let outcome = conference.simulate(&mut simulator, &marks)?;
            if self.is_late() {
                break;
            }
            if matches!(outcome, Outcome::Unsolvable(_))
                && let Some(step) = find::nested(board, suspect)
            {
                return Ok(Some(prune::within(step, board)));
            }
        }
        Ok(None)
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
