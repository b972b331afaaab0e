//! Solves an exact cover, such as a sudoku, as a network of actors that each send once.
//!
//! Every candidate and every group is a tokio task with one bounded mailbox. Clues go in, messages
//! fall like dominoes, and the solution is what the candidates believe once the network is quiet.
//!
//! ```
//! use sudonet_network::Network;
//! use sudonet_network::grid::{Grid, Outcome, Puzzle};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let puzzle: Puzzle = "12..3..2.14..32.".parse()?;
//! let mut network = Network::spawn(&puzzle.cover())?;
//! let Outcome::Solved(marks) = network.solve(&puzzle.seeds()).await? else { panic!("singles solve this one") };
//! assert!(puzzle.is_solved_by(&Grid::from_marks(puzzle.shape(), &marks)));
//! # Ok(())
//! # }
//! ```
//!
//! # Map
//!
//! | To | Use | Source |
//! |---|---|---|
//! | read the protocol | [`SendOnce`] | `candidate.rs`, `group.rs` |
//! | run it on tokio | [`Network`] | `network.rs`, `task.rs`, `handles.rs` |
//! | run it step by step | [`Simulator`], [`Order`] | `simulator.rs` |
//! | watch it | [`Delivery`], [`ActorStats`], or a `tracing` subscriber | `watch.rs`, `events.rs` |
//! | break it on purpose | [`Faults`] | `fault.rs` |
//! | add a kind of group | [`Group`], [`Outbox`] | `behaviour.rs`, `outbox.rs` |
//!
//! The actors are plain state machines. Both drivers run them through `actor.rs`, and both play
//! the runner's part through `run.rs`. The crate installs no subscriber and prints nothing; it
//! emits one event per message under the target `sudonet::message`, at `DEBUG` if the receiver
//! heeded it and at `TRACE` if not.

mod actor;
mod behaviour;
mod candidate;
mod error;
#[doc(hidden)]
pub mod events;
mod fault;
mod group;
mod handles;
mod history;
mod ledger;
mod message;
#[cfg(test)]
mod model_check;
mod network;
mod outbox;
mod run;
mod simulator;
mod span;
mod task;
mod watch;

pub use behaviour::{Group, Note};
pub use error::Error;
pub use fault::{Fault, Faults};
pub use group::SendOnce;
pub use ledger::ActorStats;
pub use message::{Address, Message, MessageId, Value};
pub use network::Network;
pub use outbox::Outbox;
pub use simulator::{Order, Simulator};
pub use sudonet_grid as grid;
pub use watch::Delivery;
