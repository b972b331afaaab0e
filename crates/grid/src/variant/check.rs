//! Checks a full grid against a variant's rules as a setter states them, and never by their groups.

use std::collections::HashSet;

use super::{Constraint, Variant};
use crate::Grid;

impl Variant {
    pub(crate) fn is_met_by(&self, grid: &Grid) -> bool {
        let (shape, digits) = (self.shape(), grid.cells());
        let side = shape.side();
        let is_plain = |house: Vec<usize>| differ(digits, house.into_iter());
        grid.shape() == shape
            && !digits.contains(&0)
            && (0..side).all(|row| differ(digits, (0..side).map(|column| row * side + column)))
            && (0..side).all(|column| differ(digits, (0..side).map(|row| row * side + column)))
            && self.regions().into_iter().all(is_plain)
            && self
                .constraints()
                .iter()
                .all(|constraint| self.holds(constraint, digits))
    }

    fn holds(&self, constraint: &Constraint, digits: &[u8]) -> bool {
        let (side, width, at) = (
            self.shape().side(),
            self.shape().box_width(),
            |cell: usize| u32::from(digits[cell]),
        );
        let cells = || 0..digits.len();
        // Whether a test holds of each two cells that are so many rows and columns apart, either way round.
        let apart = |distance: [usize; 2], test: &dyn Fn(usize, usize) -> bool| {
            cells().all(|one| {
                (one + 1..digits.len().min(one + 3 * side)).all(|other| {
                    let (rows, columns) = (
                        (one / side).abs_diff(other / side),
                        (one % side).abs_diff(other % side),
                    );
                    [rows.min(columns), rows.max(columns)] != distance || test(one, other)
                })
            })
        };
        let is_marked = |one: usize, other: usize, by_dot: bool| {
            self.constraints().iter().any(|mark| match *mark {
                Constraint::WhiteDot([a, b], _) | Constraint::BlackDot([a, b], _) => {
                    by_dot && [a.min(b), a.max(b)] == [one, other]
                }
                Constraint::X([a, b]) | Constraint::V([a, b]) => {
                    !by_dot && [a.min(b), a.max(b)] == [one, other]
                }
                _ => false,
            })
        };
        let in_ratio = |a: usize, b: usize, ratio: u8| {
            at(a) == at(b) * u32::from(ratio) || at(b) == at(a) * u32::from(ratio)
        };
        match *constraint {
            Constraint::Regions(_) => true,
            Constraint::FallingDiagonal => {
                differ(digits, cells().filter(|cell| cell / side == cell % side))
            }
            Constraint::RisingDiagonal => differ(
                digits,
                cells().filter(|cell| cell / side + cell % side == side - 1),
            ),
            Constraint::Windoku => {
                let window = |line: usize| {
                    Some(line / (width + 1)).filter(|_| !line.is_multiple_of(width + 1))
                };
                let mut seen = HashSet::new();
                cells().all(|cell| {
                    window(cell / side)
                        .zip(window(cell % side))
                        .is_none_or(|both| seen.insert((both, at(cell))))
                })
            }
            Constraint::Disjoint => {
                let mut seen = HashSet::new();
                let place = |region: &[usize], cell: usize| {
                    region.iter().filter(|&&earlier| earlier < cell).count()
                };
                self.regions().iter().all(|region| {
                    region
                        .iter()
                        .all(|&cell| seen.insert((place(region, cell), at(cell))))
                })
            }
            Constraint::ExtraRegion(ref region) => differ(digits, region.iter().copied()),
            Constraint::AntiKnight => apart([1, 2], &|a, b| at(a) != at(b)),
            Constraint::AntiKing => apart([1, 1], &|a, b| at(a) != at(b)),
            Constraint::Cage(ref cage, sum) => {
                differ(digits, cage.iter().copied())
                    && sum.is_none_or(|sum| sum == cage.iter().copied().map(at).sum())
            }
            Constraint::Thermometer(ref line) => line.is_sorted_by(|&a, &b| at(a) < at(b)),
            Constraint::Palindrome(ref line) => line.iter().copied().map(at).eq(line
                .iter()
                .copied()
                .rev()
                .map(at)),
            Constraint::Whisper(ref line, gap) => line
                .windows(2)
                .all(|two| at(two[0]).abs_diff(at(two[1])) >= gap.into()),
            Constraint::WhiteDot([a, b], difference) => at(a).abs_diff(at(b)) == difference.into(),
            Constraint::BlackDot([a, b], ratio) => in_ratio(a, b, ratio),
            Constraint::X([a, b]) => at(a) + at(b) == 10,
            Constraint::V([a, b]) => at(a) + at(b) == 5,
            Constraint::NoDifference(gap) => apart([0, 1], &|a, b| {
                at(a).abs_diff(at(b)) != gap.into() || is_marked(a, b, true)
            }),
            Constraint::NoRatio(ratio) => apart([0, 1], &|a, b| {
                !in_ratio(a, b, ratio) || is_marked(a, b, true)
            }),
            Constraint::NoXv => apart([0, 1], &|a, b| {
                !matches!(at(a) + at(b), 5 | 10) || is_marked(a, b, false)
            }),
            Constraint::Odd(cell) => at(cell) % 2 == 1,
            Constraint::Even(cell) => at(cell) % 2 == 0,
        }
    }
}

fn differ(digits: &[u8], mut cells: impl Iterator<Item = usize>) -> bool {
    cells
        .try_fold(0u32, |seen, cell| {
            Some(seen | 1 << digits[cell]).filter(|&more| more != seen)
        })
        .is_some()
}
