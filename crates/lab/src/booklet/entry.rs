//! One puzzle of a booklet.

use sudonet_coach::Score;
use sudonet_grid::{Grid, Puzzle, Verdict};

use crate::{Error, Rater};

/// A puzzle, with its solution and its score.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its one solution.
    pub solution: Grid,
    /// `None` if the rater's time ran out.
    pub score: Option<Score>,
}

impl Entry {
    /// Solves and scores a puzzle that a [`Generator`](crate::Generator) has made. Any verdict but
    /// `solved` is an error.
    pub fn new(puzzle: Puzzle, rater: &mut Rater) -> Result<Self, Error> {
        let rating = rater.rate(&puzzle)?;
        let Verdict::Solved { grid, .. } = rating.verdict else {
            return Err(sudonet_runner::Error::WrongSolution.into());
        };
        Ok(Self {
            puzzle,
            solution: grid,
            score: rating.score,
        })
    }
}
