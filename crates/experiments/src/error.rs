//! Why an experiment cannot be run or shown.

/// Why an experiment cannot be run or shown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No run could be solved, so no experiment would show anything.
    #[error(
        "singles do not finish this puzzle: they leave {undecided} candidates undecided, and the \
         experiments use no other rule. Give an easy puzzle, in which some cell always has one \
         digit left, or some digit one place"
    )]
    Stalled {
        /// How many candidates are neither true nor false.
        undecided: usize,
    },
    /// Singles lead to a contradiction, which this describes.
    #[error("this puzzle has no solution: {0}")]
    Unsolvable(String),
    /// It is solved before any message is sent.
    #[error("this problem sends no messages, so there is nothing to experiment on")]
    NoMessages,
    /// Even one seed would take too long.
    #[error(
        "this problem is too large for an experiment: its actors and their messages may come to \
         {size}, and the limit is {most}"
    )]
    TooLarge {
        /// Its actors, and a message each way on each link.
        size: usize,
        /// The largest size that is run.
        most: usize,
    },
    /// There are no seeds, or so many that the runs would take too long.
    #[error("a problem of this size takes from 1 to {most} seeds, not {asked}")]
    Seeds {
        /// The number that was asked for.
        asked: usize,
        /// The most that this problem may have.
        most: usize,
    },
    /// The network refused the clues.
    #[error(transparent)]
    Network(#[from] sudonet_network::Error),
    /// A format's writer failed.
    #[error("cannot write the report: {0}")]
    Writing(String),
}

impl Error {
    pub(crate) fn writing(cause: impl ToString) -> Self {
        Self::Writing(cause.to_string())
    }
}
