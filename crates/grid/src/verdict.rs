//! What is finally said of a puzzle.

use crate::{CandidateId, Contradiction, Cover, Grid, GroupId, Marks, Shape, Stats, Status};

/// A puzzle's verdict, and what it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// What was found.
    pub verdict: Verdict,
    /// With [`Verdict::Limit`]: a checked solution that was found, but not proved the only one.
    #[doc(hidden)]
    pub unproved: Option<Grid>,
    /// How many choices search tried; 0 if the rules were enough.
    pub guesses: u64,
    /// The engine's counts, if it keeps any.
    pub stats: Option<Box<Stats>>,
}

impl Answer {
    /// An answer without statistics.
    #[inline]
    pub fn new(verdict: Verdict, guesses: u64) -> Self {
        Self {
            verdict,
            unproved: None,
            guesses,
            stats: None,
        }
    }
}

/// What was found out about a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// A checked solution.
    Solved {
        /// The full grid.
        grid: Grid,
        /// Whether it was proved to be the only one.
        unique: bool,
    },
    /// The rules ran out at these marks, and search is off.
    Stalled(Marks),
    /// There is no solution.
    Unsolvable(Flaw),
    /// There are at least these two solutions, both checked.
    Multiple([Grid; 2]),
    /// A budget ran out first.
    Limit(Limit),
}

impl Verdict {
    /// How the solve ended, in one word.
    pub fn status(&self) -> Status {
        match self {
            Self::Solved { .. } => Status::Solved,
            Self::Stalled(_) => Status::Stalled,
            Self::Unsolvable(_) => Status::Unsolvable,
            Self::Multiple(_) => Status::Multiple,
            Self::Limit(_) => Status::Limit,
        }
    }
}

/// Why a puzzle has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// Two clues put one digit twice in a row, column or box.
    Clash([CandidateId; 2]),
    /// The rules led from the clues to a contradiction.
    Contradiction(Contradiction),
    /// Search tried every live candidate of this group, and each led to a contradiction.
    Exhausted(GroupId),
    /// Search tried this candidate both true and false, and each led to a contradiction.
    EitherWay(CandidateId),
}

impl Flaw {
    /// One sentence in a player's words, for a plain sudoku.
    pub fn describe(self, shape: Shape) -> String {
        self.describe_in(shape.cover())
    }

    /// The same, for any cover.
    pub fn describe_in(self, cover: &Cover) -> String {
        cover.layout().flaw(self)
    }
}

/// The budget that ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The guesses.
    Guesses,
    /// The time.
    Time,
}

impl Limit {
    /// Its name in output: `guesses` or `time`.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        if self == Self::Time {
            "time"
        } else {
            "guesses"
        }
    }
}
