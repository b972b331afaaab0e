//! The job of counting solutions.

use std::io::Write;

use sudonet_formats::Record;
use sudonet_grid::{AnyVerdict, Problem, Shape};
use sudonet_runner::{Count, Options, ProblemSolver};

use super::interface::{Job, puzzles_of};
use super::kind::PuzzleKind;
use super::report::Report;
use crate::{Error, Severity, Worker, runtime_for};

/// Counts each record's solutions, and writes the number on a line.
#[derive(Debug)]
pub struct CountJob {
    for_plain: Worker,
    for_variants: Worker,
    for_covers: Options,
    limit: u64,
}

impl CountJob {
    /// A job that stops counting at `limit`. Plain sudoku has options of its own, because the
    /// fastest engine takes nothing else.
    pub fn new(
        shape: Shape,
        for_plain: &Options,
        for_others: &Options,
        limit: u64,
    ) -> Result<Self, Error> {
        Ok(Self {
            for_plain: Worker::new(shape, for_plain)?,
            for_variants: Worker::new(shape, for_others)?,
            for_covers: for_others.clone(),
            limit,
        })
    }
}

impl Job for CountJob {
    type Finding<V: AnyVerdict> = Count;

    fn options(&self) -> Option<&Options> {
        Some(&self.for_covers)
    }

    fn find_all(&mut self, records: &[&Record]) -> Result<Vec<Count>, Error> {
        let puzzles = puzzles_of(records);
        if puzzles.iter().any(|puzzle| puzzle.variant().is_some()) {
            self.for_variants.count_all(&puzzles, self.limit)
        } else {
            self.for_plain.count_all(&puzzles, self.limit)
        }
    }

    fn find(&mut self, problem: &Problem) -> Result<Option<Count>, Error> {
        let mut solver = ProblemSolver::new(problem.cover(), &self.for_covers)?;
        let count = runtime_for(&self.for_covers)?.block_on(solver.count(problem, self.limit))?;
        Ok(Some(count))
    }

    fn denies_one_solution(count: &Count) -> bool {
        match *count {
            Count::Exactly(solutions) => solutions != 1,
            Count::AtLeast(_) => true,
            _ => false,
        }
    }

    fn write<P: PuzzleKind>(&self, _: &Record<P>, count: Option<Count>, report: &mut Report) {
        let Some(count) = count else {
            report.out.extend(b"invalid\n");
            return;
        };
        _ = writeln!(report.out, "{count}");
        match count {
            Count::Exactly(_) | Count::AtLeast(_) => report.count("counted", Severity::Fine),
            _ => report.count("unfinished", Severity::Unsolved),
        }
    }
}
