//! Finds the puzzles in a parsed JSON value.

use serde_json::{Map, Value};
use sudonet_grid::Shape;

use super::cells::is_cell_like;
use super::draft::{Draft, Drafts, Fault};
use super::fields::{self, is_among, named};
use super::map::Map as CellMap;
use super::named::CAGES_ADVICE;
use super::notes::Notes;
use super::parsed::Parsed;
use super::rows::{self, Row};
use super::text::read_field;
use super::variant::fpuzzles;
use super::words::Words;
use super::{json_cell, values, whole};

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
            ..Draft::invalid(line, without_puzzle(object))
        });
    }
    found
}

fn without_puzzle(object: &Map<String, Value>) -> String {
    let cause = "the JSON object has no \"puzzle\" field";
    let is_cage = object.values().any(Value::is_number) && object.values().any(Value::is_array);
    if is_cage && object.len() <= 3 {
        format!("{cause}; if it is a cage, {CAGES_ADVICE}")
    } else {
        cause.to_owned()
    }
}

/// Reads the puzzles that an object holds, if any, however deep.
fn search(value: &Value, line: u64, shape: Shape, out: &mut Drafts) {
    let mut found = Drafts::new();
    search_rest(value, line, shape, &mut found);
    out.append(&mut found);
}

/// The same for an object whose lists of puzzles have already been read into `out`.
pub(super) fn search_rest(value: &Value, line: u64, shape: Shape, out: &mut Drafts) {
    let Some(object) = value.as_object() else {
        return;
    };
    if fpuzzles::is_puzzle(object) {
        return out.push_back(Draft {
            label: label(object),
            ..Draft::new(line, fpuzzles::read(object))
        });
    }
    let shape = stated_shape(object, shape);
    match named_puzzle(object, shape) {
        Some((key, found)) => out.push_back(record(object, key, found, line, shape)),
        None => search_members(object, line, shape, out),
    }
}

/// The shape of an object's `size`, if its puzzle fits that and not the one asked for.
fn stated_shape(object: &Map<String, Value>, asked: Shape) -> Shape {
    let size = fields::first_named(object, &["size"]).and_then(values::whole_number);
    let fits = |shape| match named_puzzle(object, shape) {
        Some((_, found)) => found.is_ok(),
        None => object
            .values()
            .any(|value| is_grid(value, shape) && puzzle(value, shape).is_ok()),
    };
    fields::shape(size.map(|size| size as usize), asked, fits)
}

/// The record of an object that has its puzzle under a usual key.
fn record(
    object: &Map<String, Value>,
    puzzle_key: &str,
    found: Result<Parsed, Fault>,
    line: u64,
    shape: Shape,
) -> Draft {
    let draft = Draft {
        line,
        label: label(object),
        puzzle: found,
        solution: solution(object, shape),
    };
    let mut draft = draft.prefer_unsolved(object.values().map(|value| puzzle(value, shape)));
    let Ok(board) = &draft.puzzle else {
        return draft;
    };
    let is_own = text(object, "status").is_some_and(fields::is_status);
    let mut notes = Notes::default();
    for (key, value) in object {
        let is_taken = key == puzzle_key
            || fields::is_players_work(key)
            || (is_own && fields::OWN.contains(&key.as_str()));
        let is_own_clues = is_own && key == "puzzle";
        if !is_taken && !is_own_clues && !is_game(value, board, shape) {
            notes.field(key, value, board.shape());
        }
    }
    draft.note(&notes);
    draft
}

/// Whether a value is this board with digits added.
fn is_game(value: &Value, board: &Parsed, shape: Shape) -> bool {
    is_grid(value, shape) && puzzle(value, shape).is_ok_and(|game| game.continues(board))
}

/// Reads the puzzles under an object's own keys, and tells each what the other members say.
fn search_members(object: &Map<String, Value>, line: u64, shape: Shape, out: &mut Drafts) {
    let before = out.len();
    let mut notes = Notes::default();
    let mut games = Drafts::new();
    let mut bare_grids = 0;
    for (key, value) in object {
        let found = puzzles_under(key, value, line, shape);
        if found.is_empty() {
            notes.field(key, value, shape);
        }
        let is_bare =
            is_grid(value, shape) && as_list(value, shape).is_none() && !value.is_object();
        bare_grids += usize::from(is_bare);
        // Past a few grids side by side, the object is a collection and not one game.
        let may_be_game = |draft: &Draft| {
            fields::is_game(key)
                || (is_bare && bare_grids <= 3 && !is_copy(draft, out) && is_game_of(draft, out))
        };
        let (saved, boards): (Drafts, Drafts) = found.into_iter().partition(may_be_game);
        games.extend(saved);
        out.extend(boards);
    }
    games.retain(|game| !is_game_of(game, out));
    out.extend(games);
    for draft in out.iter_mut().skip(before) {
        draft.note(&notes);
    }
    // An only puzzle owns the label and solution that stand around it.
    if out.len() == before + 1 {
        let draft = &mut out[before];
        draft.label = label(object).or(draft.label.take());
        draft.solution = draft.solution.take().or_else(|| solution(object, shape));
    }
}

