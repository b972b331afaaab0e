//! What is finally said of a puzzle.

use crate::{CandidateId, Contradiction, Cover, Grid, GroupId, Marks, Shape, Stats};

/// A puzzle's verdict, and what it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// What was found.
    pub verdict: Verdict,
    /// With [`Verdict::Limit`]: a checked solution that was found, but not proved the only one.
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
        Self { verdict, unproved: None, guesses, stats: None }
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
    /// Its name in output: `solved`, `stalled`, `unsolvable`, `multiple` or `limit`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Solved { .. } => "solved",
            Self::Stalled(_) => "stalled",
            Self::Unsolvable(_) => "unsolvable",
            Self::Multiple(_) => "multiple",
            Self::Limit(_) => "limit",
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
    /// One sentence that names the clues or the group.
    pub fn describe(self, shape: Shape) -> String {
        self.describe_in(shape.cover())
    }

    /// The same, in the names of any cover.
    pub fn describe_in(self, cover: &Cover) -> String {
        match self {
            Self::Clash(clues) => {
                let shape = cover.shape().unwrap_or(Shape::CLASSIC);
                let [(first, digit), (second, _)] = clues.map(|clue| shape.locate(clue));
                let (houses, others) = (shape.houses_of(first), shape.houses_of(second));
                let kind = (0..2).find(|&kind| houses[kind] == others[kind]).unwrap_or(2);
                let [first, second] = [first, second].map(|cell| shape.cover().group_name(GroupId::new(cell)));
                let (digit, house) = (Shape::symbol(digit), ["row", "column", "box"][kind]);
                format!("clues {first} and {second} both put {digit} in {house} {}", houses[kind] + 1)
            }
            Self::Contradiction(contradiction) => contradiction.describe(cover),
            Self::Exhausted(group) => {
                format!("every live candidate of group {} leads to a contradiction", cover.group_name(group))
            }
            Self::EitherWay(candidate) => {
                format!("{} leads to a contradiction, true or false", cover.candidate_name(candidate))
            }
        }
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
    pub fn name(self) -> &'static str {
        if self == Self::Time { "time" } else { "guesses" }
    }
}
