//! The smallest net that refutes a supposition.
//!
//! Finding the net with the fewest links would take a search of all subsets. Instead, each link has
//! a *size*: one more than the sum of the sizes of the links that it rests on, counting equal sizes
//! once. Links are taken smallest first. All those of one size are taken together, so that the
//! result does not depend on their order.

use sudonet_grid::{CandidateId, GroupId};

use super::links::{Links, Through};
use super::scratch::Scratch;
use crate::board::Board;
use crate::costs::HARDEST_NET;
use crate::proof::{Deduction, Link, Net};

/// A candidate that is true under the supposition.
#[derive(Clone, Copy)]
struct Forced {
    candidate: CandidateId,
    /// The group whose last candidate it is. `None` for the supposition itself.
    group: Option<GroupId>,
    size: u32,
}

/// A group that the supposition leaves empty.
#[derive(Clone, Copy)]
struct Emptied {
    group: GroupId,
    size: u32,
}

/// The smallest net costs `least`. One that would cost more than `most` is not found.
pub(super) fn smallest(
    links: &mut Links<'_>,
    supposed: CandidateId,
    through: Through,
    least: u8,
    most: u8,
) -> Option<Deduction> {
    links.with_scratch(|links, scratch| {
        let board = links.board;
        let mut waiting = vec![Forced {
            candidate: supposed,
            group: None,
            size: 0,
        }];
        let mut taken = Vec::new();
        let mut touched = Vec::new();
        let mut best: Option<Emptied> = None;
        while let Some(size) = waiting.iter().map(|forced| forced.size).min() {
            if best.is_some_and(|best| size >= best.size) || cost(least, size + 1) > most {
                break;
            }

            // Take every link of this size, and note the groups that lose candidates to them.
            for forced in waiting.extract_if(.., |forced| forced.size == size) {
                if !scratch.make_true(forced.candidate) {
                    continue;
                }
                let position = taken.len() as u32;
                taken.push(forced);
                for effect in links.effects(forced.candidate, through, supposed) {
                    if scratch.make_false(effect.loser, position) {
                        scratch.lose(effect.group);
                        touched.push(effect.group);
                    }
                }
            }
            touched.sort_unstable();
            touched.dedup();

            // A group that is now empty ends a net. One with a single candidate left is a new link.
            for group in touched.drain(..) {
                let losses = scratch.losses(group);
                losses.size = losses.size.saturating_add(size).min(u32::MAX / 2);
                let size = losses.size + 1;
                let left = board.choices[group.index()] - losses.count;
                if left == 0 && best.is_none_or(|best| size < best.size) {
                    best = Some(Emptied { group, size });
                } else if left == 1
                    && let Some(candidate) = board
                        .open_in(group)
                        .find(|&member| !scratch.is_false(member))
                {
                    waiting.push(Forced {
                        candidate,
                        group: Some(group),
                        size,
                    });
                }
            }
        }
        let best = best?;
        let cost = cost(least, best.size);
        if cost > most {
            return None;
        }
        let net = Net {
            links: needed_links(best.group, &taken, board, scratch),
            emptied: best.group,
        };
        Some(net.against(supposed, cost))
    })
}

/// Each doubling of a net's size adds six tenths to its cost.
fn cost(least: u8, size: u32) -> u8 {
    let doublings = (size.max(2) as f32 / 2.0).log2();
    least
        .saturating_add((6.0 * doublings) as u8)
        .min(HARDEST_NET)
}

/// The links that it takes to leave a group empty, in the order in which they were taken.
fn needed_links(
    emptied: GroupId,
    taken: &[Forced],
    board: &Board<'_>,
    scratch: &Scratch,
) -> Vec<Link> {
    let mut is_needed = vec![false; taken.len()];
    for loser in board.open_in(emptied) {
        is_needed[scratch.cause_of(loser)] = true;
    }
    let mut needed = Vec::new();
    for (position, forced) in taken.iter().enumerate().rev() {
        if is_needed[position]
            && let Some(group) = forced.group
        {
            for loser in board.open_in(group) {
                if loser != forced.candidate {
                    is_needed[scratch.cause_of(loser)] = true;
                }
            }
            needed.push(Link {
                group,
                forced: forced.candidate,
            });
        }
    }
    needed.reverse();
    needed
}
