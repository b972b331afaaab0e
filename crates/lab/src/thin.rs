//! Takes clues out of a grid, and tests what is left.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use sudonet_grid::{Grid, Outcome, Puzzle, Rules, Shape};
use sudonet_runner::Count;

use crate::{Error, Worker};

/// A symmetry of the clues' cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// A half turn.
    Rotate180,
    /// A quarter turn.
    Rotate90,
    /// Left for right.
    Mirror,
    /// Rows for columns.
    Diagonal,
}

impl Symmetry {
    fn image(self, cell: usize, side: usize) -> usize {
        let (row, column, last) = (cell / side, cell % side, side - 1);
        let (row, column) = match self {
            Self::Rotate180 => (last - row, last - column),
            Self::Rotate90 => (column, last - row),
            Self::Mirror => (row, last - column),
            Self::Diagonal => (column, row),
        };
        row * side + column
    }
}

/// Takes out every clue that can go, with its images, in a random order. Returns the cells of each such set.
pub(crate) fn thin(
    prover: &mut Worker,
    blank: &Puzzle,
    cells: &mut Vec<u8>,
    symmetry: Option<Symmetry>,
    rng: &mut ChaCha8Rng,
) -> Result<Vec<Vec<usize>>, Error> {
    let images = |first: usize| {
        let next = move |&cell: &usize| {
            symmetry
                .map(|symmetry| symmetry.image(cell, blank.shape().side()))
                .filter(|&image| image != first)
        };
        std::iter::successors(Some(first), next)
    };
    let mut order: Vec<usize> = (0..cells.len())
        .filter(|&cell| cells[cell] != 0 && images(cell).all(|image| image >= cell))
        .collect();
    order.shuffle(rng);
    let mut taken = Vec::new();
    for first in order {
        let mut thinner = cells.clone();
        images(first).for_each(|cell| thinner[cell] = 0);
        if prover.count_all(&[&puzzle(blank, &thinner)], 2)? == [Count::Exactly(1)] {
            *cells = thinner;
            taken.push(images(first).collect());
        }
    }
    Ok(taken)
}

/// These clues, under the rules of a puzzle that has none.
pub(crate) fn puzzle(blank: &Puzzle, cells: &[u8]) -> Puzzle {
    let plain =
        Puzzle::from(Grid::new(blank.shape(), cells).expect("the cells are digits of this shape"));
    blank.variant().into_iter().fold(plain, |plain, variant| {
        plain.with_variant(variant).expect("they have one shape")
    })
}

pub(crate) fn blank(shape: Shape) -> Puzzle {
    Grid::new(shape, vec![0; shape.cells()])
        .expect("any cell may be open")
        .into()
}

pub(crate) fn finishes(rules: Rules, puzzle: &Puzzle) -> bool {
    matches!(
        sudonet_direct::solve(&puzzle.cover(), rules, &puzzle.seeds()).0,
        Outcome::Solved(_)
    )
}
