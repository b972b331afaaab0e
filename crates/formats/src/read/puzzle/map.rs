//! Tells a map of regions or cages from a puzzle.
//!
//! Both have a mark for each cell. But equal clues never touch in a puzzle, and in a map most
//! marks touch an equal one.

use std::collections::HashSet;

use serde_json::Value;
use sudonet_grid::{Puzzle, Shape};

/// What a mark for each cell turns out to show.
pub(crate) enum CellMap {
    /// The grid's usual boxes, which change nothing.
    Boxes,
    /// Jigsaw regions: each is in one piece, and has a cell for each digit.
    Regions(Vec<Vec<usize>>),
    /// Any other areas, such as a killer's cages.
    Areas,
    /// `O` and `E` for odd and even cells.
    Parity,
}

impl CellMap {
    /// The map that these marks are, in reading order, if they are no puzzle.
    pub(crate) fn of(marks: &[&str], shape: Shape) -> Option<Self> {
        if marks.len() != shape.cells() {
            return None;
        }
        if is_parity(marks, shape) {
            return Some(Self::Parity);
        }
        if !has_areas(marks, shape) {
            return None;
        }
        let areas = cells_by_key(marks.iter().map(Some));
        // In a grid this small, a few clashing clues can look like areas by chance.
        let is_tidy = |area: &Vec<usize>| marks[area[0]] != "." && is_one_piece(area, shape);
        if shape.side() < 6 && (areas.len() < shape.side() || !areas.iter().all(is_tidy)) {
            return None;
        }
        let boxes = (0..shape.cells()).map(|cell| Some(shape.houses_of(cell)[2]));
        let is_region = |area: &Vec<usize>| area.len() == shape.side() && is_one_piece(area, shape);
        Some(if areas == cells_by_key(boxes) {
            Self::Boxes
        } else if areas.iter().all(is_region) {
            Self::Regions(areas)
        } else {
            Self::Areas
        })
    }

    /// The same for a text with one character a cell.
    pub(crate) fn of_run(run: &str, shape: Shape) -> Option<Self> {
        if run.len() != shape.cells() {
            return None;
        }
        Self::of(&characters(run), shape)
    }

    /// The same for a field: a text, a list of marks, or a list of rows of either.
    pub(crate) fn of_value(value: &Value, shape: Shape) -> Option<Self> {
        let is_too_short = value
            .as_str()
            .is_some_and(|text| text.len() < shape.cells());
        let mut words = Vec::new();
        if is_too_short || !gather(value, &mut words) {
            return None;
        }
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        if words.len() == shape.cells() {
            return Self::of(&words, shape);
        }
        Self::of_run(&words.concat(), shape)
    }
}

/// A quick test for a bare line of digits: a map has equal digits side by side.
#[inline]
pub(crate) fn may_be_one(puzzle: &Puzzle) -> bool {
    let digits = puzzle.clues().cells();
    let mut pairs: u8 = 0;
    for (&left, &right) in digits.iter().zip(&digits[1..]) {
        // Without a branch, the compiler tests many cells at once.
        pairs += u8::from((left == right) & (left != 0));
    }
    // In a puzzle, only the end of a row and the start of the next can be such a pair.
    pairs >= 4
}

/// Collects the words of a value, and says whether it holds nothing but words and numbers.
fn gather(value: &Value, words: &mut Vec<String>) -> bool {
    match value {
        Value::Array(items) => return items.iter().all(|item| gather(item, words)),
        Value::Number(number) => words.push(number.to_string()),
        Value::String(text) => {
            let pieces = text.split(|symbol: char| symbol.is_whitespace() || symbol == ',');
            words.extend(pieces.filter(|word| !word.is_empty()).map(str::to_owned));
        }
        _ => return false,
    }
    true
}

/// Each character of a text as a text of its own.
pub(crate) fn characters(text: &str) -> Vec<&str> {
    text.split_inclusive(|_| true).collect()
}

