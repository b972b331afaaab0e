//! Trims the empty rows and columns, and the row numbers, that a spreadsheet has around a grid.

use sudonet_grid::Shape;

use super::row::{self, Row};
use super::words::Word;
use crate::read::puzzle::fault::Fault;

/// Removes the empty rows that a spreadsheet has around its grids. `before` rows have been read already.
///
/// An empty row may also be a row of blanks. Where the other rows do not tell which, that is a fault.
pub(crate) fn remove_spacers(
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

/// Each row's words, less a column of row numbers or the empty columns around a spreadsheet's grid.
pub(crate) fn without_margins(rows: &[Row], shape: Shape) -> impl Iterator<Item = &[Word]> {
    let side = shape.side();
    let is_wide = |row: &Row| row.words().len() > side || row.cells.symbols().count() > side;
    let is_named = |row: &Row| row.words().len() > 1 && is_wide(row);
    let names = rows
        .iter()
        .map(|row| row.words().first().and_then(|word| row_number(&word.text)));
    // A row with pencil marks or numbers above 9 is wide in symbols even without a name.
    let is_named_grid = row::counts_up(names, shape)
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
