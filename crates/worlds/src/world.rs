//! One world's marks as bits, and the turn between those and a bit in each candidate's block.

use std::sync::Arc;

use sudonet_grid::{CandidateId, Cover, GroupId, Marks, bits};

use crate::news::{BLOCK_WORLDS, Values};
use crate::packing::{pack, unpack};

/// For every 64 candidates, a word of those that are true and a word of those that are false.
#[derive(Clone, Debug)]
pub struct World(pub(crate) Arc<[[u64; 2]]>);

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
            decide(&mut words, candidate, true);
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

    /// A group's undecided candidates.
    pub fn open_in(&self, cover: &Cover, group: GroupId) -> impl Iterator<Item = CandidateId> {
        cover
            .member_words(group)
            .iter()
            .flat_map(|&(position, members)| {
                let [trues, falses] = self.0[position as usize];
                bits(members & !trues & !falses)
                    .map(move |bit| CandidateId::new(position as usize * 64 + bit))
            })
    }

    /// How many candidates a group may choose from; `None` if it has its true one.
    #[inline]
    pub fn choices_in(&self, cover: &Cover, group: GroupId) -> Option<u32> {
        let (mut placed, mut open) = (0, 0);
        for &(position, members) in cover.member_words(group) {
            let [trues, falses] = self.0[position as usize];
            (placed, open) = (
                placed | trues & members,
                open + (members & !falses).count_ones(),
            );
        }
        (placed == 0).then_some(open)
    }
}

fn decide(words: &mut [[u64; 2]], candidate: CandidateId, truth: bool) {
    words[candidate.index() / 64][usize::from(!truth)] |= 1 << (candidate.index() % 64);
}

/// What each candidate is given in the worlds, each of which may have a guess on top of its marks.
/// A candidate's blocks follow the last one's.
#[inline(always)]
pub(crate) fn by_candidate(
    seeds: &[(&World, Option<(CandidateId, bool)>)],
    candidates: usize,
) -> Vec<Values> {
    let blocks = seeds.len().div_ceil(BLOCK_WORLDS);
    let mut values = vec![Values::default(); candidates * blocks];
    for (word, worlds) in seeds.chunks(64).enumerate() {
        for position in 0..candidates.div_ceil(64) {
            let mut square = [[0; 2]; 64];
            for (row, (world, _)) in square.iter_mut().zip(worlds) {
                *row = world.0[position];
            }
            transpose(&mut square);
            for (candidate, [trues, falses]) in (position * 64..candidates).zip(square) {
                let block = &mut values[candidate * blocks + word / 4];
                (block.trues[word % 4], block.falses[word % 4]) = (trues, falses);
            }
        }
        for (bit, (candidate, truth)) in worlds
            .iter()
            .enumerate()
            .filter_map(|(bit, &(_, guess))| Some((bit, guess?)))
        {
            let block = &mut values[candidate.index() * blocks + word / 4];
            (if truth {
                &mut block.trues
            } else {
                &mut block.falses
            })[word % 4] |= 1 << bit;
        }
    }
    values
}

/// The reverse: each world's words follow the last one's.
#[inline(always)]
pub(crate) fn by_world(values: &[Values], worlds: usize) -> Vec<[u64; 2]> {
    let blocks = worlds.div_ceil(BLOCK_WORLDS);
    let positions = (values.len() / blocks).div_ceil(64);
    let mut words = vec![[0; 2]; worlds * positions];
    for (position, candidates) in values.chunks(64 * blocks).enumerate() {
        for word in 0..worlds.div_ceil(64) {
            let mut square = [[0; 2]; 64];
            for (row, own) in square.iter_mut().zip(candidates.chunks_exact(blocks)) {
                *row = [
                    own[word / 4].trues[word % 4],
                    own[word / 4].falses[word % 4],
                ];
            }
            transpose(&mut square);
            for (world, row) in (word * 64..worlds).zip(square) {
                words[world * positions + position] = row;
            }
        }
    }
    words
}

/// Swaps rows and columns of two 64×64 squares of bits, by swapping ever smaller corners.
#[inline(always)]
fn transpose(square: &mut [[u64; 2]; 64]) {
    for width in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << width) + 1);
        for rows in square.chunks_exact_mut(2 * width) {
            let (upper, lower) = rows.split_at_mut(width);
            for (upper, lower) in upper
                .as_flattened_mut()
                .iter_mut()
                .zip(lower.as_flattened_mut())
            {
                let differing = (*upper >> width ^ *lower) & low_halves;
                (*upper, *lower) = (*upper ^ differing << width, *lower ^ differing);
            }
        }
    }
}
