//! Whether a puzzle is as hard as was asked.

use std::cmp::Ordering;

use sudonet_coach::{Level, Score};
use sudonet_grid::{Grid, Problem, Puzzle, Rules};
use sudonet_steps::Technique;

use crate::thin::finishes;
use crate::{Error, Needs, technique};

/// How a puzzle compares with what is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fit {
    TooEasy,
    Right,
    TooHard,
}

/// The tests that a puzzle must pass, cheapest first.
pub(crate) struct Target {
    pub(crate) must_stall: Option<Rules>,
    pub(crate) must_finish: Option<Rules>,
    pub(crate) level: Option<Level>,
    pub(crate) on_path: Option<Technique>,
}

impl Target {
    pub(crate) fn new(needs: Needs, level: Option<Level>) -> Result<Self, Error> {
        let bounds = needs.bounds()?;
        let on_path = match needs {
            Needs::Technique(technique) => Some(technique),
            _ => None,
        };
        Ok(Self {
            must_stall: bounds.map(|bounds| bounds.must_stall),
            must_finish: bounds.map(|bounds| bounds.must_finish),
            level,
            on_path,
        })
    }

    /// Judges a puzzle that has just this solution.
    pub(crate) fn fit(&self, puzzle: &Puzzle, solution: &Grid) -> Result<Fit, Error> {
        // Holding the problem keeps a variant's cover alive, so that no test builds it again.
        let problem = Problem::from(puzzle);
        if self.must_stall.is_some_and(|rules| finishes(rules, puzzle)) {
            return Ok(Fit::TooEasy);
        }
        if self
            .must_finish
            .is_some_and(|rules| !finishes(rules, puzzle))
        {
            return Ok(Fit::TooHard);
        }
        if self.level.is_none() && self.on_path.is_none() {
            return Ok(Fit::Right);
        }
        let score = sudonet_coach::score(&problem, solution, None);
        match self.compare(score.unwrap_or(Score::beyond_nets(false)), &problem) {
            Ordering::Less => return Ok(Fit::TooEasy),
            Ordering::Greater => return Ok(Fit::TooHard),
            Ordering::Equal => {}
        }
        if let Some(wanted) = self.on_path
            && !technique::is_on_path(wanted, puzzle)?
        {
            return Ok(Fit::TooEasy);
        }
        Ok(Fit::Right)
    }

    /// Whether a score is below, among or above those that are wanted.
    fn compare(&self, score: Score, problem: &Problem) -> Ordering {
        if let Some(level) = self.level
            && level != score.level()
        {
            return score.level().cmp(&level);
        }
        let has_constraints = !problem.cover().constraints().is_empty();
        match self.on_path {
            Some(wanted) => technique::compare(score, wanted, has_constraints),
            None => Ordering::Equal,
        }
    }
}
