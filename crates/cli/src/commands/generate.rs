//! `sudonet generate`

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use anyhow::{Result, anyhow, ensure};
use clap::{Args, ValueEnum};
use serde_json::json;
use sudonet_coach::Level;
use sudonet_formats::{Record, Source, Symbols};
use sudonet_grid::{Puzzle, Shape, Verdict};
use sudonet_lab::{Batch, Error, Feed, Generator, Needs, Rater, Rating, Symmetry};
use sudonet_runner::{Engine, Options};

use super::booklet::{self, Entry};
use crate::args::{Global, Jobs, engines};
use crate::exit::{Exit, GaveUp};
use crate::output;
use crate::progress::{Progress, Total};
use crate::values::one_of;

/// A booklet is held whole, to put its solutions at the back.
const MOST_IN_BOOKLET: u64 = 1000;
/// After this many repeats in a row, there are few other puzzles to be had.
const MOST_REPEATS: u32 = 1000;

const SYMMETRIES: [(&str, Symmetry); 4] = [
    ("rotate-180", Symmetry::Rotate180),
    ("rotate-90", Symmetry::Rotate90),
    ("mirror", Symmetry::Mirror),
    ("diagonal", Symmetry::Diagonal),
];

const EXAMPLES: &str = "The same seed gives the same puzzles, whatever the engine and jobs.

Examples:
  sudonet generate --count 10 --seed 42
  sudonet generate --level hard --symmetry rotate-180 --count 12 --seed random --format html > booklet.html
  sudonet generate --needs x-wing
  sudonet generate --size 16 | sudonet solve --size 16
  sudonet generate --variant anti-knight | sudonet solve --variant anti-knight";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Generate {
    /// Only puzzles that `rate` gives this level
    #[arg(long, ignore_case = true, value_parser = one_of(Level::all().map(|level| (level.name(), level))))]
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

fn seed(text: &str) -> Result<Seed, &'static str> {
    if text == "random" {
        Ok(Seed::Random)
    } else {
        text.parse()
            .map(Seed::Given)
            .map_err(|_| "expected a whole number, or random")
    }
}

impl Generate {
    pub(super) fn run(self, global: Global) -> Result<Exit> {
        let (
            Global {
                shape,
                reading,
                quiet,
                ..
            },
            Self { count, format, .. },
        ) = (global, &self);
        let (count, format) = (*count, *format);
        ensure!(
            format != Format::Html || count <= MOST_IN_BOOKLET,
            "a booklet holds at most {MOST_IN_BOOKLET} puzzles"
        );
        let seed = match self.seed {
            Seed::Given(seed) => seed,
            // Short enough to type again.
            Seed::Random => {
                let seed = RandomState::new().hash_one(()) % 1_000_000_000;
                output::remark(&format!("seed {seed}"));
                seed
            }
        };
        let make_worker = || {
            let (mut generator, mut options) = (self.generator(global)?, Options::default());
            options.engine = Engine::Direct;
            let mut rater = matches!(format, Format::Json | Format::Html)
                .then(|| Rater::new(shape, &options))
                .transpose()?;
            Ok(move |positions: Vec<u64>| {
                let puzzle = generator.generate(seed, positions[0])?;
                Ok((
                    rater
                        .as_mut()
                        .map(|rater| rater.rate(&puzzle))
                        .transpose()?,
                    puzzle,
                ))
            })
        };
        // A booklet reads on past its repeats.
        let positions = if format == Format::Html && count > 0 {
            u64::MAX
        } else {
            count
        };
        let read =
            move |feed: &Feed<u64, _>| _ = (0..positions).all(|position| feed.push(position));
        let (results, progress) = (
            Batch::new(self.jobs.get()).start(read, make_worker)?,
            Progress::start(Total::Items(count), !quiet),
        );
        let symbols = reading
            .symbols
            .filter(|_| shape.side() > 9)
            .unwrap_or_default();
        let (mut entries, mut seen, mut repeats, mut made) = (Vec::new(), HashSet::new(), 0, 0);
        for result in results {
            let (rating, puzzle): (Option<Rating>, Puzzle) = match result.flatten() {
                Ok(made) => made,
                Err(fault) => return give_up(fault, shape),
            };
            if format == Format::Html && !seen.insert(puzzle.clues().clone()) {
                repeats += 1;
                ensure!(
                    repeats < MOST_REPEATS,
                    "only {made} different puzzles of this kind turned up"
                );
                continue;
            }
            (made, repeats) = (made + 1, 0);
            match rating.map(|rating| (rating.verdict, rating.score)) {
                Some((Verdict::Solved { grid, .. }, score)) if format == Format::Html => entries
                    .push(Entry {
                        puzzle,
                        solution: grid,
                        score,
                    }),
                Some((Verdict::Solved { grid, .. }, score)) => progress.print(
                    as_json(
                        &Entry {
                            puzzle,
                            solution: grid,
                            score,
                        },
                        seed,
                        made,
                        symbols,
                    )
                    .as_bytes(),
                )?,
                Some(_) => return Err(anyhow!(sudonet_runner::Error::WrongSolution)),
                None if format == Format::Grid => {
                    progress.print(&as_grid(puzzle, seed, made, symbols))?
                }
                None => progress.print(format!("{}\n", symbols.line(puzzle.clues())).as_bytes())?,
            }
            progress.reach(made, made, "done");
            if made == count {
                break;
            }
        }
        progress
            .print(booklet::html(&entries, seed, &|digit| symbols.spell(digit)).as_bytes())
            .map(|()| Exit::Success)
    }

