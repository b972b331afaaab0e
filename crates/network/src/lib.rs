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
//! | hold one actor, and carry its mail yourself | [`Actor`], [`Runner`], [`Message`] | `actor.rs`, `runner.rs` |
//! | run it on tokio | [`Network`] | `network.rs`, `task.rs`, `handles.rs` |
//! | run it step by step | [`Simulator`], [`Order`] | `simulator.rs` |
//! | watch it | [`Delivery`], [`ActorStats`], or a `tracing` subscriber | `watch.rs`, `tracking.rs`, `events.rs` |
//! | break it on purpose | [`Faults`] | `fault.rs` |
//! | add a kind of group | [`Group`], [`Outbox`] | `behaviour.rs`, `outbox.rs` |
//!
//! An [`Actor`] and a [`Runner`] are plain values with no IO. [`Network`] and [`Simulator`] are two
//! ways to carry their mail, and `stage.rs` has the counting that those two share. With the `serde`
//! feature, messages can be serialised.
//!
//! The crate installs no subscriber and prints nothing. It emits one event per message under the
//! target `sudonet::message`, at `DEBUG` if the receiver heeded it and at `TRACE` if not.

mod actor;
mod behaviour;
mod candidate;
mod cast;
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
mod runner;
mod simulator;
mod span;
mod stage;
mod task;
mod tracking;
mod watch;
#[cfg(feature = "serde")]
mod wire;

pub use actor::{Actor, Handled};
pub use behaviour::{Group, Note};
pub use error::Error;
pub use fault::{Fault, Faults};
pub use group::SendOnce;
pub use ledger::ActorStats;
pub use message::{Address, Message, MessageId, Value};
pub use network::Network;
pub use outbox::Outbox;
pub use runner::{Next, Runner};
pub use simulator::{Order, Simulator};
pub use sudonet_grid as grid;
pub use watch::Delivery;
#[cfg(feature = "serde")]
pub use wire::WireNote;
