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
    /// Where the symmetry takes a cell.
    pub(crate) fn image(self, cell: usize, side: usize) -> usize {
        let row = cell / side;
        let column = cell % side;
        let last = side - 1;
        let at = |row: usize, column: usize| row * side + column;
        match self {
            Self::Rotate180 => at(last - row, last - column),
            Self::Rotate90 => at(column, last - row),
            Self::Mirror => at(row, last - column),
            Self::Diagonal => at(column, row),
        }
    }
}

/// A cell and all its images, which must keep or lose their clues together.
fn orbit(first: usize, side: usize, symmetry: Option<Symmetry>) -> Vec<usize> {
    let mut cells = vec![first];
    if let Some(symmetry) = symmetry {
        let mut next = symmetry.image(first, side);
        while next != first {
            cells.push(next);
            next = symmetry.image(next, side);
        }
    }
    cells
}

/// Takes out, in a random order, every orbit of clues that the puzzle can do without. Returns
/// those orbits, in the order that they were taken.
pub(crate) fn thin(
    prover: &mut Worker,
    blank: &Puzzle,
    cells: &mut Vec<u8>,
    symmetry: Option<Symmetry>,
    rng: &mut ChaCha8Rng,
) -> Result<Vec<Vec<usize>>, Error> {
    let mut orbits = Vec::new();
    for (cell, &digit) in cells.iter().enumerate() {
        let orbit = orbit(cell, blank.shape().side(), symmetry);
        // List each orbit once, at its lowest cell.
        if digit != 0 && orbit.iter().all(|&image| image >= cell) {
            orbits.push(orbit);
        }
    }
    orbits.shuffle(rng);

    let mut taken = Vec::new();
    for orbit in orbits {
        let mut thinner = cells.clone();
        for &cell in &orbit {
            thinner[cell] = 0;
        }
        if prover.count_all(&[&with_clues(blank, &thinner)], 2)? == [Count::Exactly(1)] {
            *cells = thinner;
            taken.push(orbit);
        }
    }
    Ok(taken)
}

/// A puzzle with these clues, and the shape and rules of `blank`.
pub(crate) fn with_clues(blank: &Puzzle, cells: &[u8]) -> Puzzle {
    let clues = Grid::new(blank.shape(), cells).expect("the cells are digits of this shape");
    let plain = Puzzle::from(clues);
    match blank.variant() {
        Some(variant) => plain.with_variant(variant).expect("they have one shape"),
        None => plain,
    }
}

/// A plain puzzle with no clues.
pub(crate) fn blank(shape: Shape) -> Puzzle {
    let empty = Grid::new(shape, vec![0; shape.cells()]).expect("any cell may be open");
    Puzzle::from(empty)
}

/// Whether these rules solve the puzzle without a guess.
pub(crate) fn finishes(rules: Rules, puzzle: &Puzzle) -> bool {
    let (outcome, _) = sudonet_direct::solve(&puzzle.cover(), rules, &puzzle.seeds());
    matches!(outcome, Outcome::Solved(_))
}
