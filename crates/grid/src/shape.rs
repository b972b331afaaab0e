//! Sudoku's geometry: cells, digits, rows, columns and boxes.

use crate::CandidateId;

/// The size of a sudoku, and of its boxes.
///
/// Cells count from 0 in reading order, and digits from 1. Names, such as `r3c5#7`, count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_height: u8,
    box_width: u8,
}

/// The three kinds of house, in the order of [`Shape::houses_of`]. A house is a set of cells that
/// holds every digit once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum HouseKind {
    Row,
    Column,
    Box,
}

impl HouseKind {
    pub(crate) const ALL: [Self; 3] = [Self::Row, Self::Column, Self::Box];
}

/// The side of the largest grid.
pub(crate) const MOST_DIGITS: usize = 25;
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

    /// The shape with boxes this high and wide, if its side is from 4 to 25.
    ///
    /// Boxes that are one cell high or wide just repeat the rows or columns. That is the way to
    /// have no boxes, as a jigsaw of side 7 needs.
    pub fn with_boxes(height: usize, width: usize) -> Option<Self> {
        let side = height.checked_mul(width)?;
        if !(4..=MOST_DIGITS).contains(&side) {
            return None;
        }
        Some(Self::of(height as u8, width as u8))
    }

    /// The usual shape with this many rows: its boxes are as square as can be, and no higher than
    /// wide. `None` if the side is prime, or not from 4 to 25.
    pub fn with_side(side: usize) -> Option<Self> {
        let highest = side.min(MOST_DIGITS).isqrt();
        let height = (2..=highest).rfind(|&height| side.is_multiple_of(height))?;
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
        let cell = candidate.index() / self.side();
        let digit = (candidate.index() % self.side()) as u8 + 1;
        (cell, digit)
    }

    /// A cell's row, column and box, each counting from 0.
    pub fn houses_of(self, cell: usize) -> [usize; 3] {
        let row = cell / self.side();
        let column = cell % self.side();
        // A band is a row of boxes. It has as many boxes as a box has rows.
        let band = row / self.box_height();
        let box_number = band * self.box_height() + column / self.box_width();
        [row, column, box_number]
    }

    /// The number of a cell's row, column or box, counting from 0.
    pub(crate) fn house_of(self, kind: HouseKind, cell: usize) -> usize {
        self.houses_of(cell)[kind as usize]
    }

    /// Whether some distinct cells are one whole row, column or box.
    pub(crate) fn is_house(self, kind: HouseKind, cells: &[usize]) -> bool {
        let is_with_first =
            |&cell: &usize| self.house_of(kind, cell) == self.house_of(kind, cells[0]);
        cells.len() == self.side() && cells.iter().all(is_with_first)
    }

    /// The first kind of house that two cells share, if they share any.
    pub(crate) fn shared_house(self, one: usize, other: usize) -> Option<HouseKind> {
        let is_shared = |&kind: &HouseKind| self.house_of(kind, one) == self.house_of(kind, other);
        HouseKind::ALL.into_iter().find(is_shared)
    }

    /// A cell's name, such as `r3c5`.
    pub fn cell_name(self, cell: usize) -> String {
        format!("r{}c{}", cell / self.side() + 1, cell % self.side() + 1)
    }

    /// Whether it has real boxes, and not ones that just repeat its rows or columns.
    pub fn has_boxes(self) -> bool {
        self.box_height > 1 && self.box_width > 1
    }

    /// The cells of each box, if it has any.
    pub(crate) fn boxes(self) -> Vec<Vec<usize>> {
        if !self.has_boxes() {
            return Vec::new();
        }
        (0..self.side())
            .map(|house| self.cells_of(HouseKind::Box, house))
            .collect()
    }

    /// The cells of one row, column or box, in reading order.
    pub(crate) fn cells_of(self, kind: HouseKind, house: usize) -> Vec<usize> {
        (0..self.cells())
            .filter(|&cell| self.house_of(kind, cell) == house)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
}
