//! The rules in 256 lanes at once.
//!
//! A candidate's word says in which lanes it is live. Being true needs no word of its own: a
//! candidate is true where it is live and one of its groups has no other.

use fearless_simd::{prelude::*, u32x8};

use crate::tally::Tally;
use crate::words::{Place, Words};

/// A row, column or box: the places of its nine cells.
type House = [Place; 9];

const ROWS: [House; 9] = houses(Steps {
    three_houses: 27,
    house: 9,
    three_cells: 3,
    cell: 1,
});
const COLUMNS: [House; 9] = houses(Steps {
    three_houses: 3,
    house: 1,
    three_cells: 27,
    cell: 9,
});
const BOXES: [House; 9] = houses(Steps {
    three_houses: 27,
    house: 3,
    three_cells: 9,
    cell: 1,
});

/// How far apart things are in reading order, for one kind of house.
struct Steps {
    /// From one set of three houses to the next.
    three_houses: usize,
    /// From one house of such a set to the next.
    house: usize,
    /// Within a house, from one set of three cells to the next.
    three_cells: usize,
    /// From one cell of such a set to the next.
    cell: usize,
}

const fn houses(steps: Steps) -> [House; 9] {
    let mut houses = [[Place::of(0); 9]; 9];
    let mut n = 0;
    while n < 81 {
        let house = n / 9;
        let cell = n % 9;
        let first = house / 3 * steps.three_houses + house % 3 * steps.house;
        let offset = cell / 3 * steps.three_cells + cell % 3 * steps.cell;
        houses[house][cell] = Place::of(first + offset);
        n += 1;
    }
    houses
}

/// What a sweep did, a bit per lane.
pub(crate) struct Sweep<S: Simd> {
    simd: S,
    /// A candidate was ruled out, so the lane is not known to be quiet.
    pub(crate) changed: u32x8<S>,
    /// A group has no live candidate, or two true ones.
    pub(crate) broken: u32x8<S>,
}

impl<S: Simd> Sweep<S> {
    /// Runs the rules once over the whole grid.
    #[inline(always)]
    pub(crate) fn run(simd: S, words: &mut Words, locked: bool) -> Self {
        let mut sweep = Self {
            simd,
            changed: u32x8::splat(simd, 0),
            broken: u32x8::splat(simd, 0),
        };
        if locked {
            // Columns and boxes need no singles of their own: `locked` carries a true candidate
            // from its row to its box and on to its column, and a last candidate back the other
            // way.
            for band in ROWS.as_chunks().0 {
                for row in band {
                    sweep.singles(words, row);
                }
                sweep.locked(words, band);
            }
            for stack in COLUMNS.as_chunks().0 {
                sweep.locked(words, stack);
            }
        } else {
            for house in ROWS.iter().chain(&COLUMNS).chain(&BOXES) {
                sweep.singles(words, house);
            }
        }
        sweep
    }

    /// Naked singles, then hidden singles, in the nine cells and nine digits of one house.
    #[inline(always)]
    fn singles(&mut self, words: &mut Words, house: &House) {
        let zeros = [u32x8::splat(self.simd, 0); 9];
        let mut live = zeros;
        let mut open_cells = zeros;
        let mut open_digits = zeros;
        for (open, &cell) in open_cells.iter_mut().zip(house) {
            *open = self.count(words.cell(self.simd, cell));
        }
        for (digit, open) in open_digits.iter_mut().enumerate() {
            for (live, &cell) in live.iter_mut().zip(house) {
                *live = words.get(self.simd, cell, digit);
            }
            let was_open = self.count(live);
            *open = self.exclude(&mut live, was_open, &open_cells);
            for (&live, &cell) in live.iter().zip(house) {
                words.set(cell, digit, live);
            }
        }
        for (&was_open, &cell) in open_cells.iter().zip(house) {
            let mut live = words.cell(self.simd, cell);
            self.exclude(&mut live, was_open, &open_digits);
            for (digit, &live) in live.iter().enumerate() {
                words.set(cell, digit, live);
            }
        }
    }

    /// A group counts its live candidates. It is open in the lanes where it has several.
    #[inline(always)]
    fn count(&mut self, group: [u32x8<S>; 9]) -> u32x8<S> {
        let live = Tally::of_nine(group);
        self.broken |= !live.any;
        live.many
    }

    /// A group that holds a true candidate rules out the rest. Returns where it is still open.
    ///
    /// Each candidate is also in a crossing group, and is true where that one is no longer open.
    #[inline(always)]
    fn exclude(
        &mut self,
        group: &mut [u32x8<S>; 9],
        open: u32x8<S>,
        crossing_open: &[u32x8<S>; 9],
    ) -> u32x8<S> {
        let mut trues = *group;
        for (live, &open) in trues.iter_mut().zip(crossing_open) {
            *live &= !open;
        }
        let trues = Tally::of_nine(trues);
        for (live, &open) in group.iter_mut().zip(crossing_open) {
            *live &= !(open & trues.any);
        }
        self.broken |= trues.many;
        self.changed |= open & trues.any;
        open & !trues.any
    }

    /// Pointing and claiming where three lines cross three boxes, in nine *triads* of three cells.
    ///
    /// A digit needs one triad in each line and each box. So it can be in a triad only if the
    /// other two lines can share out the other two boxes, one way round or the other.
    #[inline(always)]
    fn locked(&mut self, words: &mut Words, lines: &[House; 3]) {
        let simd = self.simd;
        for digit in 0..9 {
            let mut live = [[u32x8::splat(simd, 0); 3]; 3];
            for (live, line) in live.iter_mut().zip(lines) {
                for (live, &[a, b, c]) in live.iter_mut().zip(line.as_chunks().0) {
                    *live = words.get(simd, a, digit)
                        | words.get(simd, b, digit)
                        | words.get(simd, c, digit);
                }
            }
            for line in 0..3 {
                let next = live[(line + 1) % 3];
                let last = live[(line + 2) % 3];
                for (triad, cells) in lines[line].as_chunks::<3>().0.iter().enumerate() {
                    let one = (triad + 1) % 3;
                    let other = (triad + 2) % 3;
                    let possible = (next[one] & last[other]) | (next[other] & last[one]);
                    self.changed |= live[line][triad] & !possible;
                    for &cell in cells {
                        words.set(cell, digit, words.get(simd, cell, digit) & possible);
                    }
                }
            }
        }
    }
}
