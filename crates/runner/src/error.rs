//! What can go wrong with a solver, as opposed to with a puzzle.

/// A fault of the solver or of its use. Whatever is wrong with a puzzle is a verdict instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An actor or a search task failed.
    #[error(transparent)]
    Engine(#[from] sudonet_network::Error),
    /// The engine cannot solve a puzzle's variant, or the problem would take too much memory.
    #[error(transparent)]
    Unsupported(#[from] crate::Unsupported),
    /// The puzzle is not of the solver's shape.
    #[error("the puzzle is not of the size that the solver was made for")]
    WrongShape,
    /// The checker refused what an engine found, which is a bug in sudonet.
    #[error("an engine gave a solution that fails the check; this is a bug in sudonet")]
    WrongSolution,
}
