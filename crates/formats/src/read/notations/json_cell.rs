//! Cells that are JSON objects, such as `{"row": 0, "col": 4, "value": 7, "given": true}`.

use serde_json::{Map, Value};
use sudonet_grid::Shape;

use super::words::Word;
use crate::read::puzzle::fault::Fault;
use crate::read::puzzle::fields::{self, first_named};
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
        Value::Object(cell) => {
            let says = |names: &[&str], truth: bool| {
                let mut flags = cell
                    .iter()
                    .filter(|(_, flag)| values::switch(flag) == Some(truth));
                flags.any(|(key, _)| fields::is_among(key.trim_start_matches("is"), names))
            };
            let is_entry = says(fields::GIVEN, false) || says(fields::EDITABLE, true);
            word(
                first_named(cell, fields::DIGIT)
                    .filter(|_| !is_entry)
                    .unwrap_or(&Value::Null),
            )
        }
        _ => Word::field(&value.to_string(), 0),
    }
}

/// The cells of a flat list in reading order. Those that name their places may be in any order.
pub(crate) fn words(cells: &[Value], shape: Shape) -> Result<Vec<Word>, Fault> {
    let place = |cell: &Value| place(cell.as_object()?);
    let Some(places) = cells
        .iter()
        .map(place)
        .collect::<Option<Vec<_>>>()
        .filter(|places| !places.is_empty())
    else {
        return Ok(cells.iter().map(word).collect());
    };
    let (side, is_used) = (shape.side(), |number: usize| {
        places.as_flattened().contains(&number)
    });
    if is_used(0) == is_used(side) || places.as_flattened().iter().any(|&number| number > side) {
        return Err(Fault::new(format!(
            "rows and columns must run from 0 to {}, or from 1 to {side}",
            side - 1
        )));
    }
    let (mut words, first) = (vec![None; shape.cells()], usize::from(is_used(side)));
    for (cell, [row, column]) in cells.iter().zip(
        places
            .iter()
            .map(|place| place.map(|number| number - first)),
    ) {
        if words[row * side + column].replace(word(cell)).is_some() {
            return Err(Fault::new(format!(
                "r{}c{} is listed twice",
                row + 1,
                column + 1
            )));
        }
    }
    Ok(words
        .into_iter()
        .map(|word| word.unwrap_or_else(|| Word::field("", 0)))
        .collect())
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
