//! Tells the fields that cannot be rules from those that may be.

use regex::regex;
use serde_json::Value;
use sudonet_grid::Shape;

use super::fields::{self, letters};
use super::named::Named;
use super::{prose, values};

/// Whether a value that is set cannot be a rule: a number, a date, a name or a short text.
/// `name` is its key, as [`letters`] gives it.
pub(crate) fn is_harmless(name: &str, value: &Value, shape: Shape) -> bool {
    if values::worded_switch(value).is_some() {
        return false;
    }
    // Elsewhere a 1 is a number, but under `antibishop` or `knight` it can only be a switch.
    if values::switch(value).is_some() && regex!("^anti|^king|knight").is_match(name) {
        return false;
    }
    match value {
        Value::Array(items) => items
            .iter()
            .all(|item| item.as_str().is_some_and(is_ipuz_sudoku)),
        Value::Object(members) => members.iter().all(|(key, member)| {
            let name = letters(key);
            values::is_empty_member(key, member)
                || (is_description(&name) && is_harmless(&name, member, shape))
        }),
        Value::String(_) if is_description(name) => true,
        Value::String(text) if fields::is_kind(name) => is_known_kind(text),
        Value::String(text) if fields::RULES.contains(&name) => {
            // A variant's name is read, since the puzzle must then have that rule.
            prose::is_plain_sudoku(text) || Named::is_whole_of(name, text)
        }
        Value::String(text) => is_short_text(text, shape),
        _ => true,
    }
}

/// Whether a key only names a puzzle, or says who made it and how.
fn is_description(name: &str) -> bool {
    fields::is_about(name) || fields::LABEL.contains(&name)
}

/// Whether each item of a `type` or `kind` is plain sudoku, or a variant that is known by name.
/// Any other word is most likely the name of a variant that sudonet has not heard of.
pub(crate) fn is_known_kind(text: &str) -> bool {
    if is_ipuz_sudoku(text) || prose::is_plain_sudoku(text) {
        return true;
    }
    let is_known =
        |item: &str| prose::is_plain_kind(item) || !Named::in_value("type", item).is_empty();
    !prose::is_long(text) && text.split(Named::BETWEEN_ITEMS).all(is_known)
}

fn is_ipuz_sudoku(kind: &str) -> bool {
    regex!("^https?://ipuz\\.org/sudoku(?:#[0-9]+)?$").is_match(kind)
}

fn is_short_text(text: &str, shape: Shape) -> bool {
    let link_uuid_or_date = regex!(
        "(?i-u)^(?:https?://[!-~]+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\
         |[0-9]{4}-[0-9]{2}-[0-9]{2}[-+0-9:. tz]*)$"
    );
    if link_uuid_or_date.is_match(text) {
        return true;
    }
    let has_mark_for_each_cell = !text.contains(' ') && text.chars().count() == shape.cells();
    if has_mark_for_each_cell {
        return false;
    }
    let is_hash = regex!("^[0-9a-f]{16,64}$").is_match(text);
    let names_cell = regex!("(?i-u)r[0-9]+c[0-9]+").is_match(text);
    let lists_numbers = regex!("^[-0-9.]+(?:[ ,;|]+[-0-9.]+){3,}$").is_match(text);
    let says_much =
        prose::is_long(text) || names_cell || lists_numbers || prose::speaks_of_rules(text);
    is_hash || !says_much || prose::is_plain_sudoku(text)
}
