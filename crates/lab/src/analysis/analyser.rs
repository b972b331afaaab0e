//! Finds a puzzle's verdict, and then answers the question that goes with it.

use std::ops::ControlFlow;

use sudonet_formats::{Analysis, Findings};
use sudonet_grid::Verdict;
use sudonet_runner::{Options, Search};
use tokio::runtime::{Builder, Runtime};

use super::clues::Clues;
use super::prober::{Prober, Progress};
use super::{candidates, clash, redundant};
use crate::Error;

/// Analyses puzzles of any size and variant, on the caller's thread.
///
/// # Panics
/// If it is used or dropped in async code, as a [`Worker`](crate::Worker) does.
#[derive(Debug)]
pub struct Analyser {
    options: Options,
    runtime: Runtime,
}

impl Analyser {
    /// An analyser whose timeout and guesses cover all the work on one puzzle.
    ///
    /// The rules are for the verdict alone. Search is always on, and never stops at the first
    /// solution. [`Engine::Direct`](sudonet_runner::Engine::Direct) is the quickest engine here.
    pub fn new(options: &Options) -> Result<Self, Error> {
        let mut options = options.clone();
        options.first = false;
        if options.search == Search::None {
            options.search = Search::Fork;
        }
        let runtime = Builder::new_current_thread().enable_time().build();
        Ok(Self {
            options,
            runtime: runtime.map_err(Error::Start)?,
        })
    }

    /// The options that it finds verdicts with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Answers the questions that a puzzle's verdict raises.
    ///
    /// `watch` is called before each probe, and many times a second during a long one, except on
    /// `lanes`. If it breaks, the analysis ends as if the time had run out, and gives what it has
    /// proved.
    pub fn analyse(
        &self,
        clues: &Clues,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Analysis, Error> {
        let puzzle = clues.puzzle();
        // A variant's cover lasts only while something holds it, and many probes share this one.
        let _cover = puzzle.cover();
        let mut prober = Prober::new(&self.runtime, &self.options, &mut watch);
        let answer = prober.verdict(puzzle)?;
        let findings = match &answer.verdict {
            Verdict::Multiple(both) => {
                Findings::Ambiguous(candidates::find(&mut prober, puzzle, both)?)
            }
            Verdict::Solved { grid, .. } => {
                Findings::Unique(redundant::find(&mut prober, clues, grid)?)
            }
            Verdict::Unsolvable(_) => Findings::Unsolvable(clash::find(&mut prober, clues)?),
            _ => Findings::Unknown,
        };
        let is_whole = match &findings {
            Findings::Unknown => false,
            Findings::Ambiguous(found) => found.unknown.is_empty(),
            Findings::Unique(found) => found.unknown.is_empty(),
            Findings::Unsolvable(found) => found.unknown.is_empty(),
        };
        Ok(Analysis {
            answer,
            findings,
            limit: if is_whole { None } else { prober.limit() },
        })
    }
}
