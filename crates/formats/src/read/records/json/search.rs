//! Finds the puzzles in a parsed JSON value.

use serde_json::{Map, Value};
use sudonet_grid::Shape;

use super::{grid_value, object, with_rules};
use crate::read::notations::variant::fpuzzles;
use crate::read::puzzle::draft::{Draft, Drafts};
use crate::read::puzzle::fields::{self, is_among};
use crate::read::puzzle::map::CellMap;
use crate::read::puzzle::named::CAGES_ADVICE;
use crate::read::puzzle::notes::Notes;
use crate::read::puzzle::parsed::Parsed;

/// Reads a value that stands in the place of a record, so that it yields at least one.
/// Says whether it held anything like a puzzle.
pub(crate) fn read(value: &Value, line: u64, shape: Shape, out: &mut Drafts) -> bool {
    if let Some(list) = grid_value::as_list(value, shape) {
        let mut has_puzzle = false;
        for element in list {
            has_puzzle |= read(element, line, shape, out);
        }
        return has_puzzle;
    }
    let Some(members) = value.as_object() else {
        out.push_back(Draft::new(line, grid_value::puzzle(value, shape)));
        return grid_value::is_grid(value, shape);
    };
    // A list of its own, so that no earlier record is taken for the board of a saved game here.
    let mut found = Drafts::new();
    search_rest(value, line, shape, &mut found);
    if found.is_empty() {
        let mut draft = Draft::invalid(line, without_puzzle(members));
        draft.label = object::label(members);
        out.push_back(draft);
        return false;
    }
    out.append(&mut found);
    true
}

fn without_puzzle(object: &Map<String, Value>) -> String {
    let cause = "the JSON object has no \"puzzle\" field";
    let is_cage = object.values().any(Value::is_number) && object.values().any(Value::is_array);
    let is_board = object.contains_key("killercage") && !object.contains_key("size");
    if is_board {
        format!("{cause}; if it is in f-puzzles' form, it needs a \"size\"")
    } else if is_cage && object.len() <= 3 {
        format!("{cause}; if it is a cage, {CAGES_ADVICE}")
    } else {
        cause.to_owned()
    }
}

/// Reads the puzzles that an object holds, if any, however deep. `out` has those that have already
/// streamed out of its lists.
pub(crate) fn search_rest(value: &Value, line: u64, shape: Shape, out: &mut Drafts) {
    let Some(members) = value.as_object() else {
        return;
    };
    if fpuzzles::is_puzzle(members) {
        let mut draft = Draft::new(line, fpuzzles::read(members));
        draft.label = object::label(members);
        out.push_back(draft);
        return;
    }
    if let Some(draft) = with_rules::record(members, line) {
        out.push_back(draft);
        return;
    }
    let shape = object::stated_shape(members, shape);
    match object::keyed_puzzle(members, shape) {
        Some(keyed) => out.push_back(object::record(members, keyed, line, shape)),
        None => search_members(members, line, shape, out),
    }
}

/// Reads the puzzles under an object's own keys, and tells each what the other members say.
fn search_members(members: &Map<String, Value>, line: u64, shape: Shape, out: &mut Drafts) {
    let before = out.len();
    let mut notes = Notes::default();
    let mut games = Drafts::new();
    let mut bare_grids = 0;
    for (key, value) in members {
        let found = puzzles_under(key, value, line, shape);
        if found.is_empty() {
            notes.field(key, value, shape);
        }
        let is_bare = !holds_records(value, shape) && grid_value::is_grid(value, shape);
        if is_bare {
            bare_grids += 1;
        }
        // Past a few grids side by side, the object is a collection and not one game.
        let may_continue_board = is_bare && bare_grids <= 3;
        for draft in found {
            if fields::is_game(key)
                || (may_continue_board && !is_copy(&draft, out) && is_game_of(&draft, out))
            {
                games.push_back(draft);
            } else {
                out.push_back(draft);
            }
        }
    }
    // A saved game is a puzzle of its own only if its board is not here.
    games.retain(|game| !is_game_of(game, out));
    out.extend(games);
    for draft in out.iter_mut().skip(before) {
        draft.note(&notes);
    }
    // An only puzzle owns the label and solution that stand around it.
    if out.len() == before + 1 {
        let draft = &mut out[before];
        draft.label = object::label(members).or(draft.label.take());
        if draft.solution.is_none() {
            draft.solution = object::solution(members, shape);
        }
    }
}

/// Whether a value is an object or a list of records, which must be searched in turn.
fn holds_records(value: &Value, shape: Shape) -> bool {
    value.is_object() || grid_value::as_list(value, shape).is_some()
}

/// The puzzles of the records that are valid.
fn valid(drafts: &Drafts) -> impl Iterator<Item = &Parsed> {
    drafts.iter().filter_map(|draft| draft.puzzle.as_ref().ok())
}

fn is_copy(draft: &Draft, others: &Drafts) -> bool {
    let Ok(parsed) = &draft.puzzle else {
        return false;
    };
    valid(others).any(|other| other.puzzle == parsed.puzzle)
}

/// Whether a record is one of these boards with a player's digits in it.
fn is_game_of(game: &Draft, boards: &Drafts) -> bool {
    let Ok(game) = &game.puzzle else {
        return false;
    };
    valid(boards).any(|board| game.continues(board))
}

/// The records under a key that is not one of the usual ones for a puzzle.
fn puzzles_under(key: &str, value: &Value, line: u64, shape: Shape) -> Drafts {
    let mut found = Drafts::new();
    if is_among(key, fields::SOLUTION) || CellMap::of_value(value, shape).is_some() {
        return found;
    }
    if holds_records(value, shape) {
        if !read(value, line, shape, &mut found) {
            found.clear();
        }
    } else if grid_value::is_grid(value, shape) {
        let mut draft = Draft::new(line, grid_value::puzzle(value, shape));
        draft.label = Some(key.to_owned());
        found.push_back(draft);
    }
    let mut notes = Notes::default();
    notes.title(key);
    for draft in &mut found {
        draft.note(&notes);
    }
    found
}

/// What a member of an object says about the puzzles that are listed under its other keys.
pub(crate) fn notes_beside_puzzles(key: &str, value: &Value, shape: Shape) -> Notes {
    let mut notes = Notes::default();
    if puzzles_under(key, value, 0, shape).is_empty() {
        notes.field(key, value, shape);
    }
    notes
}
