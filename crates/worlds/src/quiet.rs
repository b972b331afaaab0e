//! The runner's judgement of every world once the network is quiet, a block at a time. It deduces
//! nothing.

use std::ops::Range;

use sudonet_grid::block::{Block, and, is_empty, or, without};
use sudonet_grid::{CandidateId, Cover, GroupId, Stats, bits};

use crate::news::{BLOCK_WORLDS, EVERY_WORLD, NO_WORLD, Values};
use crate::transpose::by_world;
use crate::world::{Words, World};

/// How one world ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Every candidate is decided, and every group holds.
    Solved,
    /// Nothing is broken, but some candidates are open. This names the first required group with
    /// just two choices left, if there is one, as a good place to guess.
    Stalled(Option<GroupId>),
    /// A group or a constraint is broken, or a seed is overruled.
    Broken,
}

/// What the candidates believe in every world of a run.
#[derive(Debug)]
pub struct Quiet {
    /// How each world ended, in the order of the seeds.
    pub fates: Vec<Fate>,
    /// The run's counts.
    pub stats: Stats,
    /// The marks of each world in turn.
    words: Vec<Words>,
    unfinished: Vec<Block>,
    /// For each constraint in turn, the worlds of each block in which it has no path.
    breaks: Vec<Block>,
}

impl Quiet {
    /// Both `seeds` and `beliefs` have all the blocks of the first candidate, then those of the
    /// second, and so on. `beliefs` goes on with those of the constraints.
    #[inline(always)]
    pub(crate) fn judge(
        cover: &Cover,
        seeds: &[Values],
        beliefs: &[Values],
        unfinished: Vec<Block>,
        worlds: usize,
        stats: Stats,
    ) -> Self {
        let blocks = worlds.div_ceil(BLOCK_WORLDS);
        let mut fates = vec![Fate::Solved; blocks * BLOCK_WORLDS];
        for (block, fates) in fates.chunks_exact_mut(BLOCK_WORLDS).enumerate() {
            let seeds = OneBlock {
                values: seeds,
                blocks,
                block,
            };
            let beliefs = OneBlock {
                values: beliefs,
                blocks,
                block,
            };
            judge_block(cover, seeds, beliefs, unfinished[block], fates);
        }
        fates.truncate(worlds);
        let (of_candidates, of_constraints) = beliefs.split_at(seeds.len());
        Self {
            fates,
            stats,
            words: by_world(of_candidates, worlds),
            unfinished,
            breaks: of_constraints.iter().map(|belief| belief.falses).collect(),
        }
    }

    /// Whether the world at this position ran out of [hops](crate::Worlds::run_for) before it came
    /// to rest. Such a world is stalled or broken, and never solved.
    pub fn is_unfinished(&self, position: usize) -> bool {
        self.unfinished[position / BLOCK_WORLDS][position / 64 % 4] >> (position % 64) & 1 == 1
    }

    /// For each of the cover's constraints, in how many of the worlds at these positions it broke.
    pub fn breaks(&self, positions: Range<usize>) -> Vec<u32> {
        let mut counts = Vec::new();
        for blocks in self.breaks.chunks(self.unfinished.len()) {
            let words = blocks.as_flattened();
            let mut count = 0;
            let through_last = &words[..positions.end.div_ceil(64)];
            for (word, worlds) in through_last.iter().enumerate().skip(positions.start / 64) {
                let below = positions.start.saturating_sub(64 * word);
                let above = (64 * (word + 1)).saturating_sub(positions.end);
                let wanted = (u64::MAX << below) & (u64::MAX >> above);
                count += (worlds & wanted).count_ones();
            }
            counts.push(count);
        }
        counts
    }

    /// The marks of the world at this position.
    ///
    /// # Panics
    /// If the run had no such world.
    pub fn world(&self, position: usize) -> World {
        let each = self.words.len() / self.fates.len();
        World(self.words[position * each..][..each].into())
    }
}

/// Every candidate's values in one block of worlds.
#[derive(Clone, Copy)]
struct OneBlock<'a> {
    values: &'a [Values],
    blocks: usize,
    block: usize,
}

impl OneBlock<'_> {
    #[inline(always)]
    fn of(self, candidate: CandidateId) -> Values {
        self.at(candidate.index())
    }

    #[inline(always)]
    fn at(self, position: usize) -> Values {
        self.values[position * self.blocks + self.block]
    }
}

/// Changes the fate of each world of a block that is not solved.
#[inline(always)]
fn judge_block(
    cover: &Cover,
    seeds: OneBlock<'_>,
    beliefs: OneBlock<'_>,
    unfinished: Block,
    fates: &mut [Fate],
) {
    let mut broken = NO_WORLD;
    // A constraint may not have heard all of an unfinished world, even if every candidate is
    // decided.
    let mut open = unfinished;
    for candidate in cover.candidates() {
        let seed = seeds.of(candidate);
        let belief = beliefs.of(candidate);
        let overruled = or(
            and(seed.trues, belief.falses),
            and(seed.falses, belief.trues),
        );
        broken = or(broken, overruled);
        open = or(open, without(EVERY_WORLD, or(belief.trues, belief.falses)));
    }
    set(fates, open, Fate::Stalled(None));
    for constraint in 0..cover.constraints().len() {
        let belief = beliefs.at(cover.candidates().len() + constraint);
        broken = or(broken, belief.falses);
    }

    // The stalled worlds in which no group with two choices has been found yet.
    let mut without_pair = open;
    for group in cover.groups() {
        if cover.diagram(group).is_some() {
            continue;
        }
        let mut trues = AtLeast::NONE;
        let mut live = AtLeast::NONE;
        for &member in cover.members(group) {
            let belief = beliefs.of(member);
            trues.add(belief.trues);
            live.add(without(EVERY_WORLD, belief.falses));
        }
        broken = or(broken, trues.two);
        if cover.is_optional(group) {
            continue;
        }
        broken = or(broken, without(EVERY_WORLD, live.one));
        let has_two_choices = without(live.two, or(live.three, trues.one));
        let is_first_pair = and(without_pair, has_two_choices);
        set(fates, is_first_pair, Fate::Stalled(Some(group)));
        without_pair = without(without_pair, is_first_pair);
    }
    set(fates, broken, Fate::Broken);
}

/// Counts up to three in each world: the worlds in which the count is at least one, two and three.
struct AtLeast {
    one: Block,
    two: Block,
    three: Block,
}

impl AtLeast {
    const NONE: Self = Self {
        one: NO_WORLD,
        two: NO_WORLD,
        three: NO_WORLD,
    };

    /// Adds one to the count in these worlds.
    #[inline(always)]
    fn add(&mut self, worlds: Block) {
        self.three = or(self.three, and(self.two, worlds));
        self.two = or(self.two, and(self.one, worlds));
        self.one = or(self.one, worlds);
    }
}

/// Gives some worlds of a block this fate.
#[inline(always)]
fn set(fates: &mut [Fate], worlds: Block, fate: Fate) {
    if is_empty(worlds) {
        return;
    }
    for (fates, word) in fates.chunks_exact_mut(64).zip(worlds) {
        for bit in bits(word) {
            fates[bit] = fate;
        }
    }
}
