//! Finds the puzzles in a parsed JSON value.

use serde_json::{Map, Value};
use sudonet_grid::Shape;

use super::cells::is_cell_like;
use super::draft::{Draft, Drafts, Fault};
use super::fields::{self, is_among, named};
use super::parsed::Parsed;
use super::rows::{self, Row};
use super::text::read_field;
use super::variant::fpuzzles;
use super::words::Words;
use super::{beside, json_cell, whole};

/// Whether an element of an array is a record, rather than a row or a cell of one.
pub(super) fn is_record(value: &Value, shape: Shape) -> bool {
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

fn as_list(value: &Value, shape: Shape) -> Option<&Vec<Value>> {
    value
        .as_array()
        .filter(|parts| parts.iter().any(|part| is_record(part, shape)))
}

/// Reads a value that stands in the place of a record, so that it yields at least one.
/// Says whether it held anything like a puzzle.
pub(super) fn read(value: &Value, line: u64, shape: Shape, out: &mut Drafts) -> bool {
    if let Some(list) = as_list(value, shape) {
        return list.iter().fold(false, |found, element| {
            read(element, line, shape, out) | found
        });
    }
    let Some(object) = value.as_object() else {
        out.push_back(Draft::new(line, puzzle(value, shape)));
        return is_grid(value, shape);
    };
    let before = out.len();
    search(value, line, shape, out);
    let found = out.len() > before;
    if !found {
        out.push_back(Draft {
            label: label(object),
            ..Draft::invalid(line, "the JSON object has no \"puzzle\" field")
        });
    }
    found
}

/// Reads the puzzles that an object holds, if any, however deep.
pub(super) fn search(value: &Value, line: u64, shape: Shape, out: &mut Drafts) {
    let Some(object) = value.as_object() else {
        return;
    };
    if fpuzzles::is_puzzle(object) {
        let puzzle = fpuzzles::read(object);
        let solution = puzzle
            .as_ref()
            .ok()
            .and_then(|parsed| solution(object, parsed.shape()));
        return out.push_back(Draft {
            line,
            label: label(object),
            puzzle,
            solution,
        });
    }
    let size = object
        .get("size")
        .and_then(|size| size.as_u64()?.try_into().ok());
    let shape = fields::shape(size, shape, |shape| {
        named_puzzle(object, shape).is_some_and(|found| found.is_ok())
    });
    if let Some(found) = named_puzzle(object, shape) {
        let others = object
            .iter()
            .filter(|(key, _)| !is_among(key, fields::PUZZLE));
        let mut others = others.map(|(key, value)| {
            (
                key,
                value
                    .as_str()
                    .map_or_else(|| value.to_string(), str::to_owned),
            )
        });
        let found = found.and_then(|parsed| {
            others.try_fold(parsed, |parsed, (key, text)| {
                beside::with_field(parsed, key, &text)
            })
        });
        let draft = Draft {
            line,
            label: label(object),
            puzzle: found,
            solution: solution(object, shape),
        };
        return out
            .push_back(draft.prefer_unsolved(object.values().map(|value| puzzle(value, shape))));
    }
    let before = out.len();
    for (key, value) in object
        .iter()
        .filter(|(key, _)| !is_among(key, fields::SOLUTION))
    {
        let start = out.len();
        if value.is_object() || as_list(value, shape).is_some() {
            if !read(value, line, shape, out) {
                out.truncate(start);
            }
        } else if is_grid(value, shape) {
            out.push_back(Draft {
                label: Some(key.clone()),
                ..Draft::new(line, puzzle(value, shape))
            });
        }
    }
    // An only puzzle owns the label and solution that stand around it.
    if out.len() == before + 1 {
        let draft = &mut out[before];
        draft.label = label(object).or(draft.label.take());
        draft.solution = draft.solution.take().or_else(|| solution(object, shape));
    }
}

/// Whether a value under an unknown key was meant as a puzzle.
fn is_grid(value: &Value, shape: Shape) -> bool {
    let is_mostly_cells = |text: &str| 2 * weight(value, shape) > text.chars().count();
    match value.as_str() {
        Some(_) if is_id(value, shape) => false,
        Some(text) => (is_record(value, shape) && is_mostly_cells(text)) || is_damaged(text, shape),
        None => is_record(value, shape),
    }
}

/// Whether a value is a number, quoted or not, that cannot be a grid with a cell or two astray.
fn is_id(value: &Value, shape: Shape) -> bool {
    let is_no_grid = |text: &str| {
        let is_mostly_blank =
            2 * text.len() > shape.cells().max(60) && 3 * text.matches('0').count() > text.len();
        let is_near = is_mostly_blank || text.len().abs_diff(shape.cells()) <= shape.cells() / 8;
        let fits = is_near
            && text
                .chars()
                .all(|symbol| symbol == '0' || shape.digit(symbol).is_some());
        text.bytes().all(|byte| byte.is_ascii_digit())
            && !fits
            && (text.len() < 30 || whole::shape_of(text).is_none())
    };
    value.is_u64() || value.as_str().is_some_and(is_no_grid)
}

/// Whether a string is a puzzle cut short, or with an unknown blank. A UUID or a hash has several kinds of letter.
fn is_damaged(text: &str, shape: Shape) -> bool {
    let mut strangers = text.chars().filter(|&symbol| !is_cell_like(symbol, shape));
    let is_one_kind = strangers
        .next()
        .is_none_or(|first| strangers.all(|other| other == first));
    text.len() > 24
        && is_one_kind
        && !text.contains([' ', '/'])
        && whole::find_damaged(text, 0, shape).is_some()
}

fn named_puzzle(object: &Map<String, Value>, shape: Shape) -> Option<Result<Parsed, Fault>> {
    let size = format!("{0}x{0}", shape.side());
    let values = || named(object, fields::PUZZLE).filter(|value| value.as_str() != Some(&size));
    if values().next().is_none() && text(object, "status") == Some("invalid") {
        return Some(Err(fields::still_invalid(text(object, "error"))));
    }
    // A `puzzle` that is a number only names the puzzle.
    let value = values()
        .find(|value| !is_id(value, shape))
        .or_else(|| values().find(|value| !value.is_u64()))?;
    (!value.is_object() && as_list(value, shape).is_none()).then(|| puzzle(value, shape))
}

fn solution(object: &Map<String, Value>, shape: Shape) -> Option<Result<Parsed, Fault>> {
    let is_claim =
        |value: &&Value| !value.is_null() && !value.is_u64() && value.as_str() != Some("");
    let claim = named(object, fields::SOLUTION)
        .find(is_claim)
        .filter(|_| text(object, "status") != Some("multiple"))?;
    Some(puzzle(
        as_list(claim, shape).map_or(claim, |list| &list[0]),
        shape,
    ))
}

fn text<'a>(object: &'a Map<String, Value>, key: &str) -> Option<&'a str> {
    object.get(key)?.as_str()
}

fn label(object: &Map<String, Value>) -> Option<String> {
    named(object, fields::LABEL).find_map(|value| match value {
        Value::String(label) => Some(label.clone()),
        Value::Number(id) => Some(id.to_string()),
        _ => None,
    })
}

/// Reads a string, an array of cells or an array of rows.
fn puzzle(value: &Value, shape: Shape) -> Result<Parsed, Fault> {
    let is_row = |part: &Value| {
        part.is_array() || part.as_str().is_some_and(|text| text.chars().count() > 3)
    };
    let row = |part: &Value| {
        let cells = match part {
            Value::Array(cells) => Words {
                words: cells.iter().map(json_cell::word).collect(),
                ..Words::default()
            },
            _ => Words::of(&json_cell::word(part).text, shape),
        };
        Row { line: 0, cells }
    };
    match value {
        Value::String(text) => read_field(text, shape),
        Value::Array(parts) if parts.iter().any(is_row) => {
            rows::read(&parts.iter().map(row).collect::<Vec<_>>(), shape)
        }
        Value::Array(cells) => whole::from_cells(&json_cell::words(cells, shape)?, shape),
        _ => Err(Fault::new("the puzzle is neither a string nor an array")),
    }
    .map_err(Fault::unplaced)
}
