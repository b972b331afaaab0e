//! Full grids, found with a cover and without one.

use sudonet_grid::{Cover, Grid, Marks, Outcome, Puzzle, Rules, Shape, Variant};

pub(crate) fn shape(side: usize) -> Shape {
    Shape::with_side(side)
        .or(Shape::with_boxes(1, side))
        .unwrap()
}

/// A valid grid. Each row is the first, 1 to the side, turned some way to the left.
pub(crate) fn pattern(shape: Shape) -> Grid {
    let side = shape.side();
    let mut digits = Vec::new();
    for row in 0..side {
        let turn = row % shape.box_height() * shape.box_width() + row / shape.box_height();
        digits.extend((0..side).map(|column| ((turn + column) % side) as u8 + 1));
    }
    Grid::new(shape, digits).unwrap()
}

pub(crate) fn puzzle(clues: &Grid, variant: &Variant) -> Puzzle {
    Puzzle::from(clues.clone()).with_variant(variant).unwrap()
}

/// Every way to fill a grid with no repeat in a row or column, in order. Boxes are left to the
/// checker, since a jigsaw has none.
pub(crate) fn latin_squares(clues: &Grid) -> Vec<Grid> {
    let Some(cell) = clues.cells().iter().position(|&digit| digit == 0) else {
        return vec![clues.clone()];
    };
    let shape = clues.shape();
    let side = shape.side();
    let shares_a_line = |other: usize| other / side == cell / side || other % side == cell % side;
    let mut squares = Vec::new();
    for digit in shape.digits() {
        if clues
            .filled()
            .any(|(other, given)| given == digit && shares_a_line(other))
        {
            continue;
        }
        let mut digits = clues.cells().to_vec();
        digits[cell] = digit;
        squares.extend(latin_squares(&Grid::new(shape, digits).unwrap()));
    }
    squares
}

/// Every solution of a puzzle's cover, in order. The checker has no say in it.
pub(crate) fn by_cover(puzzle: &Puzzle) -> Vec<Grid> {
    search(puzzle.shape(), &puzzle.cover(), &puzzle.seeds())
}

fn search(shape: Shape, cover: &Cover, seeds: &Marks) -> Vec<Grid> {
    let (outcome, _stats) = sudonet_direct::solve(cover, Rules::SINGLES, seeds);
    match outcome {
        Outcome::Unsolvable(_) => Vec::new(),
        Outcome::Solved(marks) => vec![Grid::from_marks(shape, &marks)],
        Outcome::Stalled(mut marks) => {
            let guess = marks.with(None).next().unwrap();
            let mut grids = Vec::new();
            for truth in [true, false] {
                marks.set(guess, truth);
                grids.extend(search(shape, cover, &marks));
            }
            grids
        }
    }
}
