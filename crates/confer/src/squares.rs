//! One group's sets of pairs in a wave of nested nets, and singles on them.
//!
//! A set is a square of bits, with a row and a column for each open candidate. Each row is cut into
//! *strips* of 256 columns, and the strips are numbered row by row. Most news is in a few strips,
//! so only those are worked on, and a message lists only those.
//!
//! A function gets the processor's vector instructions only by being inlined into `dispatch!`.
//! Hence `#[inline(always)]` on all that works on a strip.

use std::sync::Arc;

use sudonet_grid::Diagram;
use sudonet_grid::block::{Block, and, is_empty, or, without};
use sudonet_grid::diagram::Sweep;

use crate::members::Members;

/// A strip as a message lists it: its number, then its four words.
type Listed = [u64; 5];

/// The strips in which one member has become false, and those in which it has become true.
type News = [Vec<Listed>; 2];

/// Indexes into an array of two, such as [`News`], which has one entry for each truth value.
const FALSE: usize = 0;
const TRUE: usize = 1;

const NONE: Block = [0; 4];
const ALL: Block = [u64::MAX; 4];

/// A member of the group that was open when the wave began.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    /// Its position in the group.
    pub(crate) member: usize,
    /// Its position among all open candidates, which is also its row and its column.
    pub(crate) number: usize,
}

/// What a peer has said: a member has this value under these pairs.
#[derive(Clone, Debug)]
pub(crate) struct Heard {
    pub(crate) member: usize,
    pub(crate) truth: bool,
    pub(crate) under: Arc<[u64]>,
}

#[derive(Clone, Debug)]
pub(crate) struct Squares {
    slots: Vec<Slot>,
    /// For each strip of a row, the columns that exist in it.
    columns: Vec<Block>,
    /// By strip, then slot: the pairs under which the member is false, and those under which it is
    /// true.
    known: Vec<[Block; 2]>,
    /// For each strip, whether it has changed since singles last ran on it.
    is_stale: Vec<bool>,
    /// How many members were live when singles last ran.
    live_count: usize,
    is_constraint: bool,
}

impl Squares {
    /// Each member starts true in its own row and in its own column.
    pub(crate) fn new(slots: Vec<Slot>, open: usize, is_constraint: bool) -> Self {
        let mut columns = vec![NONE; open.div_ceil(256)];
        for column in 0..open {
            columns[column / 256] = or(columns[column / 256], only(column));
        }
        let mut known = Vec::with_capacity(open * columns.len() * slots.len());
        for row in 0..open {
            for (part, &whole_strip) in columns.iter().enumerate() {
                let true_under = |slot: &Slot| {
                    if slot.number == row {
                        whole_strip
                    } else if slot.number / 256 == part {
                        only(slot.number)
                    } else {
                        NONE
                    }
                };
                known.extend(slots.iter().map(|slot| [NONE, true_under(slot)]));
            }
        }
        Self {
            live_count: slots.len(),
            is_constraint,
            slots,
            known,
            is_stale: vec![true; open * columns.len()],
            columns,
        }
    }

    /// The position in the group of the member in this slot.
    pub(crate) fn member(&self, slot: usize) -> usize {
        self.slots[slot].member
    }

    /// Whether the member in this slot is false under itself alone.
    pub(crate) fn refutes_itself(&self, slot: usize) -> bool {
        let own = self.slots[slot].number;
        let strip = own * self.columns.len() + own / 256;
        let false_under = self.known[strip * self.slots.len() + slot][FALSE];
        !is_empty(and(false_under, only(own)))
    }

    /// Takes in the mail, runs singles until nothing changes, and returns each slot's news. A
    /// constraint sweeps its `diagram` instead.
    #[inline(always)]
    pub(crate) fn apply_singles(
        &mut self,
        mail: &[Heard],
        members: &Members,
        diagram: Option<&Diagram>,
    ) -> Vec<News> {
        for heard in mail {
            self.take_in(heard);
        }
        let live: Vec<usize> = (0..self.slots.len())
            .filter(|&slot| members.live.contains(self.member(slot)))
            .collect();
        if self.live_count != live.len() {
            // With a member fewer, any strip may have a new single.
            self.live_count = live.len();
            self.is_stale.fill(true);
        }
        let mut news = vec![News::default(); self.slots.len()];
        let mut sweep = Sweep::default();
        let mut live_under = Vec::new();
        if let Some(diagram) = diagram {
            live_under.resize(diagram.members(), NONE);
            for member in members.live.iter() {
                live_under[member] = ALL;
            }
        }
        // A net can make an earlier strip of its row stale again.
        while self.is_stale.contains(&true) {
            for strip in 0..self.is_stale.len() {
                if !self.is_stale[strip] {
                    continue;
                }
                self.is_stale[strip] = false;
                let parts = self.columns.len();
                // Most puzzles have one strip to a row, and then need no division.
                let part = if parts == 1 { 0 } else { strip % parts };
                if let Some(diagram) = diagram {
                    let touched = self.live_under(strip, &live, &mut live_under);
                    sweep.run(diagram, touched, &live_under);
                    for &slot in &live {
                        let off_path = without(touched, sweep.on_path()[self.member(slot)]);
                        self.learn_false(strip, part, slot, off_path, &mut news);
                    }
                    continue;
                }
                self.exclude(strip, part, &live, &mut news);
                if members.is_required {
                    self.place_last(strip, part, &live, &mut news);
                }
            }
        }
        news
    }

