//! Whether a record that has unread parts may be given a verdict.

use sudonet_formats::{Invalid, Record};
use sudonet_grid::{Problem, ProblemVerdict};
use sudonet_runner::Options;

use crate::Error;
use crate::coaching::quick_verdict;

/// Why a record is invalid, if a part of it was not read and the rest has several solutions or
/// none. The verdict is found beforehand, for a caller that writes its results as it goes.
pub fn refusal_if_partly_read(
    record: &Record,
    options: &Options,
) -> Result<Option<Invalid>, Error> {
    let Ok(puzzle) = &record.puzzle else {
        return Ok(None);
    };
    let Some(invalid) = record.unless_one_solution() else {
        return Ok(None);
    };
    let answer = quick_verdict(&Problem::from(puzzle), options)?;
    Ok(match answer.verdict {
        ProblemVerdict::Multiple(_) | ProblemVerdict::Unsolvable(_) => Some(invalid),
        _ => None,
    })
}
