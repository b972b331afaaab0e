//! The nets of up to three groups that players know by sight.

use sudonet_grid::{CandidateId, GroupId};

use super::links::{Links, Through};
use super::scratch::Scratch;
use crate::board::Board;
use crate::costs;
use crate::naming;
use crate::proof::{Deduction, Link, Net};

/// A group whose every live candidate is a rival of the supposed one.
pub(super) fn seen(links: &mut Links<'_>, supposed: CandidateId) -> Option<Net> {
    // In a plain grid these are all locked candidates, which have been found already.
    links.board.layout.variant()?;
    let emptied = emptied(links, supposed, Through::Any, &[])
        .into_iter()
        .min_by_key(|&group| links.board.choices_of(group))?;
    Some(Net {
        links: Vec::new(),
        emptied,
    })
}

/// Skyscrapers, kites, turbot fish, empty rectangles and finned X-wings.
pub(super) fn two_houses(
    links: &mut Links<'_>,
    supposed: CandidateId,
    is_allowed: &dyn Fn(&Net) -> bool,
) -> Option<Deduction> {
    let mut nets = Vec::new();
    for link in forced(links, supposed, Through::OneDigit) {
        for emptied in emptied(links, supposed, Through::OneDigit, &[link]) {
            nets.push(Net {
                links: vec![link],
                emptied,
            });
        }
    }
    cheapest(nets, links.board, supposed, is_allowed)
}

/// XY-, XYZ- and W-wings. The supposition forces two cells that have two digits each, and between
/// them those leave a group empty.
pub(super) fn wing(
    links: &mut Links<'_>,
    supposed: CandidateId,
    is_allowed: &dyn Fn(&Net) -> bool,
) -> Option<Deduction> {
    let board = links.board;
    let mut cells = forced(links, supposed, Through::Cells);
    cells.retain(|cell| board.choices_of(cell.group) == Some(2));
    let mut nets = Vec::new();
    for (position, &first) in cells.iter().enumerate() {
        for &second in &cells[..position] {
            for middle in emptied(links, supposed, Through::Any, &[first, second]) {
                nets.push(wing_net(first, middle, second, board));
            }
        }
    }
    cheapest(nets, board, supposed, is_allowed)
}

/// A wing as a chain from one cell through the middle to the other, if it can be read that way.
fn wing_net(first: Link, middle: GroupId, second: Link, board: &Board<'_>) -> Net {
    let survivor = board
        .open_in(middle)
        .find(|&member| !board.are_rivals(first.forced, member));
    if let Some(forced) = survivor
        && board.choices_of(middle) == Some(2)
        && board.are_rivals(forced, second.forced)
    {
        let through_middle = Link {
            group: middle,
            forced,
        };
        return Net {
            links: vec![first, through_middle],
            emptied: second.group,
        };
    }
    Net {
        links: vec![first, second],
        emptied: middle,
    }
}

/// The groups that the supposition alone leaves with one candidate.
fn forced(links: &mut Links<'_>, supposed: CandidateId, through: Through) -> Vec<Link> {
    links.with_scratch(|links, scratch| {
        let board = links.board;
        let mut narrowed = Vec::new();
        for effect in links.effects(supposed, through, supposed) {
            scratch.make_false(effect.loser, 0);
            if scratch.lose(effect.group) + 1 == board.choices[effect.group.index()] {
                narrowed.push(effect.group);
            }
        }
        // Some of those have gone on to lose their last candidate too.
        narrowed
            .into_iter()
            .filter_map(|group| last_of(group, board, scratch))
            .collect()
    })
}

fn last_of(group: GroupId, board: &Board<'_>, scratch: &Scratch) -> Option<Link> {
    let forced = board
        .open_in(group)
        .find(|&member| !scratch.is_false(member))?;
    Some(Link { group, forced })
}

/// The groups that the supposition and these links leave empty.
fn emptied(
    links: &mut Links<'_>,
    supposed: CandidateId,
    through: Through,
    forced: &[Link],
) -> Vec<GroupId> {
    links.with_scratch(|links, scratch| {
        let trues = forced.iter().map(|link| link.forced).chain([supposed]);
        let mut emptied = Vec::new();
        for (number, candidate) in (0..).zip(trues) {
            for effect in links.effects(candidate, through, supposed) {
                if !scratch.make_false(effect.loser, number) {
                    continue;
                }
                if scratch.lose(effect.group) == links.board.choices[effect.group.index()] {
                    emptied.push(effect.group);
                }
            }
        }
        emptied
    })
}

/// Of the nets that have a name, the cheapest, and then the one with the fewest candidates.
fn cheapest(
    nets: Vec<Net>,
    board: &Board<'_>,
    supposed: CandidateId,
    is_allowed: &dyn Fn(&Net) -> bool,
) -> Option<Deduction> {
    let candidates = |net: &Net| -> u32 {
        net.groups()
            .filter_map(|group| board.choices_of(group))
            .sum()
    };
    let (cost, net) = nets
        .into_iter()
        .filter(is_allowed)
        .filter_map(|net| {
            let technique = naming::technique(&net, supposed, board);
            let cost = costs::of_shape(technique)?;
            Some((cost, net))
        })
        .min_by_key(|(cost, net)| (*cost, candidates(net)))?;
    Some(net.against(supposed, cost))
}
