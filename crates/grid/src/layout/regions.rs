//! Finds the boxes or jigsaw regions whose borders are drawn thick.

use super::{Layout, Meaning};
use crate::Shape;
use crate::figure::Figure;
use crate::shape::HouseKind;

impl Layout {
    /// The picture of its grid, if it has one.
    pub fn figure(&self) -> Option<Figure> {
        match &self.variant {
            Some(variant) => Some(variant.figure()),
            None => Some(Figure::new(self.shape?.side(), self.regions(), Vec::new())),
        }
    }

    /// For each cell, the number of its box or jigsaw region. Empty if the grid has none.
    ///
    /// A variant knows its regions. For any other cover, they are the first houses, other than rows
    /// and columns, that tile the grid.
    pub fn regions(&self) -> Vec<usize> {
        match (self.shape, &self.variant) {
            (None, _) => Vec::new(),
            (Some(_), Some(variant)) => variant.region_numbers(),
            (Some(shape), None) => self.tile_with_houses(shape).unwrap_or_default(),
        }
    }

    /// `None` if the houses leave some cell uncovered.
    fn tile_with_houses(&self, shape: Shape) -> Option<Vec<usize>> {
        let mut lines = Vec::new();
        let mut others = Vec::new();
        for meaning in &self.meanings {
            // A house has a group for each digit, so taking those of digit 1 gives each house once.
            if let Meaning::Digit {
                cells, digit: 1, ..
            } = meaning
                && cells.len() == shape.side()
            {
                let is_line = shape.is_house(HouseKind::Row, cells)
                    || shape.is_house(HouseKind::Column, cells);
                if is_line {
                    lines.push(cells);
                } else {
                    others.push(cells);
                }
            }
        }
        if others.is_empty() {
            return None;
        }
        // Scattered houses, such as diagonals, are not regions.
        others.retain(|cells| each_has_a_neighbour(shape, cells));

        let mut region_of = vec![None; shape.cells()];
        let mut count = 0;
        // A jigsaw's region may be a whole row, so lines fill what the others leave.
        for cells in others.into_iter().chain(lines) {
            if cells.iter().all(|&cell| region_of[cell].is_none()) {
                for &cell in cells {
                    region_of[cell] = Some(count);
                }
                count += 1;
            }
        }
        region_of.into_iter().collect()
    }
}

/// Whether each of the cells shares an edge with another of them.
fn each_has_a_neighbour(shape: Shape, cells: &[usize]) -> bool {
    let side = shape.side();
    let touch = |one: usize, other: usize| {
        let rows_apart = (one / side).abs_diff(other / side);
        let columns_apart = (one % side).abs_diff(other % side);
        rows_apart + columns_apart == 1
    };
    cells
        .iter()
        .all(|&cell| cells.iter().any(|&other| touch(cell, other)))
}
