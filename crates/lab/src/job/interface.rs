//! What a job must provide.

use sudonet_formats::Record;
use sudonet_grid::{AnyVerdict, Problem, ProblemVerdict, Puzzle, Verdict};
use sudonet_runner::Options;

use super::kind::PuzzleKind;
use super::report::Report;
use crate::Error;

/// The puzzles of the valid records.
pub(super) fn puzzles_of<'a>(records: &[&'a Record]) -> Vec<&'a Puzzle> {
    let mut puzzles = Vec::with_capacity(records.len());
    for record in records {
        if let Ok(puzzle) = &record.puzzle {
            puzzles.push(puzzle);
        }
    }
    puzzles
}

/// What to find out about each record, and how to write it. Each worker thread has its own job.
pub trait Job: Send + 'static {
    /// What it finds out about one puzzle. `V` is the form of verdict that the puzzle takes.
    type Finding<V: AnyVerdict>;

    /// The options that it solves variants and DLX text with. A record that they cannot serve is
    /// made invalid beforehand. `None` if the job chooses its own rules.
    fn options(&self) -> Option<&Options>;

    /// A finding for each valid record, in order. They come together because some engines solve
    /// thousands at once.
    fn find_all(&mut self, records: &[&Record]) -> Result<Vec<Self::Finding<Verdict>>, Error>;

    /// The finding for a problem that has no grid. `None` if the job takes sudoku only.
    fn find(&mut self, problem: &Problem) -> Result<Option<Self::Finding<ProblemVerdict>>, Error>;

    /// Whether a finding says that its sudoku has several solutions, or none.
    fn denies_one_solution(finding: &Self::Finding<Verdict>) -> bool;

    /// Writes and counts one record. An invalid record has no finding, and is already counted.
    fn write<P: PuzzleKind>(
        &self,
        record: &Record<P>,
        finding: Option<Self::Finding<P::Verdict>>,
        report: &mut Report,
    );

    /// Whether its results name the parts that were not read. If not, the report gets a caveat.
    fn shows_ignored(&self) -> bool {
        false
    }

    /// Whether the user sees in its results why a record is invalid. If not, the report gets a
    /// complaint.
    fn shows_causes(&self) -> bool {
        false
    }
}
