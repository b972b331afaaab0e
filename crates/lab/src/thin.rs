//! Takes clues out of a grid, and tests what is left.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use sudonet_grid::{Grid, Outcome, Puzzle, Rules, Shape};
use sudonet_runner::Count;

use crate::{Error, Worker};

/// Takes out every clue that can go, in a random order, and returns those.
pub(crate) fn thin(
    prover: &mut Worker,
    blank: &Puzzle,
    cells: &mut [u8],
    rng: &mut ChaCha8Rng,
) -> Result<Vec<(usize, u8)>, Error> {
    let mut order: Vec<usize> = (0..cells.len()).filter(|&cell| cells[cell] != 0).collect();
    order.shuffle(rng);
    let mut taken = Vec::new();
    for cell in order {
        let digit = std::mem::take(&mut cells[cell]);
        match prover.count_all(&[&puzzle(blank, cells)], 2)?[..] {
            [Count::Exactly(1)] => taken.push((cell, digit)),
            _ => cells[cell] = digit,
        }
    }
    Ok(taken)
}

/// These clues, under the rules of a puzzle that has none.
pub(crate) fn puzzle(blank: &Puzzle, cells: &[u8]) -> Puzzle {
    let plain = Puzzle::from(Grid::new(blank.shape(), cells).expect("the cells are digits of this shape"));
    blank.variant().into_iter().fold(plain, |plain, variant| plain.with_variant(variant).expect("they have one shape"))
}

pub(crate) fn blank(shape: Shape) -> Puzzle {
    Grid::new(shape, vec![0; shape.cells()]).expect("any cell may be open").into()
}

pub(crate) fn finishes(rules: Rules, puzzle: &Puzzle) -> bool {
    matches!(sudonet_direct::solve(&puzzle.cover(), rules, &puzzle.seeds()).0, Outcome::Solved(_))
}
