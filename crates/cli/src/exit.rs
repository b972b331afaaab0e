//! Exit codes. A run exits with its worst record's.

use sudonet_grid::Status;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    #[default]
    Success = 0,
    /// A verdict other than `solved`, or a disagreement.
    Unsolved = 1,
    /// A record that could not be read, or a usage or IO error.
    Error = 2,
}

impl From<Status> for Exit {
    #[inline]
    fn from(status: Status) -> Self {
        match status {
            Status::Solved => Self::Success,
            Status::Invalid => Self::Error,
            _ => Self::Unsolved,
        }
    }
}

/// The error of a command that was properly asked, but could not find what was wanted. It ends the
/// run with [`Exit::Unsolved`].
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct GaveUp(pub(crate) String);
