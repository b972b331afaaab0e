//! Sudoku's geometry, derived once per size as a cover.

use std::sync::OnceLock;

use crate::{CandidateId, Cover, CoverBuilder, GroupId, Pattern};

/// The size of a sudoku, and of its boxes.
///
/// Cells count from 0 in reading order, and digits from 1. Names, such as `r3c5#7`, count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_height: u8,
    box_width: u8,
}

const SYMBOLS: &[u8; 26] = b".123456789ABCDEFGHIJKLMNOP";

impl Shape {
    /// 9×9.
    pub const CLASSIC: Self = Self::boxes(3, 3);

    /// Every supported shape: 4×4, 6×6, 9×9, 16×16 and 25×25.
    pub const ALL: &[Self] =
        &[Self::boxes(2, 2), Self::boxes(2, 3), Self::CLASSIC, Self::boxes(4, 4), Self::boxes(5, 5)];

    const fn boxes(box_height: u8, box_width: u8) -> Self {
        Self { box_height, box_width }
    }

    /// The supported shape with this many rows.
    pub fn with_side(side: usize) -> Option<Self> {
        Self::ALL.iter().copied().find(|shape| shape.side() == side)
    }

    /// How many rows, columns, boxes and digits there are.
    #[inline]
    pub const fn side(self) -> usize {
        self.box_height() * self.box_width()
    }

    /// How many cells there are.
    #[inline]
    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// How many rows a box has.
    #[inline]
    pub const fn box_height(self) -> usize {
        self.box_height as usize
    }

    /// How many columns a box has.
    #[inline]
    pub const fn box_width(self) -> usize {
        self.box_width as usize
    }

    /// The digits, from 1 to the side.
    pub fn digits(self) -> impl Iterator<Item = u8> + Clone {
        1..self.side() as u8 + 1
    }

    /// How a digit is written: 1 to 9, then A to P. An open cell, 0, is a dot.
    #[inline]
    pub fn symbol(digit: u8) -> char {
        SYMBOLS.get(usize::from(digit)).map_or('?', |&symbol| char::from(symbol))
    }

    /// The digit that a symbol of either case stands for in this shape.
    pub fn digit(self, symbol: char) -> Option<u8> {
        symbol.to_digit(self.side() as u32 + 1).filter(|&digit| digit > 0).map(|digit| digit as u8)
    }

    /// The candidate "this cell holds this digit".
    ///
    /// # Panics
    /// If the shape has no such cell or digit. An open cell's 0 is not a digit.
    #[inline]
    #[track_caller]
    pub fn candidate(self, cell: usize, digit: u8) -> CandidateId {
        assert!(cell < self.cells(), "the grid has no cell {cell}; cells count from 0");
        assert!((1..=self.side()).contains(&digit.into()), "the grid has no digit {digit}; digits count from 1");
        CandidateId::new(cell * self.side() + usize::from(digit) - 1)
    }

    /// A candidate's cell and digit.
    #[inline]
    pub fn locate(self, candidate: CandidateId) -> (usize, u8) {
        (candidate.index() / self.side(), (candidate.index() % self.side()) as u8 + 1)
    }

    /// A cell's row, column and box, each counting from 0.
    pub fn houses_of(self, cell: usize) -> [usize; 3] {
        let (row, column) = (cell / self.side(), cell % self.side());
        [row, column, row / self.box_height() * self.box_height() + column / self.box_width()]
    }

    /// The cover whose solutions are this shape's full grids.
    ///
    /// Its groups are the cells in reading order, then each digit of each row, of each column and
    /// of each box.
    pub fn cover(self) -> &'static Cover {
        static COVERS: [OnceLock<Cover>; Shape::ALL.len()] = [const { OnceLock::new() }; Shape::ALL.len()];
        let position = Self::ALL.iter().position(|&shape| shape == self).expect("every shape is in ALL");
        COVERS[position].get_or_init(|| self.declare().build().expect("sudoku is a well-formed cover"))
    }

    fn declare(self) -> CoverBuilder {
        let mut builder = Cover::builder();
        builder.on_grid(self);
        let cells: Vec<GroupId> = (0..self.cells()).map(|cell| self.declare_cell(&mut builder, cell)).collect();
        let [rows, columns, _boxes] = [0, 1, 2].map(|kind| -> Vec<Vec<GroupId>> {
            (0..self.side()).map(|house| self.declare_house(&mut builder, &cells, kind, house)).collect()
        });
        for digit in 0..self.side() {
            let [rows, columns] =
                [&rows, &columns].map(|houses| houses.iter().map(|house| house[digit]).collect::<Vec<_>>());
            builder.family(Pattern::Fish, &rows, &columns);
            builder.family(Pattern::Fish, &columns, &rows);
        }
        builder
    }

    fn declare_cell(self, builder: &mut CoverBuilder, cell: usize) -> GroupId {
        let name = format!("r{}c{}", cell / self.side() + 1, cell % self.side() + 1);
        let members: Vec<_> =
            self.digits().map(|digit| builder.candidate(format!("{name}#{}", Self::symbol(digit)))).collect();
        builder.group(name, members)
    }

    /// Declares a row, column or box, and returns its group for each digit.
    fn declare_house(self, builder: &mut CoverBuilder, cells: &[GroupId], kind: usize, house: usize) -> Vec<GroupId> {
        let inside: Vec<usize> = (0..self.cells()).filter(|&cell| self.houses_of(cell)[kind] == house).collect();
        let digits: Vec<GroupId> = (self.digits())
            .map(|digit| {
                let name = format!("{}{}#{}", ['r', 'c', 'b'][kind], house + 1, Self::symbol(digit));
                builder.group(name, inside.iter().map(|&cell| self.candidate(cell, digit)))
            })
            .collect();
        let cells: Vec<GroupId> = inside.iter().map(|&cell| cells[cell]).collect();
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
            assert!(cover.candidates().all(|candidate| cover.groups_of(candidate).len() == 4));
            assert!(cover.groups().all(|group| cover.members(group).len() == shape.side()));
        }
    }

    #[test]
    fn a_cell_or_digit_out_of_range_never_names_another_candidate() {
        for (cell, digit) in [(1, 0), (0, 10), (81, 1)] {
            assert!(std::panic::catch_unwind(|| Shape::CLASSIC.candidate(cell, digit)).is_err());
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
            let names: Vec<_> = cover.groups_of(candidate).iter().map(|&group| cover.group_name(group)).collect();
            assert_eq!(names, groups);
        }
    }
}
