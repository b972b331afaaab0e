//! One group's squares of pairs in a wave of nested nets, and singles on them.
//!
//! A square is cut into *strips* of 256 columns of one row. Most news is in a few strips, so only
//! those are worked on, and a message lists only those: each as its number, then its four words.

use std::sync::Arc;

use sudonet_grid::block::{Block, and, is_empty, or, without, xor};

use crate::members::Members;

/// A strip's number and its bits.
type Listed = [u64; 5];

const ALL: Block = [u64::MAX; 4];

#[derive(Clone, Debug)]
pub(crate) struct Squares {
    /// For each slot: the member's position in the group, and among all open candidates.
    members: Vec<(usize, usize)>,
    /// The columns that exist in each strip of a row.
    columns: Vec<Block>,
    /// By strip, then slot: the pairs under which the member is false, and those under which it is true.
    known: Vec<[Block; 2]>,
    /// The strips that have changed since singles last ran on them, and how many members were live then.
    is_stale: Vec<bool>,
    live_count: usize,
}

impl Squares {
    /// Each member is true in its own row and in its own column.
    pub(crate) fn new(members: Vec<(usize, usize)>, open: usize) -> Self {
        let mut columns = vec![[0; 4]; open.div_ceil(256)];
        (0..open)
            .for_each(|column| columns[column / 256] = or(columns[column / 256], only(column)));
        let mut known = Vec::with_capacity(open * columns.len() * members.len());
        for (row, (part, &all)) in
            (0..open).flat_map(|row| columns.iter().enumerate().map(move |part| (row, part)))
        {
            let supposed = |own: usize| {
                if own == row {
                    all
                } else if own / 256 == part {
                    only(own)
                } else {
                    [0; 4]
                }
            };
            known.extend(members.iter().map(|&(_, own)| [[0; 4], supposed(own)]));
        }
        Self {
            live_count: members.len(),
            members,
            known,
            is_stale: vec![true; open * columns.len()],
            columns,
        }
    }

    pub(crate) fn member(&self, slot: usize) -> usize {
        self.members[slot].0
    }

    /// Whether the member in this slot is false under itself alone.
    pub(crate) fn refutes_itself(&self, slot: usize) -> bool {
        let (_, own) = self.members[slot];
        !is_empty(and(
            self.known[(own * self.columns.len() + own / 256) * self.members.len() + slot][0],
            only(own),
        ))
    }

    /// Takes in the mail, and returns for each slot the strips that are newly false and newly true.
    #[inline(always)]
    pub(crate) fn apply_singles(
        &mut self,
        mail: &[(usize, bool, Arc<[u64]>)],
        members: &Members,
    ) -> Vec<[Vec<Listed>; 2]> {
        let slots = self.members.len();
        for (member, truth, under) in mail {
            let Ok(slot) = self
                .members
                .binary_search_by_key(member, |&(member, _)| member)
            else {
                continue;
            };
            for &[strip, a, b, c, d] in under.as_chunks::<5>().0 {
                let news = add(
                    &mut self.known[strip as usize * slots + slot][usize::from(*truth)],
                    [a, b, c, d],
                );
                self.is_stale[strip as usize] |= !is_empty(news);
            }
        }
        let live: Vec<usize> = (0..slots)
            .filter(|&slot| members.live.contains(self.member(slot)))
            .collect();
        if std::mem::replace(&mut self.live_count, live.len()) != live.len() {
            self.is_stale.fill(true);
        }
        let mut news = vec![[Vec::new(), Vec::new()]; slots];
        // A net can make an earlier strip of its row stale again.
        while self.is_stale.contains(&true) {
            for strip in 0..self.is_stale.len() {
                if std::mem::take(&mut self.is_stale[strip]) {
                    self.settle(strip, &live, members.is_required, &mut news);
                }
            }
        }
        news
    }

    #[inline(always)]
    fn settle(
        &mut self,
        strip: usize,
        live: &[usize],
        is_required: bool,
        news: &mut [[Vec<Listed>; 2]],
    ) {
        let (slots, parts) = (self.members.len(), self.columns.len());
        let part = if parts == 1 { 0 } else { strip % parts };
        // Under a pair that makes any other member true, this one is false.
        let others_true = Union::of(&self.known[strip * slots..][..slots], live, 1, [0; 4]);
        for &slot in live {
            let ([false_under, true_under], (_, own)) =
                (self.known[strip * slots + slot], self.members[slot]);
            let false_under = or(false_under, others_true.but_for(true_under));
            if own / 256 != part || is_empty(and(false_under, only(own))) {
                self.learn(strip, slot, 0, false_under, news);
                continue;
            }
            // Supposing it too makes it false, so it is false in the whole row.
            for other in 0..parts {
                let is_news = self.learn(strip - part + other, slot, 0, self.columns[other], news);
                self.is_stale[strip - part + other] |= is_news && other != part;
            }
        }
        // Under a pair that leaves no other member open, this one is true.
        let others_open = Union::of(&self.known[strip * slots..][..slots], live, 0, ALL);
        for &slot in live.iter().filter(|_| is_required) {
            let is_open = xor(self.known[strip * slots + slot][0], ALL);
            self.learn(
                strip,
                slot,
                1,
                without(self.columns[part], others_open.but_for(is_open)),
                news,
            );
        }
    }

    /// Returns whether any of the pairs was news.
    #[inline(always)]
    fn learn(
        &mut self,
        strip: usize,
        slot: usize,
        side: usize,
        pairs: Block,
        news: &mut [[Vec<Listed>; 2]],
    ) -> bool {
        let fresh @ [a, b, c, d] = add(
            &mut self.known[strip * self.members.len() + slot][side],
            pairs,
        );
        if !is_empty(fresh) {
            let list = &mut news[slot][side];
            list.reserve(if list.is_empty() {
                self.is_stale.len()
            } else {
                1
            });
            list.push([strip as u64, a, b, c, d]);
        }
        !is_empty(fresh)
    }
}

/// The bits that one member has, and those that two have, so that any one's can be left out.
struct Union {
    by_one: Block,
    by_two: Block,
}

impl Union {
    #[inline(always)]
    fn of(strip: &[[Block; 2]], live: &[usize], side: usize, flip: Block) -> Self {
        let (mut by_one, mut by_two) = ([0; 4], [0; 4]);
        for &slot in live {
            let own = xor(strip[slot][side], flip);
            (by_one, by_two) = (or(by_one, own), or(by_two, and(by_one, own)));
        }
        Self { by_one, by_two }
    }

    #[inline(always)]
    fn but_for(&self, own: Block) -> Block {
        or(self.by_two, without(self.by_one, own))
    }
}

/// How many pairs a message lists.
pub(crate) fn count_pairs(under: &[u64]) -> u32 {
    under
        .chunks(5)
        .flat_map(|listed| &listed[1..])
        .map(|word| word.count_ones())
        .sum()
}

/// The size of one square over this many open candidates.
pub(crate) fn bytes(open: usize) -> u64 {
    open as u64 * (open.div_ceil(256) * size_of::<Block>()) as u64
}

/// One column of its strip.
#[inline(always)]
fn only(column: usize) -> Block {
    let bit = |word: usize| u64::from(column / 64 % 4 == word) << (column % 64);
    [bit(0), bit(1), bit(2), bit(3)]
}

/// Returns the bits that were not there.
#[inline(always)]
fn add(known: &mut Block, more: Block) -> Block {
    without(more, std::mem::replace(known, or(*known, more)))
}
