//! Finds a one-line puzzle among whatever else its line holds.

use sudonet_grid::Shape;

use super::beside::Beside;
use super::cells::{self, Notation, is_cell, is_cell_like};
use super::whole;
use super::words::is_separator;
use crate::read::puzzle::draft::Draft;
use crate::read::puzzle::fault::Fault;
use crate::read::puzzle::parsed::{Cell, Parsed};
use crate::symbols::is_large;

/// An unbroken run of symbols in a line.
#[derive(Clone, Copy)]
struct Run<'a> {
    text: &'a str,
    /// Its byte offset in the line.
    start: usize,
    /// How many symbols it has, less the `+` of each entry.
    length: usize,
}

impl Run<'_> {
    fn is_mostly_cells(&self, shape: Shape) -> bool {
        if !self
            .text
            .contains(|symbol: char| symbol == '.' || symbol.is_alphanumeric())
        {
            return false;
        }
        let cells = self
            .text
            .matches(|symbol| is_cell_like(symbol, shape))
            .count();
        if 5 * cells >= 4 * self.length {
            return true;
        }
        // It may still be a grid whose digits or blank are letters.
        let has_digits = self.text.contains(char::is_numeric) || is_large(shape);
        has_digits
            && self.is_about_right(shape)
            && cells::are_cells(&cells::split(self.text), shape)
    }

    /// Whether it is within a tenth of the length of a grid or of its pencil marks.
    fn is_about_right(&self, shape: Shape) -> bool {
        let fits = |length: usize| self.length.abs_diff(length) <= (length / 10).max(2);
        fits(shape.cells()) || fits(shape.cells() * shape.side())
    }

    fn has_blank(&self, shape: Shape) -> bool {
        let words = cells::split(self.text);
        let notation = Notation::of(&words, shape);
        words
            .iter()
            .any(|word| notation.cell(word) == Some(Cell::Open))
    }

    /// Whether it is more than half a grid, and nothing but cells.
    fn is_remnant(&self, shape: Shape) -> bool {
        2 * self.length > shape.cells() && self.text.chars().all(|symbol| is_cell(symbol, shape))
    }

    /// Whether it has too much of a puzzle in it to be part of a title.
    fn is_damaged_puzzle(&self, shape: Shape) -> bool {
        let length = self.length;
        let digits = self.text.matches(char::is_numeric).count();
        // A timestamp has up to fourteen digits.
        let is_cut_short =
            length > 2 * shape.side().max(10) || digits > 14 || self.text.contains("..");
        let has_unknown_blanks = length > 60 && self.is_about_right(shape) && digits >= 12;
        let is_another_size =
            length > 30 && (digits > 0 || length > 81) && whole::shape_of(self.text).is_some();
        let is_damaged_letters = length > 200 && is_large(shape) && self.is_about_right(shape);
        (is_cut_short && self.is_mostly_cells(shape))
            || has_unknown_blanks
            || is_another_size
            || is_damaged_letters
    }

    /// Reads it. A fault's column counts from the start of its line.
    fn read(&self, line: &str, shape: Shape) -> Result<Parsed, Fault> {
        let mut read = whole::from_symbols(self.text, shape);
        if let Err(Fault {
            column: Some(column),
            ..
        }) = &mut read
        {
            *column += line[..self.start].chars().count();
        }
        read
    }
}

pub(crate) fn is_link(line: &str) -> bool {
    line.contains("://")
        || line.contains("www.")
        || line
            .split_once('?')
            .is_some_and(|(_, query)| query.contains('='))
}

/// The runs that are long enough to be a grid, or a good part of one.
fn long_runs(line: &str) -> Vec<Run<'_>> {
    let link = is_link(line);
    let ends_run = |symbol: char| match symbol {
        '.' | '0'..='9' => false,
        '?' => link,
        _ => is_separator(symbol) && symbol != '+' || "=&#<>“”‘’".contains(symbol),
    };
    let length = |text: &str| text.chars().filter(|&symbol| symbol != '+').count();
    let run = |text| Run {
        text,
        start: whole::offset(text, line),
        length: length(text),
    };
    line.split(ends_run)
        .filter(|text| text.len() >= 12)
        .map(run)
        .collect()
}

