//! The chance behind one puzzle of a seed's series.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use sudonet_coach::Level;
use sudonet_grid::Puzzle;

use crate::{Error, full_grid};

/// Each position of a series has its own stream of numbers, so no puzzle depends on another.
pub(crate) struct Dice {
    pub(crate) rng: ChaCha8Rng,
    /// The stream of the series' first puzzle, unused.
    first: ChaCha8Rng,
}

impl Dice {
    pub(crate) fn new(seed: u64, level: Option<Level>, position: u64) -> Self {
        // Without this, one seed would give every level the same grids.
        let salt = level.map_or(0, |level| (level as u64 + 1) << 56);
        let first = ChaCha8Rng::seed_from_u64(seed ^ salt);
        let mut rng = first.clone();
        rng.set_stream(position);
        Self { rng, first }
    }

    /// A full grid that meets the rules of `blank`.
    pub(crate) fn full_grid(&mut self, blank: &Puzzle) -> Result<Vec<u8>, Error> {
        let shape = blank.shape();
        if shape.has_boxes() && blank.variant().is_none() {
            return Ok(full_grid::random(shape, &mut self.rng));
        }
        let is_first = self.rng == self.first;
        match full_grid::searched(blank, &mut self.rng) {
            // If a later search is unlucky, reuse the first grid of the series. So a series that
            // has started never fails for want of a grid.
            Err(Error::NoGridFound) if !is_first => {
                full_grid::searched(blank, &mut self.first.clone())
            }
            found => found,
        }
    }
}
