//! f-puzzles' JSON: a grid of cells, and a key for each kind of constraint.

use std::collections::HashSet;

use serde_json::{Map, Value};
use sudonet_grid::{Constraint, Puzzle, Shape};

use super::fpuzzles_rules::{self, items};
use crate::read::notations::words::Word;
use crate::read::notations::{json_cell, whole};
use crate::read::puzzle::fault::{Fault, counted, digit_fault, size_fault};
use crate::read::puzzle::map::cells_by_key;
use crate::read::puzzle::notes::Notes;
use crate::read::puzzle::parsed::{self, Cell, Parsed};
use crate::read::puzzle::{fields, values};
use crate::record::WarningKind;

type Object = Map<String, Value>;

/// The puzzle itself, the settings of editors, and fog, which only hides clues from a player.
const NOT_RULES: &[&str] = &[
    "size",
    "grid",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightconflicts",
    "fogofwar",
    "foglight",
];
const DRAWINGS: &[&str] = &["text", "line", "circle", "rectangle", "cage"];

/// Whether an object has a size, and rules or a grid of cells in f-puzzles' own keys.
pub(crate) fn is_puzzle(object: &Object) -> bool {
    if !object.contains_key("size") {
        return false;
    }
    let cells = items(object.get("grid"))
        .filter_map(Value::as_array)
        .flatten();
    let mut keys = cells
        .clone()
        .filter_map(Value::as_object)
        .flat_map(Map::keys);
    let has_rules = object
        .iter()
        .any(|(key, value)| fpuzzles_rules::is_key(key) && !values::is_empty(value));
    let has_grid = cells.clone().next().is_some();
    let has_other_cells = fields::named(object, fields::PUZZLE).next().is_some();
    let is_foreign = |key: &String| {
        let is_in = |names| fields::is_among(key.trim_start_matches("is"), names);
        key != "value"
            && key != "given"
            && [fields::DIGIT, fields::GIVEN, fields::EDITABLE]
                .into_iter()
                .any(is_in)
    };
    (cells.clone().any(Value::is_object) || (has_rules && (has_grid || !has_other_cells)))
        && !keys.any(is_foreign)
}

pub(crate) fn read(object: &Object) -> Result<Parsed, Fault> {
    let side = object.get("size").and_then(values::whole_number);
    let side =
        side.ok_or_else(|| Fault::new("the puzzle's \"size\" is not a whole number"))? as usize;
    let shape = Shape::with_side(side)
        .or(Shape::with_boxes(1, side))
        .ok_or_else(|| size_fault(1, side))?;
    let cells = cells(object, shape)?;
    let mut constraints = regions(&cells, shape)?;
    let mut notes = Notes::default();
    for (key, value) in object {
        let name = key.to_ascii_lowercase();
        if values::is_empty(value) || NOT_RULES.contains(&name.as_str()) {
            continue;
        }
        if fpuzzles_rules::is_key(&name) {
            let read = fpuzzles_rules::read(&name, value, object, shape, &mut notes);
            constraints.extend(read.map_err(|cause| Fault::new(format!("in {key:?}, {cause}")))?);
        } else if !DRAWINGS.contains(&name.as_str()) {
            notes.field(key, value, shape);
        } else if !only_repeats_rules(value, object) {
            notes.leave_unread(key);
        }
    }
    if let Some(grid) = object.get("grid") {
        json_cell::note_unknown_fields(grid, &["region", "givenpencilmarks"], &mut notes);
    }
    // A plain grid that marks nothing as given was written by a script, not saved from a game.
    let is_bare = constraints.is_empty() && !cells.iter().any(|cell| is_given(cell) == Some(true));
    let mut parsed = digits(&cells, shape, is_bare)?.under(constraints)?;
    parsed.title = fields::named(object, fields::LABEL)
        .find_map(Value::as_str)
        .map(str::to_owned);
    parsed.notes = notes;
    parsed.solution = solution(object, shape).map(Box::new);
    Ok(parsed)
}

/// Whether drawings only show fog, or rules that have keys of their own. An editor draws each
/// whisper as a line too.
fn only_repeats_rules(drawings: &Value, object: &Object) -> bool {
    let whispers: HashSet<&Value> = items(object.get("whispers"))
        .map(|whisper| &whisper["lines"])
        .collect();
    let repeats = |drawing: &Value| {
        whispers.contains(&drawing["lines"])
            || !values::is_empty(&drawing["fromConstraint"])
            || !values::is_empty(&drawing["isNewConstraint"])
            || matches!(drawing["value"].as_str(), Some("FOW" | "FOGLIGHT"))
    };
    drawings.is_array() && items(Some(drawings)).all(repeats)
}

