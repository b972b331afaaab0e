//! Runs a command over every record of its inputs, and writes each result as soon as it can.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use anyhow::Result;
use sudonet_formats::{Invalid, ProblemRecord, ReadError, Record};
use sudonet_grid::{Problem, Puzzle, Rule, Shape};
use sudonet_lab::{Batch, Error, Feed, Results};
use sudonet_runner::{Options, RuleList};

use crate::exit::Exit;
use crate::input::{Input, Item, Reading};
use crate::output;
use crate::progress::{Progress, Total};
use crate::tally::Tally;

/// Results that are ready together are written together, up to about this many bytes.
const WRITE_SIZE: usize = 32 * 1024;
/// A run is long, and worth a piece of advice, once it has taken this time and several puzzles.
const LONG_RUN: (Duration, u64) = (Duration::from_secs(2), 4);

/// What one worker does with its records.
pub(crate) trait Job: Send + 'static {
    type Finding;

    /// What it solves with, if that may be too much for some puzzles.
    fn options(&self) -> Option<&Options> {
        None
    }

    fn find(&mut self, puzzles: &[&Puzzle]) -> Result<Vec<Self::Finding>, Error>;

    /// Writes and counts one record. One that is invalid has no finding, and is already counted.
    fn write(&self, record: &Record, finding: Option<Self::Finding>, done: &mut Done);

    /// Works on a problem that has no grid, and writes and counts it. Options that cannot serve it
    /// are an `Unsupported` error.
    fn cover(&mut self, record: &ProblemRecord, problem: &Problem, done: &mut Done) -> Result<(), Error>;

    fn write_invalid_cover(&self, record: &ProblemRecord, out: &mut Vec<u8>);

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
    last_line: u64,
    has_variants: bool,
}

pub(crate) struct Stream {
    pub(crate) inputs: Vec<Input>,
    pub(crate) shape: Shape,
    pub(crate) reading: Reading,
    pub(crate) batch: Batch,
    pub(crate) quiet: bool,
    /// Written before the first result.
    pub(crate) header: &'static str,
    /// Said once, on a terminal, if the run turns out to be long.
    pub(crate) advice: Option<&'static str>,
}

impl Stream {
    pub(crate) fn run<J: Job>(self, mut make_job: impl FnMut() -> Result<J, Error>) -> Result<Tally> {
        let (inputs, shape, reading) = (self.inputs.clone(), self.shape, self.reading);
        if let Some(variant) = reading.variant(shape) {
            make_job()?.options().map(|options| options.rules_on(&variant.cover())).transpose()?;
        }
        let read = move |feed: &Feed<Result<Item, ReadError>, Result<Done, Error>>| {
            _ = inputs.iter().all(|input| {
                input.items(shape, reading, |stream| Box::new(feed.watching(stream))).all(|item| feed.push(item))
            });
        };
        let results = self.batch.start(read, || make_job().map(|mut job| move |chunk| work(&mut job, chunk)))?;
        self.write(results)
    }

    fn write(mut self, mut results: Results<Result<Done, Error>>) -> Result<Tally> {
        let is_typed = self.inputs.iter().any(|input| matches!(input, Input::Stdin)) && io::stdin().is_terminal();
        let total = match &self.inputs[..] {
            [only] => only.regular_file().map_or(Total::Unknown, |path| Total::Lines(path.to_owned())),
            _ => Total::Unknown,
        };
        let (progress, started) = (Progress::start(total, !self.quiet && !is_typed), Instant::now());
        self.advice = self.advice.filter(|_| !self.quiet && !is_typed && io::stderr().is_terminal());
        let (mut tally, mut unwritten) = (Tally::default(), Vec::from(self.header));
        loop {
            if !unwritten.is_empty() && (unwritten.len() >= WRITE_SIZE || !results.is_ready()) {
                progress.print(&std::mem::take(&mut unwritten))?;
            }
            let done = match results.next().map(Result::flatten) {
                None => return Ok(tally),
                Some(Ok(done)) => done,
                Some(Err(fault)) => return progress.print(&unwritten).and(Err(fault.into())),
            };
            unwritten = if unwritten.is_empty() { done.out } else { [unwritten, done.out].concat() };
            if !done.complaints.is_empty() {
                progress.print(&std::mem::take(&mut unwritten))?;
                progress.aside(|| done.complaints.iter().for_each(|complaint| output::complain(complaint)));
            }
            self.advice.take_if(|_| done.has_variants);
            tally.merge(done.tally);
            progress.reach(done.last_line, tally.records(), "done");
            if let Some(advice) =
                self.advice.take_if(|_| started.elapsed() > LONG_RUN.0 && tally.records() > LONG_RUN.1)
            {
                progress.aside(|| output::remark(advice));
            }
        }
    }
}

