//! The game ids of Simon Tatham's Solo: parameters, a colon, then clues, regions, cages and sums.

use std::iter;

use regex::regex;
use sudonet_grid::{Constraint, Grid, Puzzle, Shape};

use super::found::Found;
use crate::read::puzzle::fault::{Fault, digit_fault, size_fault};
use crate::read::puzzle::map::cells_by_key;
use crate::read::puzzle::parsed::Parsed;

pub(crate) fn find(line: &str) -> Option<Found> {
    let id = regex!(
        "(?i-u)\\b(?<height>[0-9]{1,2})(?:x(?<width>[0-9]{1,2})|(?<jigsaw>j))\
         (?<flags>(?:[jxka]|r[0-9]|md?[0-9]|d[tbiaeu])*)\
         (?::(?<description>[0-9_]*[a-z_][0-9a-z_]*(?:,[a-z_]+)*(?:,[0-9a-z_]*[a-z_][0-9a-z_]*)?\
         |[0-9]$)|#[0-9]{6,})"
    );
    let found = id.captures(line)?;
    let place = found.get(0)?.range();
    let part = |name: &str| {
        found
            .name(name)
            .map_or(String::new(), |part| part.as_str().to_lowercase())
    };
    let height: usize = part("height").parse().ok()?;
    let width: usize = part("width").parse().unwrap_or(1);
    let flags = part("jigsaw") + &part("flags");
    let description = part("description");

    // `9x9:easy` is a title, and `9x9:x53xx…` a labelled line of cells.
    if line[place.end..].starts_with('.') || (height == width && height > 5) {
        return None;
    }
    let puzzle = if description.is_empty() {
        Err(Fault::new(
            "this is a random seed of Solo, which holds no puzzle; copy the id from Game, Specific",
        ))
    } else {
        read(height, width, &flags, &description)
    };
    if puzzle.is_err() && flags.is_empty() && is_word(&description) {
        return None;
    }
    Some(Found { place, puzzle })
}

/// Whether a description is a word, as in `3x3:easy`, and not an id that is cut short. In an id,
/// only a `z` has another letter after it.
fn is_word(description: &str) -> bool {
    description.len() < 24
        && !description.contains(',')
        && regex!("[a-y][a-z]").is_match(description)
}

/// `height` and `width` are those of a box.
fn read(height: usize, width: usize, flags: &str, description: &str) -> Result<Parsed, Fault> {
    let side = height * width;
    let is_jigsaw = flags.contains('j') || width == 1;
    let shape = if is_jigsaw {
        Shape::with_side(side).or(Shape::with_boxes(1, side))
    } else {
        Shape::with_boxes(height, width)
    };
    let shape = shape.ok_or_else(|| size_fault(height, width))?;

    let mut parts = description.split(',');
    let mut next = |what: &str| {
        let missing = || Fault::new(format!("the Solo id is cut short before its {what}"));
        parts.next().ok_or_else(missing)
    };
    let clues = numbers(next("clues")?, "clues", shape)?;
    let mut constraints = Vec::new();
    if is_jigsaw {
        let regions = areas(next("regions")?, "regions", shape)?;
        constraints.push(Constraint::Regions(regions));
    }
    if flags.contains('x') {
        constraints.extend([Constraint::FallingDiagonal, Constraint::RisingDiagonal]);
    }
    if flags.contains('k') {
        let cages = areas(next("cages")?, "cages", shape)?;
        let sums = numbers(next("sums")?, "sums", shape)?;
        for cells in cages {
            constraints.push(cage(cells, &sums, shape)?);
        }
    }
    if parts.next().is_some() {
        return Err(Fault::new(
            "the Solo id has more parts than its parameters call for",
        ));
    }

    let mut digits = Vec::new();
    for (cell, &clue) in clues.iter().enumerate() {
        if clue as usize > side {
            return Err(digit_fault(cell, &clue.to_string(), shape));
        }
        digits.push(clue as u8);
    }
    Parsed::from(Puzzle::from(Grid::new(shape, digits)?)).under(constraints)
}

/// A cage, whose sum may be written in any one of its cells.
fn cage(cells: Vec<usize>, sums: &[u32], shape: Shape) -> Result<Constraint, Fault> {
    let mut written = cells.iter().map(|&cell| sums[cell]).filter(|&sum| sum > 0);
    let sum = written.next();
    if written.next().is_some() {
        let name = shape.cell_name(cells[0]);
        return Err(Fault::new(format!("the cage in {name} has two sums")));
    }
    Ok(Constraint::Cage(cells, sum))
}

/// A number for each cell. A letter is that many blanks, and `_` parts two numbers.
fn numbers(text: &str, what: &str, shape: Shape) -> Result<Vec<u32>, Fault> {
    let expected = shape.cells();
    let mut cells = Vec::new();
    for token in regex!("[a-z]|[0-9]+").find_iter(text) {
        match token.as_str().as_bytes()[0] {
            letter @ b'a'..=b'z' => cells.extend(iter::repeat_n(0, usize::from(letter - b'a') + 1)),
            _ => cells.push(token.as_str().parse().unwrap_or(u32::MAX)),
        }
        if cells.len() > expected {
            return Err(Fault::new(format!(
                "the Solo id's {what} run on past {expected} cells"
            )));
        }
    }
    if cells.len() < expected {
        let count = cells.len();
        return Err(Fault::new(format!(
            "the Solo id's {what} are cut short at {count} of {expected} cells"
        )));
    }
    Ok(cells)
}

/// The areas that walls enclose.
///
/// The edges between cells go by rows and then by columns. Each character says how many are open
/// before the next wall: `_` none, `a` one, and `z` 25 with no wall yet. One more wall ends them.
fn areas(text: &str, what: &str, shape: Shape) -> Result<Vec<Vec<usize>>, Fault> {
    let side = shape.side();
    let edges = 2 * side * (side - 1);
    let mut is_open = Vec::new();
    // Each character adds at least one edge, so any further ones are too many.
    for symbol in text.bytes().take(edges + 2) {
        let open = symbol.saturating_sub(b'a' - 1).min(25);
        is_open.extend(iter::repeat_n(true, open.into()));
        if symbol != b'z' {
            is_open.push(false);
        }
    }
    if is_open.len() != edges + 1 || text.contains(char::is_numeric) {
        return Err(Fault::new(format!(
            "the walls of the Solo id's {what} do not fit a {side}×{side} grid"
        )));
    }

    // Each cell starts as an area of its own, and each open edge joins two areas.
    let mut area_of: Vec<usize> = (0..shape.cells()).collect();
    for edge in (0..edges).filter(|&edge| is_open[edge]) {
        let [kept, merged] = cells_at(edge, side).map(|cell| area_of[cell]);
        for area in &mut area_of {
            if *area == merged {
                *area = kept;
            }
        }
    }
    Ok(cells_by_key(area_of.into_iter().map(Some)))
}

/// The cells on the two sides of an edge.
fn cells_at(edge: usize, side: usize) -> [usize; 2] {
    let line = edge / (side - 1);
    let place = edge % (side - 1);
    if line < side {
        let left = line * side + place;
        [left, left + 1]
    } else {
        let upper = place * side + (line - side);
        [upper, upper + side]
    }
}
