//! In each world, a group counts its candidates' reports, and speaks once.

use std::sync::Arc;

use sudonet_grid::block::{Block, and, is_empty, or, without, xor};
use sudonet_grid::{Cover, GroupId};

use crate::news::{EVERY_WORLD, NO_WORLD, Values};

/// Every counter has at least these digits, which are all that a group of nine needs. A fixed
/// number of them can stay in registers while the mail is counted.
const LOW_DIGITS: usize = 3;

/// On a `true` it sends `false` to all its candidates. When all but one have said `false` it sends
/// `true` to all, unless it is optional.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// How many `false` reports leave one candidate. An optional group has no such number.
    all_but_one: Option<usize>,
    /// For each block: the worlds in which it has spoken, then a count of `false` reports in each
    /// world. The count is in binary, with a block for each digit, so that one operation counts in
    /// all 256 worlds. It starts at the number that makes it overflow after `all_but_one` reports.
    state: Vec<Block>,
}

impl Group {
    pub(crate) fn new(cover: &Cover, group: GroupId) -> Self {
        let all_but_one = if cover.is_optional(group) {
            None
        } else {
            cover.members(group).len().checked_sub(1)
        };
        Self {
            all_but_one,
            state: Vec::new(),
        }
    }

    /// A group of one has nobody to hear from. The runner starts it with a `false` in every world.
    pub(crate) fn speaks_first(&self) -> bool {
        self.all_but_one == Some(0)
    }

    /// Counts its mail, and leaves in `answer` the worlds in which it now speaks. Returns whether
    /// there are any.
    #[inline(always)]
    pub(crate) fn hear(&mut self, mail: &[Arc<[Values]>], answer: &mut [Values]) -> bool {
        let range = self.all_but_one.unwrap_or(1).next_power_of_two();
        let digits = LOW_DIGITS.max(range.ilog2() as usize);
        if self.state.is_empty() {
            self.start(digits, answer.len());
        }
        let may_place = everywhere_if(self.all_but_one.is_some());
        let mut any = NO_WORLD;
        let states = self.state.chunks_exact_mut(1 + digits);
        for (block, (state, answer)) in states.zip(answer).enumerate() {
            let [spent, ones, twos, fours, high_digits @ ..] = state else {
                unreachable!("a counter has its low digits");
            };
            let mut low_digits = [*ones, *twos, *fours];
            let mut has_true = NO_WORLD;
            let mut has_one_left = NO_WORLD;
            // A small group has a loop of its own, which the compiler turns into vector
            // instructions. It does not if the loop might also count in the high digits.
            if high_digits.is_empty() {
                for news in mail {
                    let reported = news[block];
                    let overflow = add(&mut low_digits, reported.falses);
                    has_one_left = or(has_one_left, overflow);
                    has_true = or(has_true, reported.trues);
                }
            } else {
                for news in mail {
                    let reported = news[block];
                    let carry = add(&mut low_digits, reported.falses);
                    let overflow = add(high_digits, carry);
                    has_one_left = or(has_one_left, overflow);
                    has_true = or(has_true, reported.trues);
                }
            }
            *ones = low_digits[0];
            *twos = low_digits[1];
            *fours = low_digits[2];

            let falses = without(has_true, *spent);
            let trues = without(and(has_one_left, may_place), or(*spent, has_true));
            *answer = Values { trues, falses };
            *spent = or(*spent, or(trues, falses));
            any = or(any, or(trues, falses));
        }
        !is_empty(any)
    }

    /// Sets up the state when the first mail shows how many blocks the run has.
    fn start(&mut self, digits: usize, blocks: usize) {
        let first_count = (1 << digits) - self.all_but_one.unwrap_or(1).max(1);
        let mut state = vec![NO_WORLD];
        for digit in 0..digits {
            state.push(everywhere_if(first_count >> digit & 1 == 1));
        }
        self.state = state.repeat(blocks);
    }
}

/// Adds one to a counter in some worlds. Returns those in which it overflows.
#[inline(always)]
fn add(digits: &mut [Block], worlds: Block) -> Block {
    let mut carry = worlds;
    for digit in digits {
        let before = *digit;
        *digit = xor(before, carry);
        carry = and(before, carry);
    }
    carry
}

#[inline(always)]
fn everywhere_if(condition: bool) -> Block {
    if condition { EVERY_WORLD } else { NO_WORLD }
}
