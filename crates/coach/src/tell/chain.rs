//! A chain, read forward to its conclusion, and in Eureka notation.

use sudonet_grid::{CandidateId, Meaning, list};

use super::{Arrow, Line};
use crate::Technique;
use crate::board::Board;
use crate::proof::{Deduction, Net};

/// A net's words, less what it removes.
#[derive(Default)]
pub(super) struct Told {
    pub(super) text: String,
    pub(super) eureka: Option<String>,
    pub(super) lines: Vec<Line>,
    pub(super) arrows: Vec<Arrow>,
}

/// `None` if the net is no chain, and has no name.
pub(super) fn tell(net: &Net, step: &Deduction, board: &Board<'_>) -> Option<Told> {
    let (layout, supposed) = (board.layout, step.removed[0]);
    let notes = |trues: &[CandidateId], losers: &[CandidateId]| {
        ties(trues, losers.iter().copied(), board)
            .into_iter()
            .map(Line::note)
            .collect::<Vec<_>>()
    };
    if net.links.is_empty() {
        let all: Vec<_> = board.open_in(net.emptied).collect();
        let text = format!(
            "{}, and each of those rules out the same.",
            any(&all, board)
        );
        return Some(Told {
            text,
            lines: notes(&all, &step.removed),
            ..Told::default()
        });
    }
    if step.technique == Technique::XyzWing {
        let choices = |group| any(&board.open_in(group).collect::<Vec<_>>(), board);
        let (pivot, [first, second]) = (net.emptied, [net.links[0].0, net.links[1].0].map(choices));
        let (name, digit) = (layout.topic(pivot), layout.digit(board.digit(supposed)?));
        let text = format!(
            "{}; {first}; {second}. Whichever {name} is, one of the three is {digit}.",
            choices(pivot)
        );
        return Some(Told {
            text,
            ..Told::default()
        });
    }
    let sides = net
        .as_chain(board, supposed)
        .filter(|_| step.technique != Technique::ForcingNet)?;
    let (mut clauses, mut lines) = (Vec::new(), Vec::new());
    for (position, (group, [near, far])) in net.groups().zip(&sides).enumerate() {
        let within = match layout.meaning(group) {
            Meaning::Digit { house, .. } => format!(" ({house})"),
            _ => String::new(),
        };
        let (lost, gained) = (none(near, board), any(far, board));
        clauses.push(
            match (position, board.cover.is_cell(group), board.digit(far[0])) {
                (0, true, Some(digit)) => format!("if {lost}, it is {}", layout.digit(digit)),
                (0, ..) => format!("if {lost}, then {gained}{within}"),
                (_, true, _) => format!("so {gained}"),
                _ => format!("so {lost}, and {gained}{within}"),
            },
        );
        lines.extend(
            position
                .checked_sub(1)
                .map_or(Vec::new(), |before| notes(&sides[before][1], near)),
        );
    }
    let ends = [&sides[0][0][..], &sides[sides.len() - 1][1]].concat();
    lines.extend(notes(&ends, &step.removed));
    let text = format!("{}. Either way, {}.", clauses.join("; "), any(&ends, board));
    let nodes: Vec<CandidateId> = sides.iter().flatten().map(|side| side[0]).collect();
    let arrows = nodes
        .windows(2)
        .zip([true, false].into_iter().cycle())
        .map(|(pair, truth)| (pair[0], pair[1], truth));
    Some(Told {
        text,
        eureka: eureka(&sides, &step.removed, board),
        lines,
        arrows: arrows.collect(),
    })
}

/// Such as `r1c2 or r1c8 is 5`.
fn any(candidates: &[CandidateId], board: &Board<'_>) -> String {
    let layout = board.layout;
    let places: Option<Vec<(usize, u8)>> = candidates
        .iter()
        .map(|&candidate| layout.locate(candidate))
        .collect();
    match places.as_deref() {
        Some(places @ &[(_, digit), ..]) if places.iter().all(|&(_, same)| same == digit) => {
            let mut cells: Vec<String> =
                places.iter().map(|&(cell, _)| layout.cell(cell)).collect();
            cells.dedup();
            format!("{} is {}", list(&cells, "or"), layout.digit(digit))
        }
        Some(places @ &[(cell, _), ..]) if places.iter().all(|&(same, _)| same == cell) => {
            format!(
                "{} is {}",
                layout.cell(cell),
                list(
                    &places
                        .iter()
                        .map(|&(_, digit)| layout.digit(digit))
                        .collect::<Vec<_>>(),
                    "or"
                )
            )
        }
        _ => list(
            &candidates
                .iter()
                .map(|&candidate| layout.claim(candidate, true))
                .collect::<Vec<_>>(),
            "or",
        ),
    }
}

