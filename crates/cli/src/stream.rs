//! Runs a command over every record of its inputs, and writes each result as soon as it can.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use anyhow::Result;
use sudonet_formats::{Invalid, ReadError, Record};
use sudonet_grid::{Problem, Puzzle};
use sudonet_lab::{Batch, Error, Feed, Results};
use sudonet_runner::{Engine, Options};

use crate::args::Global;
use crate::exit::Exit;
use crate::input::{Input, Item};
use crate::output;
use crate::partly_read::{Caveat, Told};
use crate::progress::{Progress, Total};
use crate::tally::Tally;

/// Results that are ready together are written together, up to about this many bytes.
const WRITE_SIZE: usize = 32 * 1024;
/// A run is long, and worth a piece of advice, once it has taken this time and several puzzles.
const LONG_RUN: (Duration, u64) = (Duration::from_secs(2), 4);
const SUDOKU_ONLY: &str =
    "this command takes sudoku only; solve, count, trace, explain and demo read DLX text";

/// What one worker does with its records.
pub(crate) trait Job: Send + 'static {
    type Finding;

    /// What it solves any problem with, which may be too much for some. `None` if it takes sudoku only.
    fn options(&self) -> Option<&Options>;

    fn find(&mut self, puzzles: &[&Puzzle]) -> Result<Vec<Self::Finding>, Error>;

    /// Whether a finding says that its puzzle does not have just one solution.
    fn denies_one_solution(finding: &Self::Finding) -> bool;

    /// Whether its results name the parts that were not read. If not, standard error does.
    fn shows_ignored(&self) -> bool {
        false
    }

    /// Writes and counts one record. One that is invalid has no finding, and is already counted.
    fn write(&self, record: &Record, finding: Option<Self::Finding>, done: &mut Done);

    /// Works on a record that has no grid, and writes and counts it. One that is invalid is already counted.
    fn cover(&mut self, record: &Record<Problem>, done: &mut Done) -> Result<(), Error>;

    /// Whether the user sees an invalid record's cause among the results.
    fn shows_causes(&self) -> bool {
        false
    }
}

/// The results of one chunk.
#[derive(Default)]
pub(crate) struct Done {
    pub(crate) out: Vec<u8>,
    pub(crate) complaints: Vec<String>,
    pub(crate) tally: Tally,
    caveats: Vec<Caveat>,
    last_line: u64,
    has_variants: bool,
}

pub(crate) struct Stream {
    inputs: Vec<Input>,
    global: Global,
    batch: Batch,
    /// Written before the first result.
    pub(crate) header: &'static str,
    /// Said once, on a terminal, if the run turns out to be long.
    pub(crate) advice: Option<&'static str>,
    /// Whether even a lone result gets the summary.
    pub(crate) always_sums_up: bool,
}

impl Stream {
    pub(crate) fn new(arguments: Vec<OsString>, global: Global, batch: Batch) -> Result<Self> {
        Ok(Self {
            inputs: Input::all(arguments)?,
            global,
            batch,
            header: "",
            advice: None,
            always_sums_up: false,
        })
    }

    pub(crate) fn run<J: Job>(
        self,
        mut make_job: impl FnMut() -> Result<J, Error>,
    ) -> Result<Tally> {
        let (
            inputs,
            Global {
                shape,
                reading,
                quiet,
                ..
            },
            started,
        ) = (self.inputs.clone(), self.global, Instant::now());
        if let Some(variant) = reading.variant(shape) {
            make_job()?
                .options()
                .map(|options| options.rules_on(&variant.cover()))
                .transpose()?;
        }
        let engine = make_job()?
            .options()
            .map_or(Engine::Direct, |options| options.engine);
        let read = move |feed: &Feed<Result<Item, ReadError>, Result<Done, Error>>| {
            _ = inputs.iter().all(|input| {
                input
                    .items(shape, reading, |stream| Box::new(feed.watching(stream)))
                    .all(|item| {
                        let bytes = bytes_for(&item, engine);
                        feed.push_heavy(item, bytes)
                    })
            });
        };
        let results = self.batch.start(read, || {
            make_job().map(|mut job| move |chunk| work(&mut job, chunk))
        })?;
        let tally = self.write(results)?;
        if !quiet && tally.records() > u64::from(!self.always_sums_up) {
            output::remark(&tally.summary(started.elapsed()));
        }
        Ok(tally)
    }

