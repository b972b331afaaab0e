//! Exit codes. A run on several records exits with the highest code that any of them gets.

use sudonet_formats::Complaint;
use sudonet_grid::Status;
use sudonet_lab::Severity;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    #[default]
    Success = 0,
    /// A verdict other than `solved`, or a disagreement.
    Unsolved = 1,
    /// A record that could not be read, or a usage or IO error.
    Error = 2,
}

impl From<Severity> for Exit {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::Fine => Self::Success,
            Severity::Unsolved => Self::Unsolved,
            Severity::Invalid => Self::Error,
        }
    }
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        Severity::from(status).into()
    }
}

/// The error of a command that was properly asked, but could not find what was wanted. It ends the
/// run with [`Exit::Unsolved`].
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct GaveUp(pub(crate) Complaint);
