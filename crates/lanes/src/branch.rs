//! Which candidate to guess on a quiet board.

use fearless_simd::{prelude::*, u32x4};

use crate::board::{Board, Cells};

/// A set of cells as one integer, which is quicker than a vector to count and walk. A band has 32
/// bits.
type Set = u128;

/// The cells of each row, column and box.
const HOUSES: [Set; 27] = {
    let mut houses = [0; 27];
    let mut cell = 0;
    while cell < 81 {
        let bit = 1 << (cell / 27 * 32 + cell % 27);
        houses[cell / 9] |= bit;
        houses[9 + cell % 9] |= bit;
        houses[18 + cell / 27 * 3 + cell % 9 / 3] |= bit;
        cell += 1;
    }
    houses
};

/// For each cell's bit, the other cells of its houses.
static PEERS: [Set; 128] = {
    let mut peers = [0; 128];
    let mut pair = 0;
    while pair < 128 * 27 {
        let bit = pair / 27;
        let house = HOUSES[pair % 27];
        if house >> bit & 1 == 1 {
            peers[bit] |= house ^ (1 << bit);
        }
        pair += 1;
    }
    peers
};

/// A candidate to guess.
#[derive(Clone, Copy)]
pub(crate) struct Guess {
    /// Its cell's bit in a [`Set`].
    bit: usize,
    digit: usize,
}

impl Guess {
    /// A candidate of a group with two live, or else of the tightest cell. None if the board is
    /// solved.
    #[inline(always)]
    pub(crate) fn choose<S: Simd>(simd: S, board: &Board) -> Option<Self> {
        // `more_than[n]` holds the cells that have more than `n` live digits.
        let mut more_than = [u32x4::splat(simd, 0); 4];
        for live in board.load(simd) {
            for count in (1..4).rev() {
                more_than[count] |= more_than[count - 1] & live;
            }
            more_than[0] |= live;
        }
        let open = joined(*more_than[1]);
        let pairs = open & !joined(*more_than[2]);
        let triples = open & !joined(*more_than[3]);
        let tightest = [pairs, triples, open]
            .into_iter()
            .find(|&cells| cells != 0)?;
        if pairs == 0
            && let Some(guess) = Self::of_two_places(board, open)
        {
            return Some(guess);
        }
        Some(Self::in_cell(board, busiest(tightest, open).bit))
    }

    /// The lowest live digit of a cell.
    #[inline(always)]
    fn in_cell(board: &Board, bit: usize) -> Self {
        let mut digits = 0;
        for (digit, bands) in board.0.iter().enumerate() {
            digits |= (bands[bit / 32] >> (bit % 32) & 1) << digit;
        }
        Self {
            bit,
            digit: digits.trailing_zeros() as usize,
        }
    }

    /// One of a digit's only two places in a house.
    ///
    /// A sparse grid may hide a contradiction among such digits while every cell has many
    /// candidates. Guessing by cells alone would meet it again under each of countless guesses.
    #[inline(always)]
    fn of_two_places(board: &Board, open: Set) -> Option<Self> {
        let mut best = None;
        for (digit, &live) in board.0.iter().enumerate() {
            let mut places = 0;
            for house in &HOUSES {
                let in_house = joined(live) & house;
                places |= if in_house.count_ones() == 2 {
                    in_house
                } else {
                    0
                };
            }
            if places != 0 {
                best = best.max(Some((busiest(places, open), digit)));
            }
        }
        let (cell, digit) = best?;
        Some(Self {
            bit: cell.bit,
            digit,
        })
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

/// A cell, ordered by how many of its peers are open.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RankedCell {
    open_peers: u32,
    bit: usize,
}

/// The one of `cells` that has the most open peers. A guess there rules out the most.
#[inline(always)]
fn busiest(mut cells: Set, open: Set) -> RankedCell {
    // The count and the bit share one integer, so that `max` picks both without a branch.
    let mut best = 0;
    while cells != 0 {
        let bit = cells.trailing_zeros();
        best = best.max((PEERS[bit as usize] & open).count_ones() * 128 + bit);
        cells &= cells - 1;
    }
    RankedCell {
        open_peers: best / 128,
        bit: best as usize % 128,
    }
}

#[inline(always)]
fn joined([a, b, c, d]: Cells) -> Set {
    Set::from(a) | Set::from(b) << 32 | Set::from(c) << 64 | Set::from(d) << 96
}

#[inline(always)]
fn split(cells: Set) -> Cells {
    [
        cells as u32,
        (cells >> 32) as u32,
        (cells >> 64) as u32,
        (cells >> 96) as u32,
    ]
}
