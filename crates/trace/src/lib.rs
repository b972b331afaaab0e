//! A recorded run: its messages and their causes, explanations, exports and a replay page.
//!
//! A [`Recorder`] turns the actors' own `tracing` events into a stream of [`Entry`] values, and
//! [`read_saved`] gives the same stream from a file. Either feeds any [`Sink`].
//!
//! ```
//! use sudonet_grid::Puzzle;
//! use sudonet_network::{Order, Simulator};
//! use sudonet_trace::{Explanation, Header, Recorder, ReplayBuilder};
//! use tracing_subscriber::layer::SubscriberExt;
//!
//! let puzzle: Puzzle = "12..3..2.14..32.".parse()?;
//! let (recorder, recording) = Recorder::start(Header::for_puzzle(&puzzle), ReplayBuilder::default())?;
//! tracing::subscriber::with_default(tracing_subscriber::registry().with(recorder), || {
//!     Simulator::new(&puzzle.cover(), Order::LockStep(0)).solve(&puzzle.seeds())
//! })?;
//! let replay = recording.finish(None)?.build()?;
//! assert_eq!(Explanation::whole(&replay).steps.len(), 8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To get | Use the sink | Source |
//! |---|---|---|
//! | the entries themselves | `Vec<Entry>` | `entry.rs`, `header.rs`, `recorder.rs` |
//! | a saved trace | [`JsonWriter`] | `saved.rs` |
//! | a line for each message | [`TextWriter`] | `text.rs` |
//! | one message, with its causes or effects | [`LineageWriter`] | `lineage.rs` |
//! | the first messages after one clue | any; show its entries to a [`TrailFinder`] | `trail.rs` |
//! | a Perfetto timeline | [`PerfettoWriter`] | `perfetto.rs` |
//! | a [`ProblemReplay`], for an [`Explanation`] or a page | [`ReplayBuilder`] | `replay/`, `in_flight.rs`, `words.rs`, `explain/`, `page/` |

mod audit;
mod entry;
mod error;
mod explain;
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
mod text;
mod trail;
mod typed;
mod words;

pub use entry::{Branch, End, Entry, Message, Sink};
pub use error::Error;
pub use explain::{Explanation, Step};
pub use header::Header;
pub use in_flight::Envelope;
pub use lineage::{LineageWriter, Relatives};
pub use page::write_page;
pub use perfetto::PerfettoWriter;
pub use recorder::Recorder;
pub use recording::Recording;
#[doc(hidden)]
pub use replay::{Fact, FaultedMessage, Tick};
pub use replay::{Link, ProblemReplay, Replay, ReplayBuilder};
#[doc(hidden)]
pub use saved::is_saved;
pub use saved::{JsonWriter, read_saved};
pub use text::{Filter, TextWriter};
pub use trail::{Hop, TrailFinder};

/// The manual's Rust examples run here, since this crate's tests depend on all that they use.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/embedding.md")]
#[doc = include_str!("../../../docs/variants.md")]
struct Manual;
