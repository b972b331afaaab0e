//! Whether a JSON value is one grid or a list of them, and the puzzle of one that is a grid.

use serde_json::Value;
use sudonet_grid::Shape;

use crate::read::notations::cells::is_cell_like;
use crate::read::notations::row::Row;
use crate::read::notations::words::Words;
use crate::read::notations::{json_cell, rows, runs, whole};
use crate::read::puzzle::fault::Fault;
use crate::read::puzzle::fields::{self, is_among};
use crate::read::puzzle::parsed::Parsed;
use crate::read::records::field::read_field;

/// Whether an element of an array is a record, rather than a row or a cell of one.
pub(crate) fn is_record(value: &Value, shape: Shape) -> bool {
    let holds_puzzle = |(key, value): (&String, &Value)| {
        value.is_object()
            || is_record(value, shape)
            || (value.is_string() && is_among(key, fields::PUZZLE))
    };
    match value.as_object() {
        Some(object) => !json_cell::is_cell(object) || object.iter().any(holds_puzzle),
        None => weight(value, shape) >= (shape.cells() * 3 / 4).min(60),
    }
}

/// About how many cells a value holds.
fn weight(value: &Value, shape: Shape) -> usize {
    match value {
        Value::Array(parts) => parts.iter().map(|part| weight(part, shape).max(1)).sum(),
        Value::String(text) => text
            .chars()
            .filter(|&symbol| is_cell_like(symbol, shape))
            .count(),
        _ => 1,
    }
}

/// The elements of a value that is a list of records.
pub(crate) fn as_list(value: &Value, shape: Shape) -> Option<&Vec<Value>> {
    value
        .as_array()
        .filter(|parts| parts.iter().any(|part| is_record(part, shape)))
}

/// Whether a value under an unknown key was meant as a puzzle.
pub(crate) fn is_grid(value: &Value, shape: Shape) -> bool {
    if let Some(text) = value.as_str() {
        let is_mostly_cells = 2 * weight(value, shape) > text.chars().count();
        return !is_id(value, shape)
            && ((is_mostly_cells && is_record(value, shape)) || is_damaged(text, shape));
    }
    if is_record(value, shape) || json_cell::is_placed_list(value) {
        return true;
    }
    // The rows of a smaller grid than was asked for.
    let rows = value.as_array().map_or(0, Vec::len);
    rows >= 4 && value[0].is_string() && rows * rows == weight(value, shape)
}

/// Whether a value is a number, quoted or not, that cannot be a grid with a cell or two astray.
pub(crate) fn is_id(value: &Value, shape: Shape) -> bool {
    let Some(text) = value.as_str() else {
        return value.is_u64();
    };
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return false;
    }
    let is_long = 2 * text.len() > shape.cells().max(60);
    let is_mostly_blank = is_long && 3 * text.matches('0').count() > text.len();
    let is_about_right = text.len().abs_diff(shape.cells()) <= shape.cells() / 8;
    let has_only_cells = text
        .chars()
        .all(|symbol| symbol == '0' || shape.digit(symbol).is_some());
    let may_be_grid = (is_mostly_blank || is_about_right) && has_only_cells;
    !may_be_grid && (text.len() < 30 || whole::shape_of(text).is_none())
}

/// Whether a string is a puzzle that is cut short, or has an unknown blank. A UUID or a hash is
/// neither, since it has several different letters.
fn is_damaged(text: &str, shape: Shape) -> bool {
    let mut strangers = text.chars().filter(|&symbol| !is_cell_like(symbol, shape));
    let is_one_kind = strangers
        .next()
        .is_none_or(|first| strangers.all(|other| other == first));
    text.len() > 24
        && is_one_kind
        && !text.contains([' ', '/'])
        && runs::find_damaged(text, 0, shape).is_some()
}

/// Reads a string, an array of cells or an array of rows.
pub(crate) fn puzzle(value: &Value, shape: Shape) -> Result<Parsed, Fault> {
    let parsed = match value {
        Value::String(text) => read_field(text, shape),
        Value::Array(parts) if parts.iter().any(is_row) => {
            let rows: Vec<Row> = parts.iter().map(|part| row(part, shape)).collect();
            rows::read(&rows, shape)
        }
        Value::Array(cells) => whole::from_cells(&json_cell::words(cells, shape)?, shape),
        _ => Err(Fault::of_grid("is neither a string nor an array")),
    };
    let mut parsed = parsed.map_err(Fault::unplaced)?;
    json_cell::note_unknown_fields(value, &[], &mut parsed.notes);
    Ok(parsed)
}

fn is_row(part: &Value) -> bool {
    part.is_array() || part.as_str().is_some_and(|text| text.chars().count() > 3)
}

fn row(part: &Value, shape: Shape) -> Row {
    let cells = match part {
        Value::Array(cells) => Words {
            words: cells.iter().map(json_cell::word).collect(),
            ..Words::default()
        },
        _ => Words::of(&json_cell::word(part).text, shape),
    };
    Row { line: 0, cells }
}
