//! Any exact cover with its seeds, and what is finally said of it.

use crate::{Contradiction, Cover, CoverError, Flaw, Limit, Marks, Puzzle, Stats, Status};

/// What every tool takes: a cover, the seeds that a solve starts from, and how both are put to people.
///
/// A sudoku is one way to make a problem; a DLX file and a [`CoverBuilder`](crate::CoverBuilder) are
/// others. It is worded and drawn in the cover's own names, or as a grid if the cover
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
        let fits = seeds.beliefs().len() == self.cover.candidates().len();
        fits.then_some(Self { seeds, ..self })
            .ok_or(CoverError::WrongSeeds)
    }

    /// Its candidates and groups.
    pub fn cover(&self) -> &Cover {
        &self.cover
    }

    /// What is given.
    pub fn seeds(&self) -> &Marks {
        &self.seeds
    }

    /// What a player pencils in: the seeds, less the clues' neighbours. Unlike an engine, it does
    /// not stop at a contradiction.
    #[doc(hidden)]
    pub fn marks_after_clues(&self) -> Marks {
        let (Self { cover, seeds }, mut marks) = (self, self.seeds.clone());
        for clue in seeds.with(Some(true)) {
            let neighbours = cover
                .rivals_of(clue)
                .filter(|&other| seeds.belief(other).is_none());
            neighbours.for_each(|other| marks.set(other, false));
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

/// A problem's verdict, and what it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProblemAnswer {
    /// What was found.
    pub verdict: ProblemVerdict,
    /// With [`ProblemVerdict::Limit`]: a checked solution that was found, but not proved the only one.
    #[doc(hidden)]
    pub unproved: Option<Marks>,
    /// How many choices search tried; 0 if the rules were enough.
    pub guesses: u64,
    /// The engine's counts.
    pub stats: Option<Box<Stats>>,
}

impl ProblemAnswer {
    /// An answer without statistics.
    #[doc(hidden)]
    pub fn new(verdict: ProblemVerdict, guesses: u64) -> Self {
        Self {
            verdict,
            unproved: None,
            guesses,
            stats: None,
        }
    }
}

/// What was found out about a problem. A solution's true candidates are its [live](Marks::live) ones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProblemVerdict {
    /// A checked solution.
    Solved {
        /// Every candidate's value.
        solution: Marks,
        /// Whether it was proved to be the only one.
        unique: bool,
    },
    /// The rules ran out at these marks, and search is off.
    Stalled(Marks),
    /// There is no solution.
    Unsolvable(Flaw),
    /// There are at least these two solutions, both checked.
    Multiple([Marks; 2]),
    /// A budget ran out first.
    Limit(Limit),
    /// A run whose messages were duplicated on purpose ended in this, which proves nothing.
    Faulted(Contradiction),
}

impl ProblemVerdict {
    /// How the solve ended, in one word.
    pub fn status(&self) -> Status {
        match self {
            Self::Solved { .. } => Status::Solved,
            Self::Stalled(_) => Status::Stalled,
            Self::Unsolvable(_) => Status::Unsolvable,
            Self::Multiple(_) => Status::Multiple,
            Self::Limit(_) => Status::Limit,
            Self::Faulted(_) => Status::Faulted,
        }
    }
}
