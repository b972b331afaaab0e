//! Which records a comparison can take, and how many.

use sudonet_formats::ReadError;
use sudonet_grid::{Puzzle, Shape};
use sudonet_runner::Options;

use crate::{Caveat, Error, Item, refusal_if_partly_read};

/// Every configuration's verdicts are kept, to check the others against, so memory limits the
/// number of puzzles. Larger grids get as many candidates in all as this many 9×9 puzzles have.
const MOST_PUZZLES: usize = 250_000;
const MOST_CANDIDATES: usize = MOST_PUZZLES * 729;

/// The most puzzles of a shape that a comparison should be given.
pub fn most_to_compare(shape: Shape) -> usize {
    let candidates_each = shape.cover().candidates().len();
    MOST_PUZZLES.min(MOST_CANDIDATES / candidates_each)
}

/// Whether a comparison can take a record.
#[derive(Debug)]
pub struct Admission {
    /// The record's puzzle, or why it is refused.
    pub puzzle: Result<Puzzle, String>,
    /// A warning, if parts of the record were not read.
    pub caveat: Option<Caveat>,
}

impl Admission {
    /// Takes only plain sudoku. If a record is partly read, `options` limit the search that shows
    /// whether it has one solution.
    pub fn of(item: Result<Item, ReadError>, options: &Options) -> Result<Self, Error> {
        let record = match item {
            Ok(Item::Sudoku(record)) => record,
            Ok(Item::Cover(record)) => {
                let cause = format!("{}: compare takes sudoku only", record.source);
                return Ok(Self::refused(cause));
            }
            Err(unreadable) => return Ok(Self::refused(unreadable.to_string())),
        };
        if let Ok(puzzle) = &record.puzzle
            && puzzle.variant().is_some()
        {
            let source = &record.source;
            let cause = format!("{source}: compare takes plain sudoku of one --size only");
            return Ok(Self::refused(cause));
        }
        if let Some(invalid) = refusal_if_partly_read(&record, options)? {
            return Ok(Self::refused(invalid.to_string()));
        }
        Ok(Self {
            caveat: Caveat::of(&record),
            puzzle: record.puzzle.map_err(|invalid| invalid.to_string()),
        })
    }

    fn refused(cause: String) -> Self {
        Self {
            puzzle: Err(cause),
            caveat: None,
        }
    }
}
