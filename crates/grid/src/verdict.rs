//! What a solve concludes, and the answer that carries it.
//!
//! There are two forms of verdict. [`ProblemVerdict`] fits any exact cover, and gives solutions
//! as marks. [`Verdict`] is for sudoku, and gives them as grids. One [`Answer`] holds either.
//! They are two enums because programs match on their fields, `solution` in one and `grid` in the
//! other, and an alias cannot rename a field.

use std::fmt;

use crate::{CandidateId, Contradiction, Grid, GroupId, Marks, Stats, Status};

/// A verdict, and the work that it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer<V: AnyVerdict = Verdict> {
    /// What was found.
    pub verdict: V,
    /// A checked solution that was found before a budget ran out, so that it was not proved to be
    /// the only one. It is `None` unless the verdict is a limit.
    pub unproved: Option<V::Solution>,
    /// How many choices search tried; 0 if the rules were enough.
    pub guesses: u64,
    /// The engine's counts, if it keeps any.
    pub stats: Option<Box<Stats>>,
}

/// The answer to any [`Problem`](crate::Problem).
pub type ProblemAnswer = Answer<ProblemVerdict>;

impl<V: AnyVerdict> Answer<V> {
    /// An answer without statistics.
    #[inline]
    pub fn new(verdict: V, guesses: u64) -> Self {
        Self {
            verdict,
            unproved: None,
            guesses,
            stats: None,
        }
    }
}

/// What [`Verdict`] and [`ProblemVerdict`] have in common, for code that serves both.
pub trait AnyVerdict {
    /// How a solution is given: as a [`Grid`], or as [`Marks`].
    type Solution: Clone + fmt::Debug + Eq;

    /// How the solve ended, in one word.
    fn status(&self) -> Status;

    /// The budget that ran out, if one did.
    fn limit(&self) -> Option<Limit>;

    /// Whether there is a solution that was proved to be the only one.
    fn is_unique(&self) -> bool;
}

/// What was found out about a sudoku.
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

impl AnyVerdict for Verdict {
    type Solution = Grid;

    fn status(&self) -> Status {
        Verdict::status(self)
    }

    fn limit(&self) -> Option<Limit> {
        match self {
            Self::Limit(limit) => Some(*limit),
            _ => None,
        }
    }

    fn is_unique(&self) -> bool {
        matches!(self, Self::Solved { unique: true, .. })
    }
}

/// What was found out about any problem. A solution's true candidates are its
/// [live](Marks::live) ones.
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
    /// Messages were duplicated on purpose, and the run ended in this contradiction. A duplicate
    /// may have caused it, so the problem may still have a solution.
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

impl AnyVerdict for ProblemVerdict {
    type Solution = Marks;

    fn status(&self) -> Status {
        ProblemVerdict::status(self)
    }

    fn limit(&self) -> Option<Limit> {
        match self {
            Self::Limit(limit) => Some(*limit),
            _ => None,
        }
    }

    fn is_unique(&self) -> bool {
        matches!(self, Self::Solved { unique: true, .. })
    }
}

/// Why a puzzle has no solution. [`Flaw::describe_in`] puts it in words.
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
    /// No grid fits the puzzle's regions and rules, even with no clue.
    NoGrid,
}

/// The budget that ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Limit {
    /// The guesses.
    Guesses,
    /// The time.
    Time,
}

impl Limit {
    /// Its name in output: `guesses` or `time`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
