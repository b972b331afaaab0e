//! The nets of up to three groups that players know by sight.

use sudonet_grid::{CandidateId, GroupId};

use super::links::{Links, Through};
use crate::Technique;
use crate::proof::Net;

/// The groups that a supposition leaves with so many candidates, each with the first of them.
fn left_with(
    links: &mut Links<'_>,
    supposed: CandidateId,
    through: Through,
    left: u32,
) -> Vec<(GroupId, Option<CandidateId>)> {
    links.with_scratch(|links, scratch| {
        let (board, mut touched) = (links.board, Vec::new());
        for effect in links.effects(supposed, through, supposed) {
            scratch.falses[effect.loser.index()].0 = scratch.turn;
            touched.extend(
                (scratch.lose(effect.group) + left == board.choices[effect.group.index()])
                    .then_some(effect.group),
            );
        }
        touched
            .retain(|group| scratch.losses[group.index()].1 + left == board.choices[group.index()]);
        touched
            .into_iter()
            .map(|group| {
                (
                    group,
                    board
                        .open_in(group)
                        .find(|&member| !scratch.is_false(member)),
                )
            })
            .collect()
    })
}

fn forced(
    links: &mut Links<'_>,
    supposed: CandidateId,
    through: Through,
) -> Vec<(GroupId, CandidateId)> {
    left_with(links, supposed, through, 1)
        .into_iter()
        .filter_map(|(group, last)| Some((group, last?)))
        .collect()
}

/// The groups that the supposition and these links leave empty.
fn emptied(
    links: &mut Links<'_>,
    supposed: CandidateId,
    through: Through,
    forced: &[(GroupId, CandidateId)],
) -> Vec<GroupId> {
    links.with_scratch(|links, scratch| {
        let (trues, mut emptied) = (
            forced.iter().map(|&(_, forced)| forced).chain([supposed]),
            Vec::new(),
        );
        for (link, forced) in (0..).zip(trues) {
            for effect in links.effects(forced, through, supposed) {
                let first = &mut scratch.falses[effect.loser.index()];
                *first = if first.0 == scratch.turn {
                    *first
                } else {
                    (scratch.turn, link)
                };
                if first.1 == link
                    && scratch.lose(effect.group) == links.board.choices[effect.group.index()]
                {
                    emptied.push(effect.group);
                }
            }
        }
        emptied
    })
}

pub(super) fn seen(links: &mut Links<'_>, supposed: CandidateId) -> Option<Net> {
    // In a plain grid these are all locked candidates.
    links.board.layout.variant()?;
    let groups = left_with(links, supposed, Through::Any, 0)
        .into_iter()
        .map(|(group, _)| group);
    groups
        .min_by_key(|&group| links.board.choices_of(group))
        .map(|emptied| Net {
            links: Vec::new(),
            emptied,
        })
}

/// Skyscrapers, kites, turbot fish, empty rectangles and finned X-wings.
pub(super) fn two_houses(
    links: &mut Links<'_>,
    supposed: CandidateId,
    is_allowed: &dyn Fn(&Net) -> bool,
) -> Option<(u8, Net)> {
    let mut nets = Vec::new();
    for link in forced(links, supposed, Through::OneDigit) {
        let ends = emptied(links, supposed, Through::OneDigit, &[link]);
        nets.extend(ends.into_iter().map(|emptied| Net {
            links: vec![link],
            emptied,
        }));
    }
    cheapest(nets, links, supposed, is_allowed)
}

/// XY-, XYZ- and W-wings: two cells of two digits see the supposition, and between them leave a group empty.
pub(super) fn wing(
    links: &mut Links<'_>,
    supposed: CandidateId,
    is_allowed: &dyn Fn(&Net) -> bool,
) -> Option<(u8, Net)> {
    let (board, mut nets, mut cells) = (
        links.board,
        Vec::new(),
        forced(links, supposed, Through::Cells),
    );
    cells.retain(|&(cell, _)| board.choices_of(cell) == Some(2));
    for (position, &first) in cells.iter().enumerate() {
        for &second in &cells[..position] {
            for middle in emptied(links, supposed, Through::Any, &[first, second]) {
                let far = board
                    .open_in(middle)
                    .find(|&member| !board.are_rivals(first.1, member));
                nets.push(
                    match far.filter(|&far| {
                        board.choices_of(middle) == Some(2) && board.are_rivals(far, second.1)
                    }) {
                        Some(far) => Net {
                            links: vec![first, (middle, far)],
                            emptied: second.0,
                        },
                        None => Net {
                            links: vec![first, second],
                            emptied: middle,
                        },
                    },
                );
            }
        }
    }
    cheapest(nets, links, supposed, is_allowed)
}

fn cheapest(
    nets: Vec<Net>,
    links: &Links<'_>,
    supposed: CandidateId,
    is_allowed: &dyn Fn(&Net) -> bool,
) -> Option<(u8, Net)> {
    let cost = |net: &Net| match Technique::of(net, supposed, links.board) {
        Technique::Skyscraper => Some(40),
        Technique::TwoStringKite => Some(41),
        Technique::TurbotFish | Technique::EmptyRectangle | Technique::FinnedXWing => Some(42),
        Technique::XyWing => Some(43),
        Technique::XyzWing => Some(44),
        Technique::WWing => Some(46),
        _ => None,
    };
    let size = |net: &Net| {
        net.groups()
            .filter_map(|group| links.board.choices_of(group))
            .sum::<u32>()
    };
    nets.into_iter()
        .filter(is_allowed)
        .filter_map(|net| Some((cost(&net)?, net)))
        .min_by_key(|(cost, net)| (*cost, size(net)))
}
