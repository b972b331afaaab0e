//! Work on many puzzles, from plain threads.
//!
//! | To | Use |
//! |---|---|
//! | solve without writing async code | [`Worker`] |
//! | stream any work through threads, in order and in bounded memory | [`Batch`] |
//! | find how hard a puzzle is | [`Rater`] |
//! | make puzzles | [`Generator`] |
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
mod breed;
mod compare;
mod error;
mod full_grid;
mod generate;
mod learned;
mod needs;
mod rate;
mod thin;
mod worker;

pub use batch::{Batch, Feed, Results};
pub use compare::{Comparison, Row};
pub use error::Error;
pub use generate::Generator;
pub use needs::Needs;
pub use rate::{Rater, Rating};
pub use thin::Symmetry;
pub use worker::{Worker, runtime_for};
