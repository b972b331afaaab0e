//! Tables whose header names a puzzle column.

use std::mem;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use sudonet_grid::Shape;

use super::draft::{Draft, Drafts, Fault, Stop};
use super::fields::{self, is_called};
use super::line::is_comment;
use super::text::read_field;
use super::{limits, whole};

pub(super) struct Table {
    shape: Shape,
    parser: Reader,
    header: Vec<String>,
    /// The columns that each may be in, best first.
    puzzle: Vec<usize>,
    label: Vec<usize>,
    solution: Vec<usize>,
    status: Vec<usize>,
    error: Vec<usize>,
    /// Until a row fits it, the header may be just a title such as "Sudoku, hard".
    confirmed: bool,
    /// The lines of a row that is inside a quoted field, and the number of the first.
    open: String,
    open_line: u64,
}

impl Table {
    /// The table that a line is the header of.
    pub(super) fn under(line: &str, shape: Shape) -> Option<Self> {
        let is_name = |name: &str| name.len() < 30 && fields::is_heading(name);
        if !line.split([',', ';', '\t', '|']).any(is_name) || is_comment(line) {
            return None;
        }
        let delimiter = b"|\t;,".iter().max_by_key(|&&delimiter| line.matches(char::from(delimiter)).count())?;
        let mut parser = ReaderBuilder::new().delimiter(*delimiter).build();
        let header = split(&mut parser, line)?;
        let columns = |names: &[&str]| -> Vec<usize> {
            names.iter().filter_map(|known| header.iter().position(|name| is_called(name, known))).collect()
        };
        let (puzzle, label, solution) = (columns(fields::PUZZLE), columns(fields::LABEL), columns(fields::SOLUTION));
        let (status, error) = (columns(&["status"]), columns(&["error"]));
        let names = header.iter().filter(|name| !name.is_empty()).count();
        let is_header = names > 1 && !puzzle.is_empty() && whole::find(line, 0, shape).is_none();
        let (confirmed, open, open_line) = (false, String::new(), 0);
        is_header.then_some(Self {
            shape,
            parser,
            header,
            puzzle,
            label,
            solution,
            status,
            error,
            confirmed,
            open,
            open_line,
        })
    }

    /// Takes a line, unless it shows that this was no table after all.
    pub(super) fn push(&mut self, line: &str, number: u64, out: &mut Drafts) -> Result<bool, Stop> {
        if !self.open.is_empty() && self.is_whole_row(line) {
            self.finish(out);
        }
        if self.open.is_empty() {
            self.open_line = number;
        } else {
            self.open.push('\n');
        }
        let continues = !self.open.is_empty();
        self.open += line;
        if self.open.len() > limits::BYTES {
            return Err(Stop::too_long(self.open_line, "the row, whose quote is never closed,"));
        }
        // Only an odd number of quotes can close the field, which spares parsing a long row again and again.
        if continues && (line.matches('"').count().is_multiple_of(2) || number - self.open_line > MOST_LINES) {
            return Ok(true);
        }
        let Some(row) = split(&mut self.parser, &self.open) else { return Ok(true) };
        self.open.clear();
        let is_filler = |field: &String| field.chars().all(|symbol| matches!(symbol, '-' | ':' | '+' | '='));
        if row.iter().all(is_filler) && (self.confirmed || row.len() < 4 || row.iter().any(|field| !field.is_empty())) {
            return Ok(true);
        }
        if row == self.header || (is_comment(line) && !self.fits(&row)) {
            return Ok(true);
        }
        self.confirmed |= self.fits(&row);
        if self.confirmed {
            out.push_back(self.read(&row));
        }
        Ok(self.confirmed)
    }

    /// Ends a row whose quote was never closed.
    pub(super) fn finish(&mut self, out: &mut Drafts) {
        if !mem::take(&mut self.open).is_empty() {
            out.push_back(Draft::invalid(self.open_line, "a quote is never closed"));
        }
    }

    pub(super) fn is_inside_quotes(&self) -> bool {
        !self.open.is_empty()
    }

