//! `sudonet solve`

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use sudonet_formats::{Format, Record};
use sudonet_grid::{Answer, Puzzle, Shape};
use sudonet_lab::{Batch, Error, Worker};
use sudonet_runner::{Engine, Search};

use super::Global;
use crate::args::{Jobs, Solving, one_of};
use crate::exit::Exit;
use crate::input::Input;
use crate::output;
use crate::stream::{Done, Job, Stream};

const EXAMPLES: &str = "Examples:
  sudonet solve puzzles.txt
  sudonet solve --size 4 12..3..2.14..32.
  sudonet solve puzzles.txt --rules locked,pairs --search none --stats
  sudonet solve --engine lanes --format line < million.txt";

const ADVICE: &str = "note: `--engine lanes` gives the same verdicts, and is far quicker on a file like this";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Solve {
    /// A file in any layout, - for standard input, or the puzzle itself
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,

    /// How to write each result
    #[arg(short, long, default_value = "grid", value_parser = one_of::<Format>(Format::ALL.iter().map(|format| format.name())))]
    format: Format,

    /// Stop at the first solution, without proving it the only one
    #[arg(long)]
    first: bool,

    /// Show tasks, messages, deductions and times on standard error, summed over the puzzles
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    solving: Solving,
}

impl Solve {
    pub(super) fn run(self, Global { shape, reading, quiet, .. }: Global) -> Result<Exit> {
        let (mut options, format, started) = (self.solving.options(), self.format, Instant::now());
        options.first = self.first;
        let lanes_would_do =
            shape == Shape::CLASSIC && options.engine != Engine::Lanes && options.search != Search::None;
        let batch = Batch::new(self.jobs.get()).for_engine(options.engine);
        let (inputs, header, advice) = (Input::all(self.inputs)?, format.header(), lanes_would_do.then_some(ADVICE));
        let stream = Stream { inputs, shape, reading, batch, quiet, header, advice };
        let tally = stream.run(|| Ok(Solver { worker: Worker::new(shape, &options)?, format }))?;
        // A lone result speaks for itself, unless its format cannot say whether it was guessed.
        if !quiet && tally.records() > u64::from(!matches!(format, Format::Line | Format::Marks)) {
            output::remark(&tally.summary(started.elapsed()));
        }
        if self.stats {
            output::remark(tally.statistics(started.elapsed()).trim_end());
        }
        Ok(tally.exit)
    }
}

struct Solver {
    worker: Worker,
    format: Format,
}

impl Job for Solver {
    type Finding = Answer;

    fn find(&mut self, puzzles: &[&Puzzle]) -> Result<Vec<Answer>, Error> {
        self.worker.solve_all(puzzles)
    }

    #[inline]
    fn write(&self, record: &Record, answer: Option<Answer>, done: &mut Done) {
        self.format.write(&mut done.out, record, answer.as_ref());
        if let Some(grid) = answer.as_ref().and_then(|answer| answer.unproved.as_ref())
            && matches!(self.format, Format::Line | Format::Marks)
        {
            done.complaints.push(format!("{}: found {grid}, but did not prove it unique", record.source));
        }
        answer.into_iter().for_each(|answer| done.tally.count_answer(answer));
        if let Some(warning) = record.solution_warning() {
            done.complaints.push(format!("warning: {warning}"));
            done.tally.exit = done.tally.exit.max(Exit::Unsolved);
        }
    }

    fn shows_causes(&self) -> bool {
        self.format == Format::Grid && io::stdout().is_terminal()
    }
}
