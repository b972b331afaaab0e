//! Trims the empty rows and columns, and the row numbers, that a spreadsheet has around a grid.

use std::ops::Range;

use sudonet_grid::Shape;

use super::row::{self, Row};
use crate::read::puzzle::fault::Fault;

/// Removes the empty rows that a spreadsheet has around its grids. `before` rows of the same block
/// have been read already.
///
/// An empty row may also be a row of blanks. Where the other rows do not tell which, that is a
/// fault.
pub(crate) fn remove_spacers(
    rows: &mut Vec<Row>,
    before: usize,
    shape: Shape,
) -> Result<(), Fault> {
    let side = shape.side();
    let height = before + rows.len();
    let Some(empty) = rows.iter().find(|row| row.is_empty()) else {
        return Ok(());
    };
    if height == side {
        return Ok(());
    }
    let starts = if let Some(starts) = starts_by_clues(rows, before, side) {
        starts
    } else if height <= side + side / 2 {
        // This is one grid of the wrong height, which is reported when it is read.
        return Ok(());
    } else if let Some(starts) = starts_by_spacing(rows, before, side) {
        starts
    } else {
        let cause = format!(
            "among these {height} rows, an empty one may be blanks or a gap; \
             put a title, or one empty row, between grids"
        );
        return Err(Fault::new(cause).on_line(empty.line));
    };
    let mut kept = Vec::new();
    for start in starts {
        kept.extend(rows[start..].iter().take(side).cloned());
    }
    *rows = kept;
    Ok(())
}

/// The first row of each grid, if the rows that have clues show it.
fn starts_by_clues(rows: &[Row], before: usize, side: usize) -> Option<Vec<usize>> {
    let is_used = |index: usize| rows.get(index).is_some_and(|row| !row.is_empty());
    let mut starts: Vec<usize> = Vec::new();
    for index in 0..rows.len() {
        if is_used(index) && starts.last().is_none_or(|start| index > start + side) {
            starts.push(index);
        }
    }
    // Each grid may have clues in its first and last row.
    if starts
        .iter()
        .all(|start| is_used(start + side - 1) && !is_used(start + side))
    {
        return Some(starts);
    }
    // Or a lone grid may have empty rows on one side only.
    let height = rows.len();
    match starts[..] {
        _ if before > 0 || height <= side => None,
        [0] if !is_used(side) => Some(starts),
        [start] if start + side > height && is_used(height - 1) => Some(vec![height - side]),
        _ => None,
    }
}

/// The first row of each grid, if exactly one empty row follows each.
fn starts_by_spacing(rows: &[Row], before: usize, side: usize) -> Option<Vec<usize>> {
    let pitch = side + 1;
    // The last grid need not have its empty row.
    let leftover = (before + rows.len()) % pitch;
    if before > side || (leftover != 0 && leftover != side) {
        return None;
    }
    for (index, row) in rows.iter().enumerate() {
        let is_spacer = (before + index) % pitch == side;
        if is_spacer && !row.is_empty() {
            return None;
        }
    }
    let first = if before > 0 { 1 } else { 0 };
    Some((first..rows.len()).step_by(pitch).collect())
}

/// Which words of each row are the grid: all but a column of row numbers, or the empty columns
/// around a spreadsheet's grid.
pub(crate) fn columns_inside(rows: &[Row], shape: Shape) -> Range<usize> {
    let side = shape.side();
    let width = rows.iter().map(|row| row.words().len()).max().unwrap_or(0);
    if has_row_numbers(rows, shape) {
        return 1..width;
    }
    let has_full_width = |row: &Row| row.words().len() == width || row.cells.remark.is_some();
    if width <= side || !rows.iter().all(has_full_width) {
        return 0..width;
    }
    let is_used = |&column: &usize| {
        let mut words = rows.iter().filter_map(|row| row.words().get(column));
        words.any(|word| !word.text.is_empty())
    };
    let start = (0..width).find(is_used).unwrap_or(0);
    let end = (0..width).rfind(is_used).map_or(0, |last| last + 1);
    if end - start == side {
        start..end
    } else if start == 0 && end < side {
        0..side
    } else {
        0..width
    }
}

/// Whether the rows' first words count up, and most rows are too wide without them.
fn has_row_numbers(rows: &[Row], shape: Shape) -> bool {
    let side = shape.side();
    let is_too_wide = |row: &&Row| {
        let words = row.words().len();
        // A row of pencil marks has many symbols even without a number, but a word for each cell.
        words > 1 && words != side && (words > side || row.cells.symbols().count() > side)
    };
    let numbers = rows
        .iter()
        .map(|row| row_number(&row.words().first()?.text));
    row::counts_up(numbers, shape) && 2 * rows.iter().filter(is_too_wide).count() > rows.len()
}

/// The row that `3`, `3.` or `C` names.
fn row_number(name: &str) -> Option<usize> {
    match name.as_bytes() {
        [letter @ b'A'..=b'Y'] => Some(usize::from(letter - b'A') + 1),
        _ => name.strip_suffix('.').unwrap_or(name).parse().ok(),
    }
}
