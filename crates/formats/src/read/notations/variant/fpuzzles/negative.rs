//! The items of the key `negative`, which lists the marks whose absence is a clue too.

use std::collections::BTreeSet;

use serde_json::{Map, Value};
use sudonet_grid::{Constraint, Shape};

use super::inside::{USUAL_DIFFERENCE, USUAL_RATIO};
use super::item::{Item, Made, items};

pub(super) fn read(mark: &Value, puzzle: &Map<String, Value>, shape: Shape) -> Made {
    match mark.as_str() {
        Some("xv") => Ok(vec![Constraint::NoXv]),
        Some(key @ "ratio") => {
            let ratios = dot_values(puzzle.get(key), USUAL_RATIO, shape);
            Ok(ratios.into_iter().map(Constraint::NoRatio).collect())
        }
        Some(key @ "difference") => {
            let gaps = dot_values(puzzle.get(key), USUAL_DIFFERENCE, shape);
            Ok(gaps.into_iter().map(Constraint::NoDifference).collect())
        }
        Some("foglight" | "fogofwar") => Ok(Vec::new()),
        _ => Err(format!(
            "{:.30} is a constraint that sudonet lacks",
            mark.to_string()
        )),
    }
}

/// Each value that the dots of one colour have, since the rule covers them all.
fn dot_values(dots: Option<&Value>, usual: u8, shape: Shape) -> BTreeSet<u8> {
    let mut used = BTreeSet::new();
    for fields in items(dots) {
        // A value that cannot be read is reported under the dot's own key.
        if let Ok(value) = (Item { fields, shape }).small_value(usual) {
            used.insert(value);
        }
    }
    if used.is_empty() {
        used.insert(usual);
    }
    used
}
