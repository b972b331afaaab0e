//! Whether a puzzle is as hard as was asked.

use std::ops::RangeInclusive;

use sudonet_coach::Level;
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
    pub(crate) levels: Option<RangeInclusive<Level>>,
    pub(crate) on_path: Option<Technique>,
}

impl Target {
    pub(crate) fn new(needs: Needs, level: Option<Level>) -> Result<Self, Error> {
        let bounds = needs.bounds()?;
        let on_path = match needs {
            Needs::Technique(technique) => Some(technique),
            _ => None,
        };
        let levels = match level {
            Some(level) => Some(level..=level),
            None => on_path.map(technique::levels),
        };
        Ok(Self {
            must_stall: bounds.map(|bounds| bounds.must_stall),
            must_finish: bounds.map(|bounds| bounds.must_finish),
            levels,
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
        if let Some(levels) = &self.levels {
            let score = sudonet_coach::score(&problem, solution, None);
            let level = score.map_or(Level::Extreme, |score| score.level());
            if level < *levels.start() {
                return Ok(Fit::TooEasy);
            }
            if level > *levels.end() {
                return Ok(Fit::TooHard);
            }
        }
        match self.on_path {
            Some(wanted) => fit_of_path(puzzle, wanted),
            None => Ok(Fit::Right),
        }
    }
}

fn fit_of_path(puzzle: &Puzzle, wanted: Technique) -> Result<Fit, Error> {
    let used = technique::on_path(puzzle)?;
    if used.iter().any(|&one| technique::is_harder(one, wanted)) {
        Ok(Fit::TooHard)
    } else if used.contains(&wanted) {
        Ok(Fit::Right)
    } else {
        Ok(Fit::TooEasy)
    }
}
