//! A set of a group's candidates, by their positions in the group.

use smallvec::SmallVec;
use sudonet_grid::bits;

/// A sudoku's group fits one word, so that a new run allocates nothing for it.
#[derive(Clone, Debug)]
pub(crate) struct Positions(SmallVec<[u64; 1]>);

impl Positions {
    pub(crate) fn all(size: usize) -> Self {
        Self(
            (0..size)
                .step_by(64)
                .map(|first| u64::MAX >> (64 - (size - first).min(64)))
                .collect(),
        )
    }

    #[inline]
    pub(crate) fn contains(&self, position: usize) -> bool {
        self.0[position / 64] >> (position % 64) & 1 == 1
    }

    /// Returns whether it was there.
    #[inline]
    pub(crate) fn remove(&mut self, position: usize) -> bool {
        let (word, bit) = (&mut self.0[position / 64], 1 << (position % 64));
        std::mem::replace(word, *word & !bit) & bit != 0
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        self.0
            .iter()
            .enumerate()
            .flat_map(|(index, &word)| bits(word).map(move |bit| 64 * index + bit))
    }

    /// Removes each for which `takes` says so.
    #[inline]
    pub(crate) fn remove_if(&mut self, mut takes: impl FnMut(usize) -> bool) {
        for (index, word) in self.0.iter_mut().enumerate() {
            bits(*word).for_each(|bit| *word &= !(u64::from(takes(64 * index + bit)) << bit));
        }
    }

    /// The first 64 positions.
    pub(crate) fn first_word(&self) -> u64 {
        self.0.first().copied().unwrap_or(0)
    }
}
