//! Reads the rows of one grid together, since one row alone can be taken in several ways.

use sudonet_grid::Shape;

use super::row::Row;
use super::whole::{self, SAMURAI};
use super::{cells, margins};
use crate::read::puzzle::fault::{Fault, counted, other_size};
use crate::read::puzzle::notes::TEXT;
use crate::read::puzzle::parsed::Parsed;
use crate::read::puzzle::prose;

/// The shape that the first rows agree on, or else the one that was asked for.
pub(crate) fn apparent_shape(rows: &[Row], shape: Shape) -> Shape {
    let Some(first) = rows.first() else {
        return shape;
    };
    let width = first.width(shape);
    if width == shape.side() || rows.iter().take(4).any(|row| row.width(shape) != width) {
        return shape;
    }
    whole::common_shape(width).unwrap_or(shape)
}

/// Names the size to ask for, if the rows are a grid of another size, or puzzles of one.
pub(crate) fn misfit(rows: &[Row], shape: Shape) -> Option<Fault> {
    let apparent = apparent_shape(rows, shape);
    let is_whole_grid = apparent == shape && rows.len() == shape.side();
    let as_puzzle = |row: &Row| whole::shape_of(&row.cells.symbols().collect::<String>());
    if !is_whole_grid
        && let Some(small) = as_puzzle(rows.first()?)
        && rows.iter().all(|row| as_puzzle(row) == Some(small))
    {
        return Some(other_size(small.side()));
    }
    let side = apparent.side();
    let fits = |row: &Row| row.words().len() > 5 || row.cells.are_cells(side, apparent);
    if apparent != shape && rows.len().is_multiple_of(side) && rows.iter().all(fits) {
        return Some(other_size(side));
    }
    None
}

/// Reads the rows of exactly one grid.
pub(crate) fn read(rows: &[Row], shape: Shape) -> Result<Parsed, Fault> {
    if let Some(fault) = misfit(rows, shape) {
        return Err(fault);
    }
    if rows.len() != shape.side() {
        return Err(wrong_height(rows, shape));
    }
    let placed = placed_cells(rows, shape)?;
    let texts: Vec<&str> = placed.iter().map(|cell| cell.text).collect();
    let mut parsed = cells::read(&texts, shape, |index, fault| {
        let cell = &placed[index];
        fault.on_line(cell.line).in_column(cell.column)
    })?;
    for row in rows {
        if let Some(remark) = &row.cells.remark {
            parsed.notes.title(remark);
        }
    }
    // Text beside every row may be a map, or clues outside the grid.
    if rows.iter().all(|row| row.cells.remark.is_some()) {
        parsed.notes.leave_unread(TEXT);
    }
    Ok(parsed)
}

/// The text of one cell, and where it is in the input.
struct PlacedCell<'a> {
    text: &'a str,
    line: u64,
    column: usize,
}

/// The cells of a grid in reading order, if each row is whole.
fn placed_cells(rows: &[Row], shape: Shape) -> Result<Vec<PlacedCell<'_>>, Fault> {
    let is_spaced = 2 * rows.iter().filter(|row| row.is_spaced(shape)).count() > rows.len();
    let has_spaces = rows.iter().any(|row| row.blank(shape) == Some(' '));
    let kept = margins::columns_inside(rows, shape);
    let mut placed = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let line = row.line;
        for word in row.words().iter().take(kept.end).skip(kept.start) {
            let parts = if is_spaced {
                vec![word.text.as_str()]
            } else {
                cells::split(&word.text)
            };
            for (column, text) in (word.column..).zip(parts) {
                placed.push(PlacedCell { text, line, column });
            }
        }

        let number = index + 1;
        let width = placed.len() - index * shape.side();
        if width != shape.side() {
            let cause = format!("row {number} has {}", counted(width, "cell"));
            return Err(Fault::new(cause).on_line(line));
        }
        if !row.shares_frame(&rows[0], has_spaces, shape) {
            let cause = format!("row {number} does not line up with row 1");
            return Err(Fault::new(cause).on_line(line));
        }
        if let Some(remark) = &row.cells.remark
            && let Some(fault) = prose::claim(remark)
        {
            return Err(fault.on_line(line));
        }
    }
    Ok(placed)
}

fn wrong_height(rows: &[Row], shape: Shape) -> Fault {
    /// The side of the square around a samurai's five grids.
    const SAMURAI_SIDE: usize = 21;

    let side = shape.side();
    let height = rows.len();
    if let [row] = rows
        && row.width(shape) != side
    {
        let width = row.width(shape);
        let mut cause = format!("has {}, not {}", counted(width, "cell"), shape.cells());
        if side == 9 && width == SAMURAI_SIDE {
            cause += &format!("; if it is a row, {SAMURAI}");
        }
        return Fault::of_grid(cause);
    }
    let spans_two_grids = |row: &Row| row.cells.symbols().count() >= 18;
    if side == 9 && height == SAMURAI_SIDE && rows.iter().any(spans_two_grids) {
        return Fault::new(SAMURAI);
    }
    if (5..=25).contains(&height) && rows.iter().all(|row| row.width(shape) == height) {
        return other_size(height);
    }
    if height > side + side / 2 {
        return Fault::new(format!("{height} rows do not divide into grids of {side}"));
    }
    let mut cause = format!("the grid has {}, not {side}", counted(height, "row"));
    if height > side && rows.iter().any(Row::is_empty) {
        cause += "; delete the empty rows that are not part of it";
    }
    Fault::new(cause)
}
