//! The killer strings of forums: `3x3::k:`, then for each cell its cage's sum times 256, plus the cage's id.

use std::ops::Range;

use regex::regex;
use sudonet_grid::{Constraint, Grid, Puzzle, Shape};

use crate::read::puzzle::fault::{Fault, size_fault};
use crate::read::puzzle::map::cells_by_key;
use crate::read::puzzle::parsed::Parsed;

pub(crate) fn find(line: &str) -> Option<(Range<usize>, Result<Parsed, Fault>)> {
    let string = regex!(
        r"(?i-u)\b([0-9]{1,2})x([0-9]{1,2}):([a-z]*):k:((?: *[0-9a-z]+ *:)*(?: *[0-9]+\b)?)"
    );
    let found = string.captures(line)?;
    Some((found.get(0)?.range(), read(found.extract().1)))
}

fn read([height, width, flags, numbers]: [&str; 4]) -> Result<Parsed, Fault> {
    let [height, width] = [height, width].map(|number| number.parse().unwrap_or(0));
    let shape = Shape::with_boxes(height, width).ok_or_else(|| size_fault(height, width))?;
    let mut constraints = match flags {
        "" => Vec::new(),
        "d" | "D" => vec![Constraint::FallingDiagonal, Constraint::RisingDiagonal],
        other => {
            return Err(Fault::new(format!(
                "the killer string has the rule '{other:.20}', which sudonet lacks"
            )));
        }
    };
    let number = |word: &str| {
        word.trim().parse::<u32>().map_err(|_| {
            Fault::new(format!(
                "'{word:.20}' in the killer string is not a cage's number"
            ))
        })
    };
    let numbers = numbers
        .split_terminator(':')
        .map(number)
        .collect::<Result<Vec<u32>, _>>()?;
    if numbers.len() != shape.cells() {
        return Err(Fault::new(format!(
            "the killer string has {} cells, not {}",
            numbers.len(),
            shape.cells()
        )));
    }
    let cages = cells_by_key(numbers.iter().map(|&number| (number > 0).then_some(number)));
    let sum = |cell: usize| Some(numbers[cell] / 256).filter(|&sum| sum > 0);
    // A lone cell with no sum says nothing.
    let cages = cages
        .iter()
        .filter(|cells| sum(cells[0]).is_some() || cells.len() > 1);
    constraints.extend(cages.map(|cells| Constraint::Cage(cells.clone(), sum(cells[0]))));
    Parsed::from(Puzzle::from(Grid::new(shape, vec![0; shape.cells()])?)).under(constraints)
}
