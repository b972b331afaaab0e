//! What can go wrong in coaching.

/// Why there is no path or review.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The network failed.
    #[error(transparent)]
    Network(#[from] sudonet_network::Error),
    /// Search failed.
    #[error(transparent)]
    Search(#[from] Box<dyn std::error::Error + Send + Sync>),
    /// The checker refused a step or the solution.
    #[error("a step of the explanation fails its check; this is a bug in sudonet")]
    WrongStep,
}
