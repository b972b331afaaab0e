//! Work on many puzzles, from plain threads.
//!
//! | To | Use |
//! |---|---|
//! | solve without writing async code | [`Worker`] |
//! | stream any work through threads, in order and in bounded memory | [`Batch`] |
//! | solve, count or rate a batch's records | [`run_chunk`], with a [`Job`] |
//! | count a batch's results | [`Tally`] |
//! | list every solution | [`Lister`] |
//! | refuse a record whose unread parts may change its verdict | [`refusal_if_partly_read`] |
//! | record one solve as a trace | [`Traceable`], then [`TracedSolve`] |
//! | learn from a trace how its solve went | [`TraceTally`] |
//! | find how hard a puzzle is | [`Rater`] |
//! | find the true candidates, the redundant clues or a clash | [`analysis`] |
//! | make puzzles | [`Generator`], [`KillerGenerator`] and their [`Recipe`], or [`Series`] for many on several threads |
//! | print them | [`Booklet`] |
//! | tell a solve as a player's steps | [`player_path`], [`checked_path`] |
//! | check a player's work, and give the next step | [`Game`], [`Hint`] |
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

pub mod analysis;
mod batch;
pub mod booklet;
mod breed;
mod cages;
mod caveat;
mod coaching;
mod compare;
mod dice;
mod error;
mod full_grid;
mod game;
mod generate;
mod hint;
mod item;
mod job;
mod json;
mod killer;
mod learned;
mod listing;
mod needs;
mod outlines;
mod partly_read;
mod rate;
mod recipe;
mod series;
mod severity;
mod tally;
mod target;
mod technique;
mod thin;
mod trace_tally;
mod traceable;
mod traced;
mod worker;

pub use batch::{Batch, Feed, Results};
pub use booklet::{Booklet, Entry};
pub use caveat::{Caveat, Told, is_terse, warning_text};
pub use coaching::{checked_path, player_path, quick_verdict};
pub use compare::{Admission, Choices, Comparison, Row, most_to_compare};
pub use error::Error;
pub use game::{Game, unplayed};
pub use generate::Generator;
pub use hint::{Detail, Hint};
pub use item::Item;
pub use job::{
    AnalyseJob, CountJob, Job, PuzzleKind, RateJob, RatingFormat, Report, SolveJob, run_chunk,
};
pub use json::explanation_json;
pub use killer::KillerGenerator;
pub use listing::{Listed, Lister};
pub use needs::{Needs, UnknownNeed};
pub use outlines::Outlines;
pub use partly_read::refusal_if_partly_read;
pub use rate::{Rater, Rating};
pub use recipe::Recipe;
pub use series::Series;
pub use severity::Severity;
pub use tally::Tally;
pub use thin::Symmetry;
pub use trace_tally::TraceTally;
pub use traceable::Traceable;
pub use traced::TracedSolve;
pub use worker::{Worker, runtime_for};
