//! Cells that are JSON objects, such as `{"row": 0, "col": 4, "value": 7, "given": true}`.

use serde_json::{Map, Value};
use sudonet_grid::Shape;

use super::words::Word;
use crate::read::puzzle::fault::Fault;
use crate::read::puzzle::fields::{self, first_named, is_among};
use crate::read::puzzle::notes::Notes;
use crate::read::puzzle::values;

/// Whether an object has the fields of a cell. An empty cell may have none.
pub(crate) fn is_cell(object: &Map<String, Value>) -> bool {
    let is_small =
        |value: &Value| !value.is_array() && value.as_str().is_none_or(|text| text.len() <= 2);
    let has_place = || place(object).is_some();
    object.is_empty() || first_named(object, fields::DIGIT).map_or_else(has_place, is_small)
}

/// A cell as a word. A digit that is marked as the player's is no clue.
pub(crate) fn word(value: &Value) -> Word {
    match value {
        Value::String(text) => Word::field(text, 0),
        Value::Object(cell) => match first_named(cell, fields::DIGIT) {
            Some(digit) if !is_players(cell) => word(digit),
            _ => Word::field("", 0),
        },
        _ => Word::field(&value.to_string(), 0),
    }
}

/// Whether a cell says that it is not given, or that it can be edited.
fn is_players(cell: &Map<String, Value>) -> bool {
    cell.iter().any(|(key, flag)| {
        let name = key.trim_start_matches("is");
        match values::switch(flag) {
            Some(true) => is_among(name, fields::EDITABLE),
            Some(false) => is_among(name, fields::GIVEN),
            None => false,
        }
    })
}

/// The cells of a flat list in reading order. Those that name their places may be in any order.
pub(crate) fn words(cells: &[Value], shape: Shape) -> Result<Vec<Word>, Fault> {
    let places: Vec<[usize; 2]> = cells
        .iter()
        .map_while(|cell| place(cell.as_object()?))
        .collect();
    if cells.is_empty() || places.len() < cells.len() {
        return Ok(cells.iter().map(word).collect());
    }
    let side = shape.side();
    let numbers = places.as_flattened();
    let counts_from_one = numbers.contains(&side);
    if numbers.contains(&0) == counts_from_one || numbers.iter().any(|&number| number > side) {
        let last = side - 1;
        let cause = format!("rows and columns must run from 0 to {last}, or from 1 to {side}");
        return Err(Fault::new(cause));
    }

    let first = if counts_from_one { 1 } else { 0 };
    let mut words = vec![Word::field("", 0); shape.cells()];
    let mut is_listed = vec![false; shape.cells()];
    for (cell, [row, column]) in cells.iter().zip(places) {
        let index = (row - first) * side + (column - first);
        if is_listed[index] {
            return Err(Fault::new(format!(
                "{} is listed twice",
                shape.cell_name(index)
            )));
        }
        is_listed[index] = true;
        words[index] = word(cell);
    }
    Ok(words)
}

/// The row and column that a cell names.
fn place(cell: &Map<String, Value>) -> Option<[usize; 2]> {
    let [row, column] = match first_named(cell, fields::PLACE).and_then(Value::as_array) {
        Some(pair) => <&[Value; 2]>::try_from(pair.as_slice()).ok()?.each_ref(),
        None => [
            first_named(cell, fields::ROW)?,
            first_named(cell, fields::COLUMN)?,
        ],
    };
    Some([
        values::whole_number(row)? as usize,
        values::whole_number(column)? as usize,
    ])
}

/// Whether a value lists cells that each give their place and their digit, however few.
pub(crate) fn is_placed_list(value: &Value) -> bool {
    let is_placed = |cell: &Value| {
        cell.as_object()
            .is_some_and(|cell| place(cell).is_some() && first_named(cell, fields::DIGIT).is_some())
    };
    value
        .as_array()
        .is_some_and(|cells| !cells.is_empty() && cells.iter().all(is_placed))
}

/// Leaves unread each field of a grid's cells that is set, and is neither a digit, a place, a
/// player's mark nor one of `also_read`. In a cell, even a number or a word may be a rule.
pub(crate) fn note_unknown_fields(cells: &Value, also_read: &[&str], notes: &mut Notes) {
    const KNOWN: [&[&str]; 7] = [
        fields::DIGIT,
        fields::ROW,
        fields::COLUMN,
        fields::PLACE,
        fields::GIVEN,
        fields::EDITABLE,
        fields::PLAYERS_MARKS,
    ];
    match cells {
        Value::Array(items) => {
            for item in items {
                note_unknown_fields(item, also_read, notes);
            }
        }
        Value::Object(cell) => {
            for (key, value) in cell {
                let name = fields::letters(key);
                let name = name.strip_prefix("is").unwrap_or(&name);
                // `c` is a column if it is a number, and otherwise f-puzzles' colour.
                let is_colour = name == "c" && values::number(value).is_none();
                let is_known =
                    also_read.contains(&name) || KNOWN.iter().any(|names| names.contains(&name));
                if (is_colour || !is_known) && !values::is_all_blanks(value) {
                    notes.leave_unread(key);
                }
            }
        }
        _ => {}
    }
}
