//! The saved games of the OpenSudoku app.

use sudonet_grid::{Puzzle, Shape};

use crate::read::puzzle::fault::{Fault, other_size};
use crate::read::puzzle::parsed::{self, Cell, Parsed};

/// Reads a version, and then the same few fields for each cell: its digit, its notes, perhaps more,
/// and 1 if the player can edit it.
pub(crate) fn saved_game(data: &str, shape: Shape) -> Result<Parsed, Fault> {
    if shape != Shape::CLASSIC {
        return Err(other_size(9));
    }
    let words: Vec<&str> = data
        .split(['|', ' ', '\n', '\r'])
        .filter(|word| !word.is_empty())
        .collect();
    let [
        "version:",
        version @ ("1" | "2" | "3" | "4" | "5"),
        ref fields @ ..,
    ] = words[..]
    else {
        return Err(Fault::new("the saved game is not of version 1 to 5"));
    };
    let fields_of_cell = match version {
        "4" => 4,
        "5" => 5,
        _ => 3,
    };
    let expected = shape.cells() * fields_of_cell;
    if fields.len() != expected {
        let found = fields.len();
        return Err(Fault::new(format!(
            "the saved game has {found} fields, not {expected}"
        )));
    }

    let mut cells = Vec::new();
    for (index, fields) in fields.chunks(fields_of_cell).enumerate() {
        let Some(cell) = cell(fields, version) else {
            let name = shape.cell_name(index);
            return Err(Fault::new(format!(
                "{name} is saved as '{:.30}'",
                fields.join("|")
            )));
        };
        cells.push(cell);
    }
    let position = parsed::position(&cells, shape)?;
    let mut parsed = Parsed::from(Puzzle::from(position.givens.clone()));
    parsed.position = Some(position);
    Ok(parsed)
}

fn cell(fields: &[&str], version: &str) -> Option<Cell> {
    let digit: u8 = fields[0].parse().ok()?;
    let is_editable = match *fields.last()? {
        "0" => false,
        "1" => true,
        _ => return None,
    };
    match digit {
        0 => match marks(fields[1], version) {
            0 => Some(Cell::Open),
            set => Some(Cell::Marks(set)),
        },
        1..=9 if is_editable => Some(Cell::Entry(digit)),
        1..=9 => Some(Cell::Given(digit)),
        _ => None,
    }
}

/// A cell's notes, with bit `d` set for digit `d`. Version 1 lists the digits, and later versions
/// write a number whose lowest bit is for digit 1.
fn marks(field: &str, version: &str) -> u32 {
    if version != "1" {
        return u32::from(field.parse::<u16>().unwrap_or(0)) << 1;
    }
    let mut set = 0;
    for symbol in field.chars() {
        if let Some(digit) = Shape::CLASSIC.digit(symbol) {
            set |= 1 << digit;
        }
    }
    set
}