/// The solution that the setter claims: a text, a list of digits, or a list of rows.
fn solution(object: &Object, shape: Shape) -> Option<Result<Parsed, Fault>> {
    let claim =
        fields::named(object, fields::SOLUTION).find(|claim| !values::is_all_blanks(claim))?;
    let mut words: Vec<Word> = Vec::new();
    match claim {
        Value::String(text) => {
            return Some(whole::from_symbols(text.trim(), shape).map_err(Fault::unplaced));
        }
        Value::Array(parts) => {
            for part in parts {
                match part {
                    Value::Array(row) => words.extend(row.iter().map(json_cell::word)),
                    cell => words.push(json_cell::word(cell)),
                }
            }
        }
        _ => return None,
    }
    Some(whole::from_words(&words, shape).map_err(Fault::unplaced))
}

fn is_given(cell: &Value) -> Option<bool> {
    values::switch(&cell["given"])
}

fn cells(object: &Object, shape: Shape) -> Result<Vec<&Value>, Fault> {
    let (rows, side) = (items(object.get("grid")), shape.side());
    if !object.contains_key("grid") {
        return Ok(vec![&Value::Null; shape.cells()]);
    }
    let misfit = |what: &str, count: usize, noun: &str| {
        Err(Fault::new(format!(
            "{what} has {}, but the size is {side}",
            counted(count, noun)
        )))
    };
    let mut widths = (1..).zip(rows.clone().map(|row| items(Some(row)).count()));
    match (
        widths.find(|&(_, width)| width != side),
        rows.clone().count(),
    ) {
        (Some((row, width)), _) => misfit(&format!("row {row}"), width, "cell"),
        (None, height) if height != side => misfit("the grid", height, "row"),
        _ => Ok(rows.flat_map(|row| items(Some(row))).collect()),
    }
}

/// The clues and given marks, with the player's own digits and marks kept apart.
fn digits(cells: &[&Value], shape: Shape, is_bare: bool) -> Result<Parsed, Fault> {
    let digit = |cell: usize, value: &Value| {
        let digit = values::whole_number(value)
            .filter(|&digit| (1..=shape.side()).contains(&(digit as usize)));
        digit
            .map(|digit| digit as u8)
            .ok_or_else(|| digit_fault(cell, &value.to_string(), shape))
    };
    let marks = |cell: usize, key: &str| {
        items(cells[cell].get(key)).try_fold(0u32, |set, mark| {
            digit(cell, mark).map(|digit| set | 1 << digit)
        })
    };
    let (mut played, mut given_marks) = (Vec::new(), Vec::new());
    for (index, &cell) in cells.iter().enumerate() {
        let value = if cell.is_object() {
            &cell["value"]
        } else {
            cell
        };
        let is_given = !cell.is_object() || is_given(cell).unwrap_or(is_bare);
        played.push(match marks(index, "centerPencilMarks")? {
            0 if values::is_blank(value) || values::whole_number(value) == Some(0) => Cell::Open,
            set if values::is_blank(value) => Cell::Marks(set),
            _ if is_given => Cell::Given(digit(index, value)?),
            _ => Cell::Entry(digit(index, value)?),
        });
        given_marks.push(marks(index, "givenPencilMarks")?);
    }
    let position = parsed::position(&played, shape)?;
    let mut parsed = Parsed::from(Puzzle::from(position.givens.clone()));
    if given_marks.iter().any(|&set| set != 0) {
        parsed.keep_marks(|cell, digit| {
            given_marks[cell] == 0 || given_marks[cell] >> digit & 1 == 1
        });
    }
    let entries = position.entries.filled().count();
    if entries > 0 {
        parsed
            .warnings
            .push(WarningKind::EntriesLeftOut(entries as u64));
    }
    parsed.position = (entries > 0 || position.marks.is_some()).then_some(position);
    Ok(parsed)
}

/// A cell is in its box unless it names a region, or `null` or -1 for none.
fn regions(cells: &[&Value], shape: Shape) -> Result<Vec<Constraint>, Fault> {
    let usual = |cell: usize| Some(shape.houses_of(cell)[2]);
    let region = |(cell, fields): (usize, &&Value)| match fields.get("region") {
        None => Ok(usual(cell)),
        Some(none) if none.is_null() || values::number(none) == Some(-1.0) => Ok(None),
        Some(named) => values::whole_number(named)
            .map(|region| Some(region as usize))
            .ok_or_else(|| {
                Fault::new(format!(
                    "the region of {} is not a number",
                    shape.cell_name(cell)
                ))
            }),
    };
    let regions = cells
        .iter()
        .enumerate()
        .map(region)
        .collect::<Result<Vec<_>, _>>()?;
    let (regions, boxes) = (
        cells_by_key(regions),
        cells_by_key((0..shape.cells()).map(usual)),
    );
    Ok(Vec::from_iter(
        (regions != boxes).then_some(Constraint::Regions(regions)),
    ))
}
