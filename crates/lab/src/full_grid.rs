//! Random full grids, made without search so that 25×25 is as quick as 4×4.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use sudonet_grid::Shape;

/// Scrambles a patterned grid by moves that keep it valid. The result is varied, but not uniform
/// over all grids.
pub(crate) fn random(shape: Shape, rng: &mut impl Rng) -> Vec<u8> {
    let (side, height, width) = (shape.side(), shape.box_height(), shape.box_width());
    let mut digits: Vec<u8> = shape.digits().collect();
    digits.shuffle(rng);
    let (rows, columns) = (shuffled_lines(side, height, rng), shuffled_lines(side, width, rng));
    let patterned = |cell: usize| {
        let (row, column) = (rows[cell / side], columns[cell % side]);
        digits[(row % height * width + row / height + column) % side]
    };
    let mut cells: Vec<u8> = (0..shape.cells()).map(patterned).collect();
    for _ in 0..2 * shape.cells() {
        swap_cycle(&mut cells, side, height, |row, column| row * side + column, rng);
        swap_cycle(&mut cells, side, width, |column, row| row * side + column, rng);
    }
    cells
}

/// An order of the rows, or columns, that keeps each band together.
fn shuffled_lines(side: usize, band: usize, rng: &mut impl Rng) -> Vec<usize> {
    let lines: Vec<usize> = (0..side).collect();
    let mut bands: Vec<Vec<usize>> = lines.chunks(band).map(<[usize]>::to_vec).collect();
    bands.shuffle(rng);
    bands.iter_mut().for_each(|band| band.shuffle(rng));
    bands.concat()
}

/// Swaps two lines of one band at one place, then at each place where that repeats a digit. Each
/// swap stays inside one box and one crossing line, so only the two lines need mending.
fn swap_cycle(cells: &mut [u8], side: usize, band: usize, at: impl Fn(usize, usize) -> usize, rng: &mut impl Rng) {
    let one = rng.random_range(0..side);
    let other = one - one % band + (one + rng.random_range(1..band)) % band;
    let mut next = Some(rng.random_range(0..side));
    while let Some(place) = next {
        cells.swap(at(one, place), at(other, place));
        next = (0..side).find(|&twin| twin != place && cells[at(one, twin)] == cells[at(one, place)]);
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;
    use sudonet_grid::{Grid, Puzzle};

    use super::*;

    #[test]
    fn grids_of_every_size_are_valid_and_differ() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for &shape in Shape::ALL {
            let grids = [(); 3].map(|()| Grid::new(shape, random(shape, &mut rng)).unwrap());
            assert!(grids.iter().all(|grid| Puzzle::from(grid.clone()).is_solved_by(grid)));
            assert!(grids[0] != grids[1] || grids[0] != grids[2]);
        }
    }
}
