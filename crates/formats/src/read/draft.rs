//! Records and errors before they know the name of their input.

use std::collections::VecDeque;
use std::{io, mem};

use sudonet_grid::{Grid, GridError};

use super::cells::is_large;
use super::limits;
use super::notes::Notes;
use super::parsed::Parsed;
use super::variant::Admission;
use crate::record::Extras;
use crate::{Invalid, ReadError, Record, Source, Symbols};

/// Finished records that the reader has yet to yield.
pub(super) type Drafts = VecDeque<Draft>;

pub(super) struct Draft {
    pub line: u64,
    pub label: Option<String>,
    pub puzzle: Result<Parsed, Fault>,
    pub solution: Option<Result<Parsed, Fault>>,
}

impl Draft {
    pub(super) fn new(line: u64, puzzle: Result<Parsed, Fault>) -> Self {
        Self {
            line,
            label: None,
            puzzle,
            solution: None,
        }
    }

    /// A record whose notation has its own title, which a line above does not replace.
    pub(super) fn self_titled(line: u64, mut puzzle: Result<Parsed, Fault>) -> Self {
        Self {
            label: puzzle.as_mut().ok().and_then(|parsed| parsed.title.take()),
            ..Self::new(line, puzzle)
        }
    }

    pub(super) fn invalid(line: u64, cause: impl Into<String>) -> Self {
        Self::new(line, Err(Fault::new(cause)))
    }

    /// Takes what the text or fields around it say.
    pub(super) fn note(&mut self, notes: &Notes) {
        match (&mut self.puzzle, &notes.fault) {
            (Ok(parsed), _) => parsed.notes.extend(notes),
            // A killer's grid of sums is no sudoku, and its map of cages says why.
            (Err(fault), Some(cause)) => *fault = cause.clone(),
            (Err(_), None) => {}
        }
    }

    /// If what was taken for the puzzle is the solution of another field, makes that field the puzzle.
    pub(super) fn prefer_unsolved(
        mut self,
        fields: impl Iterator<Item = Result<Parsed, Fault>>,
    ) -> Self {
        if let Ok(full) = &self.puzzle
            && full.is_full()
            && let Some(unsolved) = fields
                .flatten()
                .find(|field| !field.is_full() && field.is_solved_by(full.clues()))
        {
            self.solution
                .get_or_insert(mem::replace(&mut self.puzzle, Ok(unsolved)));
        }
        self
    }

    pub(super) fn finish(
        mut self,
        input: &Source,
        asked: Option<Symbols>,
        admission: &Admission,
    ) -> Record {
        let invalid = |fault: Fault| {
            Invalid::new(
                input.at(fault.line.unwrap_or(self.line)),
                fault.column,
                &fault.cause,
            )
        };
        let mut extras = Extras::default();
        if let Ok(parsed) = &mut self.puzzle {
            if let Some(claim) = parsed.solution.take() {
                self.solution.get_or_insert(*claim);
            }
            // Editors write a solution of blanks until they have one.
            self.solution.take_if(|claim| {
                claim
                    .as_ref()
                    .is_ok_and(|claim| claim.clues().filled().next().is_none())
            });
            if is_large(parsed.shape()) {
                // A solution shows every symbol, so it settles what the clues leave in doubt.
                let claimed = self
                    .solution
                    .iter()
                    .flatten()
                    .map(|claim| claim.symbols)
                    .next();
                claimed
                    .or(asked)
                    .into_iter()
                    .for_each(|symbols| parsed.reread(symbols));
                // Scripts count on one character a cell, so numbers are written only on request.
                let own = Some(parsed.symbols).filter(|&own| own != Symbols::Numbers);
                extras.symbols = asked.or(own).unwrap_or_default();
            }
            extras.position = parsed.position.take();
            extras.warnings = parsed
                .warnings
                .iter()
                .map(|warning| crate::Warning {
                    source: input.at(self.line),
                    kind: warning.clone(),
                })
                .collect();
            self.label = self.label.or(parsed.title.take());
        }
        let mut puzzle = self.puzzle.and_then(|parsed| admission.admit(parsed));
        if let Ok(parsed) = &mut puzzle {
            extras.unread = mem::take(&mut parsed.notes.unread);
        }
        let puzzle = puzzle.map(|parsed| parsed.puzzle);
        let claim = self.solution.map(full_grid);
        extras.bad_solution = claim.clone().and_then(Result::err).map(invalid);
        Record {
            source: input.at(self.line),
            label: self.label.as_deref().and_then(tidy_label),
            puzzle: puzzle.map_err(invalid),
            solution: claim.and_then(Result::ok),
            extras: (extras != Extras::default()).then(|| Box::new(extras)),
        }
    }
}

