//! Tells the drawings that may be rules from those that only repeat one.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::item::items;
use crate::read::puzzle::values;

pub(super) const KEYS: &[&str] = &["text", "line", "circle", "rectangle", "cage"];

/// The lines that f-puzzles cannot show by itself, so that setters and add-ons draw each again.
const DRAWN_AGAIN: &[&str] = &[
    "whispers",
    "renban",
    "nabner",
    "regionsumline",
    "zipperline",
    "doublearrow",
    "lockout",
    "slowthermometer",
    "entropicline",
    "modularline",
];

/// Whether drawings only show fog, or rules that have keys of their own.
pub(super) fn only_repeat_rules(drawings: &Value, puzzle: &Map<String, Value>) -> bool {
    let mut lines_of_rules = HashSet::new();
    for key in DRAWN_AGAIN {
        for item in items(puzzle.get(*key)) {
            lines_of_rules.extend(item.get("lines"));
        }
    }
    let repeats = |drawing: &Value| {
        lines_of_rules.contains(&drawing["lines"])
            || !values::is_empty(&drawing["fromConstraint"])
            || !values::is_empty(&drawing["isNewConstraint"])
            || matches!(drawing["value"].as_str(), Some("FOW" | "FOGLIGHT"))
    };
    drawings.is_array() && items(Some(drawings)).all(repeats)
}
