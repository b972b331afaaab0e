//! Keeps the lanes full.

use fearless_simd::{prelude::*, u32x8};
use sudonet_grid::{Puzzle, bits};

use crate::board::Board;
use crate::search::Search;
use crate::sweep::Sweep;
use crate::words::{LANES, Word, Words};
use crate::{Finding, Plan};

const FEWEST_BUSY: u32 = 32;

#[derive(Default)]
pub(crate) struct Scratch {
    words: Option<Box<Words>>,
    lanes: Vec<(usize, Search)>,
    alone: Search,
}

#[inline(always)]
pub(crate) fn run<S: Simd>(simd: S, scratch: &mut Scratch, puzzles: &[&Puzzle], plan: &Plan) -> Vec<Finding> {
    let mut findings = vec![Finding::NOTHING; puzzles.len()];
    if puzzles.len() < FEWEST_BUSY as usize || plan.timeout.is_some() {
        for (puzzle, finding) in puzzles.iter().zip(&mut findings) {
            scratch.alone.finish(simd, Board::of(simd, puzzle), plan, finding);
        }
        return findings;
    }
    let words = scratch.words.get_or_insert_with(Words::new);
    scratch.lanes.resize_with(LANES, Default::default);
    let mut waiting = puzzles.iter().enumerate();
    let mut busy = Word::default();
    loop {
        for part in 0..8 {
            for (bit, (position, puzzle)) in bits((!busy[part]).into()).zip(&mut waiting) {
                words.put(32 * part + bit, &Board::of(simd, puzzle));
                scratch.lanes[32 * part + bit].0 = position;
                busy[part] |= 1 << bit;
            }
        }
        if count(busy) < FEWEST_BUSY {
            break;
        }
        let (done, broken) = simd.vectorize(
            #[inline(always)]
            || sweeps(simd, words, busy, plan.locked),
        );
        for part in 0..8 {
            for bit in bits(done[part].into()) {
                let lane = 32 * part + bit;
                let (position, search) = &mut scratch.lanes[lane];
                let sound = broken[part] >> bit & 1 == 0;
                let mut board = if sound { words.take(lane) } else { Board::default() };
                if search.step(simd, &mut board, sound, plan, &mut findings[*position]) {
                    words.put(lane, &board);
                } else {
                    busy[part] &= !(1 << bit);
                }
            }
        }
    }
    for part in 0..8 {
        for bit in bits(busy[part].into()) {
            let (position, search) = &mut scratch.lanes[32 * part + bit];
            search.finish(simd, words.take(32 * part + bit), plan, &mut findings[*position]);
        }
    }
    findings
}

#[inline(always)]
fn sweeps<S: Simd>(simd: S, words: &mut Words, busy: Word, locked: bool) -> (Word, Word) {
    let mut broken = u32x8::splat(simd, 0);
    words.transpose(simd);
    let done = loop {
        let sweep = Sweep::run(simd, words, locked);
        broken |= sweep.broken;
        let done = *((broken | !sweep.changed) & u32x8::load_array(simd, busy));
        if 2 * count(done) >= count(busy) {
            break done;
        }
    };
    words.transpose(simd);
    (done, *broken)
}

#[inline(always)]
fn count(lanes: Word) -> u32 {
    lanes.iter().map(|part| part.count_ones()).sum()
}
