//! The step that is taken when no rule makes progress.

use sudonet_grid::{CandidateId, GroupId, ProblemVerdict, Question};
use sudonet_steps::Technique;

use super::{Next, Stop, Walk};
use crate::error::Error;
use crate::proof::{Deduction, Proof, Trial};

/// How many of a guess's other choices search tries, so that the step can say what they lead to.
const MOST_TRIED: usize = 8;
/// If there are several solutions, the other choices matter little. Search stops trying them once
/// it has spent this many guesses on them. With constraints, each choice can take as long as the
/// whole puzzle, so that is also the most for any one step.
const MOST_GUESSES_ASIDE: u64 = 50_000;
/// In a problem with no grid, a path to one of several solutions ends after this many guesses.
const MOST_GUESSES: usize = 200;
/// After each guess every group is asked again, so a large cover gets fewer guesses: the guesses
/// times the candidates may come to this many.
const MOST_CANDIDATES_ASKED: usize = 4_000_000;

impl Walk<'_, '_> {
    /// Takes one group's choice from the solution that search found.
    pub(super) fn guess(&mut self) -> Result<Next, Error> {
        let solution = match self.answer.as_ref().map(|answer| &answer.verdict) {
            Some(
                ProblemVerdict::Solved { solution, .. } | ProblemVerdict::Multiple([solution, _]),
            ) => Some(solution.clone()),
            Some(ProblemVerdict::Unsolvable(_)) => None,
            Some(&ProblemVerdict::Limit(limit)) => return Ok(Next::Stop(Stop::Limit(limit))),
            _ => return Ok(Next::Stop(Stop::Stalled)),
        };
        if self.has_guessed_enough() {
            return Ok(Next::Stop(Stop::Long(self.guesses)));
        }
        self.guesses += 1;

        // If no group needs a candidate, the guess is about the first open one alone.
        let group = self.group_asked_about().or_else(|| self.tightest_group());
        let choices: Vec<CandidateId> = match group {
            Some(group) => self.board.open_in(group).collect(),
            None => self.board.open().take(1).collect(),
        };
        let placed = solution.as_ref().and_then(|solution| {
            choices
                .iter()
                .copied()
                .find(|&choice| solution.is_live(choice))
        });
        let trials = match group {
            Some(_) => self.try_others(&choices, placed)?,
            None => Vec::new(),
        };
        if solution.is_none() {
            return Ok(Next::Stop(Stop::Refuted(group, trials)));
        }
        let removed = match placed {
            Some(_) => Vec::new(),
            None => choices,
        };
        Ok(Next::Step(Deduction {
            placed,
            removed,
            proof: Proof::Guess(group, trials),
            technique: Technique::Guess,
            cost: 0,
        }))
    }

    fn has_guessed_enough(&self) -> bool {
        let cover = self.board.cover;
        let asked = self.guesses * cover.candidates().len();
        let is_long = self.guesses == MOST_GUESSES || asked >= MOST_CANDIDATES_ASKED;
        is_long && self.is_ambiguous() && cover.shape().is_none()
    }

    /// With several solutions, a guess elsewhere would show only one way to fill what was asked
    /// about. A guess in that very group tells how each of its choices ends.
    fn group_asked_about(&self) -> Option<GroupId> {
        if !self.is_ambiguous() {
            return None;
        }
        let cover = self.board.cover;
        let needs_one = |group: &GroupId| self.board.choices_of(*group).is_some();
        match self.question {
            Question::Group(group) => Some(group).filter(needs_one),
            Question::Candidate(candidate) => {
                let groups = cover.groups_of(candidate).iter().copied();
                groups
                    .filter(needs_one)
                    .min_by_key(|&group| !cover.is_cell(group))
            }
            Question::Whole | Question::Hint => None,
        }
    }

    /// The open cell with the fewest choices or, if there is no open cell, any group with fewest.
    fn tightest_group(&self) -> Option<GroupId> {
        let board = &self.board;
        board
            .cover
            .groups()
            .filter(|&group| board.choices_of(group).is_some())
            .min_by_key(|&group| (!board.cover.is_cell(group), board.choices_of(group)))
    }

    /// What search makes of the first few choices that were not taken.
    fn try_others(
        &mut self,
        choices: &[CandidateId],
        placed: Option<CandidateId>,
    ) -> Result<Vec<Trial>, Error> {
        let others = choices
            .iter()
            .copied()
            .filter(|&other| Some(other) != placed);
        let has_constraints = !self.board.cover.constraints().is_empty();
        let mut trials: Vec<Trial> = Vec::new();
        for candidate in others.take(MOST_TRIED) {
            let in_this_step: u64 = trials.iter().map(|trial| trial.answer.guesses).sum();
            let has_spent_enough = (self.is_ambiguous() && self.guesses_aside > MOST_GUESSES_ASIDE)
                || (has_constraints && in_this_step > MOST_GUESSES_ASIDE);
            if self.is_late() || has_spent_enough {
                break;
            }
            let mut marks = self.board.marks.clone();
            marks.set(candidate, true);
            let supposed = self.problem_at(&marks);
            if let Some(search) = &mut self.coach.search {
                let answer = search(&supposed)?;
                self.guesses_aside += answer.guesses;
                trials.push(Trial { candidate, answer });
            }
        }
        Ok(trials)
    }
}
