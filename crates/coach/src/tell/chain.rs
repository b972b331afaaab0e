//! A chain in words, read forward to its conclusion.

use sudonet_grid::{CandidateId, GroupId, Layout, Meaning, list};
use sudonet_steps::{Arrow, Line, Technique};

use super::eureka;
use super::phrases::{self, NetWords, locate_all};
use crate::board::Board;
use crate::proof::{self, Net, StrongLink};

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
        Technique::XyzWing => tell_xyz_wing(net, removed[0], board),
        Technique::ForcingNet => None,
        _ => {
            let chain = net.as_chain(board, removed[0])?;
            Some(tell_chain(net, &chain, removed, board))
        }
    }
}

/// A group whose every live candidate is a rival of the removed ones.
fn tell_one_group(group: GroupId, removed: &[CandidateId], board: &Board<'_>) -> NetWords {
    let live: Vec<_> = board.open_in(group).collect();
    NetWords {
        text: format!(
            "{}, and each of those rules out the same.",
            any(&live, board.layout)
        ),
        lines: tie_notes(&live, removed, board),
        ..NetWords::default()
    }
}

fn tell_xyz_wing(net: &Net, supposed: CandidateId, board: &Board<'_>) -> Option<NetWords> {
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
    Some(NetWords {
        text,
        ..NetWords::default()
    })
}

fn tell_chain(
    net: &Net,
    chain: &[StrongLink],
    removed: &[CandidateId],
    board: &Board<'_>,
) -> NetWords {
    let mut clauses = Vec::new();
    let mut lines = Vec::new();
    let mut arrows = Vec::new();
    let mut previous: Option<&StrongLink> = None;
    for (group, link) in net.groups().zip(chain) {
        clauses.push(clause(group, link, previous.is_none(), board));
        if let Some(previous) = previous {
            lines.extend(tie_notes(&previous.far, &link.near, board));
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
    lines.extend(tie_notes(&ends, removed, board));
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
    let house = match layout.meaning(group) {
        Meaning::Digit { house, .. } => format!(" ({house})"),
        _ => String::new(),
    };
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

fn tie_notes(trues: &[CandidateId], losers: &[CandidateId], board: &Board<'_>) -> Vec<Line> {
    let notes = phrases::ties(trues, losers, board);
    notes.into_iter().map(Line::note).collect()
}

/// Says that one of these is true, such as `r1c2 or r1c8 is 5`.
fn any(candidates: &[CandidateId], layout: &Layout) -> String {
    let places = locate_all(candidates, layout).unwrap_or_default();
    if let Some(&(first_cell, first_digit)) = places.first() {
        if places.iter().all(|&(_, digit)| digit == first_digit) {
            let mut cells: Vec<_> = places.iter().map(|&(cell, _)| layout.cell(cell)).collect();
            cells.dedup();
            return format!("{} is {}", list(&cells, "or"), layout.digit(first_digit));
        }
        if places.iter().all(|&(cell, _)| cell == first_cell) {
            let digits: Vec<_> = places
                .iter()
                .map(|&(_, digit)| layout.digit(digit))
                .collect();
            return format!("{} is {}", layout.cell(first_cell), list(&digits, "or"));
        }
    }
    list(&claims(candidates, true, layout), "or")
}

/// Says that all of these are false, such as `r1c2 and r1c3 are not 5`.
fn none(candidates: &[CandidateId], layout: &Layout) -> String {
    let places = locate_all(candidates, layout).unwrap_or_default();
    if let [(_, first_digit), _, ..] = places[..]
        && places.iter().all(|&(_, digit)| digit == first_digit)
    {
        let cells: Vec<_> = places.iter().map(|&(cell, _)| layout.cell(cell)).collect();
        return format!(
            "{} are not {}",
            list(&cells, "and"),
            layout.digit(first_digit)
        );
    }
    list(&claims(candidates, false, layout), "and")
}

fn claims(candidates: &[CandidateId], truth: bool, layout: &Layout) -> Vec<String> {
    candidates
        .iter()
        .map(|&candidate| layout.claim(candidate, truth))
        .collect()
}
