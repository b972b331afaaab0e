//! Work that gives each record of an input one result: solving, counting, rating and analysing.
//!
//! A [`Job`] says what to find out about a puzzle, and how to write it. [`run_chunk`] does the
//! rest, which is the same for every job, and returns a [`Report`].

mod analyse;
mod chunk;
mod count;
mod interface;
mod kind;
mod rate;
mod report;
mod solve;

pub use self::analyse::AnalyseJob;
pub use self::chunk::run_chunk;
pub use self::count::CountJob;
pub use self::interface::Job;
pub use self::kind::PuzzleKind;
pub use self::rate::{RateJob, RatingFormat};
pub use self::report::Report;
pub use self::solve::SolveJob;
