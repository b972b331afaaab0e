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

const MOST_DIGITS: usize = 25;
const SYMBOLS: &[u8; 26] = b".123456789ABCDEFGHIJKLMNOP";

impl Shape {
    /// 9×9.
    pub const CLASSIC: Self = Self::of(3, 3);

    /// The common shapes: 4×4, 6×6, 9×9, 16×16 and 25×25.
    pub const ALL: &[Self] = &[
        Self::of(2, 2),
        Self::of(2, 3),
        Self::CLASSIC,
        Self::of(4, 4),
        Self::of(5, 5),
    ];

    const fn of(box_height: u8, box_width: u8) -> Self {
        Self {
            box_height,
            box_width,
        }
    }

    /// The shape with boxes this high and wide, if its side is from 4 to 25. Boxes one cell high or wide are
    /// only its rows or columns again, which suits jigsaws.
    pub fn with_boxes(height: usize, width: usize) -> Option<Self> {
        (4..=MOST_DIGITS)
            .contains(&height.checked_mul(width)?)
            .then(|| Self::of(height as u8, width as u8))
    }

    /// The shape with this many rows, whose boxes are the squarest that are no higher than wide. A prime side has none.
    pub fn with_side(side: usize) -> Option<Self> {
        let height =
            (2..=side.min(MOST_DIGITS).isqrt()).rfind(|&height| side.is_multiple_of(height))?;
        Self::with_boxes(height, side / height)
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
        SYMBOLS
            .get(usize::from(digit))
            .map_or('?', |&symbol| char::from(symbol))
    }

    /// The digit that a symbol of either case stands for in this shape.
    pub fn digit(self, symbol: char) -> Option<u8> {
        symbol
            .to_digit(self.side() as u32 + 1)
            .filter(|&digit| digit > 0)
            .map(|digit| digit as u8)
    }

    /// The candidate "this cell holds this digit".
    ///
    /// # Panics
    /// If the shape has no such cell or digit. An open cell's 0 is not a digit.
    #[inline]
    #[track_caller]
    pub fn candidate(self, cell: usize, digit: u8) -> CandidateId {
        assert!(
            cell < self.cells(),
            "the grid has no cell {cell}; cells count from 0"
        );
        assert!(
            (1..=self.side()).contains(&digit.into()),
            "the grid has no digit {digit}; digits count from 1"
        );
        CandidateId::new(cell * self.side() + usize::from(digit) - 1)
    }

    /// A candidate's cell and digit.
    #[inline]
    pub fn locate(self, candidate: CandidateId) -> (usize, u8) {
        (
            candidate.index() / self.side(),
            (candidate.index() % self.side()) as u8 + 1,
        )
    }

    /// A cell's row, column and box, each counting from 0.
    pub fn houses_of(self, cell: usize) -> [usize; 3] {
        let (row, column) = (cell / self.side(), cell % self.side());
        [
            row,
            column,
            row / self.box_height() * self.box_height() + column / self.box_width(),
        ]
    }

    /// A cell's name, such as `r3c5`.
    #[doc(hidden)]
    pub fn cell_name(self, cell: usize) -> String {
        format!("r{}c{}", cell / self.side() + 1, cell % self.side() + 1)
    }

    /// Whether its boxes are more than its rows or columns.
    #[doc(hidden)]
    pub fn has_boxes(self) -> bool {
        self.box_height > 1 && self.box_width > 1
    }

    /// The cells of each box, if it has any.
    pub(crate) fn boxes(self) -> Vec<Vec<usize>> {
        (0..self.side())
            .filter(|_| self.has_boxes())
            .map(|house| self.cells_of(2, house))
            .collect()
    }

    fn cells_of(self, kind: usize, house: usize) -> Vec<usize> {
        (0..self.cells())
            .filter(|&cell| self.houses_of(cell)[kind] == house)
            .collect()
    }

    /// The cover whose solutions are this shape's full grids.
    ///
    /// Its groups are the cells in reading order, then each digit of each row, of each column and
    /// of each box.
    pub fn cover(self) -> &'static Cover {
        static COVERS: [[OnceLock<Cover>; MOST_DIGITS]; MOST_DIGITS] =
            [const { [const { OnceLock::new() }; MOST_DIGITS] }; MOST_DIGITS];
        COVERS[self.box_height() - 1][self.box_width() - 1].get_or_init(|| {
            self.declare(true)
                .build()
                .expect("sudoku is a well-formed cover")
        })
    }

    pub(crate) fn declare(self, with_boxes: bool) -> CoverBuilder {
        let mut builder = Cover::builder();
        builder.on_grid(self);
        for name in (0..self.cells()).map(|cell| self.cell_name(cell)) {
            let members: Vec<_> = self
                .digits()
                .map(|digit| builder.candidate(format!("{name}#{}", Self::symbol(digit))))
                .collect();
            builder.group(name, members);
        }
        let mut declare_all = |kind: usize| -> Vec<Vec<GroupId>> {
            let label = |house: usize| format!("{}{}", ['r', 'c', 'b'][kind], house + 1);
            (0..self.side())
                .map(|house| {
                    self.declare_house(&mut builder, &label(house), &self.cells_of(kind, house))
                })
                .collect()
        };
        let lines = [declare_all(0), declare_all(1)];
        if with_boxes && self.has_boxes() {
            declare_all(2);
        }
        for digit in 0..self.side() {
            let [rows, columns] = lines
                .each_ref()
                .map(|houses| houses.iter().map(|house| house[digit]).collect::<Vec<_>>());
            builder.family(Pattern::Fish, &rows, &columns);
            builder.family(Pattern::Fish, &columns, &rows);
        }
        builder
    }

    /// Declares cells that hold every digit, and returns their group for each.
    pub(crate) fn declare_house(
        self,
        builder: &mut CoverBuilder,
        label: &str,
        inside: &[usize],
    ) -> Vec<GroupId> {
        let digits: Vec<GroupId> = (self.digits())
            .map(|digit| {
                let name = format!("{label}#{}", Self::symbol(digit));
                builder.group(name, inside.iter().map(|&cell| self.candidate(cell, digit)))
            })
            .collect();
        // The cells are the first groups.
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
            assert!(
                cover
                    .candidates()
                    .all(|candidate| cover.groups_of(candidate).len() == 4)
            );
            assert!(
                cover
                    .groups()
                    .all(|group| cover.members(group).len() == shape.side())
            );
        }
    }

    #[test]
    fn a_cell_or_digit_out_of_range_never_names_another_candidate() {
        for (cell, digit) in [(1, 0), (0, 10), (81, 1)] {
            assert!(std::panic::catch_unwind(|| Shape::CLASSIC.candidate(cell, digit)).is_err());
        }
    }

    #[test]
    fn boxes_are_the_squarest_that_are_no_higher_than_wide() {
        let boxes =
            |side| Shape::with_side(side).map(|shape| (shape.box_height(), shape.box_width()));
        assert_eq!(
            [8, 12, 20, 22].map(boxes),
            [(2, 4), (3, 4), (4, 5), (2, 11)].map(Some)
        );
        assert_eq!([0, 3, 7, 26, usize::MAX].map(boxes), [None; 5]);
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
