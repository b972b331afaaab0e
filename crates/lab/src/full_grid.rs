//! Random full grids. A plain one is made without search, so that 25×25 is as quick as 4×4.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use sudonet_direct::descent::{Descent, NO_CHOICE, Step};
use sudonet_grid::{Grid, GroupId, Outcome, Puzzle, Rules, Shape};

use crate::{Error, learned};

/// The guesses of the first try at a variant's grid, for each cell.
const FIRST_GUESSES_EACH: usize = 4;
/// The guesses of all the tries together: before the SAT solver's turn, and after it.
const QUICK_GUESSES: usize = 100_000;
const MOST_GUESSES: usize = 20_000_000;
/// Each guess looks at every group, and rules about neighbours add tens of thousands of those.
const MOST_GROUPS_SEEN: u64 = 10_000_000_000;

/// A grid that meets a variant's rules. Plain search is quickest where such grids abound, and a SAT
/// solver where they are rare. On a large grid, patience may still succeed where both have failed.
pub(crate) fn searched(blank: &Puzzle, rng: &mut impl Rng) -> Result<Vec<u8>, Error> {
    let mut found = by_guessing(blank, QUICK_GUESSES, rng);
    if let Err(Error::NoGridFound) = found {
        found = learned::grid(blank, rng);
    }
    if let Err(Error::NoGridFound) = found {
        found = by_guessing(blank, MOST_GUESSES, rng);
    }
    found
}

/// Searches at random. An unlucky first guess can take for ever to refute, so the search restarts
/// often, and each try may make a few more guesses than the last.
fn by_guessing(blank: &Puzzle, most_guesses: usize, rng: &mut impl Rng) -> Result<Vec<u8>, Error> {
    let shape = blank.shape();
    let cover = blank.cover();
    let marks = match sudonet_direct::solve(&cover, Rules::SINGLES, &blank.seeds()).0 {
        Outcome::Stalled(marks) => marks,
        Outcome::Solved(marks) => {
            return Ok(Grid::from_first_marks(shape, &marks).cells().to_vec());
        }
        Outcome::Unsolvable(_) => return Err(Error::NoGrid),
    };
    let mut starts: Vec<_> = marks.with(None).collect();
    starts.shuffle(rng);
    let mut patience = FIRST_GUESSES_EACH * shape.cells();
    // A guess costs more on a larger grid.
    let for_size = most_guesses * 81 / shape.cells().max(81);
    let for_rules = MOST_GROUPS_SEEN / cover.groups().len() as u64;
    let mut left = for_size.min(for_rules as usize);
    // The marks, less each first guess that has been shown to lead to no grid.
    let mut refuted = marks.clone();
    for &start in starts.iter().cycle().take(most_guesses) {
        let mut descent = Descent::new(&cover, Rules::SINGLES, &marks, (start, true));
        for _ in 0..patience.min(left) {
            if descent.is_done() {
                refuted.set(start, false);
                break;
            }
            left -= 1;
            let turn = rng.random::<u32>() as usize;
            if descent.step(|stall| tightest(stall.choices(), turn)) == Step::Solved {
                return Ok(Grid::from_first_marks(shape, &descent.marks())
                    .cells()
                    .to_vec());
            }
            descent.rotate_choices(turn / 1024);
        }
        if let Outcome::Unsolvable(_) = sudonet_direct::solve(&cover, Rules::SINGLES, &refuted).0 {
            return Err(Error::NoGrid);
        }
        if left == 0 {
            break;
        }
        patience += patience / 16;
    }
    Err(Error::NoGridFound)
}

/// One of the groups with the fewest choices. `turn` picks among those that tie.
fn tightest(choices: &[u32], turn: usize) -> Option<GroupId> {
    let fewest = choices
        .iter()
        .copied()
        .min()
        .filter(|&fewest| fewest < NO_CHOICE)?;
    let mut tied = (0..choices.len()).filter(|&group| choices[group] == fewest);
    tied.nth(turn % tied.clone().count()).map(GroupId::new)
}

/// Scrambles a patterned grid by moves that keep it valid. The result is varied, but not uniform
/// over all grids.
pub(crate) fn random(shape: Shape, rng: &mut impl Rng) -> Vec<u8> {
    let side = shape.side();
    let height = shape.box_height();
    let width = shape.box_width();
    let mut digits: Vec<u8> = shape.digits().collect();
    digits.shuffle(rng);
    let rows = shuffled_lines(side, height, rng);
    let columns = shuffled_lines(side, width, rng);

    // Each row is the one above shifted by a box's width, and each band by one more place.
    let mut cells = Vec::with_capacity(shape.cells());
    for row in rows {
        let shift = row % height * width + row / height;
        for column in &columns {
            cells.push(digits[(shift + column) % side]);
        }
    }

    let in_row = |row, place| row * side + place;
    let in_column = |column, place| place * side + column;
    for _ in 0..2 * shape.cells() {
        swap_cycle(&mut cells, side, height, in_row, rng);
        swap_cycle(&mut cells, side, width, in_column, rng);
    }
    cells
}

/// An order of the rows, or columns, that keeps each band together.
fn shuffled_lines(side: usize, band: usize, rng: &mut impl Rng) -> Vec<usize> {
    let lines: Vec<usize> = (0..side).collect();
    let mut bands: Vec<Vec<usize>> = lines.chunks(band).map(<[usize]>::to_vec).collect();
    bands.shuffle(rng);
    for band in &mut bands {
        band.shuffle(rng);
    }
    bands.concat()
}

/// Swaps two lines of one band at one place, then at each place where that repeats a digit. Each
/// swap stays inside one box and one crossing line, so only the two lines need mending.
fn swap_cycle(
    cells: &mut [u8],
    side: usize,
    band: usize,
    at: impl Fn(usize, usize) -> usize,
    rng: &mut impl Rng,
) {
    let one = rng.random_range(0..side);
    let other = one - one % band + (one + rng.random_range(1..band)) % band;
    let mut next = Some(rng.random_range(0..side));
    while let Some(place) = next {
        cells.swap(at(one, place), at(other, place));
        next =
            (0..side).find(|&twin| twin != place && cells[at(one, twin)] == cells[at(one, place)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    #[test]
    fn grids_of_every_size_are_valid_and_differ() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for &shape in Shape::ALL {
            let grids = [(); 3].map(|()| Grid::new(shape, random(shape, &mut rng)).unwrap());
            assert!(
                grids
                    .iter()
                    .all(|grid| Puzzle::from(grid.clone()).is_solved_by(grid))
            );
            assert!(grids[0] != grids[1] || grids[0] != grids[2]);
        }
    }
}
