//! Why a job has no result.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use sudonet_formats::Complaint;

/// A job ends after this long, whatever it is doing.
pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(40);

/// Why a job has no result. It displays in a terminal's words, and `wording.rs` has the page's.
///
/// An error that a visitor can cause needs a variant of its own if its cause names a flag. The
/// command line raises that variant whether or not it is a job, so it is worded once for each.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, thiserror::Error)]
pub enum Failure {
    /// The text holds nothing that reads as a puzzle.
    #[error("no puzzle found")]
    NoPuzzle,
    /// A flag has a value that it cannot take, or is given too often.
    #[error("--{flag}: {cause}")]
    BadFlag {
        /// Its long name, without the dashes.
        flag: String,
        /// The value, if that is what is wrong.
        value: Option<String>,
        /// What is wrong.
        cause: String,
    },
    /// A map of regions cannot be read, for this reason.
    #[error("--regions: {0}")]
    BadRegions(String),
    /// A grid of this side cannot be divided into boxes.
    #[error("a side of {0} has no boxes; give --regions, or --box 1x{0} for a Latin square")]
    NoBoxes(usize),
    /// Two flags imply grids of different sizes.
    #[error(
        "--{} makes the grid {one}×{one}, but --{} makes it {other}×{other}",
        .0.flag,
        .1.flag,
        one = .0.side,
        other = .1.side
    )]
    SidesDiffer(ImpliedSide, ImpliedSide),
    /// Symbols were chosen that only a large grid is written in.
    #[error("--symbols is for grids above 9×9; give a larger --size")]
    SymbolsOnSmallGrid,
    /// Rules for a grid were added to a problem that has none.
    #[error("DLX text has no grid for --variant or --regions")]
    VariantOnDlx,
    /// Rules were added to the saved trace of this name.
    #[error("{0} is a saved trace, so it is too late for --variant or --regions")]
    VariantOnSavedTrace(String),
    /// A fault of the network cannot be planned.
    #[error("--fault {fault}: {cause}")]
    BadFault {
        /// The fault as it was given, such as `drop=150%`.
        fault: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The faults would hit more messages than there are.
    #[error("the shares of --fault add up to more than all messages")]
    TooManyFaults,
    /// The engine or the search sends no messages that can be replayed.
    #[error("this engine or search cannot be traced")]
    Untraceable,
    /// The job reached its time limit.
    #[error("stopped at the limit of {} seconds", TIME_LIMIT.as_secs())]
    OutOfTime,
    /// The job has given its reasons already, as warnings.
    #[error("there is no result")]
    AsWarned,
    /// Any other reason.
    #[error("{0}")]
    Refused(Complaint),
}

/// The side of the grid that one flag implies.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct ImpliedSide {
    /// The flag's long name, without the dashes.
    pub flag: String,
    /// The side.
    pub side: usize,
}
