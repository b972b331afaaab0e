//! Switches, numbers and empty values, in the spellings that editors and scripts give them.

use serde_json::Value;

use super::fields;

const ON: &[&str] = &["true", "yes", "y", "on"];
const OFF: &[&str] = &["false", "no", "n", "off", "none", "null"];

/// Whether a value is on or off, if it is a switch at all.
pub(crate) fn switch(value: &Value) -> Option<bool> {
    if let Some(state) = worded_switch(value) {
        return Some(state);
    }
    match number(value)? {
        0.0 => Some(false),
        1.0 => Some(true),
        _ => None,
    }
}

/// The same for a value that can only be a switch, which 0 and 1 are not.
pub(crate) fn worded_switch(value: &Value) -> Option<bool> {
    let Value::String(text) = value else {
        return value.as_bool();
    };
    let is_among = |words: &[&str]| {
        words
            .iter()
            .any(|word| word.eq_ignore_ascii_case(text.trim()))
    };
    if is_among(ON) {
        Some(true)
    } else if is_among(OFF) {
        Some(false)
    } else {
        None
    }
}

/// A number, in quotes or not.
pub(crate) fn number(value: &Value) -> Option<f64> {
    match value {
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_f64(),
    }
}

/// A whole number that is not negative. Some writers of JSON give every number a point.
pub(crate) fn whole_number(value: &Value) -> Option<u32> {
    let number = number(value)?;
    let whole = number as u32;
    (f64::from(whole) == number).then_some(whole)
}

/// Whether a value was left out: `null`, or a text of nothing but spaces.
pub(crate) fn is_blank(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty())
}

/// Whether a value is blank, off or 0, or holds only such values. Editors write a solution or a
/// cell's marks so before there are any.
pub(crate) fn is_all_blanks(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().all(is_all_blanks),
        Value::Object(members) => members.values().all(is_all_blanks),
        _ => is_blank(value) || switch(value) == Some(false),
    }
}

/// Whether a value says nothing.
///
/// A lone 0 is a switch that is off. But in a list it may be the first cell, as in `"even": [0]`,
/// unless the list is a whole grid of blanks.
pub(crate) fn is_empty(value: &Value) -> bool {
    match value {
        Value::Array(items) if is_grid_sized(items) => is_all_blanks(value),
        Value::Array(items) => items.iter().all(|item| is_empty(item) && !is_zero(item)),
        Value::Object(members) => members
            .iter()
            .all(|(key, member)| is_empty_member(key, member)),
        _ => is_all_blanks(value),
    }
}

/// Whether a member of an object says nothing. `"row": 0` does say something.
pub(crate) fn is_empty_member(key: &str, value: &Value) -> bool {
    is_empty(value) && !(is_zero(value) && fields::is_place(key))
}

fn is_zero(value: &Value) -> bool {
    number(value) == Some(0.0)
}

/// Whether a list has an item for each cell of a square grid, or a list for each of its rows.
fn is_grid_sized(items: &[Value]) -> bool {
    const SMALLEST_SIDE: usize = 4;
    let side = items.len().isqrt();
    let is_flat_grid = side >= SMALLEST_SIDE && side * side == items.len();
    let is_row = |item: &Value| item.as_array().is_some_and(|row| row.len() == items.len());
    is_flat_grid || (items.len() >= SMALLEST_SIDE && items.iter().all(is_row))
}

/// A field of a table or an attribute of XML, either of which may hold a list or an object.
pub(crate) fn of_text(text: &str) -> Value {
    if text.starts_with(['[', '{'])
        && let Ok(value) = serde_json::from_str(text)
    {
        return value;
    }
    Value::from(text)
}
