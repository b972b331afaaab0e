//! A record that holds a sudoku or a problem with no grid, so that one batch can take both.

use sudonet_formats::{Complaint, Format, Invalid, Record, Source, Warning};
use sudonet_grid::{Marks, Problem};
use sudonet_runner::{Engine, Options};

/// One record of an input.
#[derive(Clone, Debug)]
pub enum Item {
    /// A sudoku, or a variant of one.
    Sudoku(Record),
    /// An exact cover with no grid, from DLX text.
    Cover(Box<Record<Problem>>),
}

impl Item {
    /// Where it starts.
    pub fn source(&self) -> &Source {
        match self {
            Self::Sudoku(record) => &record.source,
            Self::Cover(record) => &record.source,
        }
    }

    /// Its problem, or why it has none.
    pub fn problem(&self) -> Result<Problem, Invalid> {
        match self {
            Self::Sudoku(record) => match &record.puzzle {
                Ok(puzzle) => Ok(Problem::from(puzzle)),
                Err(invalid) => Err(invalid.clone()),
            },
            Self::Cover(record) => record.puzzle.clone(),
        }
    }

    /// Warnings about the parts of it that have no effect.
    #[inline]
    pub fn warnings(&self) -> &[Warning] {
        match self {
            Self::Sudoku(record) => record.warnings(),
            Self::Cover(record) => record.warnings(),
        }
    }

    /// The memory that its work needs, for [`Feed::push_heavy`](crate::Feed::push_heavy). Only DLX
    /// text can need enough to matter.
    #[inline]
    pub fn bytes_on(&self, engine: Engine) -> u64 {
        if let Self::Cover(record) = self
            && let Ok(problem) = &record.puzzle
        {
            return engine.bytes_for(problem.cover());
        }
        0
    }

    /// What a format writes for it when it is invalid.
    pub(crate) fn invalid_text(&self, format: Format) -> Vec<u8> {
        let mut out = Vec::new();
        match self {
            Self::Sudoku(record) => format.write(&mut out, record, None),
            Self::Cover(record) => format.write(&mut out, record, None),
        }
        out
    }

    /// What a format writes for one of its solutions, which are numbered from 1.
    pub(crate) fn listed_text(&self, format: Format, number: u64, solution: &Marks) -> Vec<u8> {
        let mut out = Vec::new();
        match self {
            Self::Sudoku(record) => format.write_listed(&mut out, record, number, solution),
            Self::Cover(record) => format.write_listed(&mut out, record, number, solution),
        }
        out
    }
}

/// Makes each record that the options cannot serve invalid, so that the others are still answered.
pub(crate) fn refuse_unserved<'a>(
    items: impl IntoIterator<Item = &'a mut Item>,
    options: &Options,
) {
    // Any plain sudoku can be served, except that nested nets may need too much memory.
    let checks_plain = options.nests();
    // A variant's cover is shared while anything holds it, so keeping the latest problem spares
    // the next record from building the same cover again.
    let mut latest = None;
    for item in items {
        match item {
            Item::Sudoku(record) => {
                if let Ok(puzzle) = &record.puzzle
                    && (checks_plain || puzzle.variant().is_some())
                    && let Some(cause) = why_unserved(latest.insert(puzzle.into()), options)
                {
                    record.refuse(Complaint::new(cause));
                }
            }
            Item::Cover(record) => {
                if let Ok(problem) = &record.puzzle
                    && let Some(cause) = why_unserved(problem, options)
                {
                    record.refuse(Complaint::new(cause));
                }
            }
        }
    }
}

fn why_unserved(problem: &Problem, options: &Options) -> Option<String> {
    let served = options
        .rules_on(problem.cover())
        .and(options.has_room_for(problem));
    served.err().map(|lacking| lacking.to_string())
}