fn tidy_label(label: &str) -> Option<String> {
    Some(label.trim().chars().take(limits::LABEL).collect::<String>())
        .filter(|label| !label.is_empty())
}

fn full_grid(claim: Result<Parsed, Fault>) -> Result<Grid, Fault> {
    let claim = claim.map_err(|fault| {
        let cause = match fault.cause.strip_prefix("the puzzle ") {
            Some(rest) => format!("the claimed solution {rest}"),
            None => format!("in the claimed solution, {}", fault.cause),
        };
        Fault { cause, ..fault }
    })?;
    match claim.shape().cells() - claim.clues().filled().count() {
        0 => Ok(claim.clues().clone()),
        open => Err(Fault::new(format!(
            "the claimed solution leaves {} open",
            counted(open, "cell")
        ))),
    }
}

/// What is wrong with one record.
#[derive(Clone)]
pub(super) struct Fault {
    /// The line, where it is known better than by the record's first.
    pub line: Option<u64>,
    pub column: Option<usize>,
    pub cause: String,
}

impl Fault {
    pub(super) fn new(cause: impl Into<String>) -> Self {
        Self {
            line: None,
            column: None,
            cause: cause.into(),
        }
    }

    pub(super) fn on_line(self, line: u64) -> Self {
        Self {
            line: Some(line),
            ..self
        }
    }

    pub(super) fn in_column(self, column: usize) -> Self {
        Self {
            column: Some(column),
            ..self
        }
    }

    /// Forgets a place that was counted within a field, not within the input.
    pub(super) fn unplaced(self) -> Self {
        Self::new(self.cause)
    }
}

impl From<GridError> for Fault {
    fn from(error: GridError) -> Self {
        Self::new(error.to_string())
    }
}

/// Where a parser of JSON or XML is, after a step.
pub(super) enum Progress {
    Within,
    /// What follows may be in another notation.
    BetweenDocuments,
    Ended,
}

/// What ends an input.
pub(super) enum Stop {
    Io(io::Error),
    Binary,
    Limit(u64, String),
    Syntax(u64, String),
}

impl Stop {
    pub(super) fn too_long(line: u64, what: &str) -> Self {
        Self::Limit(
            line,
            format!(
                "{what} is longer than the limit of {} MiB",
                limits::BYTES >> 20
            ),
        )
    }

    pub(super) fn too_deep(line: u64, what: &str) -> Self {
        Self::Limit(
            line,
            format!(
                "{what} is nested deeper than the limit of {} levels",
                limits::NESTING
            ),
        )
    }

    pub(super) fn finish(self, input: &Source) -> ReadError {
        match self {
            Self::Io(error) => ReadError::Io(input.name().to_owned(), error),
            Self::Binary => ReadError::Binary(input.name().to_owned()),
            Self::Limit(line, cause) => ReadError::Limit(input.at(line), cause),
            Self::Syntax(line, cause) => {
                ReadError::Syntax(input.at(line), crate::printable(&cause).into_owned())
            }
        }
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// "1 cell", "8 cells".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
