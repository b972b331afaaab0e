//! The runner's judgement of every world at the barrier, a block at a time. It deduces nothing.

use sudonet_grid::block::{Block, and, is_empty, or, without};
use sudonet_grid::{Cover, GroupId, Stats, bits};

use crate::news::{BLOCK_WORLDS, NO_WORLD, Values};
use crate::world::{World, by_world};

/// How one world ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Every candidate is decided, and every group holds.
    Solved,
    /// Nothing is broken. It has the first required group that has two choices left, if any has.
    Stalled(Option<GroupId>),
    /// A group is broken, or a seed is overruled.
    Broken,
}

/// What the candidates believe in every world of a run.
#[derive(Debug)]
pub struct Quiet {
    /// Each world's, in order.
    pub fates: Vec<Fate>,
    /// The run's counts.
    pub stats: Stats,
    words: Vec<[u64; 2]>,
}

impl Quiet {
    /// Both `seeds` and `beliefs` have each candidate's blocks after the last one's.
    #[inline(always)]
    pub(crate) fn judge(
        cover: &Cover,
        seeds: &[Values],
        beliefs: &[Values],
        worlds: usize,
        stats: Stats,
    ) -> Self {
        let blocks = worlds.div_ceil(BLOCK_WORLDS);
        let mut fates = vec![Fate::Solved; blocks * BLOCK_WORLDS];
        for (block, fates) in fates.chunks_exact_mut(BLOCK_WORLDS).enumerate() {
            let (mut broken, mut open) = (NO_WORLD, NO_WORLD);
            for candidate in 0..cover.candidates().len() {
                let (seed, belief) = (
                    seeds[candidate * blocks + block],
                    beliefs[candidate * blocks + block],
                );
                broken = or(
                    broken,
                    or(
                        and(seed.trues, belief.falses),
                        and(seed.falses, belief.trues),
                    ),
                );
                open = or(
                    open,
                    without([u64::MAX; 4], or(belief.trues, belief.falses)),
                );
            }
            set(fates, open, Fate::Stalled(None));
            for group in cover.groups() {
                let ([one_true, two_trues, _], [one_live, two_live, three_live]) =
                    tally(cover, group, beliefs, blocks, block);
                broken = or(broken, two_trues);
                if !cover.is_optional(group) {
                    let is_pair = and(open, without(two_live, or(three_live, one_true)));
                    (broken, open) = (
                        or(broken, without([u64::MAX; 4], one_live)),
                        without(open, is_pair),
                    );
                    set(fates, is_pair, Fate::Stalled(Some(group)));
                }
            }
            set(fates, broken, Fate::Broken);
        }
        fates.truncate(worlds);
        Self {
            fates,
            stats,
            words: by_world(beliefs, worlds),
        }
    }

    /// The marks of the world at this position.
    pub fn world(&self, position: usize) -> World {
        let each = self.words.len() / self.fates.len();
        World(self.words[position * each..][..each].into())
    }
}

/// The worlds in which a group has at least one, two and three true candidates; and the same of live ones.
#[inline(always)]
fn tally(
    cover: &Cover,
    group: GroupId,
    beliefs: &[Values],
    blocks: usize,
    block: usize,
) -> ([Block; 3], [Block; 3]) {
    let (mut trues, mut live) = ([NO_WORLD; 3], [NO_WORLD; 3]);
    for member in cover.members(group) {
        let belief = beliefs[member.index() * blocks + block];
        (trues, live) = (
            count(trues, belief.trues),
            count(live, without([u64::MAX; 4], belief.falses)),
        );
    }
    (trues, live)
}

#[inline(always)]
fn count([one, two, three]: [Block; 3], more: Block) -> [Block; 3] {
    [
        or(one, more),
        or(two, and(one, more)),
        or(three, and(two, more)),
    ]
}

#[inline(always)]
fn set(fates: &mut [Fate], worlds: Block, fate: Fate) {
    if !is_empty(worlds) {
        for (fates, word) in fates.chunks_exact_mut(64).zip(worlds) {
            bits(word).for_each(|bit| fates[bit] = fate);
        }
    }
}
