//! Reads the rows of one grid together, since one row alone can be taken in several ways.

use sudonet_grid::Shape;

use super::cells::{self, blank};
use super::draft::{Fault, counted};
use super::parsed::Parsed;
use super::whole::other_size;
use super::words::{Word, Words};
use super::{notes, whole};

#[derive(Clone)]
pub(super) struct Row {
    pub line: u64,
    pub cells: Words,
}

impl Row {
    fn words(&self) -> &[Word] {
        &self.cells.words
    }

    /// How many cells it seems to have.
    fn width(&self, shape: Shape) -> usize {
        let words = self.words().len();
        if words > 5 || (words == shape.side() && self.is_spaced(shape)) {
            words
        } else {
            self.cells.symbols().count()
        }
    }

    /// Whether it has a word for each cell, rather than one for each box or for the whole row.
    fn is_spaced(&self, shape: Shape) -> bool {
        self.words().len() > shape.box_height() + 1
    }

    /// Whether it is too long to start a grid of any size, so that it must be what is left of a one-line puzzle.
    pub(super) fn is_cut_short(&self, shape: Shape) -> bool {
        matches!(self.words(), [run] if run.length() > shape.side() + 2 && whole::common_shape(run.length()).is_none())
    }

    /// The blank that fills it, if that could as well be the stroke of a rule.
    pub(super) fn dashes(&self, shape: Shape) -> Option<char> {
        let kind = self
            .blank(shape)
            .filter(|kind| matches!(kind, '-' | '_' | '*'))?;
        let mut kinds = self.cells.symbols().map(|symbol| blank(symbol, shape));
        (kinds.clone().count() == shape.side() && kinds.all(|other| other == Some(kind)))
            .then_some(kind)
    }

    /// The first blank that it uses.
    pub(super) fn blank(&self, shape: Shape) -> Option<char> {
        self.cells.symbols().find_map(|symbol| {
            if symbol == ' ' {
                Some(' ')
            } else {
                blank(symbol, shape)
            }
        })
    }

    /// Whether it is a spreadsheet's row with nothing in it.
    pub(super) fn is_empty(&self) -> bool {
        self.cells.symbols().next().is_none()
    }

    /// Whether it counts up from 0 or 1, as the numbers above a grid's columns do.
    pub(super) fn counts_up(&self, shape: Shape) -> bool {
        let words = self.words().iter().filter(|word| !word.text.is_empty());
        counts_up(words.map(|word| word.text.parse().ok()), shape)
            || counts_up(
                self.cells
                    .symbols()
                    .map(|symbol| symbol.to_digit(26).map(|digit| digit as usize)),
                shape,
            )
    }

    /// Whether it counts up from 0, as the header of a data frame does, and no grid is likely to.
    pub(super) fn is_index(&self, shape: Shape) -> bool {
        self.counts_up(shape) && self.cells.symbols().next() == Some('0')
    }

    /// Where blanks are invisible, only the frame shows a cell too many.
    fn shares_frame(&self, other: &Self, has_spaces: bool, shape: Shape) -> bool {
        let (one, other) = (&self.cells, &other.cells);
        let bars_divide_cells = one.bars.min(other.bars) + 1 >= shape.side();
        (!bars_divide_cells || one.bars == other.bars) && (!has_spaces || one.span == other.span)
    }

    /// Whether the two could be written by the same hand as rows of one grid.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let style = |row: &Self| (row.cells.bars, row.cells.label.is_some(), row.words().len());
        style(self) == style(other)
    }
}

fn counts_up(numbers: impl Iterator<Item = Option<usize>> + Clone, shape: Shape) -> bool {
    [0, 1]
        .into_iter()
        .any(|first| numbers.clone().eq((first..first + shape.side()).map(Some)))
}

/// The shape that the first rows agree on, or else the one that was asked for.
pub(super) fn apparent_shape(rows: &[Row], shape: Shape) -> Shape {
    let agreed = |first: &Row| {
        let width = first.width(shape);
        whole::common_shape(width).filter(|_| {
            width != shape.side() && rows.iter().take(4).all(|row| row.width(shape) == width)
        })
    };
    rows.first().and_then(agreed).unwrap_or(shape)
}

