//! Finds a one-line puzzle among whatever else its line holds.

use sudonet_grid::Shape;

use super::cells::{self, Notation, is_cell, is_cell_like};
use super::words::is_separator;
use super::{beside, whole};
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
        let cells = self
            .text
            .chars()
            .filter(|&symbol| is_cell_like(symbol, shape))
            .count();
        let is_lettered = || {
            let has_digits = self.text.contains(char::is_numeric) || is_large(shape);
            has_digits
                && self.is_about_right(shape)
                && cells::are_cells(&cells::split(self.text), shape)
        };
        (5 * cells >= 4 * self.length || is_lettered())
            && self
                .text
                .chars()
                .any(|symbol| symbol == '.' || symbol.is_alphanumeric())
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

    fn read(&self, line: &str, shape: Shape) -> Result<Parsed, Fault> {
        let indent = || line[..self.start].chars().count();
        whole::from_symbols(self.text, shape).map_err(|fault| Fault {
            column: fault.column.map(|at| at + indent()),
            ..fault
        })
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
    let grids: Vec<Run> = runs
        .iter()
        .copied()
        .filter(|run| run.is_about_right(shape))
        .collect();
    if grids.len() > 2 {
        return Some(Draft::invalid(
            number,
            format!("the line holds {} grids; put one on each line", grids.len()),
        ));
    }
    if grids.is_empty() {
        return None;
    }
    let is_remnant = |run: &&Run| {
        2 * run.length > shape.cells() && run.text.chars().all(|symbol| is_cell(symbol, shape))
    };
    // A full grid is the puzzle only if nothing else can be: a damaged puzzle must not give way to its solution.
    let first = || {
        runs.iter()
            .find(|run| run.is_about_right(shape) || is_remnant(run))
    };
    let puzzle = grids
        .iter()
        .chain(&runs)
        .find(|run| run.has_blank(shape))
        .or_else(first)?;
    let other = grids
        .iter()
        .chain(runs.iter().filter(is_remnant))
        .find(|run| run.start != puzzle.start);
    Some(match other {
        Some(other) if other.length < puzzle.length / 2 && other.has_blank(shape) => {
            read_line(line, number, other, Some(puzzle), shape)
        }
        _ => read_line(line, number, puzzle, other, shape),
    })
}

/// Reads a puzzle with what stands beside it. The other run is its solution or its pencil marks.
fn read_line(line: &str, number: u64, puzzle: &Run, other: Option<&Run>, shape: Shape) -> Draft {
    let mut rest = [
        &line[..puzzle.start],
        &line[puzzle.start + puzzle.text.len()..],
    ]
    .map(|text| {
        other.map_or_else(
            || text.to_owned(),
            |other| text.replacen(other.text, "\n", 1),
        )
    });
    let mut solution = other.map(|run| run.read(line, shape));
    let is_marks = other.is_some_and(|run| run.length > 2 * shape.cells());
    let marks = solution.take_if(|claim| is_marks && !claim.as_ref().is_ok_and(Parsed::is_full));
    let puzzle = puzzle.read(line, shape).and_then(|mut parsed| {
        if let Some(marks) = marks.transpose()?.map(|marks| marks.seeds()) {
            parsed.keep_marks(|cell, digit| marks.is_live(shape.candidate(cell, digit)));
        }
        rest = beside::apply(&mut parsed, &rest[0], &rest[1])?;
        Ok(parsed)
    });
    let is_padding = |symbol: char| symbol.is_whitespace() || ",;:=|#\"'`“”‘’[]".contains(symbol);
    let pieces = rest
        .iter()
        .flat_map(|text| text.lines())
        .map(|piece| piece.trim_matches(is_padding));
    let pieces: Vec<&str> = pieces.filter(|piece| !piece.is_empty()).collect();
    // The rest of a link is no label.
    let label = pieces
        .first()
        .is_some_and(|first| !is_link(first))
        .then(|| pieces.join(" "));
    Draft {
        line: number,
        label,
        puzzle,
        solution,
    }
}

/// The invalid record on a line that is no row, but has too much of a puzzle in it to be a title.
pub(crate) fn find_damaged(line: &str, number: u64, shape: Shape) -> Option<Draft> {
    let is_damaged = |run: &Run| {
        let digits = run
            .text
            .chars()
            .filter(|symbol| symbol.is_numeric())
            .count();
        // A timestamp has up to fourteen digits.
        let is_cut_short =
            run.length > 2 * shape.side().max(10) || digits > 14 || run.text.contains("..");
        let has_unknown_blanks = run.length > 60 && run.is_about_right(shape) && digits >= 12;
        let is_another_size = run.length > 30
            && (digits > 0 || run.length > 81)
            && whole::shape_of(run.text).is_some();
        let is_damaged_letters = run.length > 200 && is_large(shape) && run.is_about_right(shape);
        (is_cut_short && run.is_mostly_cells(shape))
            || has_unknown_blanks
            || is_another_size
            || is_damaged_letters
    };
    let run = long_runs(line).into_iter().find(is_damaged)?;
    Some(read_line(line, number, &run, None, shape))
}
