//! Captions and framed grids, for people. Captions are comments, so that all of it reads back.

use sudonet_grid::{Answer, CandidateId, Grid, Limit, Marks, Puzzle, Verdict, caveat};

use super::spelling::{self, differences};
use super::walls;
use crate::{Record, Symbols, printable};

pub(super) fn write(out: &mut Vec<u8>, record: &Record, answer: Option<&Answer>) {
    let (name, symbols) = (name(record), record.symbols());
    let text = match (&record.puzzle, answer) {
        (Ok(puzzle), Some(answer)) => format!("# {name}: {}", describe(record, puzzle, answer)),
        (Ok(puzzle), None) => format!("# {name}\n{}", puzzle_frame(puzzle, symbols)),
        (Err(invalid), _) => format!("# {name}: invalid\n# {invalid}\n"),
    };
    out.extend_from_slice(text.as_bytes());
}

pub(super) fn listed(record: &Record, number: u64, grid: &Grid) -> String {
    let picture = record
        .puzzle
        .iter()
        .map(|puzzle| grid_frame(puzzle, grid, record.symbols()));
    format!(
        "# {}: solution {number}\n{}{}\n",
        name(record),
        caveat_line(record),
        picture.collect::<String>()
    )
}

fn name(record: &Record) -> String {
    match &record.label {
        Some(label) => format!("{} ({})", printable(label), record.source),
        None => record.source.to_string(),
    }
}

/// The line of a caption that names what was not read, if anything.
fn caveat_line(record: &Record) -> String {
    caveat(&record.ignored()).map_or_else(String::new, |caveat| format!("# {caveat}\n"))
}

fn describe(record: &Record, puzzle: &Puzzle, answer: &Answer) -> String {
    let symbols = record.symbols();
    let guessing = guessing(answer.guesses);
    let (caption, picture) = match (&answer.verdict, &answer.unproved) {
        (Verdict::Solved { grid, unique }, _) => (
            solved(&guessing, *unique),
            grid_frame(puzzle, grid, symbols),
        ),
        (Verdict::Stalled(marks), _) => (
            stalled(&guessing, marks),
            marks_frame(puzzle, marks, symbols),
        ),
        (Verdict::Multiple(both), _) => (multiple(&guessing), compare(puzzle, both, symbols)),
        (Verdict::Unsolvable(flaw), _) => {
            let cause = spelling::flaw(*flaw, puzzle, symbols);
            (
                format!("unsolvable, shown {guessing}\n# {cause}"),
                puzzle_frame(puzzle, symbols),
            )
        }
        (Verdict::Limit(budget), Some(grid)) => (
            format!("{}\n{UNPROVED}", limit(&guessing, *budget)),
            grid_frame(puzzle, grid, symbols),
        ),
        (Verdict::Limit(budget), None) => {
            (limit(&guessing, *budget), puzzle_frame(puzzle, symbols))
        }
        (verdict, _) => (format!("{} {guessing}", verdict.status()), String::new()),
    };
    format!("{caption}\n{}{picture}", caveat_line(record))
}

pub(super) const UNPROVED: &str = "# This solution was found, but not proved unique.";

pub(super) fn guessing(guesses: u64) -> String {
    match guesses {
        0 => "without guessing".to_owned(),
        1 => "after 1 guess".to_owned(),
        _ => format!("after {guesses} guesses"),
    }
}

pub(super) fn solved(guessing: &str, is_unique: bool) -> String {
    format!(
        "solved {guessing}; {}",
        if is_unique {
            "the solution is unique"
        } else {
            "not checked for other solutions"
        }
    )
}

pub(super) fn stalled(guessing: &str, marks: &Marks) -> String {
    format!(
        "stalled {guessing}; {} candidates are live",
        marks.live().count()
    )
}

pub(super) fn multiple(guessing: &str) -> String {
    format!("multiple solutions, found {guessing}; here are two")
}

pub(super) fn limit(guessing: &str, budget: Limit) -> String {
    format!(
        "limit reached {guessing}; {}",
        if budget == Limit::Time {
            "the time ran out"
        } else {
            "no further guess is allowed"
        }
    )
}

fn compare(puzzle: &Puzzle, both: &[Grid; 2], symbols: Symbols) -> String {
    let ([first, second], cells) = (
        both.each_ref()
            .map(|grid| grid_frame(puzzle, grid, symbols)),
        differences(both),
    );
    let names: String = cells
        .chunks(12)
        .map(|names| format!("# {}\n", names.join(" ")))
        .collect();
    format!(
        "{first}# The second differs in {} cells:\n{names}{second}",
        cells.len()
    )
}

fn puzzle_frame(puzzle: &Puzzle, symbols: Symbols) -> String {
    match puzzle.pencil_marks() {
        Some(marks) => marks_frame(puzzle, marks, symbols),
        None => grid_frame(puzzle, puzzle.clues(), symbols),
    }
}

fn grid_frame(puzzle: &Puzzle, grid: &Grid, symbols: Symbols) -> String {
    frame(
        puzzle,
        &grid
            .cells()
            .iter()
            .map(|&digit| symbols.spell(digit))
            .collect::<Vec<_>>(),
    )
}

fn marks_frame(puzzle: &Puzzle, marks: &Marks, symbols: Symbols) -> String {
    frame(
        puzzle,
        &spelling::marks_cells(puzzle.shape(), marks, symbols),
    )
}

/// Pencil marks with a star on each of some cells, and some marks struck, as forums write them: `*19` and `59-1`.
#[doc(hidden)]
pub fn marked_up(
    puzzle: &Puzzle,
    marks: &Marks,
    starred: &[usize],
    struck: &[CandidateId],
    symbols: Symbols,
) -> String {
    let (shape, mut kept) = (puzzle.shape(), marks.clone());
    struck.iter().for_each(|&mark| kept.set(mark, false));
    let mut cells = spelling::marks_cells(shape, &kept, symbols);
    for (cell, digit) in struck.iter().map(|&mark| shape.locate(mark)) {
        cells[cell] += &format!("-{}", symbols.spell(digit));
    }
    let star = |(cell, word): (usize, String)| {
        if starred.contains(&cell) {
            format!("*{word}")
        } else {
            word
        }
    };
    frame(
        puzzle,
        &cells.into_iter().enumerate().map(star).collect::<Vec<_>>(),
    )
}

/// Draws the boxes around cells, each column as wide as its widest cell.
fn frame(puzzle: &Puzzle, cells: &[String]) -> String {
    let (shape, side) = (puzzle.shape(), puzzle.shape().side());
    if let Some(variant) = puzzle
        .variant()
        .filter(|variant| walls::are_needed(variant))
    {
        return walls::frame(variant, cells) + &walls::other_rules(variant);
    }
    let widest = |column| {
        cells
            .iter()
            .skip(column)
            .step_by(side)
            .map(String::len)
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..side).map(widest).collect();
    let stroke =
        |widths: &[usize]| "-".repeat(widths.iter().sum::<usize>() + widths.len() + 1) + "+";
    let rule = format!(
        "+{}\n",
        widths
            .chunks(shape.box_width())
            .map(stroke)
            .collect::<String>()
    );
    let mut text = rule.clone();
    for band in cells.chunks(side * shape.box_height()) {
        for row in band.chunks(side) {
            for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
                text += if column % shape.box_width() == 0 {
                    "| "
                } else {
                    ""
                };
                text += cell;
                text.extend(std::iter::repeat_n(' ', width + 1 - cell.len()));
            }
            text += "|\n";
        }
        text += &rule;
    }
    text.extend(puzzle.variant().map(walls::other_rules));
    text
}
