//! The game ids of Simon Tatham's Solo: parameters, a colon, then clues, regions, cages and sums.

use std::ops::Range;

use regex::regex;
use sudonet_grid::{Constraint, Grid, Puzzle, Shape};

use crate::read::puzzle::fault::{Fault, digit_fault, size_fault};
use crate::read::puzzle::map::cells_by_key;
use crate::read::puzzle::parsed::Parsed;

pub(crate) fn find(line: &str) -> Option<(Range<usize>, Result<Parsed, Fault>)> {
    let id = regex!(
        "(?i-u)\\b([0-9]{1,2})(?:x([0-9]{1,2})|(j))((?:[jxka]|r[0-9]|md?[0-9]|d[tbiaeu])*)\
         (?::([0-9_]*[a-z_][0-9a-z_]*(?:,[a-z_]+)*(?:,[0-9a-z_]*[a-z_][0-9a-z_]*)?|[0-9]$)|#[0-9]{6,})"
    );
    let found = id.captures(line)?;
    let (whole, part) = (found.get(0)?, |number| {
        found
            .get(number)
            .map_or(String::new(), |part| part.as_str().to_lowercase())
    });
    // `9x9:easy` is a title, and `9x9:x53xx…` a labelled line of cells.
    let is_label = line[whole.end()..].starts_with('.')
        || (part(1) == part(2) && part(1).parse().is_ok_and(|side: u8| side > 5));
    let read = match found.get(5) {
        Some(_) => read([part(1), part(2)], &(part(3) + &part(4)), &part(5)),
        None => Err(Fault::new(
            "this is a random seed of Solo, which holds no puzzle; copy the id from Game, Specific",
        )),
    };
    // In an id that is cut short, only a `z` has another letter after it.
    let is_word = (1..24).contains(&part(5).len())
        && regex!("[a-y][a-z]").is_match(&part(5))
        && !part(5).contains(',')
        && (part(3) + &part(4)).is_empty();
    (!is_label && (read.is_ok() || !is_word)).then_some((whole.range(), read))
}

fn read(boxes: [String; 2], flags: &str, description: &str) -> Result<Parsed, Fault> {
    let [height, width] = boxes.map(|number| number.parse().unwrap_or(1));
    let (side, is_jigsaw) = (height * width, flags.contains('j') || width == 1);
    let shape = if is_jigsaw {
        Shape::with_side(side).or(Shape::with_boxes(1, side))
    } else {
        Shape::with_boxes(height, width)
    };
    let shape = shape.ok_or_else(|| size_fault(height, width))?;
    let mut parts = description.split(',');
    let mut next = |what: &str| {
        parts
            .next()
            .ok_or_else(|| Fault::new(format!("the Solo id is cut short before its {what}")))
    };
    let clues = numbers(next("clues")?, "clues", shape)?;
    let mut constraints = Vec::new();
    if is_jigsaw {
        constraints.push(Constraint::Regions(areas(
            next("regions")?,
            "regions",
            shape,
        )?));
    }
    if flags.contains('x') {
        constraints.extend([Constraint::FallingDiagonal, Constraint::RisingDiagonal]);
    }
    if flags.contains('k') {
        let cages = areas(next("cages")?, "cages", shape)?;
        let sums = numbers(next("sums")?, "sums", shape)?;
        for cells in cages {
            let mut written = cells.iter().map(|&cell| sums[cell]).filter(|&sum| sum > 0);
            let (sum, None) = (written.next(), written.next()) else {
                return Err(Fault::new(format!(
                    "the cage in {} has two sums",
                    shape.cell_name(cells[0])
                )));
            };
            constraints.push(Constraint::Cage(cells, sum));
        }
    }
    if next("").is_ok() {
        return Err(Fault::new(
            "the Solo id has more parts than its parameters call for",
        ));
    }
    if let Some(cell) = clues.iter().position(|&clue| clue as usize > side) {
        return Err(digit_fault(cell, &clues[cell].to_string(), shape));
    }
    let clues = Grid::new(
        shape,
        clues.into_iter().map(|clue| clue as u8).collect::<Vec<_>>(),
    )?;
    Parsed::from(Puzzle::from(clues)).under(constraints)
}

/// A number for each cell. A letter is that many blanks, and `_` parts two numbers.
fn numbers(text: &str, what: &str, shape: Shape) -> Result<Vec<u32>, Fault> {
    let cells = regex!("[a-z]|[0-9]+").find_iter(text).flat_map(|token| {
        match token.as_str().as_bytes()[0] {
            letter @ b'a'..=b'z' => std::iter::repeat_n(0, usize::from(letter - b'a') + 1),
            _ => std::iter::repeat_n(token.as_str().parse().unwrap_or(u32::MAX), 1),
        }
    });
    let cells: Vec<u32> = cells.take(2 * shape.cells()).collect();
    match cells.len() {
        count if count == shape.cells() => Ok(cells),
        count if count < shape.cells() => Err(Fault::new(format!(
            "the Solo id's {what} are cut short at {count} of {} cells",
            shape.cells()
        ))),
        _ => Err(Fault::new(format!(
            "the Solo id's {what} run on past {} cells",
            shape.cells()
        ))),
    }
}

/// The areas that walls enclose. The edges between cells go by rows and then by columns, and each
/// character says how many are open before the next wall: `_` none, `a` one, and `z` 25 with no wall yet.
fn areas(text: &str, what: &str, shape: Shape) -> Result<Vec<Vec<usize>>, Fault> {
    let (side, edges) = (shape.side(), 2 * shape.side() * (shape.side() - 1));
    let is_open = text.bytes().flat_map(|symbol| {
        let open = symbol.saturating_sub(b'a' - 1).min(25);
        std::iter::repeat_n(true, open.into()).chain((symbol != b'z').then_some(false))
    });
    let is_open: Vec<bool> = is_open.take(edges + 2).collect();
    if is_open.len() != edges + 1 || text.contains(char::is_numeric) {
        return Err(Fault::new(format!(
            "the walls of the Solo id's {what} do not fit a {side}×{side} grid"
        )));
    }
    let mut area: Vec<usize> = (0..shape.cells()).collect();
    for edge in (0..edges).filter(|&edge| is_open[edge]) {
        let (line, place) = (edge / (side - 1), edge % (side - 1));
        let (cell, step) = if line < side {
            (line * side + place, 1)
        } else {
            (place * side + line - side, side)
        };
        let (kept, merged) = (area[cell], area[cell + step]);
        area.iter_mut()
            .filter(|area| **area == merged)
            .for_each(|area| *area = kept);
    }
    Ok(cells_by_key(area.into_iter().map(Some)))
}
