//! A map of jigsaw regions.

use sudonet_grid::{Constraint, Shape, Variant};

use crate::read::cells_by_key;

/// The side of a map's grid, and its regions. A map has one character a cell, equal within a region, or one word.
pub fn read_regions(map: &str) -> Result<(usize, Constraint), String> {
    let is_gap = |symbol: char| symbol.is_whitespace() || ",;|\"".contains(symbol);
    let is_map = |line: &&str| {
        !line.starts_with("# ")
            && !line.starts_with("//")
            && !line
                .chars()
                .all(|symbol| is_gap(symbol) || "+-".contains(symbol))
    };
    let lines: Vec<&str> = map.split(['\n', '\r']).filter(is_map).collect();
    let read = |lines: &[&str]| {
        let words: Vec<&str> = lines
            .iter()
            .flat_map(|line| line.split(is_gap))
            .filter(|word| !word.is_empty())
            .collect();
        let symbols: Vec<&str> = words
            .iter()
            .flat_map(|word| word.split_inclusive(|_| true))
            .collect();
        let are_cells = words.len() >= 16
            && words.iter().all(|word| word.chars().count() <= 2)
            && side_of(&words).is_some();
        regions(if are_cells { &words } else { &symbols })
    };
    // A title may stand above the rows.
    read(&lines).or_else(|fault| lines.get(1..).and_then(|rows| read(rows).ok()).ok_or(fault))
}

fn side_of(cells: &[&str]) -> Option<usize> {
    Some(cells.len().isqrt()).filter(|side| side * side == cells.len())
}

fn regions(cells: &[&str]) -> Result<(usize, Constraint), String> {
    let shape = side_of(cells).and_then(|side| Shape::with_boxes(1, side));
    let shape = shape.ok_or_else(|| {
        format!(
            "the map has {} cells, which is no grid from 4×4 to 25×25",
            cells.len()
        )
    })?;
    let regions = Constraint::Regions(cells_by_key(cells.iter().map(Some)));
    Variant::new(shape, [regions.clone()]).map_err(|error| error.to_string())?;
    Ok((shape.side(), regions))
}
