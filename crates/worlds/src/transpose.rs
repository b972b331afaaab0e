//! The runner keeps marks by world: a bit for each candidate. The actors keep them by candidate: a
//! bit for each world. This turns each form into the other, 64 × 64 bits at a time.

use crate::news::{BLOCK_WORLDS, Values};
use crate::world::{Seed, Words};

/// What each candidate is given in each world. The result has all the blocks of the first
/// candidate, then those of the second, and so on.
#[inline(always)]
pub(crate) fn by_candidate(seeds: &[Seed<'_>], candidates: usize) -> Vec<Values> {
    let blocks = seeds.len().div_ceil(BLOCK_WORLDS);
    let mut values = vec![Values::default(); candidates * blocks];
    for (word, worlds) in seeds.chunks(64).enumerate() {
        for position in 0..candidates.div_ceil(64) {
            let mut square = [[0; 2]; 64];
            for (row, seed) in square.iter_mut().zip(worlds) {
                *row = seed.world.0[position];
            }
            transpose(&mut square);
            for (candidate, [trues, falses]) in (position * 64..candidates).zip(square) {
                let block = &mut values[candidate * blocks + word / 4];
                block.trues[word % 4] = trues;
                block.falses[word % 4] = falses;
            }
        }
        for (bit, seed) in worlds.iter().enumerate() {
            let Some((candidate, truth)) = seed.guess else {
                continue;
            };
            let block = &mut values[candidate.index() * blocks + word / 4];
            if truth {
                block.trues[word % 4] |= 1 << bit;
            } else {
                block.falses[word % 4] |= 1 << bit;
            }
        }
    }
    values
}

/// The reverse. The result has all the words of the first world, then those of the second, and so
/// on.
#[inline(always)]
pub(crate) fn by_world(values: &[Values], worlds: usize) -> Vec<Words> {
    let blocks = worlds.div_ceil(BLOCK_WORLDS);
    let positions = (values.len() / blocks).div_ceil(64);
    let mut words = vec![[0; 2]; worlds * positions];
    for (position, candidates) in values.chunks(64 * blocks).enumerate() {
        for word in 0..worlds.div_ceil(64) {
            let mut square = [[0; 2]; 64];
            for (row, own) in square.iter_mut().zip(candidates.chunks_exact(blocks)) {
                let block = &own[word / 4];
                *row = [block.trues[word % 4], block.falses[word % 4]];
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
fn transpose(square: &mut [Words; 64]) {
    for width in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << width) + 1);
        for rows in square.chunks_exact_mut(2 * width) {
            let (upper, lower) = rows.split_at_mut(width);
            let upper = upper.as_flattened_mut();
            let lower = lower.as_flattened_mut();
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = ((*upper >> width) ^ *lower) & low_halves;
                *upper ^= differing << width;
                *lower ^= differing;
            }
        }
    }
}