    fn write(&self, mut results: Results<Result<Done, Error>>) -> Result<Tally> {
        let is_typed = self
            .inputs
            .iter()
            .any(|input| matches!(input, Input::Stdin))
            && io::stdin().is_terminal();
        let total = match &self.inputs[..] {
            [only] => only
                .regular_file()
                .map_or(Total::Unknown, |path| Total::Lines(path.to_owned())),
            _ => Total::Unknown,
        };
        let (progress, started) = (
            Progress::start(total, !self.global.quiet && !is_typed),
            Instant::now(),
        );
        let mut advice = self
            .advice
            .filter(|_| !self.global.quiet && !is_typed && io::stderr().is_terminal());
        let (mut tally, mut unwritten) = (Tally::default(), Vec::from(self.header));
        let mut told = Told::default();
        loop {
            if !unwritten.is_empty() && (unwritten.len() >= WRITE_SIZE || !results.is_ready()) {
                progress.print(&std::mem::take(&mut unwritten))?;
            }
            let mut done = match results.next().map(Result::flatten) {
                None => return Ok(tally),
                Some(Ok(done)) => done,
                Some(Err(fault)) => return progress.print(&unwritten).and(Err(fault.into())),
            };
            for caveat in done.caveats {
                done.complaints.extend(told.once(caveat));
            }
            unwritten = if unwritten.is_empty() {
                done.out
            } else {
                [unwritten, done.out].concat()
            };
            if !done.complaints.is_empty() {
                progress.print(&std::mem::take(&mut unwritten))?;
                progress.aside(|| {
                    done.complaints
                        .iter()
                        .for_each(|complaint| output::complain(complaint))
                });
            }
            advice.take_if(|_| done.has_variants);
            tally.merge(done.tally);
            progress.reach(done.last_line, tally.records(), "done");
            if let Some(advice) =
                advice.take_if(|_| started.elapsed() > LONG_RUN.0 && tally.records() > LONG_RUN.1)
            {
                progress.aside(|| output::remark(advice));
            }
        }
    }
}

/// The memory that a record's work needs, if it can be much.
fn bytes_for(item: &Result<Item, ReadError>, engine: Engine) -> u64 {
    match item {
        Ok(Item::Cover(record)) => record
            .puzzle
            .as_ref()
            .map_or(0, |problem| engine.bytes_for(problem.cover())),
        _ => 0,
    }
}

fn work<J: Job>(job: &mut J, mut chunk: Vec<Result<Item, ReadError>>) -> Result<Done, Error> {
    refuse_unserved(&mut chunk, job.options());
    let puzzles = chunk.iter().filter_map(|item| {
        if let Ok(Item::Sudoku(record)) = item {
            record.puzzle.as_ref().ok()
        } else {
            None
        }
    });
    let puzzles: Vec<&Puzzle> = puzzles.collect();
    let (mut findings, mut done) = (job.find(&puzzles)?.into_iter(), Done::default());
    done.has_variants = puzzles.iter().any(|puzzle| puzzle.variant().is_some());
    done.out.reserve(chunk.len() * 82);
    for item in &mut chunk {
        done.complaints.extend(item.iter().flat_map(Item::warnings));
        match item {
            Ok(Item::Sudoku(record)) => {
                let mut finding = if record.puzzle.is_ok() {
                    findings.next()
                } else {
                    None
                };
                if finding.as_ref().is_some_and(J::denies_one_solution) && record.withhold_verdict()
                {
                    finding = None;
                }
                match &record.puzzle {
                    Err(invalid) => done.count_invalid(job, invalid),
                    Ok(_) if !job.shows_ignored() => done.caveats.extend(Caveat::of(record)),
                    Ok(_) => {}
                }
                done.last_line = record.source.line();
                job.write(record, finding, &mut done);
            }
            Ok(Item::Cover(record)) => {
                record
                    .puzzle
                    .as_ref()
                    .err()
                    .inspect(|invalid| done.count_invalid(job, invalid));
                job.cover(record, &mut done)?;
            }
            Err(unreadable) => {
                done.tally.exit = Exit::Error;
                done.complaints.push(unreadable.to_string());
            }
        }
    }
    Ok(done)
}

/// Makes each record that the options cannot serve invalid in its place, so that the others are still answered.
fn refuse_unserved(chunk: &mut [Result<Item, ReadError>], options: Option<&Options>) {
    let nests = options.is_some_and(Options::nests);
    let refusal = |problem: &Problem| match options {
        Some(options) => Some(
            options
                .rules_on(problem.cover())
                .and(options.has_room_for(problem))
                .err()?
                .to_string(),
        ),
        None => Some(SUDOKU_ONLY.to_owned()),
    };
    // Holding a variant's cover spares the next record from building it again.
    let mut latest = None;
    for item in chunk.iter_mut().flatten() {
        match item {
            Item::Sudoku(_) if options.is_none() => {}
            Item::Sudoku(record) => {
                let doubtful = record
                    .puzzle
                    .as_ref()
                    .ok()
                    .filter(|puzzle| nests || puzzle.variant().is_some());
                let refused =
                    doubtful.and_then(|puzzle| refusal(latest.insert(Problem::from(puzzle))));
                refused.iter().for_each(|cause| record.refuse(cause));
            }
            Item::Cover(record) => {
                let refused = record.puzzle.as_ref().ok().and_then(refusal);
                refused.iter().for_each(|cause| record.refuse(cause));
            }
        }
    }
}

impl Done {
    fn count_invalid(&mut self, job: &impl Job, invalid: &Invalid) {
        self.tally.count("invalid", 1, Exit::Error);
        self.complaints
            .extend((!job.shows_causes()).then(|| invalid.to_string()));
    }
}
