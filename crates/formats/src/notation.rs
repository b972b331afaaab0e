//! Writes a puzzle with its rules, in a notation that reads back with no flag.
//!
//! It writes the rules that generated puzzles have: cages, regions, and those on the whole grid.

use serde_json::{Map, Value, json};
use sudonet_grid::{Constraint, Puzzle, Shape, Variant};

use crate::clue::switch_key;

/// In a killer string, a cell's number is its cage's sum times this, plus the cage's id.
const CAGE_IDS: usize = 256;

/// A kind of constraint that cannot be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a puzzle with a {0} constraint cannot be written as f-puzzles' JSON")]
pub struct Unwritable(&'static str);

/// A puzzle as a killer string. `None` unless it has only cages with sums, and both diagonals or
/// neither.
pub fn killer_string(puzzle: &Puzzle) -> Option<String> {
    if puzzle.clues().filled().next().is_some() || puzzle.pencil_marks().is_some() {
        return None;
    }
    let shape = puzzle.shape();
    let mut numbers = vec![0; shape.cells()];
    let mut diagonals = 0;
    let mut id = 0;
    for constraint in constraints(puzzle) {
        match constraint {
            Constraint::FallingDiagonal | Constraint::RisingDiagonal => diagonals += 1,
            Constraint::Cage(cells, Some(sum @ 1..)) if id < CAGE_IDS => {
                for &cell in cells {
                    if numbers[cell] != 0 {
                        return None;
                    }
                    numbers[cell] = *sum as usize * CAGE_IDS + id;
                }
                id += 1;
            }
            _ => return None,
        }
    }
    let flags = match diagonals {
        0 => "",
        2 => "d",
        _ => return None,
    };
    let mut string = format!("{}x{}:{flags}:k:", shape.box_height(), shape.box_width());
    for number in numbers {
        string += &format!("{number}:");
    }
    Some(string)
}

/// A puzzle's givens and rules as f-puzzles' JSON. That has no key for windoku or for unusual
/// boxes, so they are written as extra regions and as regions.
pub fn fpuzzles_json(puzzle: &Puzzle) -> Result<Value, Unwritable> {
    let shape = puzzle.shape();
    let mut object = Map::new();
    object.insert("size".to_owned(), json!(shape.side()));
    object.insert("grid".to_owned(), grid(puzzle));
    let mut cages = Vec::new();
    for constraint in constraints(puzzle) {
        match constraint {
            // The cells of the grid name their regions.
            Constraint::Regions(_) => {}
            Constraint::Cage(cells, sum) => {
                let value = sum.map_or(String::new(), |sum| sum.to_string());
                cages.push(json!({"cells": names(cells, shape), "value": value}));
            }
            Constraint::Windoku => {
                object.insert("extraregion".to_owned(), windows(shape));
            }
            _ => {
                let key = switch_key(constraint).ok_or(Unwritable(constraint.kind()))?;
                object.insert(key.to_owned(), json!(true));
            }
        }
    }
    if !cages.is_empty() {
        object.insert("killercage".to_owned(), cages.into());
    }
    Ok(object.into())
}

fn constraints(puzzle: &Puzzle) -> &[Constraint] {
    puzzle.variant().map_or(&[], Variant::constraints)
}

/// The rows of cells, each with its given and its region.
fn grid(puzzle: &Puzzle) -> Value {
    let shape = puzzle.shape();
    let mut cells = vec![json!({}); shape.cells()];
    for (cell, digit) in puzzle.clues().filled() {
        cells[cell] = json!({"value": digit, "given": true});
    }
    if let Some(regions) = unusual_regions(puzzle) {
        for (cell, region) in cells.iter_mut().zip(regions) {
            cell["region"] = json!(region);
        }
    }
    cells.chunks(shape.side()).collect()
}

/// Each cell's region, unless those are the usual boxes.
fn unusual_regions(puzzle: &Puzzle) -> Option<Vec<Option<usize>>> {
    let shape = puzzle.shape();
    for constraint in constraints(puzzle) {
        let Constraint::Regions(regions) = constraint else {
            continue;
        };
        let region_of = |cell| regions.iter().position(|region| region.contains(&cell));
        return Some((0..shape.cells()).map(region_of).collect());
    }
    if Shape::with_side(shape.side()) == Some(shape) {
        return None;
    }
    let box_of = |cell| Some(shape.houses_of(cell)[2]);
    Some((0..shape.cells()).map(box_of).collect())
}

/// Windoku's windows, as extra regions.
fn windows(shape: Shape) -> Value {
    let region = |cells: Vec<usize>| json!({"cells": names(&cells, shape)});
    shape.windows().into_iter().map(region).collect()
}

fn names(cells: &[usize], shape: Shape) -> Vec<String> {
    let name = |&cell: &usize| shape.cell_name(cell).to_ascii_uppercase();
    cells.iter().map(name).collect()
}
