//! A JSON object that has its puzzle, label and solution under the usual keys.

use serde_json::{Map, Value};
use sudonet_grid::Shape;

use super::grid_value;
use crate::read::puzzle::draft::Draft;
use crate::read::puzzle::fault::Fault;
use crate::read::puzzle::fields::{self, first_named, is_called, named};
use crate::read::puzzle::notes::Notes;
use crate::read::puzzle::parsed::Parsed;
use crate::read::puzzle::values;

/// The puzzle under the best of the usual keys.
pub(crate) struct KeyedPuzzle<'a> {
    key: &'a str,
    puzzle: Result<Parsed, Fault>,
}

pub(crate) fn keyed_puzzle(object: &Map<String, Value>, shape: Shape) -> Option<KeyedPuzzle<'_>> {
    // `"grid": "9x9"` only gives the size.
    let size = format!("{0}x{0}", shape.side());
    let mut members = Vec::new();
    for known in fields::PUZZLE {
        if let Some((key, value)) = object.iter().find(|(key, _)| is_called(key, known))
            && value.as_str() != Some(&size)
        {
            members.push((key, value));
        }
    }
    if members.is_empty() && text(object, "status") == Some("invalid") {
        let puzzle = Err(fields::still_invalid(text(object, "error")));
        return Some(KeyedPuzzle {
            key: "error",
            puzzle,
        });
    }
    // A `puzzle` that is a number only names the puzzle.
    let best = members
        .iter()
        .find(|(_, value)| !grid_value::is_id(value, shape));
    let (key, value) = best.or_else(|| members.iter().find(|(_, value)| !value.is_u64()))?;
    if value.is_object() || grid_value::as_list(value, shape).is_some() {
        return None;
    }
    let puzzle = grid_value::puzzle(value, shape);
    Some(KeyedPuzzle { key, puzzle })
}

/// The shape of an object's `size`, if its puzzle fits that and not the one asked for.
pub(crate) fn stated_shape(object: &Map<String, Value>, asked: Shape) -> Shape {
    let size = first_named(object, &["size"]).and_then(values::whole_number);
    let fits = |shape| match keyed_puzzle(object, shape) {
        Some(keyed) => keyed.puzzle.is_ok(),
        None => object
            .values()
            .any(|value| good_grid(value, shape).is_some()),
    };
    fields::shape(size.map(|size| size as usize), asked, fits)
}

/// The record of an object, with what its other members say about its puzzle.
pub(crate) fn record(
    object: &Map<String, Value>,
    keyed: KeyedPuzzle,
    line: u64,
    shape: Shape,
) -> Draft {
    let mut draft = Draft {
        line,
        label: label(object),
        puzzle: keyed.puzzle,
        solution: solution(object, shape),
    };
    draft.prefer_unsolved(
        object
            .values()
            .map(|value| grid_value::puzzle(value, shape)),
    );
    let Ok(board) = &draft.puzzle else {
        return draft;
    };

    let is_own = text(object, "status").is_some_and(fields::is_status);
    let mut notes = Notes::default();
    for (key, value) in object {
        if is_own
            && key == fields::IGNORED
            && let Ok(names) = serde_json::from_value::<Vec<String>>(value.clone())
        {
            for name in names {
                notes.leave_unread(&name);
            }
            continue;
        }
        // sudonet writes `puzzle` beside `puzzle_marks` too.
        let is_own_field = is_own && (key == "puzzle" || fields::OWN.contains(&key.as_str()));
        if key == keyed.key || is_own_field || fields::is_players_work(key) {
            continue;
        }
        let is_game = good_grid(value, shape).is_some_and(|game| game.continues(board));
        if !is_game {
            notes.field(key, value, board.shape());
        }
    }
    draft.note(&notes);
    draft
}

/// The puzzle of a value that is meant as a grid, and has no fault.
fn good_grid(value: &Value, shape: Shape) -> Option<Parsed> {
    if !grid_value::is_grid(value, shape) {
        return None;
    }
    grid_value::puzzle(value, shape).ok()
}

/// The solution that an object claims. Of a list, that is the first.
pub(crate) fn solution(object: &Map<String, Value>, shape: Shape) -> Option<Result<Parsed, Fault>> {
    if text(object, "status") == Some("multiple") {
        return None;
    }
    let is_claim =
        |value: &&Value| !values::is_all_blanks(value) && !value.is_u64() && !value.is_boolean();
    let claim = named(object, fields::SOLUTION).find(is_claim)?;
    let first = grid_value::as_list(claim, shape).map_or(claim, |list| &list[0]);
    Some(grid_value::puzzle(first, shape))
}

pub(crate) fn label(object: &Map<String, Value>) -> Option<String> {
    named(object, fields::LABEL).find_map(|value| match value {
        Value::String(label) => Some(label.clone()),
        Value::Number(id) => Some(id.to_string()),
        _ => None,
    })
}

fn text<'a>(object: &'a Map<String, Value>, key: &str) -> Option<&'a str> {
    object.get(key)?.as_str()
}
