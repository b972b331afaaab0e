//! Results to text.

mod fields;
mod picture;
mod problem;
mod spelling;
mod walls;

use std::fmt;
use std::str::FromStr;

use sudonet_grid::{Answer, Grid, Marks, Shape, Verdict};

pub use self::picture::marked_up;
pub use self::walls::junction;
use crate::{Record, Symbols};

/// How results are written. It parses from, and displays as, its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A caption and a framed grid, for people.
    #[default]
    Grid,
    /// One line: the solved grid, or the status.
    Line,
    /// One line: the marks of a solved or stalled puzzle, as [`marks_line`] writes them, or the status.
    Marks,
    /// One JSON object a line.
    Json,
    /// One row of a table.
    Csv,
}

/// A name that is not a [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown format '{}'; the formats are grid, line, marks, json and csv", crate::printable(.0))]
pub struct UnknownFormat(String);

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Grid, Self::Line, Self::Marks, Self::Json, Self::Csv];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Line => "line",
            Self::Marks => "marks",
            Self::Json => "json",
            Self::Csv => "csv",
        }
    }

    /// What goes before the first record, with its line break. Only CSV has anything.
    pub fn header(self) -> &'static str {
        if self == Self::Csv {
            fields::CSV_HEADER
        } else {
            ""
        }
    }

    /// Appends one whole record, with its line break. An invalid record has no answer.
    ///
    /// ```
    /// use sudonet_formats::{Format, Record, Source};
    /// use sudonet_grid::{Answer, Limit, Verdict};
    ///
    /// let record = Record::new(Source::new("mine", 1), "1..4.4....4.4..1".parse()?);
    /// let mut out = Vec::new();
    /// Format::Json.write(&mut out, &record, Some(&Answer::new(Verdict::Limit(Limit::Time), 7)));
    /// assert!(out.starts_with(br#"{"status":"limit","source":"mine:1","size":4,"#));
    /// # Ok::<(), sudonet_grid::GridError>(())
    /// ```
    #[inline]
    pub fn write(self, out: &mut Vec<u8>, record: &Record, answer: Option<&Answer>) {
        let symbols = record.symbols();
        match (self, answer.map(|answer| &answer.verdict), &record.puzzle) {
            (Self::Grid, ..) => picture::write(out, record, answer),
            (Self::Json | Self::Csv, ..) => {
                return fields::of(status(answer), record, answer).write(self, out);
            }
            (Self::Line, Some(Verdict::Solved { grid, .. }), _) if symbols == Symbols::Usual => {
                push_grid(out, grid)
            }
            (Self::Line, Some(Verdict::Solved { grid, .. }), _) => {
                out.extend(symbols.line(grid).bytes())
            }
            (Self::Marks, Some(Verdict::Solved { grid, .. }), _) => {
                push_solved_marks(out, grid, symbols)
            }
            (Self::Marks, Some(Verdict::Stalled(marks)), Ok(puzzle)) => {
                out.extend(spelling::marks(puzzle.shape(), marks, symbols).bytes());
            }
            (Self::Line | Self::Marks, ..) => out.extend_from_slice(status(answer).as_bytes()),
        }
        out.push(b'\n');
    }

    /// Appends one of all the solutions of a puzzle. They count from 1.
    #[doc(hidden)]
    pub fn write_listed_grid(self, out: &mut Vec<u8>, record: &Record, number: u64, grid: Grid) {
        match self {
            Self::Json | Self::Csv => {
                let mut fields = fields::of("solved", record, None);
                fields.add("grid", record.symbols().line(&grid));
                fields.add("number", number);
                fields.write(self, out);
            }
            Self::Grid => out.extend(picture::listed(record, number, &grid).bytes()),
            Self::Line | Self::Marks => self.write(
                out,
                record,
                Some(&Answer::new(
                    Verdict::Solved {
                        grid,
                        unique: false,
                    },
                    0,
                )),
            ),
        }
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        Self::ALL
            .iter()
            .copied()
            .find(|format| format.name() == name)
            .ok_or_else(|| UnknownFormat(name.to_owned()))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One character for each candidate, cell by cell: its digit if it is live, or else a dot.
///
/// ```
/// use sudonet_grid::{Marks, Shape};
///
/// let shape = Shape::CLASSIC;
/// let mut marks = Marks::open(shape.cover());
/// marks.set(shape.candidate(0, 2), false);
/// assert!(sudonet_formats::marks_line(shape, &marks).starts_with("1.3456789123456789"));
/// ```
pub fn marks_line(shape: Shape, marks: &Marks) -> String {
    let beliefs = marks.beliefs().zip(shape.digits().cycle());
    beliefs
        .map(|((_, belief), digit)| {
            char::from(symbol(if belief == Some(false) { 0 } else { digit }))
        })
        .collect()
}

fn push_solved_marks(out: &mut Vec<u8>, grid: &Grid, symbols: Symbols) {
    let is_live = |placed| {
        grid.shape()
            .digits()
            .map(move |digit| Some(digit == placed))
    };
    let marks: Marks = grid.cells().iter().copied().flat_map(is_live).collect();
    out.extend(spelling::marks(grid.shape(), &marks, symbols).bytes());
}

#[inline]
fn push_grid(out: &mut Vec<u8>, grid: &Grid) {
    out.extend(grid.cells().iter().map(|&digit| symbol(digit)));
}

/// [`Shape::symbol`] as arithmetic, which vectorises where a table would not.
#[inline]
fn symbol(digit: u8) -> u8 {
    digit.wrapping_add(match digit {
        0 => b'.',
        1..=9 => b'0',
        _ => b'A' - 10,
    })
}

fn status(answer: Option<&Answer>) -> &'static str {
    answer.map_or("invalid", |answer| answer.verdict.status().name())
}

/// The names of the cells in which two grids differ.
fn differences([first, second]: &[Grid; 2]) -> Vec<String> {
    let cells = first
        .cells()
        .iter()
        .zip(second.cells())
        .enumerate()
        .filter(|(_, (one, other))| one != other);
    cells
        .map(|(cell, _)| first.shape().cell_name(cell))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_are_the_shapes() {
        assert!((0..=25).all(|digit| char::from(symbol(digit)) == Shape::symbol(digit)));
    }
}
