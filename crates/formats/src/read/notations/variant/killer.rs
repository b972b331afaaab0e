//! The killer strings of forums: `3x3::k:`, then for each cell its cage's sum times 256, plus the
//! cage's id.

use regex::regex;
use sudonet_grid::{Constraint, Grid, Puzzle, Shape};

use super::found::Found;
use crate::read::puzzle::fault::{Fault, size_fault};
use crate::read::puzzle::map::cells_by_key;
use crate::read::puzzle::parsed::Parsed;

pub(crate) fn find(line: &str) -> Option<Found> {
    let string = regex!(
        r"(?i-u)\b([0-9]{1,2})x([0-9]{1,2}):([a-z]*):k:((?: *[0-9a-z]+ *:)*(?: *[0-9]+\b)?)"
    );
    let found = string.captures(line)?;
    let (_, [height, width, flags, numbers]) = found.extract();
    Some(Found {
        place: found.get(0)?.range(),
        puzzle: read(height.parse().ok()?, width.parse().ok()?, flags, numbers),
    })
}

/// `height` and `width` are those of a box.
fn read(height: usize, width: usize, flags: &str, numbers: &str) -> Result<Parsed, Fault> {
    let shape = Shape::with_boxes(height, width).ok_or_else(|| size_fault(height, width))?;
    let mut constraints = match flags {
        "" => Vec::new(),
        "d" | "D" => vec![Constraint::FallingDiagonal, Constraint::RisingDiagonal],
        other => {
            let cause =
                format!("the killer string has the rule '{other:.20}', which sudonet lacks");
            return Err(Fault::new(cause));
        }
    };
    let numbers = cage_numbers(numbers, shape)?;
    // A cell with the number 0 is in no cage.
    for cells in cells_by_key(numbers.iter().map(|&number| (number > 0).then_some(number))) {
        let sum = numbers[cells[0]] / 256;
        if sum > 0 {
            constraints.push(Constraint::Cage(cells, Some(sum)));
        } else if cells.len() > 1 {
            constraints.push(Constraint::Cage(cells, None));
        }
    }
    let no_clues = Grid::new(shape, vec![0; shape.cells()])?;
    Parsed::from(Puzzle::from(no_clues)).under(constraints)
}

fn cage_numbers(text: &str, shape: Shape) -> Result<Vec<u32>, Fault> {
    let mut numbers = Vec::new();
    for word in text.split_terminator(':') {
        let Ok(number) = word.trim().parse() else {
            let cause = format!("'{word:.20}' in the killer string is not a cage's number");
            return Err(Fault::new(cause));
        };
        numbers.push(number);
    }
    if numbers.len() != shape.cells() {
        return Err(Fault::new(format!(
            "the killer string has {} cells, not {}",
            numbers.len(),
            shape.cells()
        )));
    }
    Ok(numbers)
}
