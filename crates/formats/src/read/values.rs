//! Switches, numbers and empty values, in the spellings that editors and scripts give them.

use serde_json::Value;

const ON: &[&str] = &["true", "yes", "y", "on"];
const OFF: &[&str] = &["false", "no", "n", "off", "none", "null"];

/// Whether a value is on or off, if it is a switch at all.
pub(super) fn switch(value: &Value) -> Option<bool> {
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
pub(super) fn worded_switch(value: &Value) -> Option<bool> {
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
pub(super) fn number(value: &Value) -> Option<f64> {
    match value {
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_f64(),
    }
}

/// A whole number that is not negative. Some writers of JSON give every number a point.
pub(super) fn whole_number(value: &Value) -> Option<u32> {
    let number = number(value)?;
    let whole = number as u32;
    (f64::from(whole) == number).then_some(whole)
}

/// Whether a value was left out: `null`, or a text of nothing but spaces.
pub(super) fn is_blank(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty())
}

/// Whether a value says nothing: it is blank or off, or holds only such values.
pub(super) fn is_empty(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().all(is_empty),
        Value::Object(members) => members.values().all(is_empty),
        _ => is_blank(value) || switch(value) == Some(false),
    }
}

/// A field of a table or an attribute of XML, either of which may hold a list or an object.
pub(super) fn of_text(text: &str) -> Value {
    if text.starts_with(['[', '{'])
        && let Ok(value) = serde_json::from_str(text)
    {
        return value;
    }
    Value::from(text)
}
