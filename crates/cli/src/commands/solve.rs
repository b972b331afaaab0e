//! `sudonet solve`

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use sudonet_formats::Format;
use sudonet_grid::Shape;
use sudonet_lab::{Batch, SolveJob, is_terse};
use sudonet_runner::{Engine, Search};

use super::list;
use crate::args::{Global, Jobs, Solving};
use crate::exit::Exit;
use crate::input::Input;
use crate::output;
use crate::stream::Stream;
use crate::values::named;

const EXAMPLES: &str = "Examples:
  sudonet solve puzzles.txt
  sudonet solve --size 4 12..3..2.14..32.
  sudonet solve --variant diagonal,anti-king puzzles.txt
  sudonet solve killer.json 2x2x:1n2 'https://f-puzzles.com/?load=N4Ig…'
  sudonet solve puzzles.txt --rules locked,pairs --search none --stats
  sudonet solve hardest.txt --rules all,nested-nets --search none
  sudonet solve --engine worlds --format line thousands.txt
  sudonet solve --all queens.dlx --format line
  sudonet solve --engine lanes --format line < million.txt";

const ADVICE: &str =
    "note: `--engine lanes` gives the same verdicts, and is far quicker on a file like this";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Solve {
    /// A file in any layout, - for standard input, or the puzzle itself
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,

    /// How to write each result
    #[arg(short, long, default_value = "grid", value_parser = named(Format::ALL, Format::name))]
    format: Format,

    /// Stop at the first solution, without proving it the only one
    #[arg(long)]
    first: bool,

    /// Write every solution as it is found. The default engine is then direct
    #[arg(long, conflicts_with_all = ["first", "stats"])]
    all: bool,

    /// Show tasks, messages, deductions and times on standard error, summed over the puzzles
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    solving: Solving,
}

impl Solve {
    pub(super) fn run(self, global: Global) -> Result<Exit> {
        if self.all {
            let options = self.solving.options_for_many_solutions();
            return list::run(&Input::all(self.inputs)?, self.format, options, global);
        }
        let started = Instant::now();
        let shape = global.shape;
        let format = self.format;
        let mut options = self.solving.unwatched_options();
        options.first = self.first;

        let batch = Batch::new(self.jobs.get()).for_engine(options.engine);
        let mut stream = Stream::new(self.inputs, global, batch)?;
        stream.header = format.header();
        // A terse format does not say whether search had to guess, so the summary must.
        stream.always_sums_up = is_terse(format);
        let is_slower = !matches!(options.engine, Engine::Lanes | Engine::Worlds);
        if is_slower && shape == Shape::CLASSIC && options.search != Search::None {
            stream.advice = Some(ADVICE);
        }

        let totals = stream.run(|| {
            let mut job = SolveJob::new(shape, &options, format)?;
            job.is_on_screen = io::stdout().is_terminal();
            Ok(job)
        })?;
        if self.stats {
            output::remark(totals.tally.statistics(started.elapsed()).trim_end());
        }
        Ok(totals.exit)
    }
}
