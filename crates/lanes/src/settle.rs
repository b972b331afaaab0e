//! The rules of `sweep` on one board. Here a word holds the cells of one digit, so the cells of a
//! house are brought together by shifting it.

use fearless_simd::{prelude::*, u32x4};

use crate::board::{ALL, BAND, Board};
use crate::tally::Tally;

// Cells of a band. Each octal digit is a triad (three cells of a row, in one box), and three octal
// digits are a row.
const FIRST_ROW: u32 = 0o000_000_777;
const FIRST_COLUMN: u32 = 0o001_001_001;
const FIRST_BOX: u32 = 0o007_007_007;
const FIRST_OF_TRIADS: u32 = 0o111_111_111;

/// Runs the rules until they go quiet. Returns false at a contradiction.
#[inline(always)]
pub(crate) fn settle<S: Simd>(simd: S, board: &mut Board, locked: bool) -> bool {
    simd.vectorize(
        #[inline(always)]
        || {
            if locked {
                until_quiet::<S, true>(simd, board)
            } else {
                until_quiet::<S, false>(simd, board)
            }
        },
    )
}

#[inline(always)]
fn until_quiet<S: Simd, const LOCKED: bool>(simd: S, board: &mut Board) -> bool {
    let all = u32x4::load_array(simd, ALL);
    let mut digits = board.load(simd);
    loop {
        let cells = Tally::of_nine(digits);
        let mut changed = u32x4::splat(simd, 0);
        let mut broken = all & !cells.any;
        let mut trues = digits;
        for (live, trues) in digits.iter_mut().zip(&mut trues) {
            let before = *live;
            // A naked single rules its digit out of the rest of its houses.
            let naked = *live & !cells.many;
            let taken = houses::<S, LOCKED>(naked);
            *live &= naked | !taken.some_have_any;
            if LOCKED {
                *live = lock_stacks(lock_bands(*live));
            }
            // A hidden single is the only place left in one of its houses.
            let left = houses::<S, LOCKED>(*live);
            *trues = *live & !left.all_have_many;
            changed |= before ^ *live;
            broken |= taken.some_have_many | !left.all_have_any;
        }
        // A true candidate rules out the other digits of its cell.
        let placed = Tally::of_nine(trues);
        for (live, &trues) in digits.iter_mut().zip(&trues) {
            *live &= trues | !placed.any;
        }
        if !is_empty((broken | placed.many) & all) {
            return false;
        }
        if is_empty(changed | (placed.any & cells.many)) {
            board.store(digits);
            return true;
        }
    }
}

/// For each cell, which of its three houses hold any, or many, of a set of cells.
struct Houses<S: Simd> {
    some_have_any: u32x4<S>,
    some_have_many: u32x4<S>,
    all_have_any: u32x4<S>,
    all_have_many: u32x4<S>,
}

#[inline(always)]
fn houses<S: Simd, const LOCKED: bool>(cells: u32x4<S>) -> Houses<S> {
    let row = rows(cells);
    // As in a sweep, `locked` does the work of columns and boxes.
    let [a, b, c] = if LOCKED {
        [row; 3]
    } else {
        [row, columns(cells), boxes(cells)]
    };
    Houses {
        some_have_any: a.any | b.any | c.any,
        some_have_many: a.many | b.many | c.many,
        all_have_any: a.any & b.any & c.any,
        all_have_many: a.many & b.many & c.many,
    }
}

/// For each cell, how many of `cells` are in its row.
#[inline(always)]
fn rows<S: Simd>(cells: u32x4<S>) -> Tally<u32x4<S>> {
    let any = whole_rows(cells);
    // Subtracting 1 from a row that is not empty clears its lowest bit.
    let without_lowest = cells & (cells - (any & FIRST_COLUMN));
    Tally {
        any,
        many: whole_rows(without_lowest),
    }
}

/// The rows that hold any of `cells`.
#[inline(always)]
fn whole_rows<S: Simd>(cells: u32x4<S>) -> u32x4<S> {
    const LAST_COLUMN: u32 = FIRST_COLUMN << 8;
    const OTHERS: u32 = BAND ^ LAST_COLUMN;
    // The sum carries into a row's last bit if any of its others is set.
    let last = (((cells & OTHERS) + OTHERS) | cells) & LAST_COLUMN;
    // The bit above a row, minus the row's first bit, is the whole row.
    (last + last) - (last >> 8)
}

/// For each cell, how many of `cells` are in its column.
#[inline(always)]
fn columns<S: Simd>(cells: u32x4<S>) -> Tally<u32x4<S>> {
    let here = Tally::of_three(cells, next_row(cells), next_row(next_row(cells)));
    let next = Tally {
        any: next_band(here.any),
        many: next_band(here.many),
    };
    let last = Tally {
        any: next_band(next.any),
        many: next_band(next.many),
    };
    Tally::sum(here, next, last)
}

/// For each cell, how many of `cells` are in its box.
#[inline(always)]
fn boxes<S: Simd>(cells: u32x4<S>) -> Tally<u32x4<S>> {
    let here = Tally::of_three(cells, next_row(cells), next_row(next_row(cells)));
    let next = Tally {
        any: next_column(here.any),
        many: next_column(here.many),
    };
    let last = Tally {
        any: next_column(next.any),
        many: next_column(next.many),
    };
    Tally::sum(here, next, last)
}

/// Pointing and claiming between rows and boxes, by the argument of `Sweep::locked`.
#[inline(always)]
fn lock_bands<S: Simd>(live: u32x4<S>) -> u32x4<S> {
    let triads = (live | (live >> 1) | (live >> 2)) & FIRST_OF_TRIADS;
    let one = next_box(triads);
    let other = next_box(one);
    let possible = next_row((one & next_row(other)) | (other & next_row(one)));
    // Times 7, which fills each triad from its first bit.
    live & ((possible << 3) - possible)
}

/// Pointing and claiming between columns and boxes.
#[inline(always)]
fn lock_stacks<S: Simd>(live: u32x4<S>) -> u32x4<S> {
    let triads = (live | (live >> 9) | (live >> 18)) & FIRST_ROW;
    let one = next_column(triads);
    let other = next_column(one);
    let possible = next_band((one & next_band(other)) | (other & next_band(one)));
    live & (possible | (possible << 9) | (possible << 18))
}

/// Gives each cell the bit of the next row in its band, wrapping round.
#[inline(always)]
fn next_row<S: Simd>(cells: u32x4<S>) -> u32x4<S> {
    (cells >> 9) | ((cells << 18) & BAND)
}

/// Gives each cell the bit of the next column in its box, wrapping round.
#[inline(always)]
fn next_column<S: Simd>(cells: u32x4<S>) -> u32x4<S> {
    const LAST: u32 = FIRST_OF_TRIADS << 2;
    ((cells >> 1) & !LAST) | ((cells << 2) & LAST)
}

/// Gives each cell the bit of the next box in its band, wrapping round.
#[inline(always)]
fn next_box<S: Simd>(cells: u32x4<S>) -> u32x4<S> {
    const LAST: u32 = FIRST_BOX << 6;
    ((cells >> 3) & !LAST) | ((cells << 6) & LAST)
}

/// Gives each cell the bit of the next band, wrapping round.
#[inline(always)]
fn next_band<S: Simd>(cells: u32x4<S>) -> u32x4<S> {
    u32x4::load_array(cells.simd, [cells[1], cells[2], cells[0], cells[3]])
}

#[inline(always)]
fn is_empty<S: Simd>(cells: u32x4<S>) -> bool {
    cells.simd_eq(0).all_true()
}
