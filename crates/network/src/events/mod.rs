//! The `tracing` events of a run, for those who write a subscriber or another engine.
//!
//! To only run or observe a network, you need nothing here. The drivers of this crate emit these
//! events by themselves, and `sudonet-trace` records them.
//!
//! | Target | Span | Events |
//! |---|---|---|
//! | [`MESSAGE`] | `run`, around one run | one for each message that is handled |
//! | [`QUIET`] | `quiet`, empty, at each quiet | one for each message that has not arrived |
//! | [`SEARCH`] | `branch`, around one guess | one with the branch's outcome |
//!
//! An engine with messages of its own emits them through a [`Log`], so that every engine's events
//! have the same fields. It registers each message's [`Origin`] when it is sent, and emits an
//! [`Event`] when it has been handled:
//!
//! ```
//! use sudonet_network::Address;
//! use sudonet_network::events::{Detail, Event, Log, Party, Schedule};
//! use sudonet_network::grid::{Reason, Shape};
//!
//! let cover = Shape::CLASSIC.cover();
//! let receiver = Address::Candidate(Shape::CLASSIC.candidate(0, 7));
//! // There is no log unless a subscriber is listening.
//! if let Some(log) = Log::begin(cover, Schedule::OwnTransport, false) {
//!     let origin = log.fresh_origin();
//!     let event = Event {
//!         id: log.register(&origin),
//!         tick: origin.tick,
//!         from: Party::at(Address::Runner, cover),
//!         to: Party::at(receiver, cover),
//!         value: &"hello",
//!         detail: Detail::default(),
//!         reason: Reason::Custom,
//!         heeded: true,
//!         fault: None,
//!     };
//!     log.emit(&event, &origin);
//! }
//! ```
//!
//! `event.rs` has what an event says, `log.rs` numbers and emits events, and `span.rs` keeps a span
//! with its subscriber.

mod event;
mod log;
mod span;

pub use event::{Detail, Event, Justification, Kind, Origin, Party};
pub use log::{Log, MESSAGE, QUIET, SEARCH, Schedule, new_run};
pub use span::OwnedSpan;
