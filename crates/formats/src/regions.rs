//! A map of jigsaw regions in a file of its own.

use sudonet_grid::{Constraint, Shape, Variant};

use crate::read::{cells_by_key, characters};

/// The side of a map's grid, and its regions.
///
/// A map has one character or one short word for each cell, and they are equal within a region.
pub fn read_regions(map: &str) -> Result<(usize, Constraint), String> {
    let lines: Vec<&str> = map
        .split(['\n', '\r'])
        .filter(|line| is_row(line))
        .collect();
    let whole = read_rows(&lines);
    // A title may stand above the rows.
    if whole.is_err()
        && let Some(rows) = lines.get(1..)
        && let Ok(regions) = read_rows(rows)
    {
        return Ok(regions);
    }
    whole
}

fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || ",;|\"".contains(symbol)
}

/// Whether a line is neither a comment nor part of a frame.
fn is_row(line: &str) -> bool {
    let is_frame = line
        .chars()
        .all(|symbol| is_gap(symbol) || "+-".contains(symbol));
    !is_frame && !line.starts_with("# ") && !line.starts_with("//")
}

fn read_rows(lines: &[&str]) -> Result<(usize, Constraint), String> {
    let mut words = Vec::new();
    for line in lines {
        words.extend(line.split(is_gap).filter(|word| !word.is_empty()));
    }
    let are_short = words.iter().all(|word| word.chars().count() <= 2);
    if words.len() >= 16 && are_short && side_of(&words).is_some() {
        return regions(&words);
    }
    regions(&characters(&words.concat()))
}

fn side_of(cells: &[&str]) -> Option<usize> {
    let side = cells.len().isqrt();
    (side * side == cells.len()).then_some(side)
}

fn regions(cells: &[&str]) -> Result<(usize, Constraint), String> {
    let Some(shape) = side_of(cells).and_then(|side| Shape::with_boxes(1, side)) else {
        let count = cells.len();
        return Err(format!(
            "the map has {count} cells, which is no grid from 4×4 to 25×25"
        ));
    };
    let regions = Constraint::Regions(cells_by_key(cells.iter().map(Some)));
    Variant::new(shape, [regions.clone()]).map_err(|error| error.to_string())?;
    Ok((shape.side(), regions))
}
