//! What can go wrong in the lab.

/// Why work on puzzles could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The options ask an engine for something that it lacks.
    #[error(transparent)]
    Unsupported(#[from] sudonet_runner::Unsupported),
    /// A solver failed.
    #[error(transparent)]
    Solver(#[from] sudonet_runner::Error),
    /// The system refused a thread or a runtime.
    #[error("cannot start a worker")]
    Start(#[source] std::io::Error),
    /// One of a batch's threads panicked.
    #[error("a thread of the batch panicked")]
    Panicked,
    /// This many attempts gave no puzzle of the kind asked for.
    #[error("no such puzzle turned up in {0} attempts")]
    NotFound(u32),
    /// Puzzles that need search were asked for at a size where only the rules prove uniqueness.
    #[error("puzzles that need search are made up to 9×9 only")]
    NoSearchAbove9x9,
    /// Two configurations gave verdicts that cannot both be right, as described.
    #[error("{0}")]
    Disagreement(String),
}
