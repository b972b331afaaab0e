//! The items on the grid that are more than a cell or a line.

use sudonet_grid::Constraint;

use super::item::{Item, Made, shown};
use crate::read::puzzle::fault::counted;
use crate::read::puzzle::values;

/// What a white dot and a black one mean, unless they show a number.
pub(super) const USUAL_DIFFERENCE: u8 = 1;
pub(super) const USUAL_RATIO: u8 = 2;

pub(super) fn extra_region(item: &Item) -> Made {
    Ok(vec![Constraint::ExtraRegion(item.cells()?)])
}

pub(super) fn cage(item: &Item) -> Made {
    Ok(vec![Constraint::Cage(item.cells()?, item.total()?)])
}

pub(super) fn whispers(item: &Item) -> Made {
    let gap = item.small_value(item.shape.side().div_ceil(2) as u8)?;
    item.each_line(|line| Constraint::Whisper(line, gap))
}

pub(super) fn white_dot(item: &Item) -> Made {
    let difference = item.small_value(USUAL_DIFFERENCE)?;
    Ok(vec![Constraint::WhiteDot(item.pair()?, difference)])
}

pub(super) fn black_dot(item: &Item) -> Made {
    let ratio = item.small_value(USUAL_RATIO)?;
    Ok(vec![Constraint::BlackDot(item.pair()?, ratio)])
}

pub(super) fn xv(item: &Item) -> Made {
    let letter = &item.fields["value"];
    match letter.as_str().map(str::trim) {
        Some("X" | "x") => Ok(vec![Constraint::X(item.pair()?)]),
        Some("V" | "v") => Ok(vec![Constraint::V(item.pair()?)]),
        _ if values::is_blank(letter) => Ok(Vec::new()),
        _ => Err(format!("the value {} is neither X nor V", shown(letter))),
    }
}

pub(super) fn arrow(item: &Item) -> Made {
    let mut circle = item.cells()?;
    // Each line gets a copy of the circle, so a huge one must stop here.
    if circle.len() > item.shape.side() {
        let cells = counted(circle.len(), "cell");
        return Err(format!("the pill has {cells}, which is more than a row"));
    }
    // An editor lists a pill as it was dragged, but its digits are read as any number is.
    circle.sort_unstable();
    let mut arrows = Vec::new();
    for line in item.lines()? {
        // The first cell is not summed, so a line that leaves out its circle would lose a digit.
        if !circle.contains(&line[0]) {
            let start = item.shape.cell_name(line[0]);
            return Err(format!(
                "the line from {start} does not start in the circle"
            ));
        }
        arrows.push(Constraint::Arrow(circle.clone(), line));
    }
    Ok(arrows)
}

pub(super) fn quadruple(item: &Item) -> Made {
    let side = item.shape.side();
    let mut digits = Vec::new();
    for value in item.list("values")? {
        match values::whole_number(value) {
            Some(digit) if (1..=side).contains(&(digit as usize)) => digits.push(digit as u8),
            _ if values::is_blank(value) => {}
            _ => {
                let value = shown(value);
                return Err(format!("the value {value} is not a digit from 1 to {side}"));
            }
        }
    }
    if digits.is_empty() {
        return Ok(Vec::new());
    }
    Ok(vec![Constraint::Quadruple(item.cells()?, digits)])
}

pub(super) fn clone(item: &Item) -> Made {
    let original = item.cells()?;
    if item.lacks("cloneCells") {
        return Ok(Vec::new());
    }
    let copy = item.cells_in("cloneCells")?;
    if copy.len() != original.len() {
        let cells = counted(original.len(), "cell");
        let copied = copy.len();
        return Err(format!(
            "\"cells\" has {cells}, but \"cloneCells\" has {copied}"
        ));
    }
    // A copy lies on its original until the setter drags it away.
    if copy == original {
        return Ok(Vec::new());
    }
    Ok(vec![Constraint::Clone(original, copy)])
}
