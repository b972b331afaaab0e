//! In each world, a group counts its candidates' reports, and speaks once.

use sudonet_grid::block::{Block, and, is_empty, or, without, xor};
use sudonet_grid::{Cover, GroupId};

use crate::news::{NO_WORLD, News, Values};

/// On a `true` it sends `false` to all its candidates. When all but one have said `false` it sends
/// `true` to all, unless it is optional.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// The falses that leave one candidate; none for an optional group.
    all_but_one: Option<usize>,
    /// For each block: the worlds in which it has spoken, then a counter with a block for each binary
    /// digit. The counter starts so that it overflows at `all_but_one`.
    state: Vec<Block>,
}

impl Group {
    pub(crate) fn new(cover: &Cover, group: GroupId) -> Self {
        let all_but_one = cover
            .members(group)
            .len()
            .checked_sub(1)
            .filter(|_| !cover.is_optional(group));
        Self {
            all_but_one,
            state: Vec::new(),
        }
    }

    /// A group of one has nobody to hear from. The runner starts it with a `false` in every world.
    pub(crate) fn speaks_first(&self) -> bool {
        self.all_but_one == Some(0)
    }

    /// Counts its mail, and leaves in `answer` the worlds in which it now speaks. Returns whether there are any.
    #[inline(always)]
    pub(crate) fn hear(&mut self, mail: &[News], answer: &mut [Values]) -> bool {
        let digits = self
            .all_but_one
            .map_or(0, |falses| falses.next_power_of_two().ilog2() as usize);
        if self.state.is_empty() {
            self.start(digits, answer.len());
        }
        let (mut any, may_place) = (
            NO_WORLD,
            [if self.all_but_one.is_some() {
                u64::MAX
            } else {
                0
            }; 4],
        );
        for (block, (state, answer)) in self
            .state
            .chunks_exact_mut(1 + digits)
            .zip(answer)
            .enumerate()
        {
            let Some((spent, counter)) = state.split_first_mut() else {
                break;
            };
            let (mut has_true, mut has_one_left) = (NO_WORLD, NO_WORLD);
            for News {
                values: reported, ..
            } in mail
            {
                let mut carry = reported[block].falses;
                for digit in counter.iter_mut() {
                    (*digit, carry) = (xor(*digit, carry), and(*digit, carry));
                }
                (has_true, has_one_left) =
                    (or(has_true, reported[block].trues), or(has_one_left, carry));
            }
            answer.falses = without(has_true, *spent);
            answer.trues = without(and(has_one_left, may_place), or(*spent, has_true));
            *spent = or(*spent, or(answer.trues, answer.falses));
            any = or(any, or(answer.trues, answer.falses));
        }
        !is_empty(any)
    }

    fn start(&mut self, digits: usize, blocks: usize) {
        let first = (1 << digits) - self.all_but_one.unwrap_or(1).max(1);
        let counter =
            (0..digits).map(|digit| [if first >> digit & 1 == 1 { u64::MAX } else { 0 }; 4]);
        self.state = [NO_WORLD]
            .into_iter()
            .chain(counter)
            .collect::<Vec<_>>()
            .repeat(blocks);
    }
}
