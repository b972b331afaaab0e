//! The puzzles that the tests share.

use sudonet_network::grid::{Cover, Grid, Outcome, Puzzle, Shape};

/// The first puzzles of `sudonet generate --needs singles` and `--needs chains`.
pub(crate) const EASY: &str =
    "1..4..87...8.3......4.7..3....1.6.9238...5.6..26.4..1...3.1....71...46.3.65..7.49";
pub(crate) const STALLING: &str =
    "1..4..87...8.3......4.7..3......6.92.8...5....2.....1...3.1.........46...65..7..9";

pub(crate) fn puzzle(line: &str) -> Puzzle {
    line.parse().unwrap()
}

pub(crate) fn cover() -> &'static Cover {
    Shape::CLASSIC.cover()
}

pub(crate) fn assert_solves(puzzle: &Puzzle, outcome: &Outcome) {
    let Outcome::Solved(marks) = outcome else {
        panic!("not solved: {outcome:?}")
    };
    assert!(puzzle.is_solved_by(&Grid::from_marks(puzzle.shape(), marks)));
}