/// Names the size to ask for, if the rows are a grid of another size, or puzzles of one.
pub(super) fn misfit(rows: &[Row], shape: Shape) -> Option<Fault> {
    let other = apparent_shape(rows, shape);
    let is_grid = other != shape && rows.len().is_multiple_of(other.side());
    let as_puzzle = |row: &Row| whole::shape_of(&row.cells.symbols().collect::<String>());
    let one_a_line = as_puzzle(rows.first()?)
        .filter(|&small| rows.iter().all(|row| as_puzzle(row) == Some(small)));
    let fits = |row: &Row| row.words().len() > 5 || row.cells.are_cells(other.side(), other);
    match one_a_line {
        Some(small) if other != shape || rows.len() != shape.side() => {
            Some(other_size(small.side()))
        }
        _ => (is_grid && rows.iter().all(fits)).then(|| other_size(other.side())),
    }
}

/// Removes the empty rows that a spreadsheet has around its grids. `before` rows have been read already.
///
/// An empty row may also be a row of blanks. Where the other rows do not tell which, that is a fault.
pub(super) fn remove_spacers(
    rows: &mut Vec<Row>,
    before: usize,
    shape: Shape,
) -> Result<(), Fault> {
    let (side, height) = (shape.side(), before + rows.len());
    let Some(empty) = rows
        .iter()
        .find(|row| row.is_empty())
        .filter(|_| height != side)
    else {
        return Ok(());
    };
    let used: Vec<usize> = (0..rows.len())
        .filter(|&index| !rows[index].is_empty())
        .collect();
    let mut starts: Vec<usize> = Vec::new();
    for &index in &used {
        starts.extend(
            starts
                .last()
                .is_none_or(|start| index > start + side)
                .then_some(index),
        );
    }
    let is_used = |index: usize| used.binary_search(&index).is_ok();
    let is_spacer = |index: usize| (before + index) % (side + 1) == side;
    match starts[..] {
        // Each grid has clues in its first and last row.
        _ if starts
            .iter()
            .all(|start| is_used(start + side - 1) && !is_used(start + side)) => {}
        // A lone grid has empty rows on one side only.
        [start] if before == 0 && height > side && start == 0 && !is_used(side) => {}
        [start] if before == 0 && height > side && start + side > height && is_used(height - 1) => {
            starts = vec![height - side];
        }
        _ if height <= side + side / 2 => return Ok(()),
        // Exactly one empty row follows each grid.
        _ if before <= side
            && !used.iter().any(|&index| is_spacer(index))
            && (height + 1) % (side + 1) <= 1 =>
        {
            starts = (usize::from(before > 0)..rows.len())
                .step_by(side + 1)
                .collect();
        }
        _ => {
            let cause = format!(
                "among these {height} rows, an empty one may be blanks or a gap; \
                 put a title, or one empty row, between grids"
            );
            return Err(Fault::new(cause).on_line(empty.line));
        }
    }
    *rows = starts
        .iter()
        .flat_map(|&start| rows[start..].iter().take(side).cloned())
        .collect();
    Ok(())
}

/// Reads the rows of exactly one grid.
pub(super) fn read(rows: &[Row], shape: Shape) -> Result<Parsed, Fault> {
    if let Some(fault) = misfit(rows, shape) {
        return Err(fault);
    }
    if rows.len() != shape.side() {
        return Err(wrong_height(rows, shape));
    }
    let spaced = 2 * rows.iter().filter(|row| row.is_spaced(shape)).count() > rows.len();
    let has_spaces = rows.iter().any(|row| row.blank(shape) == Some(' '));
    let (mut cells, mut places) = (Vec::new(), Vec::new());
    for (index, (row, words)) in rows.iter().zip(without_margins(rows, shape)).enumerate() {
        let width = if spaced {
            words.len()
        } else {
            words
                .iter()
                .map(|word| cells::split(&word.text).len())
                .sum()
        };
        if width != shape.side() {
            return Err(
                Fault::new(format!("row {} has {}", index + 1, counted(width, "cell")))
                    .on_line(row.line),
            );
        }
        if !row.shares_frame(&rows[0], has_spaces, shape) {
            return Err(
                Fault::new(format!("row {} does not line up with row 1", index + 1))
                    .on_line(row.line),
            );
        }
        if let Some(fault) = row
            .cells
            .remark
            .as_ref()
            .and_then(|text| notes::claim(text))
        {
            return Err(fault.on_line(row.line));
        }
        for word in words {
            let parts = if spaced {
                vec![word.text.as_str()]
            } else {
                cells::split(&word.text)
            };
            places.extend(
                (word.column..)
                    .take(parts.len())
                    .map(|column| (row.line, column)),
            );
            cells.extend(parts);
        }
    }
    let mut parsed = cells::read(&cells, shape, |cell, fault| {
        fault.on_line(places[cell].0).in_column(places[cell].1)
    })?;
    let remarks: Vec<&str> = rows
        .iter()
        .filter_map(|row| row.cells.remark.as_deref())
        .collect();
    for remark in &remarks {
        parsed.notes.title(remark);
    }
    if remarks.len() == rows.len() {
        parsed.notes.leave_unread(notes::TEXT);
    }
    Ok(parsed)
}

