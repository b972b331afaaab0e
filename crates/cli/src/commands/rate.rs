//! `sudonet rate`

use std::ffi::OsString;
use std::io::Write;

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde_json::json;
use sudonet_formats::{Record, marks_line};
use sudonet_grid::{Problem, Puzzle, Status, Verdict, printable};
use sudonet_lab::{Batch, Error, Rater, Rating};
use sudonet_runner::{Engine, Options};

use crate::args::{Global, Jobs, Searching, engines};
use crate::chunk::{Done, Job};
use crate::exit::Exit;
use crate::output;
use crate::stream::Stream;

const EXAMPLES: &str = "The rungs are singles, locked, pairs, triples, quads-fish, chains, nets \
and search. A puzzle without exactly one solution gets its status instead. The depth is 0 if \
singles finish and 1 if nets do. On the search rung it is 2 if `--rules all,nested-nets` would \
finish without guessing, and otherwise 3.

The score is the cost of the hardest step that a player cannot avoid, on Sudoku Explainer's scale. \
The level is easy below 1.5, medium below 2.5, hard below 5.0, diabolical below 9.0, and otherwise \
extreme.

Examples:
  sudonet rate puzzles.txt
  sudonet generate --count 100 | sudonet rate --format json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Rate {
    /// A file in any layout, - for standard input, or the puzzle itself
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,

    /// How to write each rating
    #[arg(short, long, default_value = "line")]
    format: Format,

    #[command(flatten)]
    jobs: Jobs,

    /// What applies the rules: direct or network, which have them all
    #[arg(long, help_heading = "Solving", default_value = "direct")]
    #[arg(value_parser = engines(), hide_possible_values = true)]
    engine: Engine,

    #[command(flatten)]
    searching: Searching,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Line,
    Json,
}

impl Rate {
    pub(super) fn run(self, global: Global) -> Result<Exit> {
        let mut options = self.searching.options();
        options.engine = self.engine;
        let stream = Stream::new(self.inputs, global, Batch::new(self.jobs.get()))?;
        let totals = stream.run(|| {
            Ok(Judge {
                rater: Rater::new(global.shape, &options)?,
                format: self.format,
            })
        })?;
        Ok(totals.exit)
    }
}

struct Judge {
    rater: Rater,
    format: Format,
}

impl Job for Judge {
    type Finding = Rating;

    fn options(&self) -> Option<&Options> {
        None
    }

    fn find(&mut self, puzzles: &[&Puzzle]) -> Result<Vec<Rating>, Error> {
        puzzles
            .iter()
            .map(|puzzle| self.rater.rate(puzzle))
            .collect()
    }

    fn denies_one_solution(rating: &Rating) -> bool {
        matches!(
            rating.verdict,
            Verdict::Multiple(_) | Verdict::Unsolvable(_)
        )
    }

    fn shows_ignored(&self) -> bool {
        matches!(self.format, Format::Json)
    }

    fn write(&self, record: &Record, rating: Option<Rating>, done: &mut Done) {
        let line = match (self.format, &rating) {
            (Format::Json, _) => as_json(record, rating.as_ref()),
            (Format::Line, None) => "invalid".to_owned(),
            (Format::Line, Some(rating)) => as_line(record, rating),
        };
        _ = writeln!(done.out, "{}", line.trim_end());
        if let Some(rating) = rating {
            done.count(word(&rating), rating.verdict.status().into());
        }
    }

    fn cover(&mut self, refused: &Record<Problem>, done: &mut Done) -> Result<(), Error> {
        match self.format {
            Format::Line => done.out.extend(b"invalid\n"),
            Format::Json => sudonet_formats::Format::Json.write(&mut done.out, refused, None),
        }
        Ok(())
    }
}

/// The rung, or the status of a puzzle that has none.
fn word(rating: &Rating) -> &'static str {
    match rating.rung {
        Some(rung) => rung.name(),
        None => rating.verdict.status().name(),
    }
}

fn as_line(record: &Record, rating: &Rating) -> String {
    let Rating {
        clues, candidates, ..
    } = rating;
    let word = word(rating);
    let label = printable(record.label.as_deref().unwrap_or_default());
    let line = format!("{word:<10} {clues:>3} clues {candidates:>4} candidates  {label}");
    let mut line = line.trim_end().to_owned();
    if let Some(depth) = rating.depth {
        line += &format!("  depth {depth}");
    }
    if let Some(score) = rating.score {
        line += &format!("  score {score:>4}  {}", score.level());
    }
    line
}

fn as_json(record: &Record, rating: Option<&Rating>) -> String {
    let status = rating.map_or(Status::Invalid, |rating| rating.verdict.status());
    let rung = rating.and_then(|rating| rating.rung);
    let score = rating.and_then(|rating| rating.score);
    let puzzle = record.puzzle.as_ref().ok();
    let marks = puzzle.and_then(|puzzle| Some(marks_line(puzzle.shape(), puzzle.pencil_marks()?)));
    let variants = puzzle.map(|puzzle| puzzle.variant_names().join(","));
    let ignored = puzzle.map(|_| record.ignored());
    output::json_line(json!({
        "status": status.name(),
        "rung": rung.map(|rung| rung.name()),
        "clues": rating.map(|rating| rating.clues),
        "candidates": rating.map(|rating| rating.candidates),
        "source": record.source.to_string(),
        "label": record.label.as_deref().map(printable),
        "size": puzzle.map(|puzzle| puzzle.shape().side()),
        "puzzle": puzzle.map(|puzzle| puzzle.clues().to_string()),
        "puzzle_marks": marks,
        "variant": variants.filter(|names| !names.is_empty()),
        "depth": rating.and_then(|rating| rating.depth),
        "score": score.map(|score| score.value()),
        "level": score.map(|score| score.level().name()),
        "ignored": ignored.filter(|names| !names.is_empty()),
        "error": record.puzzle.as_ref().err().map(ToString::to_string),
    }))
}
