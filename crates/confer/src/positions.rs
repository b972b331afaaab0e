//! A set of a group's candidates, by their positions in the group.

use sudonet_grid::bits;

#[derive(Clone, Debug)]
pub(crate) enum Positions {
    /// A sudoku's group fits one word, so that a new run allocates nothing for it.
    Few(u64),
    Many(Box<[u64]>),
}

impl Positions {
    pub(crate) fn all(size: usize) -> Self {
        let mut words = Vec::new();
        for first in (0..size).step_by(64) {
            let in_word = (size - first).min(64);
            words.push(u64::MAX >> (64 - in_word));
        }
        match words[..] {
            [only] => Self::Few(only),
            _ => Self::Many(words.into()),
        }
    }

    #[inline]
    fn words(&self) -> &[u64] {
        match self {
            Self::Few(word) => std::slice::from_ref(word),
            Self::Many(words) => words,
        }
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u64] {
        match self {
            Self::Few(word) => std::slice::from_mut(word),
            Self::Many(words) => words,
        }
    }

    #[inline]
    pub(crate) fn contains(&self, position: usize) -> bool {
        self.words()[position / 64] >> (position % 64) & 1 == 1
    }

    /// Returns whether it was there.
    #[inline]
    pub(crate) fn remove(&mut self, position: usize) -> bool {
        let was_there = self.contains(position);
        self.words_mut()[position / 64] &= !(1 << (position % 64));
        was_there
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        self.words()
            .iter()
            .enumerate()
            .flat_map(|(index, &word)| bits(word).map(move |bit| 64 * index + bit))
    }

    /// Asks `should_remove` about each position, in order, and removes those for which it says yes.
    #[inline]
    pub(crate) fn remove_if(&mut self, mut should_remove: impl FnMut(usize) -> bool) {
        for (index, word) in self.words_mut().iter_mut().enumerate() {
            for bit in bits(*word) {
                if should_remove(64 * index + bit) {
                    *word &= !(1 << bit);
                }
            }
        }
    }

    /// For each of a group's positions, whether it is in the set.
    pub(crate) fn flags(&self, size: usize) -> Vec<bool> {
        (0..size).map(|position| self.contains(position)).collect()
    }

    /// The first 64 positions.
    pub(crate) fn first_word(&self) -> u64 {
        self.words().first().copied().unwrap_or(0)
    }
}
