//! `sudonet count`

use std::ffi::OsString;
use std::io::Write;

use anyhow::Result;
use clap::Args;
use sudonet_formats::Record;
use sudonet_grid::{Problem, Puzzle};
use sudonet_lab::{Batch, Error, Worker, runtime_for};
use sudonet_runner::{Count as Solutions, Options, ProblemSolver};

use crate::args::{Global, Jobs, Solving};
use crate::exit::Exit;
use crate::stream::{Done, Job, Stream};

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
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    solving: Solving,
}

impl Count {
    pub(super) fn run(self, global: Global) -> Result<Exit> {
        let (shape, for_covers) = (global.shape, self.solving.options_for_many_solutions());
        let is_settled = self.solving.engine.is_some() || !global.reading.added.is_empty();
        let options = if is_settled {
            for_covers.clone()
        } else {
            for_covers.on_fastest_engine(shape)
        };
        let counter = || {
            let (worker, for_variants) = (
                Worker::new(shape, &options)?,
                Worker::new(shape, &for_covers)?,
            );
            Ok(Counter {
                worker,
                for_variants,
                for_covers: for_covers.clone(),
                limit: self.limit,
            })
        };
        let batch = Batch::new(self.jobs.get()).for_engine(options.engine);
        Ok(Stream::new(self.inputs, global, batch)?.run(counter)?.exit)
    }
}

struct Counter {
    worker: Worker,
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
        let has_variants = puzzles.iter().any(|puzzle| puzzle.variant().is_some());
        if has_variants {
            &mut self.for_variants
        } else {
            &mut self.worker
        }
        .count_all(puzzles, self.limit)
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
        let count = |problem: &Problem| -> Result<_, Error> {
            let mut solver = ProblemSolver::new(problem.cover(), &self.for_covers)?;
            Ok(runtime_for(&self.for_covers)?.block_on(solver.count(problem, self.limit))?)
        };
        write_count(record.puzzle.as_ref().ok().map(count).transpose()?, done);
        Ok(())
    }
}

fn write_count(solutions: Option<Solutions>, done: &mut Done) {
    let Some(solutions) = solutions else {
        return done.out.extend(b"invalid\n");
    };
    _ = writeln!(done.out, "{solutions}");
    match solutions {
        Solutions::Exactly(_) | Solutions::AtLeast(_) => {
            done.tally.count("counted", 1, Exit::Success)
        }
        _ => done.tally.count("unfinished", 1, Exit::Unsolved),
    }
}
