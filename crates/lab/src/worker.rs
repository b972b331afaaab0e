//! A solver for callers that are not async.

use sudonet_grid::{Answer, Puzzle, Shape};
use sudonet_runner::{Count, Options, Solver};
use tokio::runtime::{Builder, Runtime};

use crate::Error;

/// A [`Solver`] with a current-thread runtime of its own.
///
/// A message is too little work to be worth handing to another core, so a warm network on each
/// core beats one network spread over all.
///
/// ```
/// use sudonet_grid::{Puzzle, Status};
/// use sudonet_lab::Worker;
/// use sudonet_runner::Options;
///
/// let puzzle: Puzzle = "12..3..2.14..32.".parse()?;
/// let mut worker = Worker::new(puzzle.shape(), &Options::default())?;
/// assert_eq!(worker.solve(&puzzle)?.verdict.status(), Status::Solved);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
/// If it is used or dropped in async code, as is all else in this crate that solves. Use a
/// [`Solver`] there, or `spawn_blocking`.
#[derive(Debug)]
pub struct Worker {
    pub(crate) solver: Solver,
    runtime: Runtime,
}

impl Worker {
    /// A worker for puzzles of one shape.
    pub fn new(shape: Shape, options: &Options) -> Result<Self, Error> {
        Ok(Self {
            solver: Solver::new(shape, options)?,
            runtime: runtime_for(options)?,
        })
    }

    /// A puzzle's checked verdict.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Answer, Error> {
        Ok(self.runtime.block_on(self.solver.solve(puzzle))?)
    }

    /// Each puzzle's checked verdict, in order.
    pub fn solve_all(&mut self, puzzles: &[&Puzzle]) -> Result<Vec<Answer>, Error> {
        Ok(self.runtime.block_on(self.solver.solve_all(puzzles))?)
    }

    /// How many solutions each puzzle has, counting up to `limit`.
    pub fn count_all(&mut self, puzzles: &[&Puzzle], limit: u64) -> Result<Vec<Count>, Error> {
        Ok(self
            .runtime
            .block_on(self.solver.count_all(puzzles, limit))?)
    }
}

/// tokio pauses every 61 polls to look at its timers, and reads the clock each time. A runtime
/// with no timer can pause far less often.
const POLLS_BETWEEN_PAUSES: u32 = 1024;

/// A runtime on the caller's thread, with a timer only if the options need one.
pub fn runtime_for(options: &Options) -> Result<Runtime, Error> {
    let mut builder = Builder::new_current_thread();
    if options.timeout.is_some() {
        builder.enable_time();
    } else {
        builder.event_interval(POLLS_BETWEEN_PAUSES);
    }
    builder.build().map_err(Error::Start)
}
