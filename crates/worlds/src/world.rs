//! One world's marks, as bits.

use std::sync::Arc;

use sudonet_grid::{CandidateId, Cover, GroupId, Marks, bits};

use crate::packing::{pack, unpack};

/// For 64 candidates, a word of those that are true and a word of those that are false.
pub(crate) type Words = [u64; 2];

/// Where one world of a run starts.
#[derive(Clone, Copy, Debug)]
pub struct Seed<'a> {
    /// Its marks.
    pub world: &'a World,
    /// A value for one more candidate. This way, many guesses on the same marks share one
    /// [`World`].
    pub guess: Option<(CandidateId, bool)>,
}

impl Seed<'_> {
    /// Whether it is of the right size for a cover with this many candidates.
    pub(crate) fn fits(&self, candidates: usize) -> bool {
        let is_known = |(candidate, _): (CandidateId, bool)| candidate.index() < candidates;
        self.world.0.len() == candidates.div_ceil(64) && self.guess.is_none_or(is_known)
    }
}

impl<'a> From<&'a World> for Seed<'a> {
    fn from(world: &'a World) -> Self {
        Self { world, guess: None }
    }
}

/// [`Marks`], packed into two bits for each candidate. A clone is cheap.
#[derive(Clone, Debug)]
pub struct World(pub(crate) Arc<[Words]>);

impl World {
    /// The world of some marks.
    pub fn new(marks: &Marks) -> Self {
        Self(marks.as_slice().chunks(64).map(pack).collect())
    }

    /// The same world, with some open candidates made true.
    #[must_use]
    pub fn with_true(&self, candidates: &[CandidateId]) -> Self {
        let mut words = self.0.to_vec();
        for &candidate in candidates {
            let [trues, _] = &mut words[candidate.index() / 64];
            *trues |= 1 << (candidate.index() % 64);
        }
        Self(words.into())
    }

    /// Its marks.
    pub fn marks(&self, cover: &Cover) -> Marks {
        let mut beliefs = vec![None; self.0.len() * 64];
        for (beliefs, &words) in beliefs.as_chunks_mut().0.iter_mut().zip(self.0.iter()) {
            unpack(words, beliefs);
        }
        beliefs.truncate(cover.candidates().len());
        beliefs.into_iter().collect()
    }

    /// Whether a candidate is undecided.
    #[inline]
    pub fn is_open(&self, candidate: CandidateId) -> bool {
        let [trues, falses] = self.0[candidate.index() / 64];
        (trues | falses) >> (candidate.index() % 64) & 1 == 0
    }

    /// A group's undecided candidates.
    pub fn open_in(&self, cover: &Cover, group: GroupId) -> impl Iterator<Item = CandidateId> {
        let words = cover.member_words(group).iter();
        words.flat_map(|&(position, members)| {
            let [trues, falses] = self.0[position as usize];
            let open = members & !trues & !falses;
            bits(open).map(move |bit| CandidateId::new(position as usize * 64 + bit))
        })
    }

    /// How many candidates a group may choose from; `None` if it has its true one.
    #[inline]
    pub fn choices_in(&self, cover: &Cover, group: GroupId) -> Option<u32> {
        let mut placed = 0;
        let mut open = 0;
        for &(position, members) in cover.member_words(group) {
            let [trues, falses] = self.0[position as usize];
            placed |= members & trues;
            open += (members & !falses).count_ones();
        }
        if placed == 0 { Some(open) } else { None }
    }
}
