//! `sudonet rate`

use std::ffi::OsString;

use anyhow::Result;
use clap::{Args, ValueEnum};
use sudonet_lab::{Batch, RateJob, RatingFormat};
use sudonet_runner::Engine;

use crate::args::{Global, Jobs, Searching, engines};
use crate::exit::Exit;
use crate::stream::Stream;

const EXAMPLES: &str = "The rungs are singles, locked, pairs, triples, quads-fish, chains, nets \
and search. A puzzle without exactly one solution gets its status instead. The depth is 0 if \
singles finish and 1 if nets do. On the search rung it is 2 if `--rules all,nested-nets` would \
finish without guessing, and otherwise 3.

The score is the cost of the hardest step that a player cannot avoid, on Sudoku Explainer's scale. \
The level is easy below 1.5, medium below 2.5, hard below 5.0, diabolical below 9.0, and otherwise \
extreme.

Examples:
  sudonet rate puzzles.txt
  sudonet generate --count 100 | sudonet rate --format json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Rate {
    /// A file in any layout, - for standard input, or the puzzle itself
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,

    /// How to write each rating
    #[arg(short, long, default_value = "line")]
    format: Format,

    #[command(flatten)]
    jobs: Jobs,

    /// What applies the rules: direct or network, which have them all
    #[arg(long, help_heading = "Solving", default_value = "direct")]
    #[arg(value_parser = engines(), hide_possible_values = true)]
    engine: Engine,

    #[command(flatten)]
    searching: Searching,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Line,
    Json,
}

impl Rate {
    pub(super) fn run(self, global: Global) -> Result<Exit> {
        let mut options = self.searching.options();
        options.engine = self.engine;
        let stream = Stream::new(self.inputs, global, Batch::new(self.jobs.get()))?;
        let format = match self.format {
            Format::Line => RatingFormat::Line,
            Format::Json => RatingFormat::Json,
        };
        let totals = stream.run(|| RateJob::new(global.shape, &options, format))?;
        Ok(totals.exit)
    }
}
