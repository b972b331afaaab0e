//! A recorded run: its messages and their causes, explanations, exports and a replay page.
//!
//! A [`Recorder`] turns the actors' own `tracing` events into a stream of [`Entry`] values, and
//! [`read_saved`] gives the same stream from a file. Either feeds any [`Sink`].
//!
//! ```
//! use sudonet_grid::Puzzle;
//! use sudonet_network::{Order, Simulator};
//! use sudonet_trace::{Header, Recorder, ReplayBuilder};
//! use tracing_subscriber::layer::SubscriberExt;
//!
//! let puzzle: Puzzle = "12..3..2.14..32.".parse()?;
//! let header = Header::for_puzzle(&puzzle);
//! let (recorder, recording) = Recorder::start(header, ReplayBuilder::default())?;
//! tracing::subscriber::with_default(tracing_subscriber::registry().with(recorder), || {
//!     Simulator::new(&puzzle.cover(), Order::LockStep(0)).solve(&puzzle.seeds())
//! })?;
//! let replay = recording.finish(None)?.build_problem()?;
//! assert_eq!(replay.explain().steps.len(), 8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To get | Use the sink | Source |
//! |---|---|---|
//! | the entries themselves | `Vec<Entry>` | `entry.rs`, `header.rs`, `recorder.rs` |
//! | a saved trace | [`JsonWriter`] | `saved.rs`, `saved_problem.rs`, `saved_constraint.rs` |
//! | a line for each message | [`TextWriter`] | `text.rs` |
//! | one message, with its causes or effects | [`LineageWriter`] | `lineage.rs` |
//! | the first messages after one clue | any; show its entries to a [`TrailFinder`] | `trail.rs` |
//! | a Perfetto timeline | [`PerfettoWriter`] | `perfetto.rs` |
//! | a [`Replay`] | [`ReplayBuilder`] | `replay/`, `in_flight.rs` |
//! | an [`Explanation`] or a page, from a replay | the same | `explain/`, `words.rs`, `page/` |
//!
//! `recording.rs` is the thread that feeds the sink. `typed.rs` turns a message's names into ids,
//! `audit/` checks that a saved trace agrees with itself, and `json.rs` writes JSON that is safe to
//! show. `export.rs` tells a trace from any other input.

mod audit;
mod entry;
mod error;
mod explain;
mod export;
mod header;
mod in_flight;
mod json;
mod lineage;
mod page;
mod perfetto;
mod recorder;
mod recording;
mod replay;
mod saved;
mod saved_constraint;
mod saved_problem;
mod text;
mod trail;
mod typed;
mod words;

pub use entry::{Branch, BranchOutcome, End, Entry, Ids, Message, Sink};
pub use error::Error;
pub use explain::Explanation;
pub use export::{Export, Peeked, peek};
pub use header::Header;
pub use in_flight::Envelope;
pub use lineage::{LineageWriter, Relatives};
pub use sudonet_steps::Step;

pub use page::join_modules;
pub use perfetto::PerfettoWriter;
pub use recorder::Recorder;
pub use recording::Recording;
pub use replay::{Fact, FaultedMessage, Link, Replay, ReplayBuilder, Tick};
pub use saved::{JsonWriter, is_saved, read_saved};
pub use text::{Filter, TextWriter};
pub use trail::{Hop, TrailFinder};

/// The manual's Rust examples run here, since this crate's tests depend on all that they use.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/embedding.md")]
#[doc = include_str!("../../../docs/variants.md")]
struct Manual;
