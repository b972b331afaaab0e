//! The shortest chain of groups with two live candidates, from a supposition back to a rival of it.

use std::ops::RangeInclusive;

use sudonet_grid::{CandidateId, GroupId};

use super::for_length;
use super::links::{Links, Through};
use crate::proof::Net;

struct Reached {
    link: Option<(GroupId, CandidateId)>,
    parent: usize,
    length: u32,
}

/// Breadth first, within these costs. A chain to be read must not double back; ruling that out depends on the
/// order of search, so one that is only scored may.
pub(super) fn shortest(
    links: &mut Links<'_>,
    supposed: CandidateId,
    through: Through,
    costs: RangeInclusive<u8>,
    is_read: bool,
) -> Option<(u8, Net)> {
    links.with_scratch(|links, scratch| {
        let (board, mut reached) = (
            links.board,
            vec![Reached {
                link: None,
                parent: 0,
                length: 0,
            }],
        );
        links
            .effects(supposed, through, supposed)
            .for_each(|effect| scratch.falses[effect.loser.index()].0 = scratch.turn);
        scratch.make_true(supposed);
        for parent in 0.. {
            let &Reached { link, length, .. } = reached.get(parent)?;
            let cost = Some(costs.start() + for_length(2 * (length + 1)))
                .filter(|cost| costs.contains(cost))?;
            for effect in links.effects(
                link.map_or(supposed, |(_, forced)| forced),
                through,
                supposed,
            ) {
                if board.choices[effect.group.index()] != 2 {
                    continue;
                }
                let forced = board
                    .open_in(effect.group)
                    .find(|&member| member != effect.loser)?;
                let way_back = || {
                    std::iter::successors(Some(&reached[parent]), |step| {
                        Some(&reached[step.parent])
                    })
                    .map_while(|step| step.link)
                };
                let is_used = |(group, _)| {
                    board.cover.holds(group, forced) || board.cover.holds(group, effect.loser)
                };
                if is_read && way_back().any(is_used) {
                    continue;
                }
                if scratch.is_false(forced) {
                    let mut chain: Vec<_> = way_back().collect();
                    chain.reverse();
                    return Some((
                        cost,
                        Net {
                            links: chain,
                            emptied: effect.group,
                        },
                    ));
                }
                if scratch.make_true(forced) {
                    reached.push(Reached {
                        link: Some((effect.group, forced)),
                        parent,
                        length: length + 1,
                    });
                }
            }
        }
        None
    })
}
