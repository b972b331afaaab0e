//! `sudonet count`

use std::ffi::OsString;
use std::io::Write;

use anyhow::Result;
use clap::{Args, value_parser};
use sudonet_formats::Record;
use sudonet_grid::{Problem, Puzzle};
use sudonet_lab::{Batch, Error, Worker, runtime_for};
use sudonet_runner::{Count as Solutions, Options, ProblemSolver};

use crate::args::{Global, Jobs, Solving};
use crate::chunk::{Done, Job};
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
        let totals = Stream::new(self.inputs, global, batch)?.run(|| {
            Ok(Counter {
                for_plain: Worker::new(shape, &for_plain)?,
                for_variants: Worker::new(shape, &for_others)?,
                for_covers: for_others.clone(),
                limit: self.limit,
            })
        })?;
        Ok(totals.exit)
    }
}

struct Counter {
    for_plain: Worker,
    for_variants: Worker,
    for_covers: Options,
    limit: u64,
}

impl Job for Counter {
    type Finding = Solutions;

    fn options(&self) -> Option<&Options> {
        Some(&self.for_covers)
    }

    fn find(&mut self, puzzles: &[&Puzzle]) -> Result<Vec<Solutions>, Error> {
        if puzzles.iter().any(|puzzle| puzzle.variant().is_some()) {
            self.for_variants.count_all(puzzles, self.limit)
        } else {
            self.for_plain.count_all(puzzles, self.limit)
        }
    }

    fn denies_one_solution(solutions: &Solutions) -> bool {
        match *solutions {
            Solutions::Exactly(count) => count != 1,
            Solutions::AtLeast(_) => true,
            _ => false,
        }
    }

    fn write(&self, _: &Record, solutions: Option<Solutions>, done: &mut Done) {
        write_count(solutions, done);
    }

    fn cover(&mut self, record: &Record<Problem>, done: &mut Done) -> Result<(), Error> {
        let Ok(problem) = &record.puzzle else {
            write_count(None, done);
            return Ok(());
        };
        let mut solver = ProblemSolver::new(problem.cover(), &self.for_covers)?;
        let runtime = runtime_for(&self.for_covers)?;
        let solutions = runtime.block_on(solver.count(problem, self.limit))?;
        write_count(Some(solutions), done);
        Ok(())
    }
}

fn write_count(solutions: Option<Solutions>, done: &mut Done) {
    let Some(solutions) = solutions else {
        done.out.extend(b"invalid\n");
        return;
    };
    _ = writeln!(done.out, "{solutions}");
    match solutions {
        Solutions::Exactly(_) | Solutions::AtLeast(_) => done.count("counted", Exit::Success),
        _ => done.count("unfinished", Exit::Unsolved),
    }
}
