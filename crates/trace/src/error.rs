//! What can go wrong with a trace.

use crate::header::VERSION;

/// Why a trace could not be recorded, read or replayed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The sink panicked, so events were lost.
    #[error("the trace's writer panicked")]
    WriterPanicked,
    /// The recorder missed events, or saw no run.
    #[error(
        "the recorder missed events; it must be subscribed during the run, with no filter that \
         hides `sudonet` at TRACE"
    )]
    Starved,
    /// The saved trace has this format version, which is later than this program's.
    #[error(
        "the trace has format version {0}, and this sudonet reads up to version {VERSION}; use a \
         newer sudonet"
    )]
    Newer(u64),
    /// The saved trace stops at this line, before its end.
    #[error("the trace is truncated: it stops at line {0}, before its end record")]
    Truncated(u64),
    /// This line of the saved trace is wrong, as described.
    #[error("line {0} of the trace is damaged: {1}")]
    Damaged(u64, String),
    /// Two parts of the trace cannot both be right, as described.
    #[error("the trace contradicts itself: {0}")]
    Inconsistent(String),
    /// The entries are well formed, but cannot be replayed, as described.
    #[error("the trace cannot be replayed: {0}")]
    NoReplay(String),
    /// No actor of the trace has this name.
    #[error(
        "no actor is called {0:?}; names are the problem's own, which in a sudoku look like \
         r3c5#7, r3c5, r3#7, c5#7 or b2#7, and in a variant also like cage3 or x-sum1"
    )]
    UnknownActor(String),
    /// The message that was asked for is not in the trace, as described.
    #[error("{0}")]
    UnknownMessage(String),
}
