//! A quick way to find that no grid fits a layout, such as a jigsaw's regions.
//!
//! If the rules treat all digits alike, then each dead end of a search on a blank grid comes again
//! for every way to relabel the digits: 362,880 times at 9×9. But any solution can be relabelled so
//! that its first row is in order. So if that one row has no solution, then no puzzle on the layout
//! has one.

use sudonet_grid::{Marks, Problem};

/// Seeds that put the first row in order and give no other clue. `None` unless the problem is a
/// variant whose digits are interchangeable, and its clues use at most half of them. With more in
/// use, few dead ends repeat.
pub(crate) fn first_row(problem: &Problem) -> Option<Marks> {
    let cover = problem.cover();
    let variant = cover.variant()?;
    // An embedder may have added rules to the variant's cover, which could tell digits apart.
    if !variant.treats_digits_alike() || variant.cover() != *cover {
        return None;
    }
    let shape = variant.shape();
    let mut digits_in_use = 0;
    for digit in shape.digits() {
        let is_clue = |cell| problem.seeds().belief(shape.candidate(cell, digit)) == Some(true);
        if (0..shape.cells()).any(is_clue) {
            digits_in_use += 1;
        }
    }
    if 2 * digits_in_use > shape.side() {
        return None;
    }
    let mut seeds = Marks::open(cover);
    for (cell, digit) in shape.digits().enumerate() {
        seeds.set(shape.candidate(cell, digit), true);
    }
    Some(seeds)
}
