//! A chain in words, read forward to its conclusion.

use sudonet_grid::{CandidateId, GroupId, Meaning};
use sudonet_steps::{Arrow, Line, Technique};

use super::eureka;
use super::notes::{notes_for_each, tie_notes};
use super::phrases::{self, NetWords, any, none};
use crate::board::Board;
use crate::proof::{self, Chain, Net, StrongLink};

/// `None` if the net has no shape that can be told in a sentence or two.
pub(super) fn tell(
    net: &Net,
    technique: Technique,
    removed: &[CandidateId],
    board: &Board<'_>,
) -> Option<NetWords> {
    if net.links.is_empty() {
        return Some(tell_one_group(net.emptied, removed, board));
    }
    match technique {
        Technique::XyzWing => tell_xyz_wing(net, removed, board),
        Technique::ForcingNet => None,
        _ => {
            let chain = net.as_chain(board, removed[0])?;
            let groups: Vec<GroupId> = net.groups().collect();
            Some(tell_chain(&groups, &chain, removed, board))
        }
    }
}

/// A group whose every live candidate is a rival of the removed ones.
fn tell_one_group(group: GroupId, removed: &[CandidateId], board: &Board<'_>) -> NetWords {
    let live: Vec<_> = board.open_in(group).collect();
    NetWords {
        text: format!(
            "{}{}, and each of those rules out the same.",
            any(&live, board.layout),
            in_house(group, board)
        ),
        lines: notes_for_each(&live, removed, board),
        ..NetWords::default()
    }
}

fn tell_xyz_wing(net: &Net, removed: &[CandidateId], board: &Board<'_>) -> Option<NetWords> {
    let supposed = removed[0];
    let layout = board.layout;
    let choices = |group| any(&board.open_in(group).collect::<Vec<_>>(), layout);
    let pivot = net.emptied;
    let text = format!(
        "{}; {}; {}. Whichever {} is, one of the three is {}.",
        choices(pivot),
        choices(net.links[0].group),
        choices(net.links[1].group),
        layout.topic(pivot),
        layout.digit(board.digit(supposed)?)
    );
    let mut trues = vec![supposed];
    trues.extend(net.links.iter().map(|link| link.forced));
    Some(NetWords {
        text,
        lines: tie_notes(&trues, &net.losers(board).concat(), board),
        ..NetWords::default()
    })
}

/// A chain that goes through constraints, with a note on each link that one of them makes.
pub(super) fn tell_through(chain: &Chain, removed: CandidateId, board: &Board<'_>) -> NetWords {
    let layout = board.layout;
    let mut words = tell_chain(&chain.groups, &chain.links, &[removed], board);
    for (position, &through) in chain.through.iter().enumerate() {
        let Some(constraint) = through else { continue };
        // Each end of the chain rules out the removed candidate.
        let placed = match position {
            0 => chain.links[0].near[0],
            _ => chain.links[position - 1].far[0],
        };
        let loser = match chain.links.get(position) {
            Some(link) if position > 0 => link.near[0],
            _ => removed,
        };
        let mut supposed = board.clone();
        supposed.place(placed);
        words.lines.push(Line::note(format!(
            "if {}, then {}: {}",
            layout.claim(placed, true),
            layout.claim(loser, false),
            phrases::reason(constraint, &[loser], &supposed)
        )));
    }
    words
}

fn tell_chain(
    groups: &[GroupId],
    chain: &[StrongLink],
    removed: &[CandidateId],
    board: &Board<'_>,
) -> NetWords {
    let mut clauses = Vec::new();
    let mut lines = Vec::new();
    let mut arrows = Vec::new();
    let mut previous: Option<&StrongLink> = None;
    for (&group, link) in groups.iter().zip(chain) {
        clauses.push(clause(group, link, previous.is_none(), board));
        if let Some(previous) = previous {
            lines.extend(notes_for_each(&previous.far, &link.near, board));
            arrows.push(Arrow {
                from: previous.far[0],
                to: link.near[0],
                truth: false,
            });
        }
        arrows.push(Arrow {
            from: link.near[0],
            to: link.far[0],
            truth: true,
        });
        previous = Some(link);
    }
    let ends = proof::ends(chain);
    lines.extend(notes_for_each(&ends, removed, board));
    NetWords {
        text: format!(
            "{}. Either way, {}.",
            clauses.join("; "),
            any(&ends, board.layout)
        ),
        eureka: eureka::of(chain, removed, board.layout),
        lines,
        arrows,
    }
}

/// The words for one link, such as `so r1c2 is not 5, and r1c8 is 5 (row 1)`.
fn clause(group: GroupId, link: &StrongLink, is_first: bool, board: &Board<'_>) -> String {
    let layout = board.layout;
    let lost = none(&link.near, layout);
    let gained = any(&link.far, layout);
    let is_cell = board.cover.is_cell(group);
    let house = in_house(group, board);
    if is_first {
        match board.digit(link.far[0]) {
            Some(digit) if is_cell => format!("if {lost}, it is {}", layout.digit(digit)),
            _ => format!("if {lost}, then {gained}{house}"),
        }
    } else if is_cell {
        format!("so {gained}")
    } else {
        format!("so {lost}, and {gained}{house}")
    }
}

/// Such as ` (row 1)`, if the group is a digit's places in a house.
fn in_house(group: GroupId, board: &Board<'_>) -> String {
    match board.layout.meaning(group) {
        Meaning::Digit { house, .. } => format!(" ({house})"),
        _ => String::new(),
    }
}