    /// Whether a row has the header's columns, and is neither a spreadsheet's grid nor a puzzle in another column.
    fn fits(&self, row: &[String]) -> bool {
        let is_long = |field: &String| field.len() >= self.shape.cells().min(30) - 2;
        let is_elsewhere = || row.iter().any(|field| is_long(field) && whole::shape_of(field).is_some());
        row.len() == self.header.len()
            && row.iter().any(|field| field.len() > 3)
            && (self.puzzle.iter().any(|&column| is_long(&row[column]))
                || first(row, &self.puzzle).is_none()
                || !is_elsewhere())
    }

    /// Whether a line is a good row on its own, so that an open quote before it was a slip.
    fn is_whole_row(&mut self, line: &str) -> bool {
        line.matches('"').count().is_multiple_of(2)
            && split(&mut self.parser, line).is_some_and(|row| self.fits(&row) && self.read(&row).puzzle.is_ok())
    }

    fn read(&self, row: &[String]) -> Draft {
        let status = first(row, &self.status);
        // Only `puzzle_marks` may give way when empty: `grid` beside an empty `puzzle` is no puzzle.
        let marked = is_called(&self.header[self.puzzle[0]], "puzzlemarks");
        let columns = &self.puzzle[..self.puzzle.len().min(1 + usize::from(marked))];
        let columns = match first(row, columns) {
            // A column called `puzzle` may hold its number, beside a `grid`.
            Some(number) if number.len() < 8 && self.puzzle.len() > columns.len() && status.is_none() => {
                &self.puzzle[1..]
            }
            _ => columns,
        };
        let puzzle = match first(row, columns) {
            None if status == Some("invalid") => Err(fields::still_invalid(first(row, &self.error))),
            field => read_field(field.unwrap_or(""), self.shape),
        };
        // In a row with a field too few or too many, the solution may have moved to the puzzle's column.
        let is_full = puzzle.as_ref().is_ok_and(|puzzle| !puzzle.clues().cells().contains(&0));
        let puzzle = match row.len() == self.header.len() || (puzzle.is_ok() && !is_full) {
            true => puzzle,
            false => {
                Err(Fault::new(format!("the header has {} fields, and this row {}", self.header.len(), row.len())))
            }
        };
        let solution = first(row, &self.solution).filter(|_| status != Some("multiple"));
        Draft {
            line: self.open_line,
            label: first(row, &self.label).map(|label| unguarded(label).to_owned()),
            puzzle,
            solution: solution.map(|field| read_field(field, self.shape)),
        }
    }
}

/// The most lines in one row.
const MOST_LINES: u64 = 200;

/// The first of these columns that is not empty.
fn first<'a>(row: &'a [String], columns: &[usize]) -> Option<&'a str> {
    columns.iter().filter_map(|&column| row.get(column)).map(String::as_str).find(|field| !field.is_empty())
}

/// Removes the apostrophe that keeps a spreadsheet from taking a label for a formula.
fn unguarded(label: &str) -> &str {
    label.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(label)
}

/// The trimmed fields of a row, unless it ends inside quotes.
fn split(parser: &mut Reader, row: &str) -> Option<Vec<String>> {
    if row.is_empty() {
        return Some(Vec::new());
    }
    let delimiters = row.bytes().filter(|byte| b",;\t|".contains(byte)).count();
    let (mut bytes, mut ends) = (vec![0; row.len() + 2], vec![0; delimiters + 2]);
    parser.reset();
    let (_, _, written, ended) = parser.read_record(row.as_bytes(), &mut bytes, &mut ends);
    let (result, _, _, last) = parser.read_record(b"\n", &mut bytes[written..], &mut ends[ended..]);
    let mut start = 0;
    let field = |&end: &usize| String::from_utf8_lossy(&bytes[mem::replace(&mut start, end)..end]).trim().to_owned();
    (result == ReadRecordResult::Record).then(|| ends[..ended + last].iter().map(field).collect())
}
