//! A path that a player can follow: one easiest step at a time, each with its shortest proof and
//! its name.
//!
//! Three parts share the work. The network decides which candidates are true or false, and its
//! verdicts are held back until a step uses them. The finder picks the shortest proof of one of
//! those verdicts. A separate checker verifies that proof on the marks that the player will see.
//!
//! This crate serves sudonet's own commands. Nothing in it is stable.
//!
//! | What | Source |
//! |---|---|
//! | the network, slowed to a player's pace | `held.rs` |
//! | a player's marks, and the proofs on them | `board.rs`, `proof.rs`, `losses.rs` |
//! | finding a proof, naming it and checking it | `find/`, `naming.rs`, `check.rs` |
//! | going from step to step | `answer.rs`, `walk/`, `topic.rs` |
//! | dropping the steps that were not needed | `prune.rs` |
//! | sentences, Eureka notation and trees | `tell/` |
//! | what a technique costs, and the hardest step that cannot be avoided | `costs.rs`, `score.rs` |
//! | a player's mistakes | `review.rs` |
//! | the search that a caller supplies, and errors | `search.rs`, `error.rs` |

mod answer;
mod board;
mod check;
mod costs;
mod error;
mod find;
mod held;
mod losses;
mod naming;
mod proof;
mod prune;
mod review;
mod score;
mod search;
mod tell;
mod topic;
mod walk;

pub use error::Error;
pub use review::{Review, review};
pub use score::{Level, Score, score};
pub use search::Search;
pub use tell::Path;
pub use walk::Coach;
