//! The step that is taken when nets make no progress.

use sudonet_confer::Conference;
use sudonet_grid::{CandidateId, ProblemVerdict, Rule, Rung};

use super::{Next, Walk};
use crate::error::Error;
use crate::proof::{Deduction, Proof, Trial};
use crate::{find, prune};

/// Of the candidates that a nested wave refutes, how many have their proofs compared.
const MOST_COMPARED: usize = 6;
/// The memory that a nested wave may take, unless the user asked for nested nets by name.
const MOST_SPARE_BYTES: u64 = 400_000_000;

impl Walk<'_, '_> {
    /// A nested net, if those are allowed here and there is one. Otherwise a guess.
    pub(super) fn beyond_nets(&mut self) -> Result<Next, Error> {
        if !self.coach.rules.contains(Rule::NestedNets) {
            if !self.coach.may_nest || self.is_ambiguous() {
                return self.guess();
            }
            let problem = self.problem_at(&self.board.marks);
            if Conference::nested_wave_bytes(&problem) > MOST_SPARE_BYTES {
                return self.without_nested_wave();
            }
        }
        match self.nested_by_wave() {
            Some(step) => Ok(Next::Step(step)),
            None => self.guess(),
        }
    }

    fn nested_by_wave(&mut self) -> Option<Deduction> {
        if let Some(step) = self.nested_from_held() {
            return Some(step);
        }
        self.network.ask(Rung::NestedNets, &self.board.marks);
        self.nested_from_held()
    }

    /// A guess, unless trying its other choices shows that reasoning will do.
    fn without_nested_wave(&mut self) -> Result<Next, Error> {
        let next = self.guess()?;
        if let Next::Step(guess) = &next
            && let Some(step) = self.nested_from_trials(guess)
        {
            return Ok(Next::Step(step));
        }
        self.lacked_room = true;
        Ok(next)
    }

    /// A nested net against one of a guess's other choices, if the rules alone refuted them all.
    ///
    /// Only with constraints do those trials run on a network, so only there are they its verdicts.
    fn nested_from_trials(&self, guess: &Deduction) -> Option<Deduction> {
        let Proof::Guess(_, trials) = &guess.proof else {
            return None;
        };
        let is_refuted = |Trial { answer, .. }: &Trial| {
            answer.guesses == 0 && matches!(answer.verdict, ProblemVerdict::Unsolvable(_))
        };
        if self.board.cover.constraints().is_empty() || !trials.iter().all(is_refuted) {
            return None;
        }
        let step = find::nested(&self.board, trials.first()?.candidate)?;
        Some(prune::within(step, &self.board))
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
