//! The shortest chain of groups with two live candidates, from a supposition back to a rival of it.

use sudonet_grid::{CandidateId, GroupId};

use super::for_length;
use super::links::{Links, Through};
use crate::proof::Net;

struct Reached {
    link: Option<(GroupId, CandidateId)>,
    parent: usize,
    length: u32,
}

/// Breadth first, for no more than the `most` cost.
pub(super) fn shortest(
    links: &mut Links<'_>,
    supposed: CandidateId,
    through: Through,
    least: u8,
    most: u8,
) -> Option<(u8, Net)> {
    links.with_scratch(|links, scratch| {
        let (board, mut reached) = (links.board, vec![Reached { link: None, parent: 0, length: 0 }]);
        links
            .effects(supposed, through, supposed)
            .for_each(|effect| scratch.falses[effect.loser.index()].0 = scratch.turn);
        scratch.make_true(supposed);
        for parent in 0.. {
            let &Reached { link, length, .. } = reached.get(parent)?;
            let cost = Some(least + for_length(2 * (length + 1))).filter(|&cost| cost <= most)?;
            for effect in links.effects(link.map_or(supposed, |(_, forced)| forced), through, supposed) {
                if board.choices[effect.group.index()] != 2 {
                    continue;
                }
                let forced = board.open_in(effect.group).find(|&member| member != effect.loser)?;
                if scratch.is_false(forced) {
                    let way_back = std::iter::successors(Some(&reached[parent]), |step| Some(&reached[step.parent]));
                    let mut chain: Vec<_> = way_back.map_while(|step| step.link).collect();
                    chain.reverse();
                    return Some((cost, Net { links: chain, emptied: effect.group }));
                }
                if scratch.make_true(forced) {
                    reached.push(Reached { link: Some((effect.group, forced)), parent, length: length + 1 });
                }
            }
        }
        None
    })
}