fn wrong_height(rows: &[Row], shape: Shape) -> Fault {
    let side = shape.side();
    Fault::new(match rows {
        [row] if row.width(shape) == 21 && side == 9 => {
            format!(
                "the puzzle has 21 cells, not 81; if it is a row, {}",
                whole::SAMURAI
            )
        }
        [row] if row.width(shape) != side => {
            format!(
                "the puzzle has {}, not {}",
                counted(row.width(shape), "cell"),
                shape.cells()
            )
        }
        _ if rows.len() == 21
            && side == 9
            && rows.iter().any(|row| row.cells.symbols().count() >= 18) =>
        {
            whole::SAMURAI.to_owned()
        }
        _ if (5..=25).contains(&rows.len())
            && rows.iter().all(|row| row.width(shape) == rows.len()) =>
        {
            other_size(rows.len()).cause
        }
        _ if rows.len() > side + side / 2 => {
            format!("{} rows do not divide into grids of {side}", rows.len())
        }
        _ if rows.len() > side && rows.iter().any(Row::is_empty) => {
            format!(
                "the grid has {} rows, not {side}; delete the empty rows that are not part of it",
                rows.len()
            )
        }
        _ => format!("the grid has {}, not {side}", counted(rows.len(), "row")),
    })
}

/// Each row's words, less a column of row numbers or the empty columns around a spreadsheet's grid.
fn without_margins(rows: &[Row], shape: Shape) -> impl Iterator<Item = &[Word]> {
    let side = shape.side();
    let is_wide = |row: &Row| row.words().len() > side || row.cells.symbols().count() > side;
    let is_named = |row: &Row| row.words().len() > 1 && is_wide(row);
    let names = rows
        .iter()
        .map(|row| row.words().first().and_then(|word| row_number(&word.text)));
    // A row with pencil marks or numbers above 9 is wide in symbols even without a name.
    let is_named_grid = counts_up(names, shape)
        && 2 * rows
            .iter()
            .filter(|row| is_named(row) && row.words().len() != side)
            .count()
            > rows.len();
    let width = rows.iter().map(|row| row.words().len()).max().unwrap_or(0);
    let is_used = |column: &usize| {
        rows.iter()
            .filter_map(|row| row.words().get(*column))
            .any(|word| word.length() > 0)
    };
    let kept = if is_named_grid {
        1..usize::MAX
    } else if width > side
        && rows
            .iter()
            .all(|row| row.words().len() == width || row.cells.remark.is_some())
    {
        let used = (0..width).find(is_used).unwrap_or(0)
            ..(0..width).rfind(is_used).map_or(0, |last| last + 1);
        if used.len() == side {
            used
        } else if used.start == 0 && used.end < side {
            0..side
        } else {
            0..width
        }
    } else {
        0..usize::MAX
    };
    rows.iter().map(move |row| {
        row.words()
            .get(kept.start..kept.end.min(row.words().len()))
            .unwrap_or_default()
    })
}

/// The row that `3`, `3.` or `C` names.
fn row_number(name: &str) -> Option<usize> {
    match name.as_bytes() {
        [letter @ b'A'..=b'Y'] => Some(usize::from(letter - b'A') + 1),
        _ => name.strip_suffix('.').unwrap_or(name).parse().ok(),
    }
}
