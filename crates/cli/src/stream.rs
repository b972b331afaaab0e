//! Runs a command over every record of its inputs, and writes each result as soon as it can.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use anyhow::Result;
use sudonet_formats::ReadError;
use sudonet_lab::{Batch, Error, Feed, Item, Job, Report, Results, Tally, Told, run_chunk};
use sudonet_runner::Engine;

use crate::args::Global;
use crate::exit::Exit;
use crate::input::Input;
use crate::progress::{Note, Progress, Total};
use crate::{output, server_job};

/// Results that are ready together are written together, up to about this many bytes.
const WRITE_SIZE: usize = 32 * 1024;

/// Advice is given only once a run has passed both of these.
const LONG_TIME: Duration = Duration::from_secs(2);
const SEVERAL_RECORDS: u64 = 4;

type RecordFeed = Feed<Result<Item, ReadError>, Report>;

/// The counts and the exit code of a whole run.
pub(crate) struct Totals {
    pub(crate) tally: Tally,
    pub(crate) exit: Exit,
}

pub(crate) struct Stream {
    inputs: Vec<Input>,
    global: Global,
    batch: Batch,
    /// Written before the first result.
    pub(crate) header: &'static str,
    /// Said once, on a terminal, if the run turns out to be long and has no variants.
    pub(crate) advice: Option<&'static str>,
    /// Whether even a lone result gets the summary.
    pub(crate) always_sums_up: bool,
    /// Shown in place of the share of the input that is done, where one record may take long.
    pub(crate) note: Option<Note>,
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
            note: None,
        })
    }

    /// Gives each worker thread a job from `make_job`, and writes their results in input order.
    pub(crate) fn run<J: Job>(
        self,
        mut make_job: impl FnMut() -> Result<J, Error>,
    ) -> Result<Totals> {
        let started = Instant::now();
        let global = self.global;
        let mut engine = Engine::Direct;
        if let Some(options) = make_job()?.options() {
            engine = options.engine;
            // A variant from the flags applies to every record, so refuse it once, and now.
            if let Some(variant) = global.reading.variant(global.shape) {
                options.rules_on(&variant.cover())?;
            }
        }

        let inputs = self.inputs.clone();
        let reader = move |feed: &RecordFeed| read(&inputs, global, engine, feed);
        let make_worker = || {
            let mut job = make_job()?;
            Ok(move |records| run_chunk(&mut job, records))
        };
        let totals = self.write(self.batch.start(reader, make_worker)?)?;

        let least_to_sum_up = if self.always_sums_up { 1 } else { 2 };
        if !global.quiet && totals.tally.records() >= least_to_sum_up {
            output::remark(&totals.tally.summary(started.elapsed()));
        }
        Ok(totals)
    }

    fn write(&self, mut results: Results<Report>) -> Result<Totals> {
        let started = Instant::now();
        let may_interrupt = !self.global.quiet && !self.is_typed();
        let progress = match self.note.clone() {
            Some(note) => Progress::start_with(note, Total::Unknown, may_interrupt),
            None => Progress::start(self.total(), may_interrupt),
        };
        let mut advice = self
            .advice
            .filter(|_| may_interrupt && io::stderr().is_terminal());
        let mut tally = Tally::default();
        let mut exit = Exit::Success;
        let mut told = Told::default();
        let mut unwritten = Vec::from(self.header);
        loop {
            if unwritten.len() >= WRITE_SIZE || !results.is_ready() {
                flush(&mut unwritten, &progress)?;
            }
            let Some(result) = results.next() else {
                return Ok(Totals { tally, exit });
            };
            let mut report = match result {
                Ok(report) => report,
                Err(fault) => {
                    flush(&mut unwritten, &progress)?;
                    return Err(fault.into());
                }
            };

            if unwritten.is_empty() {
                unwritten = report.out;
            } else {
                unwritten.append(&mut report.out);
            }
            for caveat in report.caveats {
                report.complaints.extend(told.once(caveat));
            }
            for complaint in &report.complaints {
                // A complaint follows the results that it is about.
                flush(&mut unwritten, &progress)?;
                progress.aside(|| output::tell(complaint));
            }
            tally.merge(report.tally);
            exit = exit.max(report.severity.into());
            progress.reach(report.last_line, tally.records(), "done");

            if report.has_variants {
                advice = None;
            }
            if let Some(words) = advice
                && started.elapsed() > LONG_TIME
                && tally.records() > SEVERAL_RECORDS
            {
                progress.aside(|| output::remark(words));
                advice = None;
            }
        }
    }

    /// Whether someone is typing the puzzles, and so must not be disturbed by a bar or by advice.
    fn is_typed(&self) -> bool {
        let reads_stdin = self
            .inputs
            .iter()
            .any(|input| matches!(input, Input::Stdin));
        reads_stdin && io::stdin().is_terminal()
    }

    fn total(&self) -> Total {
        if let [only] = &self.inputs[..]
            && let Some(path) = only.regular_file()
        {
            return Total::Lines(path.to_owned());
        }
        Total::Unknown
    }
}

/// The reader's thread: feeds every record to the workers, until nobody wants more.
fn read(inputs: &[Input], global: Global, engine: Engine, feed: &RecordFeed) {
    let is_job = server_job::is_job();
    for input in inputs {
        let watched = |stream| Box::new(feed.watching(stream)) as _;
        for item in input.items_through(watched, global.shape, global.reading) {
            let bytes = item.as_ref().map_or(0, |item| item.bytes_on(engine));
            // The workbench shows only the first record of its text.
            if !feed.push_heavy(item, bytes) || is_job {
                return;
            }
        }
    }
}

fn flush(unwritten: &mut Vec<u8>, progress: &Progress) -> Result<()> {
    if unwritten.is_empty() {
        return Ok(());
    }
    progress.print(&std::mem::take(unwritten))
}
