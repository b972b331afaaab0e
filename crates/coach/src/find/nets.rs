//! The smallest net behind a supposition.
//!
//! The fewest links would take a search of all subsets. So a link's *size* is one more than the sum of the
//! sizes that it rests on, counting equal ones once, and links are taken smallest first. All those of one size are
//! taken together, so that no order can change the result.

use sudonet_grid::{CandidateId, GroupId};

use super::links::{Links, Scratch, Through};
use crate::proof::Net;

type Link = (Option<GroupId>, CandidateId);

/// The dearest that a net can be, which is less than any nested one.
const MOST: u8 = 99;

pub(super) fn smallest(
    links: &mut Links<'_>,
    supposed: CandidateId,
    through: Through,
    least: u8,
    most: u8,
) -> Option<(u8, Net)> {
    let cost = |size: u32| {
        least
            .saturating_add((6.0 * (size.max(2) as f32 / 2.0).log2()) as u8)
            .min(MOST)
    };
    links.with_scratch(|links, scratch| {
        let (board, mut taken, mut touched) = (links.board, Vec::<Link>::new(), Vec::new());
        let (mut waiting, mut best) = (vec![(0, (None, supposed))], None::<(u32, GroupId)>);
        while let Some(size) = waiting.iter().map(|&(size, _)| size).min() {
            if best.is_some_and(|(best, _)| size >= best) || cost(size + 1) > most {
                break;
            }
            for (_, link) in waiting.extract_if(.., |&mut (other, _)| other == size) {
                if !scratch.make_true(link.1) {
                    continue;
                }
                let position = taken.len() as u32;
                taken.push(link);
                for effect in links.effects(link.1, through, supposed) {
                    let first = &mut scratch.falses[effect.loser.index()];
                    *first = if first.0 == scratch.turn {
                        *first
                    } else {
                        (scratch.turn, position)
                    };
                    if first.1 == position {
                        scratch.lose(effect.group);
                        touched.push(effect.group);
                    }
                }
            }
            touched.sort_unstable();
            touched.dedup();
            for group in touched.drain(..) {
                let (_, lost, took) = &mut scratch.losses[group.index()];
                *took = took.saturating_add(size).min(u32::MAX / 2);
                match (board.choices[group.index()] - *lost, *took + 1) {
                    (0, size) if best.is_none_or(|(best, _)| size < best) => {
                        best = Some((size, group))
                    }
                    (1, size) => waiting.extend(
                        board
                            .open_in(group)
                            .find(|&member| !scratch.is_false(member))
                            .map(|last| (size, (Some(group), last))),
                    ),
                    _ => {}
                }
            }
        }
        let (size, emptied) = best.filter(|&(size, _)| cost(size) <= most)?;
        Some((
            cost(size),
            Net {
                links: behind(emptied, &taken, links, scratch),
                emptied,
            },
        ))
    })
}

/// The links that a group's emptiness rests on, in the order in which they were taken.
fn behind(
    emptied: GroupId,
    taken: &[Link],
    links: &Links<'_>,
    scratch: &Scratch,
) -> Vec<(GroupId, CandidateId)> {
    let mut is_needed = vec![false; taken.len()];
    let need = |is_needed: &mut [bool], group: GroupId, forced: Option<CandidateId>| {
        let losers = links
            .board
            .open_in(group)
            .filter(|&member| Some(member) != forced);
        losers.for_each(|loser| is_needed[scratch.falses[loser.index()].1 as usize] = true);
    };
    need(&mut is_needed, emptied, None);
    let mut needed = Vec::new();
    for (position, &(group, forced)) in taken.iter().enumerate().rev() {
        if let Some(group) = group.filter(|_| is_needed[position]) {
            need(&mut is_needed, group, Some(forced));
            needed.push((group, forced));
        }
    }
    needed.reverse();
    needed
}
