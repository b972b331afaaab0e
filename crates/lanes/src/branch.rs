//! Which candidate to guess on a quiet board.

use fearless_simd::{prelude::*, u32x4};

use crate::board::{Board, Cells};

/// The cell's peers, which share a row, column or box with it, for each bit of a set of cells.
static PEERS: [u128; 128] = {
    let mut peers = [0; 128];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        let same_box = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
        if a != b && (a / 9 == b / 9 || a % 9 == b % 9 || same_box) {
            peers[a / 27 * 32 + a % 27] |= 1 << (b / 27 * 32 + b % 27);
        }
        pair += 1;
    }
    peers
};

/// A candidate to guess.
#[derive(Clone, Copy)]
pub(crate) struct Guess {
    /// Its cell's bit in a set of cells.
    pub(crate) bit: usize,
    pub(crate) digit: usize,
}

impl Guess {
    /// A candidate of the tightest open cell, or none if the board is solved.
    #[inline(always)]
    pub(crate) fn choose<S: Simd>(simd: S, board: &Board) -> Option<Self> {
        let mut more_than = [u32x4::splat(simd, 0); 4];
        for live in board.load(simd) {
            for count in (1..4).rev() {
                more_than[count] |= more_than[count - 1] & live;
            }
            more_than[0] |= live;
        }
        let open = joined(*more_than[1]);
        let (pairs, triples) = (open & !joined(*more_than[2]), open & !joined(*more_than[3]));
        let mut tightest = [pairs, triples, open].into_iter().find(|&cells| cells != 0)?;
        let mut best = 0;
        while tightest != 0 {
            let bit = tightest.trailing_zeros();
            let peers = PEERS[bit as usize];
            best = best.max((peers & open).count_ones() << 7 | bit);
            tightest &= tightest - 1;
        }
        let bit = best as usize % 128;
        let mut digits = 0u32;
        for (digit, bands) in board.0.iter().enumerate() {
            digits |= (bands[bit / 32] >> (bit % 32) & 1) << digit;
        }
        Some(Self { bit, digit: digits.trailing_zeros() as usize })
    }

    /// Makes the candidate true.
    #[inline(always)]
    pub(crate) fn place<S: Simd>(self, simd: S, board: &mut Board) {
        let cell = u32x4::load_array(simd, split(1 << self.bit));
        let live = u32x4::load_array(simd, board.0[self.digit]);
        let mut digits = board.load(simd);
        for live in &mut digits {
            *live &= !cell;
        }
        board.store(digits);
        board.0[self.digit] = *(live & !u32x4::load_array(simd, split(PEERS[self.bit])));
    }

    /// Makes the candidate false.
    #[inline(always)]
    pub(crate) fn rule_out(self, board: &mut Board) {
        board.0[self.digit][self.bit / 32] &= !(1 << (self.bit % 32));
    }
}

#[inline(always)]
fn joined([a, b, c, d]: Cells) -> u128 {
    u128::from(a) | u128::from(b) << 32 | u128::from(c) << 64 | u128::from(d) << 96
}

#[inline(always)]
fn split(cells: u128) -> Cells {
    [cells as u32, (cells >> 32) as u32, (cells >> 64) as u32, (cells >> 96) as u32]
}
