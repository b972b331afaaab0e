//! A replay as a sudoku's, in grids.

use std::ops::Deref;

use sudonet_grid::{Contradiction, Grid, Marks, Puzzle};

use super::ProblemReplay;
use crate::{End, Error, Header};

/// A [`ProblemReplay`] whose header was made for a puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// What was run.
    pub header: Header,
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The first thing that the facts break, if anything.
    pub contradiction: Option<Contradiction>,
    /// The solution that the facts come to, checked.
    pub solution: Option<Grid>,
    /// The verdict and the totals of the whole trace, dead ends included.
    pub end: End,
    pub(crate) general: ProblemReplay,
}

impl Replay {
    pub(super) fn of(general: ProblemReplay) -> Result<Self, Error> {
        let ProblemReplay {
            header,
            contradiction,
            end,
            ..
        } = &general;
        let is_on_grid = |puzzle: &Puzzle| general.problem.cover().shape() == Some(puzzle.shape());
        let puzzle = header.puzzle().filter(is_on_grid);
        let puzzle = puzzle.ok_or_else(|| {
            Error::NoReplay("its header has no sudoku; use `build_problem`".to_owned())
        })?;
        let solution = general
            .solution
            .as_ref()
            .map(|marks| Grid::from_first_marks(puzzle.shape(), marks));
        Ok(Self {
            header: header.clone(),
            puzzle,
            contradiction: *contradiction,
            solution,
            end: end.clone(),
            general,
        })
    }

    /// The marks once this tick is over; 0 is before the clues.
    pub fn marks_at(&self, tick: u32) -> Marks {
        self.general.marks_at(tick)
    }
}

#[doc(hidden)]
impl Deref for Replay {
    type Target = ProblemReplay;

    fn deref(&self) -> &ProblemReplay {
        &self.general
    }
}
