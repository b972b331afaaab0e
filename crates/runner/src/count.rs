//! How many solutions a puzzle has.

use std::fmt;

use sudonet_grid::search::{End, Finding};
use sudonet_grid::{Limit, Status};

/// How many solutions a puzzle has. It displays as `5`, `1000+`, `stalled` or `limit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// Just this many.
    Exactly(u64),
    /// Counting stopped at the limit that it was given.
    AtLeast(u64),
    /// The rules ran out, and search is off.
    Stalled,
    /// A budget ran out first.
    Limit(Limit),
}

impl Count {
    /// The count of a search that was to stop at `limit` solutions.
    pub(crate) fn of<S>(finding: &Finding<S>, limit: u64) -> Self {
        if finding.solutions >= limit {
            return Self::AtLeast(limit);
        }
        match finding.end {
            End::Exhausted(_) | End::Enough => Self::Exactly(finding.solutions),
            End::Stalled(_) => Self::Stalled,
            End::Limit(budget) => Self::Limit(budget),
        }
    }

    /// What is left of a count if messages were duplicated. A duplicate can rule out a candidate
    /// wrongly, so the solutions that were found are real, but there may be more.
    pub(crate) fn after_duplicates(self) -> Self {
        match self {
            Self::Exactly(0) => Self::Stalled,
            Self::Exactly(count) => Self::AtLeast(count),
            other => other,
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(count) => write!(f, "{count}"),
            Self::AtLeast(count) => write!(f, "{count}+"),
            Self::Stalled => f.write_str(Status::Stalled.name()),
            Self::Limit(_) => f.write_str(Status::Limit.name()),
        }
    }
}
