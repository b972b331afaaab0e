//! A record that has its givens under `puzzle`, and the whole puzzle with its rules under
//! `fpuzzles`. `generate` writes a variant so.

use serde_json::{Map, Value};
use sudonet_grid::{Constraint, Shape, Variant};

use super::object;
use crate::read::notations::variant::fpuzzles;
use crate::read::puzzle::draft::Draft;
use crate::read::puzzle::fault::Fault;
use crate::read::puzzle::map::cells_by_key;
use crate::read::puzzle::parsed::Parsed;

const KEY: &str = "fpuzzles";

/// The record of an object, if it is of this kind.
pub(crate) fn record(members: &Map<String, Value>, line: u64) -> Option<Draft> {
    let whole = members.get(KEY)?.as_object()?;
    if !members.get("puzzle")?.is_string() || !fpuzzles::is_puzzle(whole) {
        return None;
    }
    let whole = match with_named_boxes(whole, members) {
        Ok(whole) => whole,
        Err(fault) => return Some(Draft::new(line, Err(fault))),
    };
    let mut others = members.clone();
    others.remove(KEY);
    let shape = whole.shape();
    let keyed = object::keyed_puzzle(&others, shape)?;
    let mut draft = object::record(&others, keyed, line, shape);
    draft.puzzle = draft.puzzle.and_then(|givens| joined(&givens, whole));
    Some(draft)
}

/// The whole puzzle, with what the rest of its record says about it.
fn joined(givens: &Parsed, mut whole: Parsed) -> Result<Parsed, Fault> {
    let has_more_than_givens = givens.pencil_marks().is_some() || givens.variant().is_some();
    if has_more_than_givens || givens.clues().cells() != whole.clues().cells() {
        return Err(Fault::new(format!(
            "\"puzzle\" and \"{KEY}\" do not have the same givens"
        )));
    }
    whole.notes.extend(&givens.notes);
    whole.symbols = givens.symbols;
    Ok(whole)
}

/// The whole puzzle, in the boxes that its record's `variant` names.
fn with_named_boxes(
    whole: &Map<String, Value>,
    members: &Map<String, Value>,
) -> Result<Parsed, Fault> {
    let parsed = fpuzzles::read(whole)?;
    let Some(names) = members.get("variant").and_then(Value::as_str) else {
        return Ok(parsed);
    };
    if let Some(shape) = named_boxes(names) {
        return in_boxes(parsed, shape);
    }
    // f-puzzles' reader drops a jigsaw's regions if they happen to be the usual boxes.
    let has_map = whole
        .get("grid")
        .is_some_and(|grid| grid[0][0]["region"].is_u64());
    let mut constraints = constraints(&parsed);
    let has_regions = constraints
        .iter()
        .any(|one| matches!(one, Constraint::Regions(_)));
    if names.split(',').any(|name| name == "jigsaw") && has_map && !has_regions {
        constraints.insert(0, boxes_as_regions(parsed.shape()));
        return parsed.under(constraints);
    }
    Ok(parsed)
}

fn constraints(parsed: &Parsed) -> Vec<Constraint> {
    parsed
        .variant()
        .map_or(Vec::new(), |variant| variant.constraints().to_vec())
}

fn boxes_as_regions(shape: Shape) -> Constraint {
    let box_of = |cell| Some(shape.houses_of(cell)[2]);
    Constraint::Regions(cells_by_key((0..shape.cells()).map(box_of)))
}

/// The shape of a list of names such as `box-3x2,killer`.
fn named_boxes(variant_names: &str) -> Option<Shape> {
    let mut names = variant_names.split(',');
    let sides = names.find_map(|name| name.strip_prefix("box-"))?;
    let (height, width) = sides.split_once('x')?;
    Shape::with_boxes(height.parse().ok()?, width.parse().ok()?)
}

/// f-puzzles has unusual boxes only as regions. If the regions are this shape's boxes, they become
/// boxes again.
fn in_boxes(mut whole: Parsed, shape: Shape) -> Result<Parsed, Fault> {
    let boxes = boxes_as_regions(shape);
    let mut constraints = constraints(&whole);
    if !constraints.contains(&boxes) {
        return Ok(whole);
    }
    constraints.retain(|constraint| *constraint != boxes);
    let variant = Variant::new(shape, constraints)?;
    whole.puzzle = whole.puzzle.with_variant(&variant)?;
    Ok(whole)
}
