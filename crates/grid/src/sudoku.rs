//! Sudoku as an exact cover.
//!
//! There is a candidate for each digit of each cell. There is a group for each cell, which holds
//! exactly one digit, and for each digit of each row, column and box, which has exactly one place.

use std::sync::OnceLock;

use crate::shape::{HouseKind, MOST_DIGITS};
use crate::{Cover, CoverBuilder, GroupId, Pattern, Shape};

/// Each shape's cover, by the height and width of its boxes. It is built when first needed.
static COVERS: [[OnceLock<Cover>; MOST_DIGITS]; MOST_DIGITS] =
    [const { [const { OnceLock::new() }; MOST_DIGITS] }; MOST_DIGITS];

impl Shape {
    /// The cover whose solutions are this shape's full grids.
    ///
    /// Its groups are the cells in reading order, then each digit of each row, of each column and
    /// of each box.
    pub fn cover(self) -> &'static Cover {
        let slot = &COVERS[self.box_height() - 1][self.box_width() - 1];
        slot.get_or_init(|| {
            let builder = self.declare(true);
            builder.build().expect("sudoku is a well-formed cover")
        })
    }

    /// Declares the cells, rows and columns, and the boxes unless a jigsaw will replace them.
    pub(crate) fn declare(self, with_boxes: bool) -> CoverBuilder {
        let mut builder = Cover::builder();
        builder.on_grid(self);
        self.declare_cells(&mut builder);
        let rows = self.declare_houses(&mut builder, HouseKind::Row);
        let columns = self.declare_houses(&mut builder, HouseKind::Column);
        if with_boxes && self.has_boxes() {
            self.declare_houses(&mut builder, HouseKind::Box);
        }
        for digit in 0..self.side() {
            let in_rows: Vec<GroupId> = rows.iter().map(|row| row[digit]).collect();
            let in_columns: Vec<GroupId> = columns.iter().map(|column| column[digit]).collect();
            builder.family(Pattern::Fish, &in_rows, &in_columns);
            builder.family(Pattern::Fish, &in_columns, &in_rows);
        }
        builder
    }

    fn declare_cells(self, builder: &mut CoverBuilder) {
        for cell in 0..self.cells() {
            let name = self.cell_name(cell);
            let mut members = Vec::with_capacity(self.side());
            for digit in self.digits() {
                members.push(builder.candidate(format!("{name}#{}", Self::symbol(digit))));
            }
            builder.group(name, members);
        }
    }

    /// Declares every row, column or box. Returns, for each, its group for each digit.
    fn declare_houses(self, builder: &mut CoverBuilder, kind: HouseKind) -> Vec<Vec<GroupId>> {
        let letter = match kind {
            HouseKind::Row => 'r',
            HouseKind::Column => 'c',
            HouseKind::Box => 'b',
        };
        let mut houses = Vec::with_capacity(self.side());
        for house in 0..self.side() {
            let label = format!("{letter}{}", house + 1);
            houses.push(self.declare_house(builder, &label, &self.cells_of(kind, house)));
        }
        houses
    }

    /// Declares that the cells `inside` hold every digit once. Returns their group for each digit.
    pub(crate) fn declare_house(
        self,
        builder: &mut CoverBuilder,
        label: &str,
        inside: &[usize],
    ) -> Vec<GroupId> {
        let mut digits = Vec::with_capacity(self.side());
        for digit in self.digits() {
            let name = format!("{label}#{}", Self::symbol(digit));
            let places = inside.iter().map(|&cell| self.candidate(cell, digit));
            digits.push(builder.group(name, places));
        }
        // The cells were declared first, so a cell's number is also its group's.
        let cells: Vec<GroupId> = inside.iter().copied().map(GroupId::new).collect();
        builder.family(Pattern::Naked, &cells, &digits);
        builder.family(Pattern::Hidden, &digits, &cells);
        digits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_candidate_is_in_four_groups_of_one_side_each() {
        for &shape in Shape::ALL {
            let cover = shape.cover();
            assert_eq!(cover.candidates().len(), shape.side().pow(3));
            assert_eq!(cover.groups().len(), 4 * shape.cells());
            for candidate in cover.candidates() {
                assert_eq!(cover.groups_of(candidate).len(), 4);
            }
            for group in cover.groups() {
                assert_eq!(cover.members(group).len(), shape.side());
            }
        }
    }

    #[test]
    fn names_count_from_one() {
        for (side, name, groups) in [
            (9, "r3c5#7", ["r3c5", "r3#7", "c5#7", "b2#7"]),
            (6, "r3c4#1", ["r3c4", "r3#1", "c4#1", "b4#1"]),
            (25, "r25c11#P", ["r25c11", "r25#P", "c11#P", "b23#P"]),
        ] {
            let cover = Shape::with_side(side).unwrap().cover();
            let candidate = cover.find_candidate(name).unwrap();
            let names: Vec<_> = cover
                .groups_of(candidate)
                .iter()
                .map(|&group| cover.group_name(group))
                .collect();
            assert_eq!(names, groups);
        }
    }
}
