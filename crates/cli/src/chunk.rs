//! Turns one chunk of records into text for the standard streams, and an exit code.

use sudonet_formats::{Invalid, ReadError, Record};
use sudonet_grid::{Problem, Puzzle, Stats, Status};
use sudonet_lab::{Error, Item, Tally, refuse_unserved};
use sudonet_runner::Options;

use crate::caveat::Caveat;
use crate::exit::Exit;
use crate::output::warning_text;

/// A 9×9 solution and its line break.
const USUAL_RESULT_BYTES: usize = 82;

const SUDOKU_ONLY: &str =
    "this command takes sudoku only; solve, count, trace, explain and demo read DLX text";

/// A command's work on its records. Each worker thread has its own.
pub(crate) trait Job: Send + 'static {
    /// What it finds out about one sudoku.
    type Finding;

    /// The options that it solves variants and DLX text with, which may not serve every one of
    /// them. `None` if it takes sudoku only.
    fn options(&self) -> Option<&Options>;

    /// One finding for each puzzle, in order.
    fn find(&mut self, puzzles: &[&Puzzle]) -> Result<Vec<Self::Finding>, Error>;

    /// Whether a finding says that its puzzle has several solutions, or none.
    fn denies_one_solution(finding: &Self::Finding) -> bool;

    /// Writes and counts one sudoku. An invalid record has no finding, and is already counted.
    fn write(&self, record: &Record, finding: Option<Self::Finding>, done: &mut Done);

    /// Works on a record that has no grid, and writes and counts it. An invalid record is already
    /// counted.
    fn cover(&mut self, record: &Record<Problem>, done: &mut Done) -> Result<(), Error>;

    /// Whether its results name the parts that were not read. If not, standard error does.
    fn shows_ignored(&self) -> bool {
        false
    }

    /// Whether its results say why a record is invalid. If not, standard error does.
    fn shows_causes(&self) -> bool {
        false
    }
}

/// The results of one chunk.
#[derive(Default)]
pub(crate) struct Done {
    /// For standard output.
    pub(crate) out: Vec<u8>,
    /// For standard error.
    pub(crate) complaints: Vec<String>,
    /// For standard error too, unless an earlier chunk had the same ones.
    pub(crate) caveats: Vec<Caveat>,
    pub(crate) tally: Tally,
    /// The worst of its records' exit codes.
    pub(crate) exit: Exit,
    /// The line of the input that the progress bar can move to.
    pub(crate) last_line: u64,
    pub(crate) has_variants: bool,
}

/// Does a job on every record of a chunk. The sudokus go to the engine together, since some engines
/// solve thousands at once.
pub(crate) fn work<J: Job>(
    job: &mut J,
    mut chunk: Vec<Result<Item, ReadError>>,
) -> Result<Done, Error> {
    let items = chunk.iter_mut().flatten();
    match job.options() {
        Some(options) => refuse_unserved(items, options),
        None => refuse_covers(items),
    }
    let mut puzzles = Vec::with_capacity(chunk.len());
    for item in &chunk {
        if let Ok(Item::Sudoku(record)) = item
            && let Ok(puzzle) = &record.puzzle
        {
            puzzles.push(puzzle);
        }
    }
    let mut findings = job.find(&puzzles)?.into_iter();
    let mut done = Done {
        out: Vec::with_capacity(chunk.len() * USUAL_RESULT_BYTES),
        has_variants: puzzles.iter().any(|puzzle| puzzle.variant().is_some()),
        ..Done::default()
    };

    for item in &mut chunk {
        if let Ok(item) = item {
            for warning in item.warnings() {
                done.complaints.push(warning_text(warning));
            }
        }
        match item {
            Ok(Item::Sudoku(record)) => {
                let finding = match record.puzzle {
                    Ok(_) => findings.next(),
                    Err(_) => None,
                };
                done.add_sudoku(job, record, finding);
            }
            Ok(Item::Cover(record)) => {
                if let Err(invalid) = &record.puzzle {
                    done.count_invalid(job, invalid);
                }
                job.cover(record, &mut done)?;
            }
            Err(unreadable) => {
                done.exit = Exit::Error;
                done.complaints.push(unreadable.to_string());
            }
        }
    }
    Ok(done)
}

impl Done {
    /// Counts one record under a word of the summary.
    #[inline]
    pub(crate) fn count(&mut self, word: &'static str, exit: Exit) {
        self.exit = self.exit.max(exit);
        self.tally.count(word);
    }

    /// Counts one answer under its status, with what it cost.
    #[inline]
    pub(crate) fn count_answer(&mut self, status: Status, guesses: u64, stats: Option<Box<Stats>>) {
        self.exit = self.exit.max(status.into());
        self.tally.count_answer(status, guesses, stats);
    }

    #[inline]
    fn add_sudoku<J: Job>(
        &mut self,
        job: &J,
        record: &mut Record,
        mut finding: Option<J::Finding>,
    ) {
        // If a part of the record was not read, it may be the rule that leaves one solution.
        if finding.as_ref().is_some_and(J::denies_one_solution) && record.withhold_verdict() {
            finding = None;
        }
        if let Err(invalid) = &record.puzzle {
            self.count_invalid(job, invalid);
        } else if !job.shows_ignored()
            && let Some(caveat) = Caveat::of(record)
        {
            self.caveats.push(caveat);
        }
        self.last_line = record.source.line();
        job.write(record, finding, self);
    }

    fn count_invalid(&mut self, job: &impl Job, invalid: &Invalid) {
        self.count(Status::Invalid.name(), Exit::Error);
        if !job.shows_causes() {
            self.complaints.push(invalid.to_string());
        }
    }
}

/// Makes each record of DLX text invalid, for a command that takes sudoku only.
fn refuse_covers<'a>(items: impl Iterator<Item = &'a mut Item>) {
    for item in items {
        if let Item::Cover(record) = item
            && record.puzzle.is_ok()
        {
            record.refuse(SUDOKU_ONLY);
        }
    }
}
