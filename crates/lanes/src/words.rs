//! A word for each candidate, and the way into and out of its lanes.
//!
//! Moving one board into a lane would touch a bit of all 729 words. So the same memory has two
//! forms, and [`Words::transpose`] turns each into the other. *By candidate*, it is swept. *By
//! lane*, a board is 27 whole integers, which are cheap to take out and put in.

use fearless_simd::{prelude::*, u32x8};
use sudonet_grid::bits;

use crate::board::Board;

/// How many puzzles a word carries. At 256 the words fit a 32 KB first-level cache.
pub(crate) const LANES: usize = 256;

/// A bit per lane.
type Word = [u32; LANES / 32];

/// Some of the lanes.
#[derive(Clone, Copy, Default)]
pub(crate) struct LaneSet(pub(crate) Word);

impl LaneSet {
    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.0.iter().map(|part| part.count_ones() as usize).sum()
    }

    pub(crate) fn insert(&mut self, lane: usize) {
        self.0[lane / 32] |= 1 << (lane % 32);
    }

    pub(crate) fn remove(&mut self, lane: usize) {
        self.0[lane / 32] &= !(1 << (lane % 32));
    }

    pub(crate) fn complement(self) -> Self {
        Self(self.0.map(|part| !part))
    }

    #[inline(always)]
    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        (0..LANES / 32)
            .flat_map(move |part| bits(self.0[part].into()).map(move |bit| 32 * part + bit))
    }
}

/// Where the nine words of a cell are.
#[derive(Clone, Copy)]
pub(crate) struct Place(u8);

impl Place {
    pub(crate) const fn of(cell: usize) -> Self {
        Self((cell % 27 * 3 + cell / 27) as u8)
    }
}

/// Squares of 32 × 32 bits, one for each band, digit and 32 lanes.
///
/// The index is `[3 * i + band][digit][lane / 32]`. By candidate, `i` is the cell within its band
/// and the bit is `lane % 32`. By lane, it is the other way round.
#[repr(align(64))]
pub(crate) struct Words([[Word; 9]; 3 * 32]);

impl Words {
    pub(crate) fn new() -> Box<Self> {
        Box::new(Self([[Word::default(); 9]; 3 * 32]))
    }

    /// By candidate: the lanes in which this one is live.
    #[inline(always)]
    pub(crate) fn get<S: Simd>(&self, simd: S, cell: Place, digit: usize) -> u32x8<S> {
        u32x8::load_array_ref(simd, &self.0[usize::from(cell.0)][digit])
    }

    /// By candidate: the words of a cell's nine candidates.
    #[inline(always)]
    pub(crate) fn cell<S: Simd>(&self, simd: S, cell: Place) -> [u32x8<S>; 9] {
        let mut words = [u32x8::splat(simd, 0); 9];
        for (digit, word) in words.iter_mut().enumerate() {
            *word = self.get(simd, cell, digit);
        }
        words
    }

    /// By candidate: says in which lanes this one is live.
    #[inline(always)]
    pub(crate) fn set<S: Simd>(&mut self, cell: Place, digit: usize, live: u32x8<S>) {
        live.store_array(&mut self.0[usize::from(cell.0)][digit]);
    }

    /// By lane: the board in this one.
    #[inline(always)]
    pub(crate) fn take(&self, lane: usize) -> Board {
        let mut board = Board::default();
        for (digit, bands) in board.0.iter_mut().enumerate() {
            for (band, cells) in bands[..3].iter_mut().enumerate() {
                *cells = self.0[lane % 32 * 3 + band][digit][lane / 32];
            }
        }
        board
    }

    /// By lane: replaces the board in this one.
    #[inline(always)]
    pub(crate) fn put(&mut self, lane: usize, board: &Board) {
        for (digit, bands) in board.0.iter().enumerate() {
            for (band, &cells) in bands[..3].iter().enumerate() {
                self.0[lane % 32 * 3 + band][digit][lane / 32] = cells;
            }
        }
    }

    /// Turns either form into the other, by transposing each square of 32 × 32 bits.
    #[inline(always)]
    pub(crate) fn transpose<S: Simd>(&mut self, simd: S) {
        let words = self.0.as_flattened_mut();
        // Two passes, because eight words fit in registers and 32 do not.
        for eight in words.as_chunks_mut::<{ 8 * 27 }>().0 {
            for first in 0..27 {
                exchange::<S, 8, 1>(simd, &mut eight[first..]);
            }
        }
        for first in 0..8 * 27 {
            exchange::<S, 4, 8>(simd, &mut words[first..]);
        }
    }
}

/// Transposes `N` rows of a square, `STEP` rows apart, in blocks of `STEP` bits.
#[inline(always)]
fn exchange<S: Simd, const N: usize, const STEP: usize>(simd: S, words: &mut [Word]) {
    let mut rows = [u32x8::splat(simd, 0); N];
    for (n, row) in rows.iter_mut().enumerate() {
        *row = u32x8::load_array_ref(simd, &words[n * STEP * 27]);
    }
    for stage in 0..N.ilog2() {
        let apart = 1 << stage;
        let width = (STEP as u32) << stage;
        let low_blocks = u32::MAX / ((1 << width) + 1);
        for n in 0..N {
            if n & apart == 0 {
                let upper = rows[n];
                let lower = rows[n + apart];
                let differ = ((upper >> width) ^ lower) & low_blocks;
                rows[n] = upper ^ (differ << width);
                rows[n + apart] = lower ^ differ;
            }
        }
    }
    for (n, row) in rows.iter().enumerate() {
        row.store_array(&mut words[n * STEP * 27]);
    }
}
