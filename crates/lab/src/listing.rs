//! Every solution of a record, written as soon as it is found.

use std::ops::ControlFlow;

use sudonet_formats::{Format, Record};
use sudonet_grid::{Problem, Shape, counted};
use sudonet_runner::{Count, Options, ProblemSolver};

use crate::{Caveat, Error, Item, Severity, Told};
use crate::{is_terse, refusal_if_partly_read, runtime_for, warning_text};

/// Something that a [`Lister`] has for the user.
#[derive(Debug)]
pub enum Listed {
    /// One of a record's solutions.
    Solution {
        /// Its place among them, from 1.
        number: u64,
        /// The solution, in the lister's format.
        text: Vec<u8>,
    },
    /// What the format writes for an invalid record.
    Invalid(Vec<u8>),
    /// An error or a warning, which names its record.
    Complaint(String),
    /// A line that follows a record's last solution.
    Summary {
        /// How many solutions were found, and why the search ended if it ended early.
        line: String,
        /// Whether the search found every solution.
        is_whole: bool,
    },
}

/// Lists solutions, one record at a time.
#[derive(Debug)]
pub struct Lister {
    format: Format,
    options: Options,
    told: Told,
}

impl Lister {
    /// Refuses options that cannot serve a plain sudoku of this shape.
    pub fn new(shape: Shape, options: Options, format: Format) -> Result<Self, Error> {
        ProblemSolver::new(shape.cover(), &options)?;
        Ok(Self {
            format,
            options,
            told: Told::default(),
        })
    }

    /// Gives `tell` each of a record's solutions, or the reason why the record is skipped. An error
    /// from `tell` ends the search, and is returned.
    pub fn list<E: From<Error>>(
        &mut self,
        mut item: Item,
        tell: &mut impl FnMut(Listed) -> Result<(), E>,
    ) -> Result<Severity, E> {
        let mut severity = Severity::Fine;
        if let Item::Sudoku(record) = &mut item {
            if let Some(invalid) = refusal_if_partly_read(record, &self.options)? {
                record.puzzle = Err(invalid);
            } else if let Some(warning) = self.new_caveat(record) {
                tell(Listed::Complaint(warning))?;
            }
            if let Some(warning) = record.solution_warning() {
                tell(Listed::Complaint(warning_text(&warning).to_string()))?;
                severity = Severity::Unsolved;
            }
        }
        for warning in item.warnings() {
            tell(Listed::Complaint(warning_text(warning).to_string()))?;
        }

        let problem = match item.problem() {
            Ok(problem) => problem,
            Err(invalid) => {
                tell(Listed::Invalid(item.invalid_text(self.format)))?;
                tell(Listed::Complaint(invalid.to_string()))?;
                return Ok(Severity::Invalid);
            }
        };
        Ok(severity.max(self.search(&item, &problem, tell)?))
    }

    /// The warning about a record's unread parts, if the format omits them and it is not a repeat.
    fn new_caveat(&mut self, record: &Record) -> Option<String> {
        if !is_terse(self.format) {
            return None;
        }
        let warning = self.told.once(Caveat::of(record)?)?;
        Some(warning.to_string())
    }

    fn search<E: From<Error>>(
        &self,
        item: &Item,
        problem: &Problem,
        tell: &mut impl FnMut(Listed) -> Result<(), E>,
    ) -> Result<Severity, E> {
        let room = self.options.has_room_for(problem);
        let solver = room.and_then(|()| ProblemSolver::new(problem.cover(), &self.options));
        let mut solver = match solver {
            Ok(solver) => solver,
            Err(lacking) => {
                tell(Listed::Complaint(format!("{}: {lacking}", item.source())))?;
                return Ok(Severity::Invalid);
            }
        };

        let mut found = 0;
        let mut written = Ok(());
        let write = |solution| {
            found += 1;
            written = tell(Listed::Solution {
                number: found,
                text: item.listed_text(self.format, found, &solution),
            });
            match written {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        };
        let searched = runtime_for(&self.options)?.block_on(solver.list(problem, write));
        let count = searched.map_err(Error::from)?;
        written?;

        let ending = match count {
            Count::Exactly(_) => "",
            Count::Stalled => "; the rules stalled, and search is off",
            _ => " before a budget ran out; there may be more",
        };
        let line = format!("{}: {}{ending}", item.source(), counted(found, "solution"));
        let is_whole = matches!(count, Count::Exactly(_));
        tell(Listed::Summary { line, is_whole })?;
        if is_whole && found > 0 {
            Ok(Severity::Fine)
        } else {
            Ok(Severity::Unsolved)
        }
    }
}
