//! A full grid as the checker reads it. Nothing here is used to build a cover.

use std::collections::BTreeSet;
use std::ops::Range;

use super::setting::Setting;
use super::view::View;

/// The digits of a full grid, for each constraint to test.
pub(super) struct Solution<'a> {
    pub(super) setting: &'a Setting,
    pub(super) digits: &'a [u8],
}

impl Solution<'_> {
    pub(super) fn side(&self) -> usize {
        self.setting.shape.side()
    }

    pub(super) fn cells(&self) -> Range<usize> {
        0..self.digits.len()
    }

    pub(super) fn row(&self, cell: usize) -> usize {
        cell / self.side()
    }

    pub(super) fn column(&self, cell: usize) -> usize {
        cell % self.side()
    }

    /// A cell's digit, in a type that is wide enough for sums and products.
    pub(super) fn at(&self, cell: usize) -> u32 {
        u32::from(self.digits[cell])
    }

    pub(super) fn sum(&self, cells: &[usize]) -> u32 {
        cells.iter().map(|&cell| self.at(cell)).sum()
    }

    /// The digits of some cells, lowest first. A cell that is listed twice counts once.
    pub(super) fn sorted_digits(&self, cells: &[usize]) -> Vec<u32> {
        let cells: BTreeSet<usize> = cells.iter().copied().collect();
        let mut digits: Vec<u32> = cells.into_iter().map(|cell| self.at(cell)).collect();
        digits.sort_unstable();
        digits
    }

    /// The digits of a row or column, nearest to the clue first.
    pub(super) fn seen_from(&self, view: View) -> Vec<u32> {
        let is_in_view = |&cell: &usize| match view {
            View::FromTop(column) | View::FromBottom(column) => self.column(cell) == column,
            View::FromLeft(row) | View::FromRight(row) => self.row(cell) == row,
        };
        let cells = self.cells().filter(is_in_view);
        let mut digits: Vec<u32> = cells.map(|cell| self.at(cell)).collect();
        if matches!(view, View::FromBottom(_) | View::FromRight(_)) {
            digits.reverse();
        }
        digits
    }

    /// Whether a test holds of the digits of every two cells that are one or two steps apart on a
    /// line.
    pub(super) fn all_within_three(&self, line: &[usize], test: impl Fn(u32, u32) -> bool) -> bool {
        for (place, &cell) in line.iter().enumerate() {
            for &other in line[place + 1..].iter().take(2) {
                if !test(self.at(cell), self.at(other)) {
                    return false;
                }
            }
        }
        true
    }

    /// Whether no digit repeats in a row, a column or a region.
    pub(super) fn is_sudoku(&self) -> bool {
        let side = self.side();
        for line in 0..side {
            let row = (0..side).map(|column| line * side + column);
            let column = (0..side).map(|row| row * side + line);
            if !self.all_differ(row) || !self.all_differ(column) {
                return false;
            }
        }
        let mut regions = self.setting.regions.iter();
        regions.all(|region| self.all_differ(region.iter().copied()))
    }

    /// Whether no digit repeats in these cells.
    pub(super) fn all_differ(&self, cells: impl Iterator<Item = usize>) -> bool {
        let mut seen = 0u32;
        for cell in cells {
            let bit = 1 << self.at(cell);
            if seen & bit != 0 {
                return false;
            }
            seen |= bit;
        }
        true
    }

    /// Whether a test holds of every two cells that are `short` apart one way and `long` apart
    /// the other. Neighbours are 0 and 1 apart, and the ends of a knight's move 1 and 2.
    pub(super) fn all_pairs_apart(
        &self,
        short: usize,
        long: usize,
        test: impl Fn(usize, usize) -> bool,
    ) -> bool {
        for one in self.cells() {
            let out_of_reach = one + (long + 1) * self.side();
            for other in one + 1..out_of_reach.min(self.digits.len()) {
                let rows = self.row(one).abs_diff(self.row(other));
                let columns = self.column(one).abs_diff(self.column(other));
                let is_pair = rows.min(columns) == short && rows.max(columns) == long;
                if is_pair && !test(one, other) {
                    return false;
                }
            }
        }
        true
    }

    pub(super) fn has_dot(&self, one: usize, other: usize) -> bool {
        is_listed(&self.setting.dots, one, other)
    }

    pub(super) fn has_letter(&self, one: usize, other: usize) -> bool {
        is_listed(&self.setting.letters, one, other)
    }
}

fn is_listed(pairs: &[[usize; 2]], one: usize, other: usize) -> bool {
    pairs.contains(&[one, other]) || pairs.contains(&[other, one])
}
