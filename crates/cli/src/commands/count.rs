//! `sudonet count`

use std::ffi::OsString;

use anyhow::Result;
use clap::{Args, value_parser};
use sudonet_lab::{Batch, CountJob};

use crate::args::{Global, Jobs, Solving};
use crate::exit::Exit;
use crate::stream::Stream;

const EXAMPLES: &str =
    "Prints one line a puzzle: a number, or one like 1000+ at the limit. Any count exits with 0.
If a budget runs out or search is off, the line is `limit` or `stalled`, which exit with 1.

Examples:
  sudonet count puzzles.txt
  sudonet count --size 4 --limit 500 ................
  sudonet count --limit 100000 pentominoes.dlx";

const ENGINE_HELP: &str = "What applies the rules [default: the fastest that can serve]";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("engine", |engine| engine.help(ENGINE_HELP)))]
pub(super) struct Count {
    /// A file in any layout, - for standard input, or the puzzle itself
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,

    /// Stop counting at this many solutions
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    limit: u64,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    solving: Solving,
}

impl Count {
    pub(super) fn run(self, global: Global) -> Result<Exit> {
        let shape = global.shape;
        let for_others = self.solving.options_for_many_solutions();
        // The fastest engine may take only plain sudoku, so other records keep `for_others`.
        let mut for_plain = for_others.clone();
        if self.solving.engine.is_none() && global.reading.added.is_empty() {
            for_plain = for_others.on_fastest_engine(shape);
        }

        let batch = Batch::new(self.jobs.get()).for_engine(for_plain.engine);
        let stream = Stream::new(self.inputs, global, batch)?;
        let totals = stream.run(|| CountJob::new(shape, &for_plain, &for_others, self.limit))?;
        Ok(totals.exit)
    }
}
