//! `sudonet count`

use std::ffi::OsString;
use std::io::Write;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use sudonet_formats::Record;
use sudonet_grid::Puzzle;
use sudonet_lab::{Batch, Error, Worker};
use sudonet_runner::Count as Solutions;

use super::Global;
use crate::args::{Jobs, Solving};
use crate::exit::Exit;
use crate::input::Input;
use crate::output;
use crate::stream::{Done, Job, Stream};

const EXAMPLES: &str = "Prints one line a puzzle: a number, or one like 1000+ at the limit. Any count exits with 0.
If a budget runs out or search is off, the line is `limit` or `stalled`, which exit with 1.

Examples:
  sudonet count puzzles.txt
  sudonet count --size 4 --limit 500 ................";

const ENGINE_HELP: &str = "What applies the rules [default: the fastest that can serve]";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("engine", |engine| engine.help(ENGINE_HELP)))]
pub(super) struct Count {
    /// A file in any layout, - for standard input, or the puzzle itself
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,

    /// Stop counting at this many solutions
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    solving: Solving,
}

impl Count {
    pub(super) fn run(self, Global { shape, reading, quiet, .. }: Global) -> Result<Exit> {
        let (asked, started) = (self.solving.options(), Instant::now());
        let options = if self.solving.engine.is_some() { asked } else { asked.on_fastest_engine(shape) };
        let batch = Batch::new(self.jobs.get()).for_engine(options.engine);
        let stream =
            Stream { inputs: Input::all(self.inputs)?, shape, reading, batch, quiet, header: "", advice: None };
        let tally = stream.run(|| Ok(Counter { worker: Worker::new(shape, &options)?, limit: self.limit }))?;
        if !quiet && tally.records() > 1 {
            output::remark(&tally.summary(started.elapsed()));
        }
        Ok(tally.exit)
    }
}

struct Counter {
    worker: Worker,
    limit: u64,
}

impl Job for Counter {
    type Finding = Solutions;

    fn find(&mut self, puzzles: &[&Puzzle]) -> Result<Vec<Solutions>, Error> {
        self.worker.count_all(puzzles, self.limit)
    }

    fn write(&self, _: &Record, solutions: Option<Solutions>, done: &mut Done) {
        let Some(solutions) = solutions else { return done.out.extend(b"invalid\n") };
        _ = writeln!(done.out, "{solutions}");
        match solutions {
            Solutions::Exactly(_) | Solutions::AtLeast(_) => done.tally.count("counted", 1, Exit::Success),
            _ => done.tally.count("unfinished", 1, Exit::Unsolved),
        }
    }
}
