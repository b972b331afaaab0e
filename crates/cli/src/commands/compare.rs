//! `sudonet compare`

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use sudonet_formats::ReadError;
use sudonet_grid::{Puzzle, Shape, grouped};
use sudonet_lab::{Comparison, Error, Item, Row, refusal_if_partly_read};
use sudonet_runner::{Engine, Options, RuleList, Search};

use crate::args::{Global, Guessing, engines, searches};
use crate::caveat::{Caveat, Told};
use crate::exit::Exit;
use crate::input::Input;
use crate::output;
use crate::progress::{Progress, Total};

/// Backtracking with no rules can take minutes on one sparse puzzle.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

/// Every configuration's verdicts are kept, to check the others against, so memory limits the
/// number of puzzles. Larger grids get as many candidates in all as this many 9×9 puzzles have.
const MOST_PUZZLES: usize = 250_000;
const MOST_CANDIDATES: usize = MOST_PUZZLES * 729;

const HEADINGS: [&str; 8] = [
    "engine", "rules", "search", "branch", "finished", "guesses", "messages", "time",
];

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
        progress.print(aligned(HEADINGS).as_bytes())?;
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
            progress.print(line(options, &row, puzzles.len()).as_bytes())?;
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
                    options.engine = engine;
                    options.rules = rules;
                    options.search = search;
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

fn line(options: &Options, row: &Row, puzzles: usize) -> String {
    let mut search = options.search.name();
    let mut branch = options.branch.name();
    if options.search == Search::None {
        branch = "-";
    } else if matches!(options.engine, Engine::Lanes | Engine::Worlds) {
        search = "its own";
        branch = "-";
    }
    aligned([
        options.engine.name(),
        &row.rules.to_string(),
        search,
        branch,
        &format!("{}/{puzzles}", row.finished),
        &grouped(row.guesses),
        &grouped(row.messages),
        &format!("{:.1?}", row.time),
    ])
}

fn aligned(cells: [&str; 8]) -> String {
    let [
        engine,
        rules,
        search,
        branch,
        finished,
        guesses,
        messages,
        time,
    ] = cells;
    format!(
        "{engine:<8} {rules:<26} {search:<10} {branch:<10} \
         {finished:>13} {guesses:>12} {messages:>14} {time:>9}\n"
    )
}

/// The puzzles that can be compared on. The rest are reported, and set the exit code.
fn read_all(
    inputs: Vec<OsString>,
    global: Global,
    options: &Options,
) -> Result<(Vec<Puzzle>, Exit)> {
    let candidates_each = global.shape.cover().candidates().len();
    let most = MOST_PUZZLES.min(MOST_CANDIDATES / candidates_each);
    let mut told = Told::default();
    let mut puzzles = Vec::new();
    let mut exit = Exit::Success;
    for input in Input::all(inputs)? {
        for item in input.items(global.shape, global.reading) {
            match admit(item, options, &mut told)? {
                Admitted::Yes(_) if puzzles.len() == most => {
                    let most = grouped(most as u64);
                    bail!("compare takes at most {most} puzzles of this size; give it a sample");
                }
                Admitted::Yes(puzzle) => puzzles.push(puzzle),
                Admitted::No(cause) => {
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

/// Whether a record can be compared on.
enum Admitted {
    Yes(Puzzle),
    No(String),
}

fn admit(item: Result<Item, ReadError>, options: &Options, told: &mut Told) -> Result<Admitted> {
    let record = match item {
        Ok(Item::Sudoku(record)) => record,
        Ok(Item::Cover(record)) => {
            let cause = format!("{}: compare takes sudoku only", record.source);
            return Ok(Admitted::No(cause));
        }
        Err(unreadable) => return Ok(Admitted::No(unreadable.to_string())),
    };
    if let Ok(puzzle) = &record.puzzle
        && puzzle.variant().is_some()
    {
        let cause = format!(
            "{}: compare takes plain sudoku of one --size only",
            record.source
        );
        return Ok(Admitted::No(cause));
    }
    if let Some(invalid) = refusal_if_partly_read(&record, options)? {
        return Ok(Admitted::No(invalid.to_string()));
    }
    if let Some(caveat) = Caveat::of(&record)
        && let Some(warning) = told.once(caveat)
    {
        output::complain(&warning);
    }
    Ok(match record.puzzle {
        Ok(puzzle) => Admitted::Yes(puzzle),
        Err(invalid) => Admitted::No(invalid.to_string()),
    })
}