fn is_copy(draft: &Draft, others: &Drafts) -> bool {
    let mut others = others.iter().filter_map(|other| other.puzzle.as_ref().ok());
    draft
        .puzzle
        .as_ref()
        .is_ok_and(|parsed| others.any(|other| other.puzzle == parsed.puzzle))
}

/// Whether a record is one of these boards with a player's digits in it.
fn is_game_of(game: &Draft, boards: &Drafts) -> bool {
    let mut boards = boards.iter().filter_map(|board| board.puzzle.as_ref().ok());
    game.puzzle
        .as_ref()
        .is_ok_and(|game| boards.any(|board| game.continues(board)))
}

/// The records under a key that is not one of the usual ones for a puzzle.
fn puzzles_under(key: &str, value: &Value, line: u64, shape: Shape) -> Drafts {
    let mut found = Drafts::new();
    if is_among(key, fields::SOLUTION) || CellMap::of_value(value, shape).is_some() {
        return found;
    }
    if value.is_object() || as_list(value, shape).is_some() {
        if !read(value, line, shape, &mut found) {
            found.clear();
        }
    } else if is_grid(value, shape) {
        found.push_back(Draft {
            label: Some(key.to_owned()),
            ..Draft::new(line, puzzle(value, shape))
        });
    }
    let mut notes = Notes::default();
    notes.title(key);
    for draft in &mut found {
        draft.note(&notes);
    }
    found
}

/// What a member of an object says about the puzzles that are listed under its other keys.
pub(super) fn notes_beside_puzzles(key: &str, value: &Value, shape: Shape) -> Notes {
    let mut notes = Notes::default();
    if puzzles_under(key, value, 0, shape).is_empty() {
        notes.field(key, value, shape);
    }
    notes
}

/// Whether a value under an unknown key was meant as a puzzle.
fn is_grid(value: &Value, shape: Shape) -> bool {
    let is_mostly_cells = |text: &str| 2 * weight(value, shape) > text.chars().count();
    let is_other_size = || {
        let rows = value.as_array().map_or(0, Vec::len);
        rows >= 4 && rows * rows == weight(value, shape) && value[0].is_string()
    };
    match value.as_str() {
        Some(_) if is_id(value, shape) => false,
        Some(text) => (is_record(value, shape) && is_mostly_cells(text)) || is_damaged(text, shape),
        None => is_record(value, shape) || json_cell::is_placed_list(value) || is_other_size(),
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

/// The puzzle under the best of the usual keys, and that key.
fn named_puzzle(
    object: &Map<String, Value>,
    shape: Shape,
) -> Option<(&str, Result<Parsed, Fault>)> {
    let size = format!("{0}x{0}", shape.side());
    let members = || {
        let named = |known: &&str| object.iter().find(|(key, _)| fields::is_called(key, known));
        fields::PUZZLE
            .iter()
            .filter_map(named)
            .filter(|(_, value)| value.as_str() != Some(&size))
    };
    if members().next().is_none() && text(object, "status") == Some("invalid") {
        return Some(("error", Err(fields::still_invalid(text(object, "error")))));
    }
    // A `puzzle` that is a number only names the puzzle.
    let (key, value) = members()
        .find(|(_, value)| !is_id(value, shape))
        .or_else(|| members().find(|(_, value)| !value.is_u64()))?;
    if value.is_object() || as_list(value, shape).is_some() {
        return None;
    }
    Some((key, puzzle(value, shape)))
}

fn solution(object: &Map<String, Value>, shape: Shape) -> Option<Result<Parsed, Fault>> {
    let is_claim =
        |value: &&Value| !values::is_empty(value) && !value.is_u64() && !value.is_boolean();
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
    let parsed = match value {
        Value::String(text) => read_field(text, shape),
        Value::Array(parts) if parts.iter().any(is_row) => {
            rows::read(&parts.iter().map(row).collect::<Vec<_>>(), shape)
        }
        Value::Array(cells) => whole::from_cells(&json_cell::words(cells, shape)?, shape),
        _ => Err(Fault::new("the puzzle is neither a string nor an array")),
    };
    let mut parsed = parsed.map_err(Fault::unplaced)?;
    json_cell::note_unknown_fields(value, &[], &mut parsed.notes);
    Ok(parsed)
}
