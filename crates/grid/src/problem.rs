//! Any exact cover, with its seeds.

use crate::{Cover, CoverError, Marks, Puzzle};

/// What every tool takes: a cover, and the seeds that a solve starts from.
///
/// A problem can come from a sudoku, a DLX file or a [`CoverBuilder`](crate::CoverBuilder).
/// Explanations and pages use the cover's own names, or show a grid if the cover
/// [extends a sudoku's](Cover::to_builder).
///
/// ```
/// use sudonet_grid::{Cover, Marks, Problem};
///
/// let mut builder = Cover::builder();
/// let [tea, coffee, milk] = ["tea", "coffee", "milk"].map(|name| builder.candidate(name));
/// builder.group("drink", [tea, coffee]);
/// builder.optional_group("the last clean spoon", [coffee, milk]);
/// let problem = Problem::new(builder.build()?);
/// assert!(problem.is_solved_by(&Marks::from_iter([Some(true), Some(false), Some(true)])));
/// # Ok::<(), sudonet_grid::CoverError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    cover: Cover,
    seeds: Marks,
}

impl Problem {
    /// A problem in which every candidate is open.
    pub fn new(cover: Cover) -> Self {
        Self {
            seeds: Marks::open(&cover),
            cover,
        }
    }

    /// The same cover with these clues and ruled-out marks.
    pub fn with_seeds(self, seeds: Marks) -> Result<Self, CoverError> {
        if seeds.beliefs().len() != self.cover.candidates().len() {
            return Err(CoverError::WrongSeeds);
        }
        Ok(Self { seeds, ..self })
    }

    /// Its candidates and groups.
    pub fn cover(&self) -> &Cover {
        &self.cover
    }

    /// What is given.
    pub fn seeds(&self) -> &Marks {
        &self.seeds
    }

    /// What a player pencils in: the seeds, with every rival of a clue ruled out. Unlike an
    /// engine, it does not stop at a contradiction.
    pub fn marks_after_clues(&self) -> Marks {
        let mut marks = self.seeds.clone();
        for clue in self.seeds.with(Some(true)) {
            for rival in self.cover.rivals_of(clue) {
                if self.seeds.belief(rival).is_none() {
                    marks.set(rival, false);
                }
            }
        }
        marks
    }
}

impl From<&Puzzle> for Problem {
    fn from(puzzle: &Puzzle) -> Self {
        Self {
            cover: puzzle.cover(),
            seeds: puzzle.seeds(),
        }
    }
}
