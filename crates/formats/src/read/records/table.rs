//! Tables whose header names a puzzle column.

use std::mem;

use sudonet_grid::Shape;

use super::field::read_field;
use super::row_parser::RowParser;
use super::text::line::is_comment;
use crate::read::limits;
use crate::read::notations::whole;
use crate::read::puzzle::draft::{Draft, Drafts};
use crate::read::puzzle::fault::Fault;
use crate::read::puzzle::fields::{self, is_among, is_called, letters};
use crate::read::puzzle::notes::Notes;
use crate::read::puzzle::parsed::Parsed;
use crate::read::puzzle::values;
use crate::{formula, name_list};

pub(crate) struct Table {
    shape: Shape,
    parser: RowParser,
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
    pub(crate) fn under(line: &str, shape: Shape) -> Option<Self> {
        let is_puzzle_heading = |name: &str| {
            ((4..30).contains(&name.len()) && is_among(name, fields::PUZZLE))
                || is_among(name, fields::LINK)
        };
        if is_comment(line) || !line.split([',', ';', '\t', '|']).any(is_puzzle_heading) {
            return None;
        }
        let mut parser = RowParser::for_header(line)?;
        let header = parser.split(line)?;
        let mut puzzle = columns(&header, fields::PUZZLE);
        let label = columns(&header, fields::LABEL);
        let solution = columns(&header, fields::SOLUTION);
        if puzzle.is_empty() {
            // Beside other columns than these, a link may only say where a puzzle came from.
            let links = columns(&header, fields::LINK);
            let credits = columns(&header, &["author", "setter", "date"]);
            if links.len() + label.len() + credits.len() == header.len() {
                puzzle = links;
            }
        }

        let names = header.iter().filter(|name| !name.is_empty()).count();
        let is_cells = |name: &String| {
            name.matches(|symbol| matches!(symbol, '0'..='9' | '.'))
                .count()
                > 4
        };
        if names < 2 || puzzle.is_empty() || header.iter().any(is_cells) {
            return None;
        }
        let has_known_columns = !label.is_empty() || !solution.is_empty();
        let is_plain = has_known_columns || (names == header.len() && !line.contains(", "));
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
    pub(crate) fn successor(&self, line: &str) -> Option<Self> {
        if self.is_inside_quotes()
            || (self.confirmed && line.contains(|symbol: char| symbol.is_ascii_digit()))
        {
            return None;
        }
        Self::under(line, self.shape)
            .filter(|next| !self.confirmed || next.label.len() + next.solution.len() > 0)
    }

    /// Takes a line, unless it shows that this was no table after all.
    pub(crate) fn push(&mut self, line: &str, number: u64, out: &mut Drafts) -> bool {
        let Some(row) = self.complete_row(line, number, out) else {
            return true;
        };
        let is_filler = row
            .iter()
            .all(|field| field.chars().all(|symbol| "-:+=".contains(symbol)));
        if is_filler || row == self.header || (is_comment(line) && !self.fits(&row)) {
            // Under a mere title, empty fields may be the first row of a spreadsheet's grid.
            let is_blank_row = row.len() >= self.shape.side() && row.iter().all(String::is_empty);
            return self.confirmed || !is_blank_row;
        }
        if !self.confirmed && !self.fits(&row) {
            return false;
        }
        self.confirmed = true;
        let draft = self
            .in_other_notation(line, &row)
            .unwrap_or_else(|| self.read(&row));
        out.push_back(draft);
        true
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
        let row = self.parser.split(&self.open[..self.open.len() - 1])?;
        self.open.clear();
        Some(row)
    }

    /// Ends a row whose quote was never closed.
    pub(crate) fn finish(&mut self, out: &mut Drafts) {
        if !mem::take(&mut self.open).is_empty() {
            out.push_back(Draft::invalid(self.open_line, "a quote is never closed"));
        }
    }

    pub(crate) fn is_inside_quotes(&self) -> bool {
        !self.open.is_empty()
    }

    /// Whether a row has the header's columns, and is neither a spreadsheet's grid nor a puzzle in
    /// another column.
    fn fits(&self, row: &[String]) -> bool {
        if row.len() != self.header.len() {
            return false;
        }
        let is_long = |field: &String| field.len() >= self.shape.cells().min(30) - 2;
        if self.puzzle.iter().any(|&column| is_long(&row[column])) {
            return true;
        }
        // It has no puzzle where the header says, but it may still be a bad row of this table.
        if !self.is_plain || row.iter().all(|field| field.len() <= 3) {
            return false;
        }
        let is_puzzle = |field: &String| is_long(field) && whole::shape_of(field).is_some();
        first(row, &self.puzzle).is_none() || !row.iter().any(is_puzzle)
    }

    /// Whether a line is a good row on its own, so that an open quote before it was a slip.
    fn is_whole_row(&mut self, line: &str) -> bool {
        if !line.matches('"').count().is_multiple_of(2) {
            return false;
        }
        let Some(row) = self.parser.split(line) else {
            return false;
        };
        self.fits(&row) && self.read(&row).puzzle.is_ok()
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
        let column = self
            .header
            .iter()
            .position(|heading| is_called(heading, name))?;
        first(row, &[column])
    }

    fn read(&self, row: &[String]) -> Draft {
        let status = self.field(row, "status");
        let columns = self.puzzle_columns(row);
        let cells = first(row, columns).unwrap_or("");
        let size = self.field(row, "size").and_then(|size| size.parse().ok());
        let shape = fields::shape(size, self.shape, |shape| read_field(cells, shape).is_ok());
        let mut puzzle = if cells.is_empty() && status == Some("invalid") {
            Err(fields::still_invalid(self.field(row, "error")))
        } else {
            read_field(cells, shape)
        };

        // In a row with a field too few or too many, the solution may have moved to the puzzle's
        // column.
        let is_unsolved = puzzle.as_ref().is_ok_and(|puzzle| !puzzle.is_full());
        if row.len() != self.header.len() && !is_unsolved {
            puzzle = Err(Fault::new(format!(
                "the header has {} fields, and this row {}",
                self.header.len(),
                row.len()
            )));
        }

        let solution = first(row, &self.solution)
            .filter(|field| status != Some("multiple") && !is_number(field));
        let mut draft = Draft {
            line: self.open_line,
            label: first(row, &self.label).map(formula::unguard),
            puzzle,
            solution: solution.map(|field| read_field(field, shape)),
        };
        draft.prefer_unsolved(row.iter().map(|field| read_field(field, shape)));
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
        let puzzle_heading = letters(&self.header[puzzle_columns[0]]);
        let mut notes = self.above.clone();
        for (column, field) in row.iter().enumerate() {
            let heading = self.header.get(column).map_or("", String::as_str);
            if is_own && heading == fields::IGNORED {
                for name in name_list::from_field(field) {
                    notes.leave_unread(&name);
                }
                continue;
            }
            let is_taken = puzzle_columns.contains(&column)
                || self.solution.contains(&column)
                || (is_own && fields::OWN.contains(&heading));
            if is_taken || field.is_empty() {
                continue;
            }
            if is_called(heading, &puzzle_heading) {
                notes.refuse(Fault::new(format!(
                    "the column \"{heading}\" is given twice"
                )));
            }
            let is_game = field.len() >= shape.cells()
                && read_field(field, shape).is_ok_and(|game| game.continues(puzzle));
            if is_game {
                continue;
            }
            let value = values::of_text(field);
            if heading.is_empty() {
                notes.field(&format!("column{}", column + 1), &value, shape);
            } else {
                notes.field(heading, &value, shape);
            }
        }
        notes
    }
}

/// The columns that have any of these names, in the order of the names.
fn columns(header: &[String], names: &[&str]) -> Vec<usize> {
    let column = |known: &&str| header.iter().position(|name| is_called(name, known));
    names.iter().filter_map(column).collect()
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
