//! Automata, and parts of them, that several kinds share. The checker uses none of these.

use std::ops::RangeInclusive;

use crate::{Automaton, Shape};

/// The digits that an automaton has read, in cells that cannot repeat one.
///
/// The builder folds that into a small diagram by itself, but gives up on a large one. Past side 9
/// there are too many sets, so this remembers nothing, and the house's own groups see to it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Used(u16);

impl Used {
    /// The set with one more digit, or `None` if that is known to repeat.
    pub(super) fn with(self, digit: u32, shape: Shape) -> Option<Self> {
        if shape.side() > 9 {
            return Some(self);
        }
        let bit = 1 << digit;
        if self.0 & bit != 0 {
            return None;
        }
        Some(Self(self.0 | bit))
    }
}

/// What this many different digits can add up to. The count is at most the side.
pub(super) fn sums_of_different(shape: Shape, count: usize) -> RangeInclusive<u32> {
    let least = count * (count + 1) / 2;
    let most = count * (shape.side() + 1) - least;
    least as u32..=most as u32
}

/// The rule that the first `count` digits add up to the same as all the others.
pub(super) fn equal_sums(count: usize) -> Automaton<'static, u32> {
    let step = move |&owed: &u32, place, digit| {
        if place < count {
            Some(owed + digit)
        } else {
            owed.checked_sub(digit)
        }
    };
    Automaton::new(0, step, |&owed| owed == 0)
}

/// The rule that no two of any three digits in a row are of one class. Its state is the classes of
/// the last two.
pub(super) fn three_classes(
    class_of: impl Fn(u32) -> u32 + 'static,
) -> Automaton<'static, [Option<u32>; 2]> {
    let step = move |last_two: &[Option<u32>; 2], _place, digit| {
        let class = Some(class_of(digit));
        if last_two.contains(&class) {
            return None;
        }
        Some([last_two[1], class])
    };
    Automaton::new([None, None], step, |_| true)
}

/// A line's two ends, and then the cells between them. The line has at least two cells.
pub(super) fn ends_first(line: &[usize]) -> Vec<usize> {
    let mut cells = line.to_vec();
    cells[1..].rotate_right(1);
    cells
}

/// The digits at the two ends of a line.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Ends {
    pub(super) low: u32,
    pub(super) high: u32,
}

/// Reads a line [`ends_first`]. The ends differ by at least `gap`, and `allows` accepts each of
/// the other digits.
pub(super) fn judged_by_ends(gap: u32, allows: fn(Ends, u32) -> bool) -> Automaton<'static, Ends> {
    let step = move |&ends: &Ends, place, digit: u32| match place {
        0 => Some(Ends {
            low: digit,
            high: digit,
        }),
        1 if digit.abs_diff(ends.low) < gap => None,
        1 => Some(Ends {
            low: digit.min(ends.low),
            high: digit.max(ends.high),
        }),
        _ => allows(ends, digit).then_some(ends),
    };
    Automaton::new(Ends { low: 0, high: 0 }, step, |_| true)
}

/// The cells of a line that may cross itself, each once.
pub(super) fn each_once(line: &[usize]) -> Vec<usize> {
    let mut cells = Vec::new();
    for &cell in line {
        if !cells.contains(&cell) {
            cells.push(cell);
        }
    }
    cells
}
