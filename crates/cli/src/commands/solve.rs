//! `sudonet solve`

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use sudonet_formats::{Format, Record};
use sudonet_grid::{Answer, Problem, Puzzle, Shape, Verdict};
use sudonet_lab::{Batch, Error, Worker, runtime_for};
use sudonet_runner::{Engine, Options, ProblemSolver, Search};

use super::list::{Listing, is_terse};
use crate::args::{Global, Jobs, Solving};
use crate::chunk::{Done, Job};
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
            return Listing::run(&Input::all(self.inputs)?, self.format, options, global);
        }
        let started = Instant::now();
        let shape = global.shape;
        let format = self.format;
        let mut options = self.solving.unwatched_options();
        options.first = self.first;

        let batch = Batch::new(self.jobs.get()).for_engine(options.engine);
        let mut stream = Stream::new(self.inputs, global, batch)?;
        stream.header = format.header();
        // A lone result speaks for itself, unless its format cannot say whether it was guessed.
        stream.always_sums_up = is_terse(format);
        let is_slower = !matches!(options.engine, Engine::Lanes | Engine::Worlds);
        if is_slower && shape == Shape::CLASSIC && options.search != Search::None {
            stream.advice = Some(ADVICE);
        }

        let totals = stream.run(|| {
            Ok(Solver {
                worker: Worker::new(shape, &options)?,
                options: options.clone(),
                format,
            })
        })?;
        if self.stats {
            output::remark(totals.tally.statistics(started.elapsed()).trim_end());
        }
        Ok(totals.exit)
    }
}

struct Solver {
    worker: Worker,
    options: Options,
    format: Format,
}

impl Job for Solver {
    type Finding = Answer;

    fn options(&self) -> Option<&Options> {
        Some(&self.options)
    }

    fn find(&mut self, puzzles: &[&Puzzle]) -> Result<Vec<Answer>, Error> {
        self.worker.solve_all(puzzles)
    }

    #[inline]
    fn denies_one_solution(answer: &Answer) -> bool {
        matches!(
            answer.verdict,
            Verdict::Multiple(_) | Verdict::Unsolvable(_)
        )
    }

    #[inline]
    fn shows_ignored(&self) -> bool {
        !is_terse(self.format)
    }

    #[inline]
    fn write(&self, record: &Record, answer: Option<Answer>, done: &mut Done) {
        self.format.write(&mut done.out, record, answer.as_ref());
        if let Some(answer) = answer {
            if let Some(grid) = &answer.unproved
                && is_terse(self.format)
            {
                let source = &record.source;
                let complaint = format!("{source}: found {grid}, but did not prove it unique");
                done.complaints.push(complaint);
            }
            done.count_answer(answer.verdict.status(), answer.guesses, answer.stats);
        }
        if let Some(warning) = record.solution_warning() {
            done.complaints.push(output::warning_text(&warning));
            done.exit = done.exit.max(Exit::Unsolved);
        }
    }

    fn cover(&mut self, record: &Record<Problem>, done: &mut Done) -> Result<(), Error> {
        let Ok(problem) = &record.puzzle else {
            self.format.write(&mut done.out, record, None);
            return Ok(());
        };
        let mut solver = ProblemSolver::new(problem.cover(), &self.options)?;
        let answer = runtime_for(&self.options)?.block_on(solver.solve(problem))?;
        self.format.write(&mut done.out, record, Some(&answer));
        if answer.unproved.is_some() && is_terse(self.format) {
            done.complaints.push(format!(
                "{}: found a solution, but did not prove it unique; --first gives it",
                record.source
            ));
        }
        done.count_answer(answer.verdict.status(), answer.guesses, answer.stats);
        Ok(())
    }

    fn shows_causes(&self) -> bool {
        self.format == Format::Grid && io::stdout().is_terminal()
    }
}
