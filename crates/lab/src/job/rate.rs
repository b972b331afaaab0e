//! The job of rating.

use std::io::Write;

use serde_json::json;
use sudonet_formats::{Format, Record, marks_line};
use sudonet_grid::{AnyVerdict, Problem, Shape, Status, Verdict, printable};
use sudonet_runner::Options;

use super::interface::{Job, puzzles_of};
use super::kind::PuzzleKind;
use super::report::Report;
use crate::json::json_line;
use crate::{Error, Rater, Rating};

/// How a rating is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RatingFormat {
    /// An aligned line of text.
    Line,
    /// A line of JSON.
    Json,
}

/// Rates each sudoku, and writes its rating on a line.
#[derive(Debug)]
pub struct RateJob {
    rater: Rater,
    format: RatingFormat,
}

impl RateJob {
    /// Takes from `options` what [`Rater::new`] does.
    pub fn new(shape: Shape, options: &Options, format: RatingFormat) -> Result<Self, Error> {
        Ok(Self {
            rater: Rater::new(shape, options)?,
            format,
        })
    }
}

impl Job for RateJob {
    type Finding<V: AnyVerdict> = Rating;

    fn options(&self) -> Option<&Options> {
        None
    }

    fn find_all(&mut self, records: &[&Record]) -> Result<Vec<Rating>, Error> {
        puzzles_of(records)
            .iter()
            .map(|puzzle| self.rater.rate(puzzle))
            .collect()
    }

    fn find(&mut self, _: &Problem) -> Result<Option<Rating>, Error> {
        Ok(None)
    }

    fn denies_one_solution(rating: &Rating) -> bool {
        matches!(
            rating.verdict,
            Verdict::Multiple(_) | Verdict::Unsolvable(_)
        )
    }

    fn write<P: PuzzleKind>(
        &self,
        record: &Record<P>,
        rating: Option<Rating>,
        report: &mut Report,
    ) {
        let out = &mut report.out;
        match self.format {
            RatingFormat::Line => match &rating {
                Some(rating) => _ = writeln!(out, "{}", as_line(record, rating)),
                None => out.extend(b"invalid\n"),
            },
            RatingFormat::Json => match P::as_sudoku(record) {
                Some(sudoku) => out.extend(as_json(sudoku, rating.as_ref()).as_bytes()),
                // DLX text is never rated, so it is written like any other invalid record.
                None => Format::Json.write(out, record, None),
            },
        }
        if let Some(rating) = rating {
            report.count(word(&rating), rating.verdict.status().into());
        }
    }

    fn shows_ignored(&self) -> bool {
        self.format == RatingFormat::Json
    }
}

/// The rung, or the status of a puzzle that has none.
fn word(rating: &Rating) -> &'static str {
    match rating.rung {
        Some(rung) => rung.name(),
        None => rating.verdict.status().name(),
    }
}

fn as_line<P>(record: &Record<P>, rating: &Rating) -> String {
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
    json_line(json!({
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
