//! Nearly blank puzzles whose digits are interchangeable, and the seeds that test their layout.
//!
//! If the rules treat all digits alike, then each dead end of a search on a blank grid comes again
//! for every way to relabel the digits: 362,880 times at 9×9. But any solution can be relabelled so
//! that one house is in order. So if a grid with only that house filled in has no solution, then no
//! puzzle on the layout has one. [`layout`](crate::layout) runs those searches.

use sudonet_grid::{Cover, GroupKind, Marks, Problem, Shape};

/// On a larger grid, a search for each house would take longer than it is likely to save.
const LARGEST_SIDE: usize = 9;

/// The problem's shape, if it is a variant whose digits are interchangeable, and its clues use at
/// most half of them. With more in use, few dead ends repeat.
pub(crate) fn nearly_blank(problem: &Problem) -> Option<Shape> {
    let cover = problem.cover();
    let variant = cover.variant()?;
    let shape = variant.shape();
    // An embedder may have added rules to the variant's cover, which could tell digits apart.
    if shape.side() > LARGEST_SIDE || !variant.treats_digits_alike() || variant.cover() != *cover {
        return None;
    }
    let mut digits_in_use = 0;
    for digit in shape.digits() {
        let is_clue = |cell| problem.seeds().belief(shape.candidate(cell, digit)) == Some(true);
        if (0..shape.cells()).any(is_clue) {
            digits_in_use += 1;
        }
    }
    (2 * digits_in_use <= shape.side()).then_some(shape)
}

/// For each house, seeds that put its digits in order and give no other clue.
pub(crate) fn houses_in_order(cover: &Cover, shape: Shape) -> Vec<Marks> {
    let mut houses = Vec::new();
    for group in cover.groups() {
        let members = cover.members(group);
        // Each house has a group for its 1s, with a member in each of its cells.
        let is_of_ones = members.iter().all(|&member| shape.locate(member).1 == 1);
        if cover.kind(group) != GroupKind::Required || !is_of_ones {
            continue;
        }
        let mut seeds = Marks::open(cover);
        for (&member, digit) in members.iter().zip(shape.digits()) {
            let (cell, _) = shape.locate(member);
            seeds.set(shape.candidate(cell, digit), true);
        }
        houses.push(seeds);
    }
    houses
}