fn work(job: &mut impl Job, mut chunk: Vec<Result<Item, ReadError>>) -> Result<Done, Error> {
    if let Some(options) = job.options() {
        refuse_unserved(&mut chunk, options);
    }
    let puzzles = chunk
        .iter()
        .filter_map(|item| if let Ok(Item::Sudoku(record)) = item { record.puzzle.as_ref().ok() } else { None });
    let puzzles: Vec<&Puzzle> = puzzles.collect();
    let (mut findings, mut done) = (job.find(&puzzles)?.into_iter(), Done::default());
    done.has_variants = puzzles.iter().any(|puzzle| puzzle.variant().is_some());
    done.out.reserve(chunk.len() * 82);
    for item in &chunk {
        match item {
            Ok(Item::Sudoku(record)) => {
                let finding = record
                    .puzzle
                    .as_ref()
                    .inspect_err(|invalid| done.count_invalid(job, invalid))
                    .ok()
                    .and_then(|_| findings.next());
                done.complaints.extend(record.warnings().iter().map(|warning| format!("warning: {warning}")));
                done.last_line = record.source.line();
                job.write(record, finding, &mut done);
            }
            Ok(Item::Cover(record)) => work_on_cover(job, record, &mut done)?,
            Err(unreadable) => {
                done.tally.exit = Exit::Error;
                done.complaints.push(unreadable.to_string());
            }
        }
    }
    Ok(done)
}

/// Makes each record that the options cannot serve invalid in its place, so that the others are still answered.
fn refuse_unserved(chunk: &mut [Result<Item, ReadError>], options: &Options) {
    let nests = matches!(options.rules, RuleList::Only(rules) if rules.contains(Rule::NestedNets));
    let refusal = |problem: &Problem| options.rules_on(problem.cover()).and(options.has_room_for(problem)).err();
    // Holding a variant's cover spares the next record from building it again.
    let mut latest = None;
    for item in chunk.iter_mut().flatten() {
        match item {
            Item::Sudoku(record) => {
                let doubtful = record.puzzle.as_ref().ok().filter(|puzzle| nests || puzzle.variant().is_some());
                let refused = doubtful.and_then(|puzzle| refusal(latest.insert(Problem::from(puzzle))));
                refused.iter().for_each(|cause| record.refuse(&cause.to_string()));
            }
            Item::Cover(record) => {
                let refused = record.problem.as_ref().ok().and_then(refusal);
                refused.iter().for_each(|cause| **record = record.refused(&cause.to_string()));
            }
        }
    }
}

fn work_on_cover(job: &mut impl Job, record: &ProblemRecord, done: &mut Done) -> Result<(), Error> {
    done.complaints.extend(record.warning.iter().map(|warning| format!("warning: {warning}")));
    match &record.problem {
        Ok(problem) => match job.cover(record, problem, done) {
            Err(Error::Unsupported(lacking)) => work_on_cover(job, &record.refused(&lacking.to_string()), done),
            worked => worked,
        },
        Err(invalid) => {
            done.count_invalid(job, invalid);
            job.write_invalid_cover(record, &mut done.out);
            Ok(())
        }
    }
}

impl Done {
    pub(crate) fn count_invalid(&mut self, job: &impl Job, invalid: &Invalid) {
        self.tally.count("invalid", 1, Exit::Error);
        self.complaints.extend((!job.shows_causes()).then(|| invalid.to_string()));
    }
}
