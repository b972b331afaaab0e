//! Turns a record into the problem and the header that a trace of it starts from.

use sudonet_formats::{Record, Symbols};
use sudonet_grid::{Problem, Puzzle, Shape};
use sudonet_runner::Options;
use sudonet_trace::Header;

use crate::Error;
use crate::item::Item;
use crate::partly_read::refusal_if_partly_read;

/// A problem, with the header for a trace of it.
#[derive(Clone, Debug)]
pub struct Traceable {
    /// What to solve.
    pub problem: Problem,
    /// It holds the record's title, and names the parts of the record that were not read.
    pub header: Header,
    /// A warning for the user, if the trace will not write digits as the record does.
    pub respelling: Option<String>,
}

impl Traceable {
    /// A puzzle that comes from no record.
    pub fn of_puzzle(puzzle: &Puzzle) -> Self {
        Self {
            problem: Problem::from(puzzle),
            header: Header::for_puzzle(puzzle),
            respelling: None,
        }
    }

    /// A record, unless it is invalid or its unread parts may change its verdict. DLX text has no
    /// title, so the name of its file stands in for one.
    pub fn of_item(
        item: Item,
        file_name: Option<String>,
        options: &Options,
    ) -> Result<Self, Error> {
        match item {
            Item::Sudoku(record) => Self::of_sudoku(record, options),
            Item::Cover(record) => Ok(Self::of_cover(record.puzzle?, file_name)),
        }
    }

    fn of_sudoku(record: Record, options: &Options) -> Result<Self, Error> {
        if let Some(invalid) = refusal_if_partly_read(&record, options)? {
            return Err(invalid.into());
        }
        let puzzle = record.puzzle.clone()?;
        let mut traceable = Self::of_puzzle(&puzzle);
        traceable.respelling = respelling(puzzle.shape(), record.symbols());
        traceable.header.ignored = record.ignored().into_iter().map(str::to_owned).collect();
        traceable.header.label = record.label;
        Ok(traceable)
    }

    fn of_cover(problem: Problem, title: Option<String>) -> Self {
        let mut header = Header::for_problem(&problem);
        header.label = title;
        Self {
            problem,
            header,
            respelling: None,
        }
    }
}

fn respelling(shape: Shape, symbols: Symbols) -> Option<String> {
    if symbols == Symbols::Usual {
        return None;
    }
    let last = shape.side() as u8;
    let range = |symbols: Symbols| format!("{} to {}", symbols.spell(1), symbols.spell(last));
    Some(format!(
        "a trace names the digits {}, in place of {}",
        range(Symbols::Usual),
        range(symbols)
    ))
}
