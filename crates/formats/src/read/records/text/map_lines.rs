//! Picks maps of regions or cages out of a text's lines, before they can be taken for puzzles or
//! for titles. One row does not show that it belongs to a map, so rows wait until there are enough.

use std::mem;

use sudonet_grid::Shape;

use crate::read::notations::words::is_separator;
use crate::read::puzzle::map::{CellMap, characters};

/// A stretch of the input.
pub(crate) enum Piece {
    Line {
        number: u64,
        text: String,
    },
    /// A map that starts on this line. The grid that it stands beside, if any, has come before it.
    Map {
        number: u64,
        map: CellMap,
    },
    /// A grid in which letters mark odd and even cells among the clues.
    ParityPuzzle {
        number: u64,
    },
}

/// A line that waits, with its marks. A gap or a frame's rule has none.
struct Waiting {
    number: u64,
    text: String,
    marks: Vec<String>,
}

#[derive(Default)]
pub(crate) struct MapLines {
    waiting: Vec<Waiting>,
    /// How many of the waiting lines are rows.
    rows: usize,
}

impl MapLines {
    pub(crate) fn is_idle(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Whether a line could be the next of the rows that wait.
    pub(crate) fn fits(&self, line: &str, shape: Shape) -> bool {
        let Some(first) = self.waiting.first() else {
            return true;
        };
        let is_short = self.waiting.len() < 3 * shape.side();
        is_short && (is_gap(line) || row_marks(line, shape).len() == first.marks.len())
    }

    /// Takes a line that fits, and returns what can now be read.
    pub(crate) fn push(&mut self, line: &str, number: u64, shape: Shape) -> Vec<Piece> {
        let marks = row_marks(line, shape);
        if marks.is_empty() && self.is_idle() {
            return on_one_line(line, number, shape);
        }
        if !marks.is_empty() {
            self.rows += 1;
        }
        self.waiting.push(Waiting {
            number,
            text: line.to_owned(),
            marks: marks.into_iter().map(str::to_owned).collect(),
        });
        if self.rows < shape.side() {
            return Vec::new();
        }
        match self.find_map(shape) {
            Some(pieces) => {
                *self = Self::default();
                pieces
            }
            None => self.give_up(),
        }
    }

    /// Returns the waiting lines as they came.
    pub(crate) fn give_up(&mut self) -> Vec<Piece> {
        let lines = mem::take(self).waiting.into_iter();
        lines
            .map(|Waiting { number, text, .. }| Piece::Line { number, text })
            .collect()
    }

    /// Looks for a map in the waiting rows, or in either half of them.
    fn find_map(&self, shape: Shape) -> Option<Vec<Piece>> {
        let side = shape.side();
        let rows: Vec<&Waiting> = self
            .waiting
            .iter()
            .filter(|row| !row.marks.is_empty())
            .collect();
        let number = rows[0].number;
        let marks_from = |column: usize| -> Vec<&str> {
            let marks = rows
                .iter()
                .flat_map(|row| &row.marks[column..column + side]);
            marks.map(String::as_str).collect()
        };
        if rows[0].marks.len() == side {
            let marks = marks_from(0);
            return Some(vec![piece(CellMap::of(&marks, shape)?, &marks, number)]);
        }
        let (map, grid_column) = match CellMap::of(&marks_from(side), shape) {
            Some(map) => (map, 0),
            None => (CellMap::of(&marks_from(0), shape)?, side),
        };
        let mut pieces = Vec::new();
        for row in &rows {
            pieces.push(Piece::Line {
                number: row.number,
                text: row.marks[grid_column..grid_column + side].join(" "),
            });
        }
        pieces.push(Piece::Map { number, map });
        Some(pieces)
    }
}

fn piece(map: CellMap, marks: &[&str], number: u64) -> Piece {
    let has_clues = marks
        .iter()
        .any(|mark| matches!(mark.as_bytes(), [b'1'..=b'9']));
    match map {
        CellMap::Parity if has_clues => Piece::ParityPuzzle { number },
        map => Piece::Map { number, map },
    }
}

fn is_gap(line: &str) -> bool {
    !line.contains(|symbol: char| symbol.is_alphanumeric() || symbol == '.')
}

fn words(line: &str) -> Vec<&str> {
    let is_break = |symbol: char| is_separator(symbol) || symbol == '=';
    line.split(is_break)
        .filter(|word| !word.is_empty())
        .collect()
}

/// A mark for each cell of one row, or of two rows side by side. Any other line has none.
fn row_marks(line: &str, shape: Shape) -> Vec<&str> {
    let side = shape.side();
    let is_rule = is_gap(line) && !line.contains("- -");
    if line.len() > 12 * side || line.starts_with('#') || is_rule {
        return Vec::new();
    }
    let is_row = |marks: &[&str]| marks.len() == side || marks.len() == 2 * side;
    let words = words(line);
    if is_row(&words) && words.iter().all(|word| word.len() <= 3) {
        return words;
    }
    let marks: Vec<&str> = words.into_iter().flat_map(characters).collect();
    if is_row(&marks) { marks } else { Vec::new() }
}

/// A line, and after it the map that is taken out of it, if it has one.
fn on_one_line(line: &str, number: u64, shape: Shape) -> Vec<Piece> {
    let as_line = |text: String| Piece::Line { number, text };
    if line.len() < shape.cells() || line.starts_with('#') {
        return vec![as_line(line.to_owned())];
    }
    let words = words(line);
    if let Some(map) = CellMap::of(&words, shape) {
        return vec![piece(map, &words, number)];
    }
    for word in words {
        // A map may follow its puzzle with nothing between them.
        let run = match word.get(shape.cells()..) {
            Some(second_half) if second_half.len() == shape.cells() => second_half,
            _ => word,
        };
        if let Some(map) = CellMap::of_run(run, shape) {
            let rest = line.replacen(run, "", 1);
            return vec![as_line(rest), piece(map, &characters(run), number)];
        }
    }
    vec![as_line(line.to_owned())]
}
