//! How well the work on a record went.

use sudonet_grid::Status;

/// How well the work on a record went, from best to worst. Many records take the worst of theirs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The record got what was asked for.
    #[default]
    Fine,
    /// The record was read, but has a verdict other than `solved`, or a mistake in it.
    Unsolved,
    /// The record could not be read, or was refused.
    Invalid,
}

impl From<Status> for Severity {
    #[inline]
    fn from(status: Status) -> Self {
        match status {
            Status::Solved => Self::Fine,
            Status::Invalid => Self::Invalid,
            _ => Self::Unsolved,
        }
    }
}
