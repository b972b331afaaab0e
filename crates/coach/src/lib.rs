//! A path that a player can follow: one easiest step at a time, each with its shortest proof and its name.
//!
//! Three parties share the work. The network decides what falls, and its verdicts are held back until a step
//! takes them. The finder picks the shortest proof of one. A checker apart from both verifies that proof on the
//! marks that it is shown on.
//!
//! This crate serves sudonet's own commands. Nothing in it is stable.
//!
//! | What | Source |
//! |---|---|
//! | the network, at a player's pace | `held.rs` |
//! | marks, and the proofs on them | `board.rs`, `proof.rs`, `find/`, `technique.rs`, `check.rs` |
//! | from step to step, and dropping those that were not needed | `walk/`, `topic.rs`, `prune.rs` |
//! | sentences, Eureka notation and trees | `tell/` |
//! | the hardest step that cannot be avoided | `score.rs` |
//! | a player's mistakes | `review.rs` |
#![doc(hidden)]

mod board;
mod check;
mod find;
mod held;
mod proof;
mod prune;
mod review;
mod score;
mod technique;
mod tell;
mod topic;
mod walk;

pub use review::{Review, review};
pub use score::{Level, Score, score};
pub use technique::Technique;
pub use tell::{Path, Step};
pub use walk::{Coach, Error, Search};
