//! `sudonet compare`

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use sudonet_grid::{Puzzle, Shape, grouped};
use sudonet_lab::{Comparison, Error};
use sudonet_runner::{Engine, Options, RuleList, Search};

use crate::args::{Global, Guessing, engines, searches};
use crate::exit::Exit;
use crate::input::{Input, Item, Reading};
use crate::output;
use crate::partly_read::{self, Caveat, Told};
use crate::progress::{Progress, Total};

/// Backtracking with no rules can take minutes on one sparse puzzle.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

/// Every configuration's verdicts are kept, to hold the others to.
const MOST_CANDIDATES: usize = 250_000 * 729;

const EXAMPLES: &str =
    "With none of --engine, --rules, --search and --branch, it runs a standard set of rivals. Otherwise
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
    #[arg(long = "engine", value_name = "ENGINE", help_heading = "Solving", value_parser = engines())]
    engines: Vec<Engine>,

    /// A list of rules to run; may be repeated
    #[arg(long, value_name = "LIST", help_heading = "Solving")]
    rules: Vec<RuleList>,

    /// A search to run; may be repeated
    #[arg(long = "search", value_name = "SEARCH", help_heading = "Solving", value_parser = searches())]
    searches: Vec<Search>,

    #[command(flatten)]
    guessing: Guessing,
}

impl Compare {
    pub(super) fn run(
        self,
        Global {
            shape,
            reading,
            quiet,
            ..
        }: Global,
    ) -> Result<Exit> {
        let mut configurations = self.configurations(shape)?;
        // A timeout would slow `lanes` down, and it runs out of guesses within seconds anyway.
        for options in configurations
            .iter_mut()
            .filter(|options| options.engine != Engine::Lanes)
        {
            options.timeout.get_or_insert(DEFAULT_TIMEOUT);
        }
        let (puzzles, mut exit) = read_all(self.inputs, shape, reading, &self.guessing.options())?;
        let mut comparison = Comparison::new(shape, &puzzles);
        let progress = Progress::start(Total::Items(configurations.len() as u64), !quiet);
        let print = |[
            engine,
            rules,
            search,
            branch,
            finished,
            guesses,
            messages,
            time,
        ]: [&str; 8]| {
            let line = format!(
                "{engine:<8} {rules:<26} {search:<10} {branch:<10} {finished:>13} {guesses:>12} {messages:>14} {time:>9}\n"
            );
            progress.print(line.as_bytes())
        };
        print([
            "engine", "rules", "search", "branch", "finished", "guesses", "messages", "time",
        ])?;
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
            let (search, branch) = match (options.engine, options.search) {
                (_, Search::None) => ("none", "-"),
                (Engine::Lanes | Engine::Worlds, _) => ("its own", "-"),
                (_, search) => (search.name(), options.branch.name()),
            };
            let (finished, time) = (
                format!("{}/{}", row.finished, puzzles.len()),
                format!("{:.1?}", row.time),
            );
            print([
                options.engine.name(),
                &row.rules.to_string(),
                search,
                branch,
                &finished,
                &grouped(row.guesses),
                &grouped(row.messages),
                &time,
            ])?;
            progress.reach(done, done, "done");
        }
        Ok(exit)
    }

    /// An engine that was not asked for by name is left out where it cannot serve.
    fn configurations(&self, shape: Shape) -> Result<Vec<Options>> {
        let base = self.guessing.options();
        if self.engines.is_empty()
            && self.rules.is_empty()
            && self.searches.is_empty()
            && self.guessing.branch.is_none()
        {
            return Ok(Comparison::rivals(shape, &base));
        }
        let mut configurations = Vec::new();
        for &engine in given_or(&self.engines, Engine::ALL) {
            for &rules in given_or(&self.rules, &[base.rules]) {
                for &search in given_or(&self.searches, &[base.search]) {
                    let mut options = base.clone();
                    (options.engine, options.rules, options.search) = (engine, rules, search);
                    match options.rules_for(shape) {
                        Ok(_) => configurations.push(options),
                        Err(_) if self.engines.is_empty() => {}
                        Err(lacking) => bail!(lacking),
                    }
                }
            }
        }
        Ok(configurations)
    }
}

fn given_or<'a, T>(given: &'a [T], default: &'a [T]) -> &'a [T] {
    if given.is_empty() { default } else { given }
}

/// The puzzles that can be read. The rest are reported, and set the exit code.
fn read_all(
    inputs: Vec<OsString>,
    shape: Shape,
    reading: Reading,
    options: &Options,
) -> Result<(Vec<Puzzle>, Exit)> {
    let mut told = Told::default();
    let (mut puzzles, mut exit) = (Vec::new(), Exit::Success);
    let most = (MOST_CANDIDATES / shape.cover().candidates().len()).min(250_000);
    for input in Input::all(inputs)? {
        for item in input.items(shape, reading, |stream| stream) {
            let puzzle = match item {
                Ok(Item::Sudoku(record))
                    if record
                        .puzzle
                        .as_ref()
                        .is_ok_and(|puzzle| puzzle.variant().is_some()) =>
                {
                    Err(format!(
                        "{}: compare takes plain sudoku of one --size only",
                        record.source
                    ))
                }
                Ok(Item::Sudoku(mut record)) => {
                    if let Some(invalid) = partly_read::refusal(&record, options)? {
                        record.puzzle = Err(invalid);
                    } else if let Some(warning) =
                        Caveat::of(&record).and_then(|caveat| told.once(caveat))
                    {
                        output::complain(&warning);
                    }
                    record.puzzle.map_err(|invalid| invalid.to_string())
                }
                Ok(Item::Cover(record)) => {
                    Err(format!("{}: compare takes sudoku only", record.source))
                }
                Err(unreadable) => Err(unreadable.to_string()),
            };
            match puzzle {
                Ok(_) if puzzles.len() == most => {
                    bail!(
                        "compare takes at most {} puzzles of this size; give it a sample",
                        grouped(most as u64)
                    )
                }
                Ok(puzzle) => puzzles.push(puzzle),
                Err(problem) => {
                    output::complain(&problem);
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
