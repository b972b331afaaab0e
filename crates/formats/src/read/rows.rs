//! Reads the rows of one grid together, since one row alone can be taken in several ways.

use sudonet_grid::{Puzzle, Shape};

use super::cells::{Cells, blank, is_cell, other_size};
use super::draft::{Fault, counted};
use super::whole;
use super::words::{Word, Words};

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
        if words > 5 || (words == shape.side() && self.is_spaced(shape)) { words } else { self.cells.symbols().count() }
    }

    /// Whether it has a word for each cell, rather than one for each box or for the whole row.
    fn is_spaced(&self, shape: Shape) -> bool {
        self.words().len() > shape.box_height() + 1
    }

    /// Whether it is too long to start a grid of any size, so that it must be what is left of a one-line puzzle.
    pub(super) fn is_cut_short(&self, shape: Shape) -> bool {
        matches!(self.words(), [run] if run.length() > shape.side() + 2 && Shape::with_side(run.length()).is_none())
    }

    /// The blank that fills it, if that could as well be the stroke of a rule.
    pub(super) fn dashes(&self, shape: Shape) -> Option<char> {
        let kind = self.blank(shape).filter(|kind| matches!(kind, '-' | '_' | '*'))?;
        let mut kinds = self.cells.symbols().map(|symbol| blank(symbol, shape));
        (kinds.clone().count() == shape.side() && kinds.all(|other| other == Some(kind))).then_some(kind)
    }

    /// The first blank that it uses.
    pub(super) fn blank(&self, shape: Shape) -> Option<char> {
        self.cells.symbols().find_map(|symbol| if symbol == ' ' { Some(' ') } else { blank(symbol, shape) })
    }

    /// Whether it is a spreadsheet's row with nothing in it.
    pub(super) fn is_empty(&self) -> bool {
        self.cells.symbols().next().is_none()
    }

    /// Whether it counts up from 0 or 1, as the numbers above a grid's columns do.
    pub(super) fn counts_up(&self, shape: Shape) -> bool {
        let words = self.words().iter().filter(|word| !word.text.is_empty());
        counts_up(words.map(|word| word.text.parse().ok()), shape)
            || counts_up(self.cells.symbols().map(|symbol| symbol.to_digit(26).map(|digit| digit as usize)), shape)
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
    [0, 1].into_iter().any(|first| numbers.clone().eq((first..first + shape.side()).map(Some)))
}

/// The shape that the first rows agree on, or else the one that was asked for.
pub(super) fn apparent_shape(rows: &[Row], shape: Shape) -> Shape {
    let agreed = |first: &Row| {
        let width = first.width(shape);
        Shape::with_side(width).filter(|_| rows.iter().take(4).all(|row| row.width(shape) == width))
    };
    rows.first().and_then(agreed).unwrap_or(shape)
}

/// Names the size to ask for, if the rows are a grid of another size, or puzzles of one.
pub(super) fn misfit(rows: &[Row], shape: Shape) -> Option<Fault> {
    let other = apparent_shape(rows, shape);
    let is_grid = other != shape && rows.len().is_multiple_of(other.side());
    let as_puzzle = |row: &Row| whole::shape_of(&row.cells.symbols().collect::<String>());
    let one_a_line = as_puzzle(rows.first()?).filter(|&small| rows.iter().all(|row| as_puzzle(row) == Some(small)));
    let fits = |row: &Row| row.words().len() > 5 || row.cells.symbols().all(|symbol| is_cell(symbol, other));
    match one_a_line {
        Some(small) if other != shape || rows.len() != shape.side() => Some(other_size(small)),
        _ => (is_grid && rows.iter().all(fits)).then(|| other_size(other)),
    }
}

/// Removes the empty row that a spreadsheet has after each grid. `before` rows have been read already.
///
/// Any other empty row among several grids could be a row of blanks or a gap, so it is a fault.
pub(super) fn remove_spacers(rows: &mut Vec<Row>, before: usize, shape: Shape) -> Result<(), Fault> {
    let (side, height) = (shape.side(), before + rows.len());
    let Some(empty) = rows.iter().find(|row| row.is_empty()).filter(|_| height > side + side / 2) else {
        return Ok(());
    };
    let is_spacer = |index: usize| index % (side + 1) == side;
    let are_empty = rows.iter().zip(before..).all(|(row, index)| !is_spacer(index) || row.is_empty());
    if !(are_empty && before <= side && (is_spacer(height) || is_spacer(height - 1))) {
        let cause = format!(
            "among these {height} rows, an empty one may be blanks or a gap; \
             put a title, or one empty row, between grids"
        );
        return Err(Fault::new(cause).on_line(empty.line));
    }
    let mut indices = before..;
    rows.retain(|_| !indices.next().is_some_and(is_spacer));
    Ok(())
}

