//! The step that is taken when no rule makes progress.

use sudonet_grid::{CandidateId, ProblemAnswer, ProblemVerdict};

use super::{Error, Stop, Walk};
use crate::Technique;
use crate::proof::{Deduction, Proof};

/// Of the other choices of a guess, how many search tries, so that the step can say what they lead
/// to.
const MOST_TRIED: usize = 8;
/// Where there are several solutions, that is only an aside. It ends once it has taken this many
/// guesses.
const MOST_GUESSES_ASIDE: u64 = 50_000;
/// With no grid to bound it, a path to one of several solutions ends after this many guesses.
const MOST_GUESSES: usize = 200;
/// After each guess every group is asked again, so a large cover gets fewer guesses: they may come
/// to this many candidates in all.
const MOST_CANDIDATES_ASKED: usize = 4_000_000;

impl Walk<'_, '_> {
    /// Takes the choice of the tightest group that search found a solution with, once search has
    /// tried others.
    pub(super) fn guess(&mut self) -> Result<Result<Deduction, Stop>, Error> {
        let solution = match self.verdict.as_ref().map(|answer| &answer.verdict) {
            Some(
                ProblemVerdict::Solved { solution, .. } | ProblemVerdict::Multiple([solution, _]),
            ) => Some(solution.clone()),
            Some(ProblemVerdict::Unsolvable(_)) => None,
            Some(&ProblemVerdict::Limit(limit)) => return Ok(Err(Stop::Limit(limit))),
            _ => return Ok(Err(Stop::Stalled)),
        };
        let board = &self.board;
        let asked = self.guesses * board.cover.candidates().len();
        let is_long = self.guesses == MOST_GUESSES || asked >= MOST_CANDIDATES_ASKED;
        if self.is_ambiguous() && board.cover.shape().is_none() && is_long {
            return Ok(Err(Stop::Long(self.guesses)));
        }
        self.guesses += 1;
        let tightness =
            |group| Some((!board.cover.is_cell(group), board.choices_of(group)?, group));
        let group = board
            .cover
            .groups()
            .filter_map(tightness)
            .min()
            .map(|(.., group)| group);
        let choices: Vec<CandidateId> = group.map_or_else(
            || board.open().take(1).collect(),
            |group| board.open_in(group).collect(),
        );
        let placed = choices.iter().copied().find(|&choice| {
            solution
                .as_ref()
                .is_some_and(|solution| solution.is_live(choice))
        });
        let others = match group {
            Some(_) => self.try_others(&choices, placed)?,
            None => Vec::new(),
        };
        if solution.is_none() {
            return Ok(Err(Stop::Refuted(group, others)));
        }
        let removed = if placed.is_some() {
            Vec::new()
        } else {
            choices
        };
        Ok(Ok(Deduction {
            placed,
            removed,
            proof: Proof::Guess(group, others),
            technique: Technique::Guess,
            cost: 0,
        }))
    }

    /// What search makes of the first few choices that were not taken.
    fn try_others(
        &mut self,
        choices: &[CandidateId],
        placed: Option<CandidateId>,
    ) -> Result<Vec<(CandidateId, ProblemAnswer)>, Error> {
        let others = choices
            .iter()
            .copied()
            .filter(|&other| Some(other) != placed);
        let mut tried = Vec::new();
        for other in others.take(MOST_TRIED) {
            if self.is_late() || (self.is_ambiguous() && self.guesses_aside > MOST_GUESSES_ASIDE) {
                break;
            }
            let mut marks = self.board.marks.clone();
            marks.set(other, true);
            let supposed = self.problem_at(&marks);
            if let Some(search) = &mut self.coach.search {
                let answer = search(&supposed)?;
                self.guesses_aside += answer.guesses;
                tried.push((other, answer));
            }
        }
        Ok(tried)
    }
}