fn is_parity(marks: &[&str], shape: Shape) -> bool {
    let count = |letter: &str| {
        let marked = marks
            .iter()
            .filter(|mark| mark.eq_ignore_ascii_case(letter));
        marked.count()
    };
    // In a larger grid, these letters are digits.
    if shape.side() > 9 || 2 * count("e") < shape.side() || 2 * count("o") < shape.side() {
        return false;
    }
    // One other letter may be the blank. With more, this is text of a grid's length by chance.
    let is_other_letter = |mark: &&&str| {
        mark.starts_with(char::is_alphabetic) && !matches!(**mark, "e" | "E" | "o" | "O")
    };
    let others: HashSet<&&str> = marks.iter().filter(is_other_letter).collect();
    others.len() <= 1
}

/// Whether most marks, other than blanks, touch an equal one.
fn has_areas(marks: &[&str], shape: Shape) -> bool {
    let side = shape.side();
    let is_usual_blank = |mark: &str| matches!(mark, "." | "0" | "-" | "_" | "*" | "?" | "-1");
    // This quick test turns away nearly every puzzle.
    if touching_cells(marks, side, is_usual_blank).len() < 2 * side {
        return false;
    }

    // Any one letter may be the blank too. It then fills more cells than a region has.
    let areas = cells_by_key(
        marks
            .iter()
            .map(|&mark| (!is_usual_blank(mark)).then_some(mark)),
    );
    let largest = areas.iter().max_by_key(|area| area.len());
    let other_blank = largest
        .filter(|area| area.len() > side)
        .map(|area| marks[area[0]]);
    let is_blank = |mark: &str| is_usual_blank(mark) || Some(mark) == other_blank;
    let touching = touching_cells(marks, side, is_blank);
    let marked = marks.iter().filter(|mark| !is_blank(mark)).count();

    // A row of ones above a row of twos is more likely a bad puzzle than a map.
    let spans_rows = touching
        .iter()
        .any(|&cell| marks.get(cell + side) == Some(&marks[cell]));
    spans_rows && touching.len() >= 2 * side && 3 * touching.len() >= 2 * marked
}

/// The cells that are not blank, and have a neighbour with the same mark.
fn touching_cells(marks: &[&str], side: usize, is_blank: impl Fn(&str) -> bool) -> Vec<usize> {
    let mut cells = Vec::new();
    for (cell, &mark) in marks.iter().enumerate() {
        if !is_blank(mark) && neighbours(cell, side).any(|other| marks[other] == mark) {
            cells.push(cell);
        }
    }
    cells
}

fn neighbours(cell: usize, side: usize) -> impl Iterator<Item = usize> {
    let column = cell % side;
    let above = cell.checked_sub(side);
    let below = Some(cell + side).filter(|&below| below < side * side);
    let left = (column > 0).then(|| cell - 1);
    let right = (column + 1 < side).then_some(cell + 1);
    [above, below, left, right].into_iter().flatten()
}

fn is_one_piece(area: &[usize], shape: Shape) -> bool {
    let mut reached = vec![area[0]];
    let mut next = 0;
    while let Some(&cell) = reached.get(next) {
        for other in neighbours(cell, shape.side()) {
            if area.contains(&other) && !reached.contains(&other) {
                reached.push(other);
            }
        }
        next += 1;
    }
    reached.len() == area.len()
}

/// Cells that share a key, in the order of their first cells.
pub(crate) fn cells_by_key<K: PartialEq>(
    keys: impl IntoIterator<Item = Option<K>>,
) -> Vec<Vec<usize>> {
    let mut sets: Vec<(K, Vec<usize>)> = Vec::new();
    for (cell, key) in keys.into_iter().enumerate() {
        let Some(key) = key else { continue };
        match sets.iter_mut().find(|(known, _)| *known == key) {
            Some((_, cells)) => cells.push(cell),
            None => sets.push((key, vec![cell])),
        }
    }
    sets.into_iter().map(|(_, cells)| cells).collect()
}
