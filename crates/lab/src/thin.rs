//! Takes clues out of a grid, and tests what is left.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use sudonet_grid::{Grid, Outcome, Puzzle, Rules, Shape};
use sudonet_runner::Count;

use crate::{Error, Worker};

/// Takes out every clue that can go, in a random order, and returns those.
pub(crate) fn thin(
    prover: &mut Worker,
    shape: Shape,
    cells: &mut [u8],
    rng: &mut ChaCha8Rng,
) -> Result<Vec<(usize, u8)>, Error> {
    let mut order: Vec<usize> = (0..cells.len()).filter(|&cell| cells[cell] != 0).collect();
    order.shuffle(rng);
    let mut taken = Vec::new();
    for cell in order {
        let digit = std::mem::take(&mut cells[cell]);
        match prover.count_all(&[&puzzle(shape, cells)], 2)?[..] {
            [Count::Exactly(1)] => taken.push((cell, digit)),
            _ => cells[cell] = digit,
        }
    }
    Ok(taken)
}

pub(crate) fn puzzle(shape: Shape, cells: &[u8]) -> Puzzle {
    Grid::new(shape, cells).expect("the cells are digits of this shape").into()
}

pub(crate) fn finishes(rules: Rules, puzzle: &Puzzle) -> bool {
    matches!(sudonet_direct::solve(puzzle.shape().cover(), rules, &puzzle.seeds()).0, Outcome::Solved(_))
}
