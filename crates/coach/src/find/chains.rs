//! The shortest chain from a supposed candidate back to a rival of it, through groups that have two
//! live candidates.

use std::ops::RangeInclusive;

use sudonet_grid::CandidateId;

use super::links::{Links, Through};
use crate::proof::{Deduction, Link, Net};

/// A candidate that the supposition forces, and the way to it.
struct Reached {
    /// `None` for the supposition itself.
    link: Option<Link>,
    /// The position of the entry that this one follows from.
    parent: usize,
    length: u32,
}

/// Searches breadth first for a chain that has one of these costs.
///
/// A chain that a player will read must not use a candidate twice. Whether the search finds such a
/// chain depends on its order, and a score must not. So only `is_for_reading` asks for that.
pub(super) fn shortest(
    links: &mut Links<'_>,
    supposed: CandidateId,
    through: Through,
    costs: RangeInclusive<u8>,
    is_for_reading: bool,
) -> Option<Deduction> {
    links.with_scratch(|links, scratch| {
        let board = links.board;
        for effect in links.effects(supposed, through, supposed) {
            scratch.make_false(effect.loser, 0);
        }
        scratch.make_true(supposed);
        let mut reached = vec![Reached {
            link: None,
            parent: 0,
            length: 0,
        }];
        let mut parent = 0;
        while let Some(&Reached { link, length, .. }) = reached.get(parent) {
            let cost = costs.start() + cost_of_length(2 * (length + 1));
            if !costs.contains(&cost) {
                break;
            }
            let known = link.map_or(supposed, |link| link.forced);
            for effect in links.effects(known, through, supposed) {
                let group = effect.group;
                if board.choices[group.index()] != 2 {
                    continue;
                }
                let forced = board
                    .open_in(group)
                    .find(|&member| member != effect.loser)?;
                let overlaps = |earlier: Link| {
                    board.cover.holds(earlier.group, forced)
                        || board.cover.holds(earlier.group, effect.loser)
                };
                if is_for_reading && way_back(&reached, parent).any(overlaps) {
                    continue;
                }
                if scratch.is_false(forced) {
                    let mut chain: Vec<Link> = way_back(&reached, parent).collect();
                    chain.reverse();
                    let net = Net {
                        links: chain,
                        emptied: group,
                    };
                    return Some(net.against(supposed, cost));
                }
                if scratch.make_true(forced) {
                    reached.push(Reached {
                        link: Some(Link { group, forced }),
                        parent,
                        length: length + 1,
                    });
                }
            }
            parent += 1;
        }
        None
    })
}

/// The links that lead to an entry, last first.
fn way_back(reached: &[Reached], last: usize) -> impl Iterator<Item = Link> {
    std::iter::successors(Some(&reached[last]), |entry| Some(&reached[entry.parent]))
        .map_while(|entry| entry.link)
}

/// What a chain's length adds to its cost: a tenth for each of 4, 6, 8, 12, 16, 24 and so on that
/// its number of candidates exceeds.
fn cost_of_length(candidates: u32) -> u8 {
    (1..16)
        .flat_map(|power| [2 << power, 3 << power])
        .take_while(|&threshold| candidates > threshold)
        .count() as u8
}
