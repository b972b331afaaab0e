//! The send-once network, for thousands of worlds at once. A *world* is a puzzle, or a guess.
//!
//! The tasks, the channels and the protocol are those of `sudonet-network`, whose drivers run it.
//! But a message has a bit for each world, so each actor sends once *per world*, and tokio's cost
//! for a message is shared among them all.
//!
//! ```
//! use sudonet_grid::{Outcome, Puzzle};
//! use sudonet_worlds::Worlds;
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let easy: Puzzle = "12..3..2.14..32.".parse()?;
//! let sparse: Puzzle = "12..3..2.1...32.".parse()?;
//! let clashing: Puzzle = "11..............".parse()?;
//! let mut worlds = Worlds::spawn(&easy.cover())?;
//! let outcomes = worlds.solve(&[easy.seeds(), sparse.seeds(), clashing.seeds()]).await?;
//! assert!(matches!(outcomes[0], Outcome::Solved(_)));
//! assert!(matches!(outcomes[1], Outcome::Stalled(_)));
//! assert!(matches!(outcomes[2], Outcome::Unsolvable(_)));
//! # Ok(())
//! # }
//! ```
//!
//! [`Worlds::solve`] takes marks and gives outcomes. A search, which makes millions of worlds, can
//! skip those conversions: [`Worlds::run`] takes each [`Seed`] as a packed [`World`], and gives a
//! [`Quiet`] with the [`Fate`] of each.
//!
//! Worlds are handled in *blocks* of 256, so that one vector instruction covers a block.
//!
//! | What | Source |
//! |---|---|
//! | the protocol | `candidate.rs`, `group.rs`, `constraint.rs` |
//! | what they say, and how a driver runs them | `news.rs`, `actor.rs` |
//! | the runner's part: seeds in, and each world's fate out | `worlds.rs`, `quiet.rs` |
//! | one world's marks, as bits | `world.rs`, `packing.rs` |
//! | from a list of worlds to a list of candidates, and back | `transpose.rs` |

// A function gets the processor's vector instructions only by being inlined into `dispatch!`. Hence
// `#[inline(always)]` on all that loops over words.

mod actor;
mod candidate;
mod constraint;
mod group;
mod news;
mod packing;
mod quiet;
mod transpose;
mod world;
mod worlds;

pub use quiet::{Fate, Quiet};
pub use world::{Seed, World};
pub use worlds::Worlds;
