//! `sudonet generate`

use std::hash::{BuildHasher, RandomState};

use anyhow::{Result, anyhow, ensure};
use clap::builder::TypedValueParser;
use clap::{Args, ValueEnum};
use sudonet_coach::Level;
use sudonet_formats::{Advice, Complaint, Symbols};
use sudonet_grid::Shape;
use sudonet_lab::{Booklet, Error, Needs, Series, Symmetry};
use sudonet_runner::Engine;

use crate::args::{Global, Jobs, engines};
use crate::exit::{Exit, GaveUp};
use crate::geometry::Geometry;
use crate::output;
use crate::progress::{Progress, Total};
use crate::values::one_of;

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
  sudonet generate --level easy,medium,hard --count 4 --title 'Week 1' --format html > booklet.html
  sudonet generate --needs xy-wing
  sudonet generate --variant killer --level medium | sudonet solve
  sudonet generate --size 16 | sudonet solve --size 16
  sudonet generate --variant anti-knight | sudonet solve --variant anti-knight";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Generate {
    /// Only puzzles that `rate` gives this level. A list, such as easy,medium,hard, makes --count
    /// puzzles of each, in that order
    #[arg(long, ignore_case = true, value_delimiter = ',', value_parser = levels())]
    level: Vec<Level>,

    /// Only puzzles that need this: a technique as `explain` names it, such as xy-wing or
    /// skyscraper; a rule; a rung; or `search`
    #[arg(long, value_name = "NAME")]
    needs: Option<Needs>,

    /// How the clues lie, or a killer's cages
    #[arg(long, value_parser = one_of(SYMMETRIES))]
    symmetry: Option<Symmetry>,

    /// How many puzzles to make, of each level if --level lists several
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// Which series of puzzles to make: a number, or `random`, which says what it took
    #[arg(long, value_name = "N", default_value = "0", value_parser = seed)]
    seed: Seed,

    /// How to write them
    #[arg(short, long, default_value = "line")]
    format: Format,

    /// The title of the booklet that --format html makes [default: Sudoku]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// How many full grids to try for each puzzle [default: 100000; 1000 at 4×4; 50 for search; 100
    /// for variants and up to 16×16; 10 above; for killers, 1000 at 4×4, 300 up to 6×6, 50 up to
    /// 9×9 and 10 above]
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
    /// One puzzle a line; a killer's line holds its cages
    Line,
    /// A framed grid
    Grid,
    /// One object a line, with the rules, the solution and the score
    Json,
    /// A booklet to print on A4 or Letter, with no repeats, and solutions at the back
    Html,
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
        // A fresh seed is kept short, so that the user can type it to repeat the run.
        let seed = RandomState::new().hash_one(()) % 1_000_000_000;
        output::remark(&format!("seed {seed}"));
        seed
    }
}

impl Generate {
    pub(super) fn run(self, global: Global, geometry: &Geometry) -> Result<Exit> {
        ensure!(
            self.format == Format::Html || self.title.is_none(),
            "--title is for a booklet; add --format html"
        );
        let series = self.series(global, geometry);
        let total = series.total(self.count);
        ensure!(
            self.format != Format::Html || total <= Booklet::MOST_PUZZLES as u64,
            "a booklet holds at most {} puzzles",
            Booklet::MOST_PUZZLES
        );
        let progress = Progress::start(Total::Items(total), !global.quiet);
        let advised = |fault| with_advice(fault, global.shape);
        let texts = match self.format {
            Format::Line => series.lines(self.count).map_err(advised)?,
            Format::Grid => series.grids(self.count).map_err(advised)?,
            Format::Json => series.json_lines(self.count).map_err(advised)?,
            Format::Html => {
                let on_added = |added| progress.reach(added, added, "done");
                let mut booklet = series.booklet(self.count, on_added).map_err(advised)?;
                if let Some(title) = &self.title {
                    booklet = booklet.with_title(title);
                }
                progress.print(booklet.html().as_bytes())?;
                return Ok(Exit::Success);
            }
        };
        for (number, text) in (1..).zip(texts) {
            progress.print(&text.map_err(advised)?)?;
            progress.reach(number, number, "done");
        }
        Ok(Exit::Success)
    }

    fn series(&self, global: Global, geometry: &Geometry) -> Series {
        let symbols = match global.reading.symbols {
            Some(symbols) if global.shape.side() > 9 => symbols,
            _ => Symbols::default(),
        };
        Series {
            shape: global.shape,
            variant: global.reading.variant(global.shape),
            needs: self.needs.unwrap_or_default(),
            is_killer: geometry.is_killer(),
            levels: self.level.clone(),
            symmetry: self.symmetry,
            seed: self.seed.number(),
            attempts: self.attempts,
            engine: self.engine,
            symbols,
            jobs: self.jobs.get(),
        }
    }
}

/// A search that found no puzzle exits with 1 and says what to try. Any other error is unchanged.
fn with_advice(fault: Error, shape: Shape) -> anyhow::Error {
    let complaint = Complaint::new(fault.to_string());
    let advice = match fault {
        Error::NotFound(_) if shape.side() < 9 => "try more --attempts, or a larger --size",
        Error::NotFound(_) => "try more --attempts, or another --seed",
        Error::NoGridFound => "try another --seed",
        Error::NoGrid | Error::Impossible(_) => return GaveUp(complaint).into(),
        _ => return anyhow!(fault),
    };
    GaveUp(complaint.advising(Advice::InTerminal(advice.to_owned()))).into()
}
