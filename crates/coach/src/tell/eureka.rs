//! A chain in Eureka notation, which sudoku forums use.

use sudonet_grid::{CandidateId, Layout};

use super::phrases::locate_all;
use crate::proof::StrongLink;

/// One side of a strong link.
struct Node<'a> {
    digit: &'a str,
    cells: String,
}

/// Such as `(9)r1c3=r1c6 - (9=2)r7c6 => r7c3<>9`. Only the digits of a grid have a notation.
pub(super) fn of(chain: &[StrongLink], removed: &[CandidateId], layout: &Layout) -> Option<String> {
    let mut links = Vec::new();
    for link in chain {
        let near = node(&link.near, layout)?;
        let far = node(&link.far, layout)?;
        if near.cells == far.cells {
            links.push(format!("({}={}){}", near.digit, far.digit, near.cells));
        } else {
            links.push(format!("({}){}={}", near.digit, near.cells, far.cells));
        }
    }
    let mut removals = Vec::new();
    for (cell, digit) in locate_all(removed, layout)? {
        removals.push(format!("{}<>{}", layout.cell(cell), layout.digit(digit)));
    }
    Some(format!("{} => {}", links.join(" - "), removals.join(", ")))
}

fn node<'a>(candidates: &[CandidateId], layout: &'a Layout) -> Option<Node<'a>> {
    let side = layout.shape()?.side();
    let places = locate_all(candidates, layout)?;
    let mut rows = Vec::new();
    let mut columns = Vec::new();
    let mut names = Vec::new();
    for &(cell, _) in &places {
        rows.push((cell / side + 1).to_string());
        columns.push((cell % side + 1).to_string());
        names.push(layout.cell(cell));
    }
    rows.dedup();
    columns.dedup();
    // Cells in one line are run together, as in `r1c23`. That needs numbers of one digit.
    let is_in_line = rows.len() == 1 || columns.len() == 1;
    let cells = if is_in_line && side <= 9 {
        format!("r{}c{}", rows.concat(), columns.concat())
    } else {
        names.join(",")
    };
    let (_, digit) = places[0];
    Some(Node {
        digit: layout.digit(digit),
        cells,
    })
}