/// The record on a line that has a run about as long as a puzzle, with whatever stands beside it.
pub(crate) fn find(line: &str, number: u64, shape: Shape) -> Option<Draft> {
    if is_link(line) && (line.contains("%2E") || line.contains("%2e")) {
        return find(&line.replace("%2E", ".").replace("%2e", "."), number, shape);
    }
    let mut runs = long_runs(line);
    runs.retain(|run| run.is_mostly_cells(shape));
    let mut grids = runs.clone();
    grids.retain(|run| run.is_about_right(shape));
    if grids.is_empty() {
        return None;
    }
    if grids.len() > 2 {
        let cause = format!("the line holds {} grids; put one on each line", grids.len());
        return Some(Draft::invalid(number, cause));
    }

    // A full grid is the puzzle only if nothing else can be: a damaged puzzle must not give way to
    // its solution.
    let puzzle = match grids.iter().chain(&runs).find(|run| run.has_blank(shape)) {
        Some(unsolved) => unsolved,
        None => runs
            .iter()
            .find(|run| run.is_about_right(shape) || run.is_remnant(shape))?,
    };
    let remnants = runs.iter().filter(|run| run.is_remnant(shape));
    let other = grids
        .iter()
        .chain(remnants)
        .find(|run| run.start != puzzle.start);
    // Where pencil marks come before their clues, the shorter run is the puzzle.
    if let Some(clues) = other
        && clues.length < puzzle.length / 2
        && clues.has_blank(shape)
    {
        return Some(read_line(line, number, clues, Some(puzzle), shape));
    }
    Some(read_line(line, number, puzzle, other, shape))
}

/// Reads a puzzle with what stands beside it. The other run is its solution or its pencil marks.
fn read_line(line: &str, number: u64, puzzle: &Run, other: Option<&Run>, shape: Shape) -> Draft {
    let mut beside = Beside {
        before: line[..puzzle.start].to_owned(),
        after: line[puzzle.start + puzzle.text.len()..].to_owned(),
    };
    let mut solution = None;
    let mut marks = None;
    if let Some(other) = other {
        beside.cut_out(other.text);
        let read = other.read(line, shape);
        if other.length > 2 * shape.cells() && !read.as_ref().is_ok_and(Parsed::is_full) {
            marks = Some(read);
        } else {
            solution = Some(read);
        }
    }
    let puzzle = puzzle.read(line, shape).and_then(|mut parsed| {
        if let Some(marks) = marks {
            let marks = marks?.seeds();
            parsed.keep_marks(|cell, digit| marks.is_live(shape.candidate(cell, digit)));
        }
        beside = beside.apply(&mut parsed)?;
        Ok(parsed)
    });
    Draft {
        line: number,
        label: label(&beside),
        puzzle,
        solution,
    }
}

/// The label that the text beside a puzzle makes. The rest of a link makes none.
fn label(beside: &Beside) -> Option<String> {
    let is_padding = |symbol: char| symbol.is_whitespace() || ",;:=|#\"'`“”‘’[]".contains(symbol);
    let mut pieces = Vec::new();
    for piece in beside.before.lines().chain(beside.after.lines()) {
        let piece = piece.trim_matches(is_padding);
        if !piece.is_empty() {
            pieces.push(piece);
        }
    }
    if is_link(pieces.first()?) {
        return None;
    }
    Some(pieces.join(" "))
}

/// The invalid record on a line that is no row, but has too much of a puzzle in it to be a title.
pub(crate) fn find_damaged(line: &str, number: u64, shape: Shape) -> Option<Draft> {
    let runs = long_runs(line);
    let run = runs.iter().find(|run| run.is_damaged_puzzle(shape))?;
    Some(read_line(line, number, run, None, shape))
}
