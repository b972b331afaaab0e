//! A setter's questions about a puzzle: its true candidates, its redundant clues, or a clash.
//!
//! Each question comes down to many small solves, called *probes*, of the puzzle with a clue less
//! or a mark more. This module chooses the probes. The engines make every deduction, and `runner`
//! checks every solution.
//!
//! | File | Holds |
//! |---|---|
//! | `analyser` | the way in: the verdict, and then the question that goes with it |
//! | `candidates`, `redundant`, `clash` | the probes of each question |
//! | `prober` | runs probes within one budget, and reports progress |
//! | `clues` | a puzzle as a list of clues, and the puzzle that any part of them makes |
//! | `words` | what a setter calls each constraint |
//!
//! ```
//! use std::ops::ControlFlow;
//! use sudonet_grid::Puzzle;
//! use sudonet_lab::analysis::{Analyser, Clues, Findings};
//! use sudonet_runner::{Engine, Options};
//!
//! let mut options = Options::default();
//! options.engine = Engine::Direct;
//! let puzzle: Puzzle = "1.3......4..1...".parse()?;
//!
//! // The closure is told of progress, and cancels by breaking.
//! let watch = |_| ControlFlow::Continue(());
//! let analysis = Analyser::new(&options)?.analyse(&Clues::from(&puzzle), watch)?;
//! let Findings::Unsolvable(clash) = analysis.findings else {
//!     panic!("column 1 has two 1s");
//! };
//! assert_eq!(clash.clues[0].name, "r1c1");
//! assert_eq!(clash.clues[1].words, "the given 1 in r4c1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyser;
mod candidates;
mod clash;
mod clues;
mod prober;
mod redundant;
mod words;

pub use sudonet_formats::{Analysis, Candidates, Clash, Findings, NamedClue, Redundancy};

pub use self::analyser::Analyser;
pub use self::clues::Clues;
pub use self::prober::{Progress, Stage};
