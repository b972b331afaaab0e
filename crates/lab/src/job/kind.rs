//! The few ways in which a job treats a sudoku and a problem with no grid differently.

use sudonet_formats::{Record, Writable};
use sudonet_grid::{Answer, AnyVerdict, Grid, Marks, Problem, ProblemVerdict, Puzzle, Verdict};

/// What a record can hold: a sudoku, or a [`Problem`] from DLX text.
pub trait PuzzleKind: Writable<Answer = Answer<<Self as PuzzleKind>::Verdict>> {
    /// The form that its verdict takes.
    type Verdict: AnyVerdict;

    /// The same record, if it holds a sudoku.
    fn as_sudoku(record: &Record<Self>) -> Option<&Record>;

    /// What to tell the user of a solution that was found, but not proved to be the only one.
    fn unproved_words(solution: &<Self::Verdict as AnyVerdict>::Solution) -> String;
}

impl PuzzleKind for Puzzle {
    type Verdict = Verdict;

    #[inline]
    fn as_sudoku(record: &Record) -> Option<&Record> {
        Some(record)
    }

    fn unproved_words(grid: &Grid) -> String {
        format!("found {grid}, but did not prove it unique")
    }
}

impl PuzzleKind for Problem {
    type Verdict = ProblemVerdict;

    fn as_sudoku(_: &Record<Self>) -> Option<&Record> {
        None
    }

    fn unproved_words(_: &Marks) -> String {
        "found a solution, but did not prove it unique; --first gives it".to_owned()
    }
}
