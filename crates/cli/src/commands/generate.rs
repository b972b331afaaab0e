//! `sudonet generate`

use std::hash::{BuildHasher, RandomState};

use anyhow::{Result, anyhow, ensure};
use clap::builder::TypedValueParser;
use clap::{Args, ValueEnum};
use serde_json::json;
use sudonet_coach::Level;
use sudonet_formats::{Record, Source, Symbols};
use sudonet_grid::{Puzzle, Shape};
use sudonet_lab::{Batch, Booklet, Entry, Error, Feed, Generator, Needs, Rater, Results, Symmetry};
use sudonet_runner::{Engine, Options};

use crate::args::{Global, Jobs, engines};
use crate::exit::{Exit, GaveUp};
use crate::output;
use crate::progress::{Progress, Total};
use crate::values::one_of;

/// A booklet is held whole, to put its solutions at the back.
const MOST_IN_BOOKLET: u64 = 1000;

const SYMMETRIES: [(&str, Symmetry); 4] = [
    ("rotate-180", Symmetry::Rotate180),
    ("rotate-90", Symmetry::Rotate90),
    ("mirror", Symmetry::Mirror),
    ("diagonal", Symmetry::Diagonal),
];

const EXAMPLES: &str = "The same seed gives the same puzzles, whatever the engine and jobs.

Examples:
  sudonet generate --count 10 --seed 42
  sudonet generate --level hard --symmetry rotate-180 --count 12 --seed random \
--format html > booklet.html
  sudonet generate --needs x-wing
  sudonet generate --size 16 | sudonet solve --size 16
  sudonet generate --variant anti-knight | sudonet solve --variant anti-knight";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Generate {
    /// Only puzzles that `rate` gives this level
    #[arg(long, ignore_case = true, value_parser = levels())]
    level: Option<Level>,

    /// Only puzzles that need this rule, and stall with the rest of its rung; or a rung, or
    /// `search`
    #[arg(long, value_name = "RULE")]
    needs: Option<Needs>,

    /// How the clues lie
    #[arg(long, value_parser = one_of(SYMMETRIES))]
    symmetry: Option<Symmetry>,

    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// Which series of puzzles to make: a number, or `random`, which says what it took
    #[arg(long, value_name = "N", default_value = "0", value_parser = seed)]
    seed: Seed,

    /// How to write them
    #[arg(short, long, default_value = "line")]
    format: Format,

    /// How many full grids to try for each puzzle [default: 100000; 1000 at 4×4; 50 for search; 100
    /// for variants and up to 16×16; 10 above]
    #[arg(long, value_name = "N")]
    attempts: Option<u32>,

    /// What proves that there is one solution [default: the fastest that can serve]
    #[arg(long, value_parser = engines())]
    engine: Option<Engine>,

    #[command(flatten)]
    jobs: Jobs,
}

#[derive(Clone, Copy)]
enum Seed {
    Given(u64),
    Random,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// One puzzle a line
    Line,
    /// A framed grid
    Grid,
    /// One object a line, with the solution and the score
    Json,
    /// A booklet to print on A4 or Letter, with no repeats, and solutions at the back
    Html,
}

/// What a worker sends back. Only some formats need a puzzle to be solved and scored.
enum Made {
    Bare(Puzzle),
    Rated(Entry),
}

fn levels() -> impl TypedValueParser<Value = Level> {
    one_of(Level::all().map(|level| (level.name(), level)))
}

fn seed(text: &str) -> Result<Seed, &'static str> {
    match text.parse() {
        Ok(seed) => Ok(Seed::Given(seed)),
        Err(_) if text == "random" => Ok(Seed::Random),
        Err(_) => Err("expected a whole number, or random"),
    }
}

impl Seed {
    fn number(self) -> u64 {
        if let Self::Given(seed) = self {
            return seed;
        }
        // Short enough to type again.
        let seed = RandomState::new().hash_one(()) % 1_000_000_000;
        output::remark(&format!("seed {seed}"));
        seed
    }
}