    fn generator(&self, Global { shape, reading, .. }: Global) -> Result<Generator, Error> {
        let (mut options, variant, needs) = (
            Options::default().on_fastest_engine(shape),
            reading.variant(shape),
            self.needs.unwrap_or_default(),
        );
        options.engine = self
            .engine
            .or(variant.as_ref().map(|_| Engine::Direct))
            .unwrap_or(options.engine);
        let mut generator = match &variant {
            Some(variant) => Generator::for_variant(variant, &options, needs)?,
            None => Generator::new(shape, &options, needs)?,
        };
        self.attempts
            .into_iter()
            .for_each(|attempts| generator.limit_attempts(attempts));
        (generator.level, generator.symmetry) = (self.level, self.symmetry);
        Ok(generator)
    }
}

fn give_up(fault: Error, shape: Shape) -> Result<Exit> {
    let advice = match fault {
        Error::NotFound(_) if shape.side() < 9 => "; try more --attempts, or a larger --size",
        Error::NotFound(_) => "; try more --attempts, or another --seed",
        Error::NoGridFound => "; try another --seed",
        Error::NoGrid | Error::Impossible(_) => "",
        _ => return Err(anyhow!(fault)),
    };
    Err(GaveUp(format!("{fault}{advice}")).into())
}

fn as_grid(puzzle: Puzzle, seed: u64, number: u64, symbols: Symbols) -> Vec<u8> {
    let (mut out, record) = (
        Vec::new(),
        Record::new(Source::new(&format!("seed {seed}"), number), puzzle),
    );
    sudonet_formats::Format::Grid.write(&mut out, &record.spelt(symbols), None);
    out
}

fn as_json(
    Entry {
        puzzle,
        solution,
        score,
    }: &Entry,
    seed: u64,
    number: u64,
    symbols: Symbols,
) -> String {
    output::json_line(json!({
        "puzzle": symbols.line(puzzle.clues()),
        "solution": symbols.line(solution),
        "size": puzzle.shape().side(),
        "variant": Some(puzzle.variant_names().join(",")).filter(|names| !names.is_empty()),
        "clues": puzzle.clues().filled().count(),
        "score": score.map(|score| score.value()),
        "level": score.map(|score| score.level().name()),
        "seed": seed,
        "number": number,
    }))
}
