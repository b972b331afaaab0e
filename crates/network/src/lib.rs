//! Solves an exact cover, such as a sudoku, as a network of actors that each send once.
//!
//! A *candidate* is one choice, such as a 7 in the first cell. A *group* is a set of candidates of
//! which exactly one is true, such as the nine digits of that cell. A variant also has
//! *constraints*, such as cages, which are a third kind of actor. Each has a group's id and a
//! group's links.
//!
//! Every candidate and every group is a tokio task with one bounded mailbox. Clues go in, messages
//! fall like dominoes, and the solution is what the candidates believe once the network is *quiet*,
//! which means that no message is in flight.
//!
//! ```
//! use sudonet_network::Network;
//! use sudonet_network::grid::{Grid, Outcome, Puzzle};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let puzzle: Puzzle = "12..3..2.14..32.".parse()?;
//! let mut network = Network::spawn(&puzzle.cover())?;
//! let Outcome::Solved(marks) = network.solve(&puzzle.seeds()).await? else {
//!     panic!("singles solve this one");
//! };
//! assert!(puzzle.is_solved_by(&Grid::from_marks(puzzle.shape(), &marks)));
//! # Ok(())
//! # }
//! ```
//!
//! # Map
//!
//! | To | Use | Source |
//! |---|---|---|
//! | read the protocol | [`SendOnce`] | `candidate.rs`, `group.rs`, `constraint.rs` |
//! | see what actors say | [`Message`], [`Address`] | `message.rs`, `address.rs` |
//! | hold one actor, and carry its mail | [`Actor`], [`Runner`] | `actor.rs`, `role.rs`, `runner.rs` |
//! | run it on tokio | [`Network`] | `network.rs`, `task.rs`, `handles.rs` |
//! | run it step by step | [`Simulator`], [`Order`] | `simulator.rs` |
//! | watch it | [`Delivery`], [`ActorStats`] | `watch.rs`, `watchers.rs`, `tracking.rs` |
//! | trace it | a `tracing` subscriber | [`events`], `history.rs` |
//! | break it on purpose | [`Faults`], [`FaultSetting`] | `fault.rs`, `fault_text.rs` |
//! | add a kind of group | [`Group`], [`Outbox`] | `behaviour.rs`, `outbox.rs` |
//! | let groups talk to each other | [`Note`] | `note.rs` |
//!
//! An [`Actor`] and a [`Runner`] are plain values with no IO. [`Network`] and [`Simulator`] are two
//! *drivers*, or ways to carry their mail. Both make their actors from `cast.rs`, reuse them from
//! run to run in `stage.rs`, and keep their counts in `ledger.rs`. With the `serde` feature,
//! messages can be serialised (`wire.rs`).
//!
//! The crate installs no subscriber and prints nothing. It emits one event per message under the
//! target `sudonet::message`, at `DEBUG` if the receiver *heeded* it (was changed by it) and at
//! `TRACE` if not.

mod actor;
mod address;
mod behaviour;
mod candidate;
mod cast;
mod constraint;
mod error;
pub mod events;
mod fault;
mod fault_text;
mod group;
mod handles;
mod history;
mod ledger;
mod message;
#[cfg(test)]
mod model_check;
mod network;
mod note;
mod outbox;
mod role;
mod runner;
mod simulator;
mod stage;
mod task;
mod tracking;
mod watch;
mod watchers;
#[cfg(feature = "serde")]
mod wire;

pub use actor::{Actor, Handled};
pub use address::Address;
pub use behaviour::Group;
pub use error::Error;
pub use fault::{Fault, Faults};
pub use fault_text::{FaultSetting, FaultTextError};
pub use group::SendOnce;
pub use ledger::ActorStats;
pub use message::{Message, MessageId, Value};
pub use network::Network;
pub use note::Note;
pub use outbox::Outbox;
pub use runner::{Next, Runner};
pub use simulator::{Order, Simulator};
pub use sudonet_grid as grid;
pub use watchers::Delivery;
#[cfg(feature = "serde")]
pub use wire::WireNote;