impl Generate {
    pub(super) fn run(self, global: Global) -> Result<Exit> {
        ensure!(
            self.format != Format::Html || self.count <= MOST_IN_BOOKLET,
            "a booklet holds at most {MOST_IN_BOOKLET} puzzles"
        );
        let seed = self.seed.number();
        let symbols = match global.reading.symbols {
            Some(symbols) if global.shape.side() > 9 => symbols,
            _ => Symbols::default(),
        };
        let results = self.start(global, seed)?;
        let progress = Progress::start(Total::Items(self.count), !global.quiet);

        let mut booklet = Booklet::new(seed, symbols);
        let mut number = 1;
        for result in results {
            match result
                .flatten()
                .map_err(|fault| with_advice(fault, global.shape))?
            {
                Made::Bare(puzzle) if self.format == Format::Grid => {
                    progress.print(&as_grid(puzzle, seed, number, symbols))?;
                }
                Made::Bare(puzzle) => {
                    let line = symbols.line(puzzle.clues()) + "\n";
                    progress.print(line.as_bytes())?;
                }
                Made::Rated(entry) if self.format == Format::Json => {
                    progress.print(as_json(&entry, seed, number, symbols).as_bytes())?;
                }
                Made::Rated(entry) => {
                    let is_new = booklet.add(entry)?;
                    if !is_new {
                        continue;
                    }
                }
            }
            progress.reach(number, number, "done");
            if number == self.count {
                break;
            }
            number += 1;
        }
        if self.format == Format::Html {
            progress.print(booklet.html().as_bytes())?;
        }
        Ok(Exit::Success)
    }

    /// Starts the workers on a seed's series of puzzles.
    fn start(&self, global: Global, seed: u64) -> Result<Results<Result<Made, Error>>, Error> {
        // A booklet skips repeats, so it cannot know how far into the series it must go.
        let is_open_ended = self.format == Format::Html && self.count > 0;
        let length = if is_open_ended { u64::MAX } else { self.count };
        let read = move |feed: &Feed<u64, _>| {
            for position in 0..length {
                if !feed.push(position) {
                    break;
                }
            }
        };
        Batch::new(self.jobs.get()).start(read, || {
            let mut generator = self.generator(global)?;
            let mut rater = self.rater(global.shape)?;
            // This kind of batch gives a worker one position at a time.
            Ok(move |positions: Vec<u64>| {
                let puzzle = generator.generate(seed, positions[0])?;
                match &mut rater {
                    Some(rater) => Ok(Made::Rated(Entry::new(puzzle, rater)?)),
                    None => Ok(Made::Bare(puzzle)),
                }
            })
        })
    }

    fn generator(&self, global: Global) -> Result<Generator, Error> {
        let needs = self.needs.unwrap_or_default();
        let mut options = Options::default().on_fastest_engine(global.shape);
        let mut generator = match global.reading.variant(global.shape) {
            Some(variant) => {
                options.engine = self.engine.unwrap_or(Engine::Direct);
                Generator::for_variant(&variant, &options, needs)?
            }
            None => {
                options.engine = self.engine.unwrap_or(options.engine);
                Generator::new(global.shape, &options, needs)?
            }
        };
        if let Some(attempts) = self.attempts {
            generator.limit_attempts(attempts);
        }
        generator.level = self.level;
        generator.symmetry = self.symmetry;
        Ok(generator)
    }

    /// `None` if the format shows neither solution nor score.
    fn rater(&self, shape: Shape) -> Result<Option<Rater>, Error> {
        if matches!(self.format, Format::Line | Format::Grid) {
            return Ok(None);
        }
        let mut options = Options::default();
        options.engine = Engine::Direct;
        Ok(Some(Rater::new(shape, &options)?))
    }
}

/// Tells a search that found nothing, which the user may try again, from a real error.
fn with_advice(fault: Error, shape: Shape) -> anyhow::Error {
    let advice = match fault {
        Error::NotFound(_) if shape.side() < 9 => "; try more --attempts, or a larger --size",
        Error::NotFound(_) => "; try more --attempts, or another --seed",
        Error::NoGridFound => "; try another --seed",
        Error::NoGrid | Error::Impossible(_) => "",
        _ => return anyhow!(fault),
    };
    GaveUp(format!("{fault}{advice}")).into()
}

fn as_grid(puzzle: Puzzle, seed: u64, number: u64, symbols: Symbols) -> Vec<u8> {
    let source = Source::new(&format!("seed {seed}"), number);
    let record = Record::new(source, puzzle).spelt(symbols);
    let mut out = Vec::new();
    sudonet_formats::Format::Grid.write(&mut out, &record, None);
    out
}

fn as_json(entry: &Entry, seed: u64, number: u64, symbols: Symbols) -> String {
    let Entry {
        puzzle,
        solution,
        score,
    } = entry;
    let variants = puzzle.variant_names().join(",");
    output::json_line(json!({
        "puzzle": symbols.line(puzzle.clues()),
        "solution": symbols.line(solution),
        "size": puzzle.shape().side(),
        "variant": if variants.is_empty() { None } else { Some(variants) },
        "clues": puzzle.clues().filled().count(),
        "score": score.map(|score| score.value()),
        "level": score.map(|score| score.level().name()),
        "seed": seed,
        "number": number,
    }))
}
