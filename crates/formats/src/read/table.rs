//! Tables whose header names a puzzle column.

use std::io::{Cursor, SeekFrom};
use std::mem;

use csv::{Position, ReaderBuilder};
use sudonet_grid::Shape;

use super::draft::{Draft, Drafts, Fault};
use super::fields::{self, is_among, is_called};
use super::line::is_comment;
use super::notes::Notes;
use super::parsed::Parsed;
use super::text::read_field;
use super::{limits, values, whole};
use crate::formula;

/// It is given one row at a time, so that a quote which is never closed spoils no other.
type Parser = csv::Reader<Cursor<String>>;

pub(super) struct Table {
    shape: Shape,
    parser: Parser,
    header: Vec<String>,
    /// What the lines above the header say about every row.
    pub above: Notes,
    /// The columns that each may be in, best first.
    puzzle: Vec<usize>,
    label: Vec<usize>,
    solution: Vec<usize>,
    /// Whether the header is too unlike prose to need a good first row as proof.
    is_plain: bool,
    /// Until a row fits it, the header may be just a title such as "Sudoku, hard".
    confirmed: bool,
    /// The lines of a row that is inside a quoted field, and the number of the first.
    open: String,
    open_line: u64,
}

impl Table {
    /// The table that a line is the header of.
    pub(super) fn under(line: &str, shape: Shape) -> Option<Self> {
        let is_name = |name: &str| {
            ((4..30).contains(&name.len()) && is_among(name, fields::PUZZLE))
                || is_among(name, fields::LINK)
        };
        if is_comment(line) || !line.split([',', ';', '\t', '|']).any(is_name) {
            return None;
        }
        let delimiter = b"|\t;,"
            .iter()
            .max_by_key(|&&delimiter| line.matches(char::from(delimiter)).count())?;
        let mut parser = ReaderBuilder::new()
            .delimiter(*delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(Cursor::default());
        let header = split(&mut parser, line)?;
        let columns = |names: &[&str]| -> Vec<usize> {
            names
                .iter()
                .filter_map(|known| header.iter().position(|name| is_called(name, known)))
                .collect()
        };
        let (mut puzzle, label, solution) = (
            columns(fields::PUZZLE),
            columns(fields::LABEL),
            columns(fields::SOLUTION),
        );
        // Beside other columns, a link may only say where a puzzle came from.
        if puzzle.is_empty()
            && columns(fields::LINK).len()
                + label.len()
                + columns(&["author", "setter", "date"]).len()
                == header.len()
        {
            puzzle = columns(fields::LINK);
        }
        let names = header.iter().filter(|name| !name.is_empty()).count();
        let is_cells = |name: &String| {
            name.bytes()
                .filter(|byte| matches!(byte, b'0'..=b'9' | b'.'))
                .count()
                > 4
        };
        if names < 2 || puzzle.is_empty() || header.iter().any(is_cells) {
            return None;
        }
        let is_plain = !(label.is_empty() && solution.is_empty())
            || (names == header.len() && !line.contains(", "));

        Some(Self {
            shape,
            parser,
            header,
            puzzle,
            label,
            solution,
            is_plain,
            above: Notes::default(),
            confirmed: false,
            open: String::new(),
            open_line: 0,
        })
    }

    /// The table that a line starts in place of this one. A bad row labelled "Sudoku" starts none.
    pub(super) fn successor(&self, line: &str) -> Option<Self> {
        if self.is_inside_quotes()
            || (self.confirmed && line.contains(|symbol: char| symbol.is_ascii_digit()))
        {
            return None;
        }
        Self::under(line, self.shape)
            .filter(|next| !self.confirmed || next.label.len() + next.solution.len() > 0)
    }

    /// Takes a line, unless it shows that this was no table after all.
    pub(super) fn push(&mut self, line: &str, number: u64, out: &mut Drafts) -> bool {
        let Some(row) = self.complete_row(line, number, out) else {
            return true;
        };
        let is_filler = row
            .iter()
            .all(|field| field.chars().all(|symbol| "-:+=".contains(symbol)));
        if is_filler || row == self.header || (is_comment(line) && !self.fits(&row)) {
            // Under a mere title, empty fields may be the first row of a spreadsheet's grid.
            return self.confirmed
                || row.len() < self.shape.side()
                || row.iter().any(|field| !field.is_empty());
        }
        self.confirmed |= self.fits(&row);
        if self.confirmed {
            out.push_back(
                self.in_other_notation(line, &row)
                    .unwrap_or_else(|| self.read(&row)),
            );
        }
        self.confirmed
    }

    /// The record on a line that is no row of this table, but a puzzle of its own.
    fn in_other_notation(&self, line: &str, row: &[String]) -> Option<Draft> {
        let is_row =
            row.len() > 1 && (row.len() == self.header.len() || self.read(row).puzzle.is_ok());
        if is_row {
            return None;
        }
        let parsed = read_field(line, self.shape).ok()?;
        let stands_alone = row.len() == 1 || parsed.variant().is_some();
        (stands_alone && !parsed.is_full()).then(|| Draft::self_titled(self.open_line, Ok(parsed)))
    }

    /// The row that ends with this line, unless a quoted field goes on.
    fn complete_row(&mut self, line: &str, number: u64, out: &mut Drafts) -> Option<Vec<String>> {
        if self.is_inside_quotes() {
            let is_too_big = self.open.len() + line.len() > limits::BYTES
                || number - self.open_line >= limits::ROW_LINES;
            if is_too_big || self.is_whole_row(line) {
                self.finish(out);
            }
        }
        if !self.is_inside_quotes() {
            self.open_line = number;
        }
        self.open.extend([line, "\n"]);
        let row = split(&mut self.parser, &self.open[..self.open.len() - 1])?;
        self.open.clear();
        Some(row)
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
        let is_elsewhere = || {
            row.iter()
                .any(|field| is_long(field) && whole::shape_of(field).is_some())
        };
        let is_bad_row = || {
            self.is_plain
                && row.iter().any(|field| field.len() > 3)
                && (first(row, &self.puzzle).is_none() || !is_elsewhere())
        };
        row.len() == self.header.len()
            && (self.puzzle.iter().any(|&column| is_long(&row[column])) || is_bad_row())
    }

    /// Whether a line is a good row on its own, so that an open quote before it was a slip.
    fn is_whole_row(&mut self, line: &str) -> bool {
        line.matches('"').count().is_multiple_of(2)
            && split(&mut self.parser, line)
                .is_some_and(|row| self.fits(&row) && self.read(&row).puzzle.is_ok())
    }

    /// The columns that may hold this row's puzzle. `grid` beside an empty `puzzle` is no puzzle.
    fn puzzle_columns(&self, row: &[String]) -> &[usize] {
        match &self.puzzle[..] {
            [best, _, ..] if is_called(&self.header[*best], "puzzlemarks") => &self.puzzle[..2],
            // A column called `puzzle` may hold its number.
            [best, _, ..] if first(row, &[*best]).is_some_and(is_number) => &self.puzzle[1..2],
            _ => &self.puzzle[..1],
        }
    }

    fn field<'a>(&self, row: &'a [String], name: &str) -> Option<&'a str> {
        first(
            row,
            &[self
                .header
                .iter()
                .position(|heading| is_called(heading, name))?],
        )
    }

    fn read(&self, row: &[String]) -> Draft {
        let (status, columns) = (self.field(row, "status"), self.puzzle_columns(row));
        let (cells, size) = (
            first(row, columns),
            self.field(row, "size").and_then(|size| size.parse().ok()),
        );
        let shape = fields::shape(size, self.shape, |shape| {
            read_field(cells.unwrap_or(""), shape).is_ok()
        });
        let puzzle = match cells {
            None if status == Some("invalid") => {
                Err(fields::still_invalid(self.field(row, "error")))
            }
            field => read_field(field.unwrap_or(""), shape),
        };
        // In a row with a field too few or too many, the solution may have moved to the puzzle's column.
        let is_full = puzzle.as_ref().is_ok_and(|puzzle| puzzle.is_full());
        let puzzle = match row.len() == self.header.len() || (puzzle.is_ok() && !is_full) {
            true => puzzle,
            false => Err(Fault::new(format!(
                "the header has {} fields, and this row {}",
                self.header.len(),
                row.len()
            ))),
        };

        let solution = first(row, &self.solution)
            .filter(|field| status != Some("multiple") && !is_number(field));
        let draft = Draft {
            line: self.open_line,
            label: first(row, &self.label).map(formula::unguard),
            puzzle,
            solution: solution.map(|field| read_field(field, shape)),
        };
        let mut draft = draft.prefer_unsolved(row.iter().map(|field| read_field(field, shape)));
        if let Ok(parsed) = &draft.puzzle {
            let notes = self.notes(row, columns, parsed);
            draft.note(&notes);
        }
        draft
    }

    /// What a row's other columns say about its puzzle.
    fn notes(&self, row: &[String], puzzle_columns: &[usize], puzzle: &Parsed) -> Notes {
        let shape = puzzle.shape();
        let is_own = self.field(row, "status").is_some_and(fields::is_status);
        let mut notes = self.above.clone();
        for (column, field) in row.iter().enumerate() {
            let heading = self.header.get(column).map_or("", String::as_str);
            let is_taken = puzzle_columns.contains(&column)
                || self.solution.contains(&column)
                || (is_own && fields::OWN.contains(&heading));
            if is_taken || field.is_empty() {
                continue;
            }
            if is_called(heading, &fields::letters(&self.header[puzzle_columns[0]])) {
                notes.refuse(Fault::new(format!(
                    "the column \"{heading}\" is given twice"
                )));
            }
            let is_game = field.len() >= shape.cells()
                && read_field(field, shape).is_ok_and(|game| game.continues(puzzle));
            if is_game {
                continue;
            }
            match heading {
                "" => notes.field(
                    &format!("column{}", column + 1),
                    &values::of_text(field),
                    shape,
                ),
                _ => notes.field(heading, &values::of_text(field), shape),
            }
        }
        notes
    }
}

/// Whether a field is a count or an id, as `solutions` and `puzzle` may be, rather than a grid.
fn is_number(field: &str) -> bool {
    field.len() < 8 && field.parse::<u32>().is_ok()
}

/// The first of these columns that is not empty.
fn first<'a>(row: &'a [String], columns: &[usize]) -> Option<&'a str> {
    columns
        .iter()
        .filter_map(|&column| row.get(column))
        .map(String::as_str)
        .find(|field| !field.is_empty())
}

/// The trimmed fields of a row, unless it ends inside quotes.
fn split(parser: &mut Parser, row: &str) -> Option<Vec<String>> {
    if row.is_empty() {
        return Some(Vec::new());
    }
    // No line of text has a NUL, so only an open quote reaches this one.
    *parser.get_mut().get_mut() = format!("{row}\n\0");
    parser.seek_raw(SeekFrom::Start(0), Position::new()).ok()?;
    let fields: Vec<String> = parser
        .records()
        .next()?
        .ok()?
        .iter()
        .map(|field| field.trim().to_owned())
        .collect();
    Some(fields).filter(|fields| !fields.iter().any(|field| field.ends_with('\0')))
}