/// Such as `r1c2 and r1c3 are not 5`.
fn none(candidates: &[CandidateId], board: &Board<'_>) -> String {
    let layout = board.layout;
    let places: Option<Vec<(usize, u8)>> = candidates
        .iter()
        .map(|&candidate| layout.locate(candidate))
        .collect();
    match places.as_deref() {
        Some(places @ &[(_, digit), _, ..]) if places.iter().all(|&(_, same)| same == digit) => {
            format!(
                "{} are not {}",
                list(
                    &places
                        .iter()
                        .map(|&(cell, _)| layout.cell(cell))
                        .collect::<Vec<_>>(),
                    "and"
                ),
                layout.digit(digit)
            )
        }
        _ => list(
            &candidates
                .iter()
                .map(|&candidate| layout.claim(candidate, false))
                .collect::<Vec<_>>(),
            "and",
        ),
    }
}

/// Such as `r3c5=7`.
pub(super) fn short(candidate: CandidateId, board: &Board<'_>) -> String {
    match board.layout.locate(candidate) {
        Some((cell, digit)) => format!("{}={}", board.layout.cell(cell), board.layout.digit(digit)),
        None if board.is_helper(candidate) => board.layout.claim(candidate, true),
        None => board.layout.quoted(candidate),
    }
}

/// A player sees why a row or a box rules a digit out, but must be told where only a rule on two cells does.
pub(super) fn ties(
    trues: &[CandidateId],
    losers: impl Iterator<Item = CandidateId>,
    board: &Board<'_>,
) -> Vec<String> {
    let (cover, layout, mut notes) = (board.cover, board.layout, Vec::new());
    for loser in losers.filter(|_| layout.variant().is_some()) {
        let groups = cover.groups_of(loser).iter().copied();
        let mut causes = groups.flat_map(|group| {
            trues
                .iter()
                .filter(move |&&placed| placed != loser && cover.holds(group, placed))
                .map(move |&placed| (group, placed))
        });
        // The groups of cells and houses come first.
        if let Some((group, placed)) = causes
            .next()
            .filter(|&(group, _)| matches!(layout.meaning(group), Meaning::Tie { .. }))
        {
            notes.extend(
                Some(layout.exclusion(group, placed, loser)).filter(|note| !notes.contains(note)),
            );
        }
    }
    notes
}

/// Such as `(9)r1c3=r1c6 - (9=2)r7c6 => r7c3<>9`. Only a grid's digits have a notation.
fn eureka(
    sides: &[[Vec<CandidateId>; 2]],
    removed: &[CandidateId],
    board: &Board<'_>,
) -> Option<String> {
    let (layout, side) = (board.layout, board.layout.shape()?.side());
    let node = |candidates: &Vec<CandidateId>| {
        let places = candidates
            .iter()
            .map(|&candidate| layout.locate(candidate))
            .collect::<Option<Vec<_>>>()?;
        let numbers = |of: fn(usize, usize) -> usize| {
            let mut numbers: Vec<String> = places
                .iter()
                .map(|&(cell, _)| (of(cell, side) + 1).to_string())
                .collect();
            numbers.dedup();
            numbers
        };
        let cells = match (
            numbers(|cell, side| cell / side),
            numbers(|cell, side| cell % side),
        ) {
            (rows, columns) if side <= 9 && rows.len().min(columns.len()) == 1 => {
                format!("r{}c{}", rows.concat(), columns.concat())
            }
            _ => places
                .iter()
                .map(|&(cell, _)| layout.cell(cell))
                .collect::<Vec<_>>()
                .join(","),
        };
        Some((layout.digit(places[0].1), cells))
    };
    let link = |[near, far]: &[Vec<CandidateId>; 2]| match (node(near)?, node(far)?) {
        ((one, cell), (other, same)) if cell == same => Some(format!("({one}={other}){cell}")),
        ((digit, one), (_, other)) => Some(format!("({digit}){one}={other}")),
    };
    let removal = |&loser: &CandidateId| {
        layout
            .locate(loser)
            .map(|(cell, digit)| format!("{}<>{}", layout.cell(cell), layout.digit(digit)))
    };
    let (links, removals) = (
        sides.iter().map(link).collect::<Option<Vec<_>>>()?,
        removed.iter().map(removal).collect::<Option<Vec<_>>>()?,
    );
    Some(format!("{} => {}", links.join(" - "), removals.join(", ")))
}
