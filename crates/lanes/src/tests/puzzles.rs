//! Seeded puzzles of every kind.

use fastrand::Rng;
use sudonet_grid::{Grid, Marks, Puzzle, Shape};

use crate::{Lanes, Plan};

const SHAPE: Shape = Shape::CLASSIC;

pub(super) fn with_clues(cells: impl Into<Box<[u8]>>) -> Puzzle {
    Grid::new(SHAPE, cells).unwrap().into()
}

/// The puzzle in which the candidates are live for whose cell and digit this is true.
pub(super) fn with_marks(mut is_live: impl FnMut(usize, u8) -> bool) -> Puzzle {
    let candidates = SHAPE
        .cover()
        .candidates()
        .map(|candidate| SHAPE.locate(candidate));
    let marks: Marks = candidates
        .map(|(cell, digit)| (!is_live(cell, digit)).then_some(false))
        .collect();
    Puzzle::from_marks(SHAPE, &marks).unwrap()
}

/// Clues that do not clash, whether or not they have a solution.
pub(super) fn scattered(rng: &mut Rng, clues: usize) -> Puzzle {
    let mut cells = [0; 81];
    let mut used = [[[false; 10]; 9]; 3];
    while cells.iter().filter(|&&digit| digit != 0).count() < clues {
        let (cell, digit) = (rng.usize(..81), rng.usize(1..=9));
        let houses = SHAPE.houses_of(cell);
        if cells[cell] == 0 && (0..3).all(|kind| !used[kind][houses[kind]][digit]) {
            cells[cell] = digit as u8;
            (0..3).for_each(|kind| used[kind][houses[kind]][digit] = true);
        }
    }
    with_clues(cells)
}

pub(super) fn full_grid(rng: &mut Rng) -> Vec<u8> {
    let mut lanes = Lanes::new();
    loop {
        if let Some(grid) = lanes
            .run(&[&scattered(rng, 11)], &Plan::default())
            .remove(0)
            .first
        {
            return grid.cells().to_vec();
        }
    }
}

/// The clues of a puzzle with one solution, none of which can be spared.
fn minimal(rng: &mut Rng) -> Vec<u8> {
    let (mut lanes, mut cells) = (Lanes::new(), full_grid(rng));
    let mut order: Vec<usize> = (0..81).collect();
    rng.shuffle(&mut order);
    for cell in order {
        let clue = std::mem::take(&mut cells[cell]);
        if lanes.run(&[&with_clues(&*cells)], &Plan::default())[0].solutions > 1 {
            cells[cell] = clue;
        }
    }
    cells
}

/// Puzzles with no, one and many solutions, given as clues and as pencil marks.
pub(super) fn mixed(count: usize) -> Vec<Puzzle> {
    let rng = &mut Rng::with_seed(1);
    let puzzle = |kind: usize| match kind % 6 {
        0 | 1 => with_clues(minimal(rng)),
        2 => {
            let mut cells = minimal(rng);
            cells[rng.usize(..81)] = rng.u8(0..=9);
            with_clues(cells)
        }
        3 => with_clues(
            full_grid(rng)
                .into_iter()
                .map(|digit| digit * u8::from(rng.bool()))
                .collect::<Vec<_>>(),
        ),
        4 => {
            let (grid, percent) = (full_grid(rng), rng.u8(25..50));
            with_marks(|cell, digit| grid[cell] == digit || rng.u8(..100) < percent)
        }
        _ => with_marks(|_, _| rng.u8(..100) < 45),
    };
    (0..count).map(puzzle).collect()
}