    #[inline(always)]
    fn take_in(&mut self, heard: &Heard) {
        let found = self
            .slots
            .binary_search_by_key(&heard.member, |slot| slot.member);
        let Ok(slot) = found else { return };
        let slots = self.slots.len();
        for &[strip, a, b, c, d] in heard.under.as_chunks::<5>().0 {
            let strip = strip as usize;
            let known = &mut self.known[strip * slots + slot][usize::from(heard.truth)];
            let fresh = add(known, [a, b, c, d]);
            self.is_stale[strip] |= !is_empty(fresh);
        }
    }

    /// Under a pair that makes any other member true, a member is false. `part` is the strip's
    /// place in its row.
    #[inline(always)]
    fn exclude(&mut self, strip: usize, part: usize, live: &[usize], news: &mut [News]) {
        let first = strip * self.slots.len();
        let mut trues = Union::EMPTY;
        for &slot in live {
            trues.add(self.known[first + slot][TRUE]);
        }
        for &slot in live {
            let another_is_true = trues.of_others(self.known[first + slot][TRUE]);
            self.learn_false(strip, part, slot, another_is_true, news);
        }
    }

    /// Fills in the pairs of a strip under which each open member is live. Returns the pairs that
    /// make any member false.
    #[inline(always)]
    fn live_under(&self, strip: usize, live: &[usize], live_under: &mut [Block]) -> Block {
        let mut touched = NONE;
        for &slot in live {
            let false_under = self.known[strip * self.slots.len() + slot][FALSE];
            live_under[self.member(slot)] = without(ALL, false_under);
            touched = or(touched, false_under);
        }
        touched
    }

    /// Adds pairs under which a member is false, and any net that they complete.
    #[inline(always)]
    fn learn_false(
        &mut self,
        strip: usize,
        part: usize,
        slot: usize,
        pairs: Block,
        news: &mut [News],
    ) {
        let false_under = or(self.known[strip * self.slots.len() + slot][FALSE], pairs);
        let own = self.slots[slot].number;
        let is_false_in_own_column = own / 256 == part && !is_empty(and(false_under, only(own)));
        if !is_false_in_own_column {
            self.learn(strip, slot, FALSE, false_under, news);
            return;
        }
        // Supposing both the row's candidate and this member leads to a contradiction. So the row's
        // candidate alone rules this member out, and it is false in the whole row.
        let row = strip - part;
        for other in 0..self.columns.len() {
            let is_news = self.learn(row + other, slot, FALSE, self.columns[other], news);
            // A changed strip needs singles run on it again. The strip in hand is the exception,
            // unless this is a constraint, where one false member can make others false.
            self.is_stale[row + other] |= is_news && (other != part || self.is_constraint);
        }
    }

    /// Under a pair that makes every other member false, a member is true.
    #[inline(always)]
    fn place_last(&mut self, strip: usize, part: usize, live: &[usize], news: &mut [News]) {
        let first = strip * self.slots.len();
        let mut open = Union::EMPTY;
        for &slot in live {
            open.add(without(ALL, self.known[first + slot][FALSE]));
        }
        for &slot in live {
            let another_is_open = open.of_others(without(ALL, self.known[first + slot][FALSE]));
            let true_under = without(self.columns[part], another_is_open);
            self.learn(strip, slot, TRUE, true_under, news);
        }
    }

    /// Adds pairs under which a member is [`FALSE`] or [`TRUE`]. Returns whether any was news.
    #[inline(always)]
    fn learn(
        &mut self,
        strip: usize,
        slot: usize,
        side: usize,
        pairs: Block,
        news: &mut [News],
    ) -> bool {
        let known = &mut self.known[strip * self.slots.len() + slot][side];
        let fresh = add(known, pairs);
        if is_empty(fresh) {
            return false;
        }
        let list = &mut news[slot][side];
        if list.is_empty() {
            // Make room for every strip at once, so that the list seldom has to move.
            list.reserve(self.is_stale.len());
        }
        let [a, b, c, d] = fresh;
        list.push([strip as u64, a, b, c, d]);
        true
    }
}

/// The union of one strip of each member's set, from which any one member can be left out again.
struct Union {
    in_one_or_more: Block,
    in_two_or_more: Block,
}

impl Union {
    const EMPTY: Self = Self {
        in_one_or_more: NONE,
        in_two_or_more: NONE,
    };

    #[inline(always)]
    fn add(&mut self, strip: Block) {
        self.in_two_or_more = or(self.in_two_or_more, and(self.in_one_or_more, strip));
        self.in_one_or_more = or(self.in_one_or_more, strip);
    }

    /// The union of the others, given the strip that one member added.
    #[inline(always)]
    fn of_others(&self, own: Block) -> Block {
        or(self.in_two_or_more, without(self.in_one_or_more, own))
    }
}

/// The size of one square over this many open candidates.
pub(crate) fn bytes(open: usize) -> u64 {
    open as u64 * (open.div_ceil(256) * size_of::<Block>()) as u64
}

/// The strip in which only this column is set.
#[inline(always)]
fn only(column: usize) -> Block {
    let bit = |word: usize| u64::from(column / 64 % 4 == word) << (column % 64);
    [bit(0), bit(1), bit(2), bit(3)]
}

/// Adds bits to a strip, and returns those that were not there.
#[inline(always)]
fn add(known: &mut Block, more: Block) -> Block {
    let fresh = without(more, *known);
    *known = or(*known, more);
    fresh
}