/// Reads the rows of exactly one grid.
pub(super) fn read(rows: &[Row], shape: Shape) -> Result<Puzzle, Fault> {
    if let Some(fault) = misfit(rows, shape) {
        return Err(fault);
    }
    if rows.len() != shape.side() {
        return Err(wrong_height(rows, shape));
    }
    let spaced = 2 * rows.iter().filter(|row| row.is_spaced(shape)).count() > rows.len();
    let has_spaces = rows.iter().any(|row| row.blank(shape) == Some(' '));
    let mut cells = Cells::new(shape);
    for (index, (row, words)) in rows.iter().zip(without_margins(rows, shape)).enumerate() {
        let width = if spaced { words.len() } else { words.iter().map(Word::length).sum() };
        if width != shape.side() {
            return Err(Fault::new(format!("row {} has {}", index + 1, counted(width, "cell"))).on_line(row.line));
        }
        if !row.shares_frame(&rows[0], has_spaces, shape) {
            return Err(Fault::new(format!("row {} does not line up with row 1", index + 1)).on_line(row.line));
        }
        words.iter().try_for_each(|word| push(&mut cells, word, spaced)).map_err(|fault| fault.on_line(row.line))?;
    }
    cells.finish()
}

fn push(cells: &mut Cells, word: &Word, spaced: bool) -> Result<(), Fault> {
    if spaced || word.text == " " {
        return cells.push_word(&word.text).map_err(|fault| fault.in_column(word.column));
    }
    let mut symbols = word.text.chars().zip(word.column..);
    symbols.try_for_each(|(symbol, column)| cells.push_symbol(symbol).map_err(|fault| fault.in_column(column)))
}

fn wrong_height(rows: &[Row], shape: Shape) -> Fault {
    let side = shape.side();
    Fault::new(match rows {
        [row] if row.width(shape) != side => {
            format!("the puzzle has {}, not {}", counted(row.width(shape), "cell"), shape.cells())
        }
        _ if rows.len() > side + side / 2 => format!("{} rows do not divide into grids of {side}", rows.len()),
        _ if rows.len() > side && rows.iter().any(Row::is_empty) => {
            format!("the grid has {} rows, not {side}; a row of empty fields counts as one", rows.len())
        }
        _ => format!("the grid has {}, not {side}", counted(rows.len(), "row")),
    })
}

/// Each row's words, less a column of row numbers or the empty columns around a spreadsheet's grid.
fn without_margins(rows: &[Row], shape: Shape) -> impl Iterator<Item = &[Word]> {
    let side = shape.side();
    let is_wide = |row: &Row| row.words().len() > side || row.cells.symbols().count() > side;
    let is_named = |row: &Row| row.words().len() > 1 && is_wide(row);
    let names = rows.iter().map(|row| row.words().first().and_then(|word| row_number(&word.text)));
    // A row with pencil marks or numbers above 9 is wide in symbols even without a name.
    let is_named_grid = counts_up(names, shape)
        && 2 * rows.iter().filter(|row| is_named(row) && row.words().len() != side).count() > rows.len();
    let width = rows[0].words().len();
    let is_used = |column: &usize| rows.iter().any(|row| !row.words()[*column].text.is_empty());
    let kept = if is_named_grid {
        1..usize::MAX
    } else if width > side && rows.iter().all(|row| row.words().len() == width) {
        let used = (0..width).find(is_used).unwrap_or(0)..(0..width).rfind(is_used).map_or(0, |last| last + 1);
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
    rows.iter().map(move |row| &row.words()[kept.start..kept.end.min(row.words().len())])
}

/// The row that `3`, `3.` or `C` names.
fn row_number(name: &str) -> Option<usize> {
    match name.as_bytes() {
        [letter @ b'A'..=b'Y'] => Some(usize::from(letter - b'A') + 1),
        _ => name.strip_suffix('.').unwrap_or(name).parse().ok(),
    }
}
