//! Work on many puzzles, from plain threads.
//!
//! | To | Use |
//! |---|---|
//! | solve without writing async code | [`Worker`] |
//! | stream any work through threads, in order and in bounded memory | [`Batch`] |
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
mod learned;
mod needs;
mod rate;
mod thin;
mod worker;

pub use batch::{Batch, Feed, Results};
pub use booklet::{Booklet, Entry};
pub use coaching::{checked_path, player_path, quick_verdict};
pub use compare::{Comparison, Row};
pub use error::Error;
pub use game::Game;
pub use generate::Generator;
pub use needs::Needs;
pub use rate::{Rater, Rating};
pub use thin::Symmetry;
pub use worker::{Worker, runtime_for};
