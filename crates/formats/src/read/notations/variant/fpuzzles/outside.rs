//! The clues that stand around the grid, and look along a row, a column or a diagonal.

use sudonet_grid::{Constraint, View};

use super::item::{Item, Made, Spot, shown};

/// A clue that looks along the row or column that it stands beside.
pub(super) fn along_line(item: &Item, make: fn(View, u32) -> Constraint) -> Made {
    let Some(value) = item.value()? else {
        return Ok(Vec::new());
    };
    let Spot { row, column } = clue_spot(item)?;
    let on_grid = 1..=item.shape.side();
    let view = if on_grid.contains(&column) {
        if row == 0 {
            View::FromTop(column - 1)
        } else {
            View::FromBottom(column - 1)
        }
    } else if on_grid.contains(&row) {
        if column == 0 {
            View::FromLeft(row - 1)
        } else {
            View::FromRight(row - 1)
        }
    } else {
        let name = shown(item.cell_name()?);
        return Err(format!(
            "the clue at {name} is at a corner, so it faces no row or column"
        ));
    };
    Ok(vec![make(view, value)])
}

pub(super) fn little_killer(item: &Item) -> Made {
    let Some(sum) = item.total()? else {
        return Ok(Vec::new());
    };
    if item.lacks("cells") {
        return Ok(vec![Constraint::LittleKiller(diagonal(item)?, sum)]);
    }
    let mut cells = item.cells()?;
    // The clue is drawn beside the first cell, so turn round a list that ends at the clue.
    if diagonal(item).is_ok_and(|inward| inward.iter().rev().eq(&cells)) {
        cells.reverse();
    }
    Ok(vec![Constraint::LittleKiller(cells, sum)])
}

/// The cells that a little killer's arrow points along, from the clue inward.
fn diagonal(item: &Item) -> Result<Vec<usize>, String> {
    let mut spot = clue_spot(item)?;
    let direction = &item.fields["direction"];
    if direction.is_null() {
        return Err("it needs cells, or a direction: UL, UR, DL or DR".to_owned());
    }
    let letters = direction.as_str().unwrap_or("").trim().to_ascii_uppercase();
    if !matches!(letters.as_str(), "UL" | "UR" | "DL" | "DR") {
        let direction = shown(direction);
        return Err(format!("the direction {direction} is not UL, UR, DL or DR"));
    }
    let down = if letters.starts_with('D') { 1 } else { -1 };
    let right = if letters.ends_with('R') { 1 } else { -1 };

    let mut cells = Vec::new();
    loop {
        spot.row = spot.row.saturating_add_signed(down);
        spot.column = spot.column.saturating_add_signed(right);
        match spot.cell(item.shape) {
            Some(cell) => cells.push(cell),
            None => break,
        }
    }
    if cells.is_empty() {
        let name = shown(item.cell_name()?);
        return Err(format!(
            "the direction {letters} from {name} misses the grid"
        ));
    }
    Ok(cells)
}

/// Where a clue stands, which is in the ring of cells around the grid.
fn clue_spot(item: &Item) -> Result<Spot, String> {
    let name = item.cell_name()?;
    let spot = Spot::named(name)?;
    let side = item.shape.side();
    let name = shown(name);
    if spot.cell(item.shape).is_some() {
        return Err(format!(
            "the clue at {name} is inside the {side}×{side} grid, not beside it"
        ));
    }
    if spot.row.max(spot.column) > side + 1 {
        return Err(format!(
            "the clue at {name} is too far off the {side}×{side} grid"
        ));
    }
    Ok(spot)
}
