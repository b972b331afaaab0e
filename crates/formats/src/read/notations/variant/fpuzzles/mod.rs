//! f-puzzles' JSON: a grid of cells, and a key for each kind of constraint.
//!
//! This file reads the grid. `keys` has the table of constraints, and reads their items with
//! `item`, `inside`, `outside` and `negative`.

mod drawings;
mod inside;
mod item;
mod keys;
mod negative;
mod outside;

use serde_json::{Map, Value};
use sudonet_grid::{Constraint, Puzzle, Shape};

use self::item::items;
use self::keys::Key;
use crate::read::notations::words::Word;
use crate::read::notations::{json_cell, whole};
use crate::read::puzzle::fault::{Fault, counted, digit_fault, size_fault};
use crate::read::puzzle::fields::{self, first_named, is_among};
use crate::read::puzzle::map::cells_by_key;
use crate::read::puzzle::notes::Notes;
use crate::read::puzzle::parsed::{self, Cell, Parsed};
use crate::read::puzzle::values;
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

/// Whether an object has a size, and rules or a grid of cells in f-puzzles' own keys.
pub(crate) fn is_puzzle(object: &Object) -> bool {
    if !object.contains_key("size") {
        return false;
    }
    let cells: Vec<&Value> = items(object.get("grid"))
        .flat_map(|row| items(Some(row)))
        .collect();
    if cells.iter().any(|cell| cell.is_object()) {
        let mut keys = cells
            .iter()
            .filter_map(|cell| cell.as_object())
            .flat_map(Map::keys);
        return !keys.any(|key| is_foreign_key(key));
    }
    let has_rules = object
        .iter()
        .any(|(key, value)| Key::called(key).is_some_and(|key| key.is_set_by(value)));
    let has_no_puzzle = first_named(object, fields::PUZZLE).is_none();
    has_rules && (!cells.is_empty() || has_no_puzzle)
}

/// Whether a key gives a cell's digit, or says whose it is, in another way than f-puzzles does.
fn is_foreign_key(key: &str) -> bool {
    let is_in = |names| is_among(key.trim_start_matches("is"), names);
    key != "value"
        && key != "given"
        && (is_in(fields::DIGIT) || is_in(fields::GIVEN) || is_in(fields::EDITABLE))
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
    let mut clues = Vec::new();
    let mut notes = Notes::default();
    for (key, value) in object {
        let name = key.to_ascii_lowercase();
        if values::is_empty(value) || NOT_RULES.contains(&name.as_str()) {
            continue;
        }
        if let Some(known) = Key::called(key) {
            clues.extend(known.read(value, object, shape, &mut notes)?);
        } else if !drawings::KEYS.contains(&name.as_str()) {
            notes.field(key, value, shape);
        } else if !drawings::only_repeat_rules(value, object) {
            notes.leave_unread(key);
        }
    }
    if let Some(grid) = object.get("grid") {
        json_cell::note_unknown_fields(grid, &["region", "givenpencilmarks"], &mut notes);
    }

    constraints.extend(clues.iter().map(|clue| clue.constraint.clone()));
    // A plain grid that marks nothing as given was written by a script, not saved from a game.
    let is_bare = constraints.is_empty() && !cells.iter().any(|cell| is_given(cell) == Some(true));
    let mut parsed = digits(&cells, shape, is_bare)?;
    parsed.named_rules = clues;
    parsed.fpuzzles = Some(Box::new(object.clone().into()));
    parsed = parsed.under(constraints)?;
    parsed.title = fields::named(object, fields::LABEL)
        .find_map(Value::as_str)
        .map(str::to_owned);
    parsed.notes = notes;
    parsed.solution = solution(object, shape).map(Box::new);
    Ok(parsed)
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
    let side = shape.side();
    if !object.contains_key("grid") {
        return Ok(vec![&Value::Null; shape.cells()]);
    }
    let misfit = |what: String| Fault::new(format!("{what}, but the size is {side}"));
    let mut cells = Vec::new();
    let mut height = 0;
    for row in items(object.get("grid")) {
        height += 1;
        let width = items(Some(row)).count();
        if width != side {
            return Err(misfit(format!(
                "row {height} has {}",
                counted(width, "cell")
            )));
        }
        cells.extend(items(Some(row)));
    }
    if height != side {
        return Err(misfit(format!("the grid has {}", counted(height, "row"))));
    }
    Ok(cells)
}

