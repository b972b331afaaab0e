//! Keeps the lanes full.
//!
//! A puzzle keeps one lane from its clues to its finding. Whenever the lane goes quiet or breaks,
//! the puzzle's search puts in the next board to try, or else the next puzzle moves in.

use std::ops::Range;

use fearless_simd::{prelude::*, u32x8};
use sudonet_grid::Puzzle;

use crate::board::Board;
use crate::plan::{Finding, Plan};
use crate::search::Search;
use crate::sweep::Sweep;
use crate::words::{LANES, LaneSet, Words};

/// A sweep costs the same however few lanes are busy. Below this many, lone boards are quicker.
pub(crate) const FEWEST_BUSY: usize = 48;

/// The memory that one batch leaves to the next. It is allocated when first needed.
#[derive(Default)]
pub(crate) struct Scratch {
    words: Option<Box<Words>>,
    tenants: Vec<Tenant>,
    lone_search: Search,
}

/// The puzzle in a lane.
#[derive(Default)]
struct Tenant {
    /// Its position in the batch.
    position: usize,
    search: Search,
}

/// One finding per puzzle.
#[inline(always)]
pub(crate) fn run<S: Simd>(
    simd: S,
    scratch: &mut Scratch,
    puzzles: &[&Puzzle],
    plan: &Plan,
) -> Vec<Finding> {
    let mut findings = vec![Finding::NOTHING; puzzles.len()];
    if puzzles.len() < FEWEST_BUSY {
        for (puzzle, finding) in puzzles.iter().zip(&mut findings) {
            let board = Board::of(simd, puzzle);
            scratch.lone_search.finish(simd, board, plan, finding);
        }
        return findings;
    }
    scratch.tenants.resize_with(LANES, Tenant::default);
    let batch = Batch {
        simd,
        plan,
        puzzles,
        findings: &mut findings,
        waiting: 0..puzzles.len(),
        words: scratch.words.get_or_insert_with(Words::new),
        tenants: &mut scratch.tenants,
        busy: LaneSet::default(),
    };
    batch.run();
    findings
}

struct Batch<'a, S> {
    simd: S,
    plan: &'a Plan,
    puzzles: &'a [&'a Puzzle],
    findings: &'a mut [Finding],
    /// The positions of the puzzles that have not had a lane yet.
    waiting: Range<usize>,
    /// Laid out by lane, except during [`sweep_until_half_done`].
    words: &'a mut Words,
    tenants: &'a mut [Tenant],
    busy: LaneSet,
}

impl<S: Simd> Batch<'_, S> {
    #[inline(always)]
    fn run(mut self) {
        self.refill();
        while self.busy.len() >= FEWEST_BUSY {
            let Done { quiet, broken } =
                sweep_until_half_done(self.simd, self.words, self.busy, self.plan.locked);
            for lane in quiet.iter() {
                self.step(lane, self.words.take(lane), true);
            }
            for lane in broken.iter() {
                self.step(lane, Board::default(), false);
            }
            self.refill();
        }
        // Too few lanes are busy to be worth a sweep.
        for lane in self.busy.iter() {
            let Tenant { position, search } = &mut self.tenants[lane];
            let board = self.words.take(lane);
            search.finish(self.simd, board, self.plan, &mut self.findings[*position]);
        }
    }

    /// Moves waiting puzzles into the free lanes.
    #[inline(always)]
    fn refill(&mut self) {
        for (lane, position) in self.busy.complement().iter().zip(&mut self.waiting) {
            let board = Board::of(self.simd, self.puzzles[position]);
            self.words.put(lane, &board);
            self.tenants[lane].position = position;
            self.busy.insert(lane);
        }
    }

    /// Gives a lane its puzzle's next board, or frees it. A board is `sound` unless it broke.
    #[inline(always)]
    fn step(&mut self, lane: usize, mut board: Board, sound: bool) {
        let Tenant { position, search } = &mut self.tenants[lane];
        let finding = &mut self.findings[*position];
        if search.step(self.simd, &mut board, sound, self.plan, finding) {
            if self.plan.budget.time.is_none() {
                self.words.put(lane, &board);
                return;
            }
            // In a lane, the other puzzles' time would count against this one's timeout.
            search.finish(self.simd, board, self.plan, finding);
        }
        self.busy.remove(lane);
    }
}

/// The busy lanes in which the rules have nothing more to do.
struct Done {
    quiet: LaneSet,
    broken: LaneSet,
}

/// Sweeps until half of the busy lanes are done.
///
/// Stopping for the first of them would transpose too often, and waiting for the last would leave
/// the others idle.
#[inline(always)]
fn sweep_until_half_done<S: Simd>(simd: S, words: &mut Words, busy: LaneSet, locked: bool) -> Done {
    let busy_word = u32x8::load_array(simd, busy.0);
    let mut broken = u32x8::splat(simd, 0);
    words.transpose(simd);
    loop {
        let sweep = Sweep::run(simd, words, locked);
        broken |= sweep.broken & busy_word;
        let quiet = busy_word & !sweep.changed & !broken;
        if 2 * LaneSet(*(quiet | broken)).len() >= busy.len() {
            words.transpose(simd);
            return Done {
                quiet: LaneSet(*quiet),
                broken: LaneSet(*broken),
            };
        }
    }
}
