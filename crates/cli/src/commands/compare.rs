//! `sudonet compare`

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use sudonet_grid::{Puzzle, Shape, grouped};
use sudonet_lab::{Admission, Choices, Comparison, Error, Row, Told, most_to_compare};
use sudonet_runner::{Engine, Options, RuleList, Search};

use crate::args::{Global, Guessing, engines, searches};
use crate::exit::Exit;
use crate::input::Input;
use crate::output;
use crate::progress::{Progress, Total};

/// Backtracking with no rules can take minutes on one sparse puzzle.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

const EXAMPLES: &str = "\
With none of --engine, --rules, --search and --branch, it runs a standard set of rivals. Otherwise
it runs every combination of those given. Each runs on one thread, and all but lanes have a default
--timeout of 5 seconds a puzzle. If two disagree about a puzzle, it says how and exits with 1.
It also exits with 1, after the whole table, if a budget ran out.
It takes up to 250,000 puzzles at 9×9, and fewer of the larger sizes.

Examples:
  sudonet compare puzzles.txt
  sudonet compare puzzles.txt --engine network --engine direct --rules singles --rules all";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Compare {
    /// A file in any layout, - for standard input, or the puzzle itself
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,

    /// An engine to run; may be repeated
    #[arg(long = "engine", value_name = "ENGINE", help_heading = "Solving")]
    #[arg(value_parser = engines())]
    engines: Vec<Engine>,

    /// A list of rules to run; may be repeated
    #[arg(long, value_name = "LIST", help_heading = "Solving")]
    rules: Vec<RuleList>,

    /// A search to run; may be repeated
    #[arg(long = "search", value_name = "SEARCH", help_heading = "Solving")]
    #[arg(value_parser = searches())]
    searches: Vec<Search>,

    #[command(flatten)]
    guessing: Guessing,
}

impl Compare {
    pub(super) fn run(self, global: Global) -> Result<Exit> {
        let mut configurations = self.configurations(global.shape)?;
        for options in &mut configurations {
            // A timeout would slow `lanes` down, and it runs out of guesses within seconds anyway.
            if options.engine != Engine::Lanes {
                options.timeout.get_or_insert(DEFAULT_TIMEOUT);
            }
        }
        let (puzzles, mut exit) = read_all(self.inputs, global, &self.guessing.options())?;

        let mut comparison = Comparison::new(global.shape, &puzzles);
        let progress = Progress::start(Total::Items(configurations.len() as u64), !global.quiet);
        progress.print(Row::headings().as_bytes())?;
        for (done, options) in (1..).zip(&configurations) {
            let row = match comparison.run(options) {
                Err(disagreement @ Error::Disagreement { .. }) => {
                    progress.aside(|| output::complain(&disagreement.to_string()));
                    return Ok(exit.max(Exit::Unsolved));
                }
                row => row?,
            };
            if row.over_budget > 0 {
                exit = exit.max(Exit::Unsolved);
            }
            progress.print(row.line(options, puzzles.len()).as_bytes())?;
            progress.reach(done, done, "done");
        }
        Ok(exit)
    }

    fn configurations(&self, shape: Shape) -> Result<Vec<Options>> {
        let base = self.guessing.options();
        let choices = Choices {
            engines: &self.engines,
            rules: &self.rules,
            searches: &self.searches,
        };
        if choices.is_empty() && self.guessing.branch.is_none() {
            return Ok(Comparison::rivals(shape, &base));
        }
        Ok(choices.combinations(shape, &base)?)
    }
}

/// The puzzles that can be compared on. The rest are reported, and set the exit code.
fn read_all(
    inputs: Vec<OsString>,
    global: Global,
    options: &Options,
) -> Result<(Vec<Puzzle>, Exit)> {
    let most = most_to_compare(global.shape);
    let mut told = Told::default();
    let mut puzzles = Vec::new();
    let mut exit = Exit::Success;
    for input in Input::all(inputs)? {
        for item in input.items(global.shape, global.reading) {
            let admission = Admission::of(item, options)?;
            if let Some(caveat) = admission.caveat
                && let Some(warning) = told.once(caveat)
            {
                output::tell(&warning);
            }
            match admission.puzzle {
                Ok(_) if puzzles.len() == most => {
                    let most = grouped(most as u64);
                    bail!("compare takes at most {most} puzzles of this size; give it a sample");
                }
                Ok(puzzle) => puzzles.push(puzzle),
                Err(cause) => {
                    output::complain(&cause);
                    exit = Exit::Error;
                }
            }
        }
    }
    if puzzles.is_empty() {
        bail!("there is no puzzle to compare on");
    }
    Ok((puzzles, exit))
}