/// The clues and given marks, with the player's own digits and marks kept apart. In a bare grid,
/// a digit is given unless its cell says otherwise.
fn digits(cells: &[&Value], shape: Shape, is_bare: bool) -> Result<Parsed, Fault> {
    let mut played = Vec::new();
    let mut given_marks = Vec::new();
    for (index, &cell) in cells.iter().enumerate() {
        played.push(played_cell(cell, index, shape, is_bare)?);
        given_marks.push(marks(cell.get("givenPencilMarks"), index, shape)?);
    }
    let mut position = parsed::position(&played, shape)?;
    let mut parsed = Parsed::from(Puzzle::from(position.givens.clone()));
    if given_marks.iter().any(|&set| set != 0) {
        parsed.keep_marks(|cell, digit| {
            given_marks[cell] == 0 || given_marks[cell] & (1 << digit) != 0
        });
        position.given_marks = parsed.pencil_marks().cloned();
    }
    let entries = position.entries.filled().count() as u64;
    if entries > 0 {
        parsed.warnings.push(WarningKind::EntriesLeftOut(entries));
    }
    parsed.position = (entries > 0 || position.marks.is_some()).then_some(position);
    Ok(parsed)
}

/// A cell as the player left it. It is an object, or only a digit.
fn played_cell(cell: &Value, index: usize, shape: Shape, is_bare: bool) -> Result<Cell, Fault> {
    let value = if cell.is_object() {
        &cell["value"]
    } else {
        cell
    };
    let marks = marks(cell.get("centerPencilMarks"), index, shape)?;
    if marks == 0 && (values::is_blank(value) || values::whole_number(value) == Some(0)) {
        return Ok(Cell::Open);
    }
    if values::is_blank(value) {
        return Ok(Cell::Marks(marks));
    }
    let digit = digit(value, index, shape)?;
    if !cell.is_object() || is_given(cell).unwrap_or(is_bare) {
        Ok(Cell::Given(digit))
    } else {
        Ok(Cell::Entry(digit))
    }
}

fn digit(value: &Value, cell: usize, shape: Shape) -> Result<u8, Fault> {
    match values::whole_number(value) {
        Some(digit) if (1..=shape.side()).contains(&(digit as usize)) => Ok(digit as u8),
        _ => Err(digit_fault(cell, &value.to_string(), shape)),
    }
}

/// A list of digits as a set, with bit `d` for digit `d`.
fn marks(list: Option<&Value>, cell: usize, shape: Shape) -> Result<u32, Fault> {
    let mut set = 0;
    for mark in items(list) {
        set |= 1 << digit(mark, cell, shape)?;
    }
    Ok(set)
}

/// A cell is in its box unless it names a region, or `null` or -1 for none.
fn regions(cells: &[&Value], shape: Shape) -> Result<Vec<Constraint>, Fault> {
    let box_of = |cell: usize| Some(shape.houses_of(cell)[2]);
    let mut region_of = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        let Some(named) = cell.get("region") else {
            region_of.push(box_of(index));
            continue;
        };
        if named.is_null() || values::number(named) == Some(-1.0) {
            region_of.push(None);
        } else if let Some(region) = values::whole_number(named) {
            region_of.push(Some(region as usize));
        } else {
            let name = shape.cell_name(index);
            return Err(Fault::new(format!("the region of {name} is not a number")));
        }
    }
    let regions = cells_by_key(region_of);
    if regions == cells_by_key((0..shape.cells()).map(box_of)) {
        return Ok(Vec::new());
    }
    Ok(vec![Constraint::Regions(regions)])
}
