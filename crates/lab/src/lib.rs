//! Work on many puzzles, from plain threads.
//!
//! | To | Use |
//! |---|---|
//! | solve without writing async code | [`Worker`] |
//! | stream any work through threads, in order and in bounded memory | [`Batch`] |
//! | screen a batch's records | [`Item`], [`refuse_unserved`], [`refusal_if_partly_read`] |
//! | sum a batch up | [`Tally`] |
//! | record one solve as a trace | [`TracedSolve`] |
//! | find how hard a puzzle is | [`Rater`] |
//! | make puzzles | [`Generator`] |
//! | print them | [`Booklet`] |
//! | tell a solve as a player's steps | [`player_path`], [`checked_path`] |
//! | check a player's work | [`Game`] |
//! | run several configurations side by side | [`Comparison`] |
//!
//! ```
//! use sudonet_grid::{Rule, Rung, Shape};
//! use sudonet_lab::{Generator, Needs, Rater};
//! use sudonet_runner::Options;
//!
//! let options = Options::default().on_fastest_engine(Shape::CLASSIC);
//! let mut generator = Generator::new(Shape::CLASSIC, &options, Needs::Rule(Rule::HiddenPair))?;
//! let puzzle = generator.generate(7, 0)?;
//!
//! let mut rater = Rater::new(Shape::CLASSIC, &Options::default())?;
//! assert_eq!(rater.rate(&puzzle)?.rung, Some(Rung::Pairs));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod booklet;
mod breed;
mod coaching;
mod compare;
mod error;
mod full_grid;
mod game;
mod generate;
mod item;
mod learned;
mod needs;
mod partly_read;
mod rate;
mod tally;
mod thin;
mod traced;
mod worker;

pub use batch::{Batch, Feed, Results};
pub use booklet::{Booklet, Entry};
pub use coaching::{checked_path, player_path, quick_verdict};
pub use compare::{Comparison, Row};
pub use error::Error;
pub use game::Game;
pub use generate::Generator;
pub use item::{Item, refuse_unserved};
pub use needs::Needs;
pub use partly_read::refusal_if_partly_read;
pub use rate::{Rater, Rating};
pub use tally::Tally;
pub use thin::Symmetry;
pub use traced::TracedSolve;
pub use worker::{Worker, runtime_for};
