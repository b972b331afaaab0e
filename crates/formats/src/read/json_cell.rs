//! Cells that are JSON objects, such as `{"row": 0, "col": 4, "value": 7, "given": true}`.

use serde_json::{Map, Value};
use sudonet_grid::Shape;

use super::draft::Fault;
use super::fields::{self, first_named};
use super::words::Word;

/// Whether an object has the fields of a cell. An empty cell may have none.
pub(super) fn is_cell(object: &Map<String, Value>) -> bool {
    let is_small =
        |value: &Value| !value.is_array() && value.as_str().is_none_or(|text| text.len() <= 2);
    let has_place = || {
        first_named(object, fields::ROW).is_some() && first_named(object, fields::COLUMN).is_some()
    };
    object.is_empty() || first_named(object, fields::DIGIT).map_or_else(has_place, is_small)
}

/// A cell as a word. A digit that is marked as the player's is no clue.
pub(super) fn word(value: &Value) -> Word {
    match value {
        Value::String(text) => Word::field(text, 0),
        Value::Object(cell) => {
            let says = |names: &[&str], truth: bool| {
                let mut flags = cell
                    .iter()
                    .filter(|(_, flag)| **flag == truth || **flag == u8::from(truth));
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
pub(super) fn words(cells: &[Value], shape: Shape) -> Result<Vec<Word>, Fault> {
    let place = |cell: &Value| {
        let number = |names| usize::try_from(first_named(cell.as_object()?, names)?.as_u64()?).ok();
        Some([number(fields::ROW)?, number(fields::COLUMN)?])
    };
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
