//! The send-once network, for thousands of worlds at once. A *world* is a puzzle, or a guess.
//!
//! The tasks, the channels and the protocol are those of `sudonet-network`, whose drivers run it. But
//! a message has a bit for each world, so each actor sends once *per world*, and tokio's cost for a
//! message is shared among them all.
//!
//! ```
//! use sudonet_grid::{Outcome, Puzzle};
//! use sudonet_worlds::Worlds;
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let puzzles = ["12..3..2.14..32.", "12..3..2.1...32.", "11.............."].map(|line| line.parse::<Puzzle>().unwrap());
//! let mut worlds = Worlds::spawn(&puzzles[0].cover())?;
//! let outcomes = worlds.solve(&puzzles.each_ref().map(Puzzle::seeds)).await?;
//! assert!(matches!(outcomes[..], [Outcome::Solved(_), Outcome::Stalled(_), Outcome::Unsolvable(_)]));
//! # Ok(())
//! # }
//! ```
//!
//! | What | Source |
//! |---|---|
//! | the protocol | `candidate.rs`, `group.rs` |
//! | what they say, and how a driver runs them | `news.rs`, `actor.rs` |
//! | the runner's part: seeds in, and a judgement of each world out | `worlds.rs`, `quiet.rs` |
//! | one world's marks, and the turn from those to a bit in each candidate | `world.rs`, `packing.rs` |

// A function gets the processor's vector instructions only by being inlined into `dispatch!`. Hence
// `#[inline(always)]` on all that loops over words.

mod actor;
mod candidate;
mod group;
mod news;
mod packing;
mod quiet;
mod world;
mod worlds;

#[doc(hidden)]
pub use quiet::{Fate, Quiet};
#[doc(hidden)]
pub use world::World;
pub use worlds::Worlds;
