//! Seeded puzzles of every kind.

use fastrand::Rng;
use sudonet_grid::{Grid, Marks, Puzzle, Shape};

use crate::{Lanes, Plan};

const SHAPE: Shape = Shape::CLASSIC;

pub(super) fn with_clues(cells: impl Into<Box<[u8]>>) -> Puzzle {
    Grid::new(SHAPE, cells).unwrap().into()
}

/// The puzzle whose pencil marks are the cells and digits for which `is_live` is true.
pub(super) fn with_marks(mut is_live: impl FnMut(usize, u8) -> bool) -> Puzzle {
    let mut marks = Marks::open(SHAPE.cover());
    for candidate in SHAPE.cover().candidates() {
        let (cell, digit) = SHAPE.locate(candidate);
        if !is_live(cell, digit) {
            marks.set(candidate, false);
        }
    }
    Puzzle::from_marks(SHAPE, &marks).unwrap()
}

/// Clues that do not clash, whether or not they have a solution.
pub(super) fn scattered(rng: &mut Rng, clues: usize) -> Puzzle {
    let mut cells = [0; 81];
    let mut used = [[[false; 10]; 9]; 3];
    while cells.iter().filter(|&&digit| digit != 0).count() < clues {
        let cell = rng.usize(..81);
        let digit = rng.usize(1..=9);
        let houses = SHAPE.houses_of(cell);
        if cells[cell] == 0 && (0..3).all(|kind| !used[kind][houses[kind]][digit]) {
            cells[cell] = digit as u8;
            for (kind, house) in houses.into_iter().enumerate() {
                used[kind][house][digit] = true;
            }
        }
    }
    with_clues(cells)
}

pub(super) fn full_grid(rng: &mut Rng) -> Vec<u8> {
    let mut lanes = Lanes::new();
    loop {
        let puzzle = scattered(rng, 11);
        let finding = lanes.run(&[&puzzle], &Plan::default()).remove(0);
        if let [Some(grid), _] = finding.first_two {
            return grid.cells().to_vec();
        }
    }
}

/// The clues of a puzzle with one solution, none of which can be spared.
fn minimal(rng: &mut Rng) -> Vec<u8> {
    let mut lanes = Lanes::new();
    let mut cells = full_grid(rng);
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
        3 => {
            let mut cells = full_grid(rng);
            for cell in &mut cells {
                if !rng.bool() {
                    *cell = 0;
                }
            }
            with_clues(cells)
        }
        4 => {
            let grid = full_grid(rng);
            let percent = rng.u8(25..50);
            with_marks(|cell, digit| grid[cell] == digit || rng.u8(..100) < percent)
        }
        _ => with_marks(|_, _| rng.u8(..100) < 45),
    };
    (0..count).map(puzzle).collect()
}
