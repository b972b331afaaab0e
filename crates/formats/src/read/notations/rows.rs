//! Reads the rows of one grid together, since one row alone can be taken in several ways.

use sudonet_grid::Shape;

use super::row::Row;
use super::{cells, margins, whole};
use crate::read::puzzle::fault::{Fault, counted, other_size};
use crate::read::puzzle::parsed::Parsed;
use crate::read::puzzle::{notes, prose};

/// The shape that the first rows agree on, or else the one that was asked for.
pub(crate) fn apparent_shape(rows: &[Row], shape: Shape) -> Shape {
    let agreed = |first: &Row| {
        let width = first.width(shape);
        whole::common_shape(width).filter(|_| {
            width != shape.side() && rows.iter().take(4).all(|row| row.width(shape) == width)
        })
    };
    rows.first().and_then(agreed).unwrap_or(shape)
}

/// Names the size to ask for, if the rows are a grid of another size, or puzzles of one.
pub(crate) fn misfit(rows: &[Row], shape: Shape) -> Option<Fault> {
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

/// Reads the rows of exactly one grid.
pub(crate) fn read(rows: &[Row], shape: Shape) -> Result<Parsed, Fault> {
    if let Some(fault) = misfit(rows, shape) {
        return Err(fault);
    }
    if rows.len() != shape.side() {
        return Err(wrong_height(rows, shape));
    }
    let spaced = 2 * rows.iter().filter(|row| row.is_spaced(shape)).count() > rows.len();
    let has_spaces = rows.iter().any(|row| row.blank(shape) == Some(' '));
    let (mut cells, mut places) = (Vec::new(), Vec::new());
    for (index, (row, words)) in rows
        .iter()
        .zip(margins::without_margins(rows, shape))
        .enumerate()
    {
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
            .and_then(|text| prose::claim(text))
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
