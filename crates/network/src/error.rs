//! What can go wrong with a network, as opposed to with a puzzle.

use tokio::task::JoinError;

/// A fault of the network or of its use. An unsolvable puzzle is an outcome, not an error.
///
/// After a fault in an actor, every later call on that network returns the same error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The network was spawned outside a tokio runtime.
    #[error("a network must be spawned inside a tokio runtime")]
    NoRuntime,
    /// A clue, or marks, named candidates that the cover does not have.
    #[error("the clue or marks belong to another cover")]
    WrongCover,
    /// A plan of faults has a share that is not a probability.
    #[error("the shares of a plan of faults must each be from 0 to 1, and add up to at most 1")]
    BadFaults,
    /// A send found no room, so a group broke the protocol or understated its bound.
    #[error("the mailbox of {actor} is full, so {sender} cannot send to it")]
    #[non_exhaustive]
    MailboxFull {
        /// The receiver's name.
        actor: String,
        /// The sender's name.
        sender: String,
    },
    /// An actor's handler panicked.
    #[error("{actor} panicked: {message}")]
    #[non_exhaustive]
    Panicked {
        /// The actor's name.
        actor: String,
        /// The panic's message.
        message: String,
    },
    /// The runtime that ran the actors has shut down.
    #[error("the network's runtime has shut down")]
    Stopped,
}

impl Error {
    /// The error for a task of this name that panicked, or [`Stopped`](Self::Stopped) if it was
    /// cancelled. It is for drivers and engines that spawn tasks of their own.
    pub fn from_task(actor: &str, error: JoinError) -> Self {
        let Ok(panic) = error.try_into_panic() else {
            return Self::Stopped;
        };
        let message = if let Some(formatted) = panic.downcast_ref::<String>() {
            formatted.as_str()
        } else if let Some(literal) = panic.downcast_ref::<&str>() {
            literal
        } else {
            "no message"
        };
        Self::Panicked {
            actor: actor.to_owned(),
            message: message.to_owned(),
        }
    }

    /// The error for a send from `sender` that found no room in the mailbox of `actor`.
    pub fn mailbox_full(sender: &str, actor: &str) -> Self {
        Self::MailboxFull {
            actor: actor.to_owned(),
            sender: sender.to_owned(),
        }
    }
}
