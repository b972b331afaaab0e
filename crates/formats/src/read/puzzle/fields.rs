//! What the columns of a table and the keys of a JSON object are called. Earlier names win.

use regex::regex;
use serde_json::{Map, Value};
use sudonet_grid::{Shape, Status};

use super::fault::Fault;

/// `puzzle_marks` comes first because sudonet writes it only where `puzzle` cannot say it all.
pub(crate) const PUZZLE: &[&str] = &[
    "puzzlemarks",
    "puzzle",
    "puzzles",
    "puzzlestring",
    "quiz",
    "quizzes",
    "question",
    "questions",
    "problem",
    "mission",
    "unsolved",
    "sudoku",
    "initialboard",
    "initialgrid",
    "board",
    "grid",
    "givens",
    "cells",
    "marks",
];

pub(crate) const LINK: &[&str] = &["link", "url", "fpuzzles"];

pub(crate) const SOLUTION: &[&str] = &[
    "solution",
    "solutions",
    "solutionstring",
    "solvedboard",
    "answer",
    "answers",
];

pub(crate) const LABEL: &[&str] = &["label", "title", "name", "id", "puzzleid"];

/// Who made a puzzle, and how. "Killer" is a level here, and "diagonal" a symmetry.
const ABOUT: &[&str] = &[
    "author",
    "setter",
    "editor",
    "creator",
    "constructor",
    "user",
    "username",
    "player",
    "source",
    "publisher",
    "copyright",
    "date",
    "version",
    "url",
    "link",
    "difficulty",
    "level",
    "rating",
    "grade",
    "tier",
    "sym",
];

/// Fields whose text can only be about the rules.
pub(crate) const RULES: &[&str] = &[
    "rule",
    "rules",
    "ruleset",
    "constraint",
    "constraints",
    "variant",
    "variants",
];

/// Fields whose map takes the place of the boxes.
pub(crate) const REGIONS: &[&str] = &[
    "regions",
    "region",
    "regionmap",
    "map",
    "jigsaw",
    "boxes",
    "blocks",
    "areas",
    "zones",
    "layout",
    "shape",
];

/// What sudonet itself writes beside a `status`, apart from numbers, short texts and [`IGNORED`].
pub(crate) const OWN: &[&str] = &[
    "grid",
    "marks",
    "unique",
    "differences",
    "error",
    "true_marks",
    "redundant",
    "clash",
    "exceptions",
    "unknown",
    "proved_marks",
    "unknown_marks",
    "proved_redundant",
    "proved_unsolvable",
    "unknown_clues",
];

/// Where sudonet lists the parts that it did not read. The rules that they may hold are still
/// missing when its result is read back.
pub(crate) const IGNORED: &str = "ignored";

const HISTORY: &[&str] = &[
    "history",
    "undo",
    "redo",
    "undostack",
    "redostack",
    "moves",
    "steps",
    "states",
];

/// How a key for a game in progress starts.
const GAME: &[&str] = &["save", "current", "progress", "state", "user", "player"];

/// The keys of an object for one cell.
pub(crate) const DIGIT: &[&str] = &["value", "val", "digit", "number", "num", "v"];
pub(crate) const ROW: &[&str] = &["row", "rowindex", "r", "y"];
pub(crate) const COLUMN: &[&str] = &["column", "col", "colindex", "columnindex", "c", "x"];
pub(crate) const PLACE: &[&str] = &["position", "pos", "coordinates"];
pub(crate) const PLAYERS_MARKS: &[&str] = &[
    "candidates",
    "notes",
    "earmarks",
    "marks",
    "pencilmarks",
    "centerpencilmarks",
    "cornerpencilmarks",
    "highlight",
    "highlightarray",
    "solution",
    "id",
    "index",
];
pub(crate) const GIVEN: &[&str] = &[
    "given",
    "fixed",
    "clue",
    "initial",
    "original",
    "readonly",
    "locked",
    "prefilled",
];
pub(crate) const EDITABLE: &[&str] = &["editable", "userinput", "userentered"];

/// Whether a name is a known one, in any case and with any punctuation.
pub(crate) fn is_called(name: &str, known: &str) -> bool {
    name.chars()
        .filter(|symbol| symbol.is_alphanumeric())
        .map(|symbol| symbol.to_ascii_lowercase())
        .eq(known.chars())
}

/// A name in lower case and without punctuation, as the lists here have it.
pub(crate) fn letters(name: &str) -> String {
    let letters = name.chars().filter(|symbol| symbol.is_alphanumeric());
    letters.map(|symbol| symbol.to_ascii_lowercase()).collect()
}

/// Whether a key says who made a puzzle, or how.
pub(crate) fn is_about(key: &str) -> bool {
    let name = letters(key);
    ABOUT.contains(&name.as_str()) || name.contains("symmetr") || name.contains("difficulty")
}

/// Whether a key says what kind of puzzle this is, as `type` and `puzzleKind` do.
pub(crate) fn is_kind(key: &str) -> bool {
    let pattern = regex!("^(?:puzzle|sudoku|game|grid|board|variant|sub)?(?:type|kind)$");
    pattern.is_match(&letters(key))
}

/// Whether a key gives the place of a cell.
pub(crate) fn is_place(key: &str) -> bool {
    [ROW, COLUMN, PLACE, &["cell"]]
        .iter()
        .any(|names| is_among(key, names))
}

/// Whether a key holds what has been done to a puzzle: its solution, or a history of moves.
pub(crate) fn is_players_work(key: &str) -> bool {
    is_among(key, SOLUTION) || is_among(key, HISTORY)
}

/// Whether a key may hold a saved game. Only its digits can tell for sure.
pub(crate) fn is_game(key: &str) -> bool {
    let name = letters(key);
    is_players_work(key) || GAME.iter().any(|start| name.starts_with(start))
}

pub(crate) fn is_status(text: &str) -> bool {
    text.parse::<Status>().is_ok()
}

/// Whether this is what `--format line` and `--format marks` print for a record that has no grid.
pub(crate) fn is_status_without_grid(text: &str) -> bool {
    text.parse()
        .is_ok_and(|status: Status| status != Status::Solved)
}

pub(crate) fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| is_called(name, known))
}

/// The values under any of these names, best first.
pub(crate) fn named<'a>(
    object: &'a Map<String, Value>,
    names: &[&str],
) -> impl Iterator<Item = &'a Value> {
    names
        .iter()
        .filter_map(|known| object.iter().find(|(key, _)| is_called(key, known)))
        .map(|(_, value)| value)
}

pub(crate) fn first_named<'a>(object: &'a Map<String, Value>, names: &[&str]) -> Option<&'a Value> {
    named(object, names).next()
}

/// The shape to read a record in: that of its `size` field, if its puzzle fits that and not the one
/// asked for.
/// Other programs use `size` for a box's side or a count of cells, so it is believed no further.
pub(crate) fn shape(size: Option<usize>, asked: Shape, fits: impl Fn(Shape) -> bool) -> Shape {
    let stated = size
        .filter(|&side| side != asked.side())
        .and_then(Shape::with_side);
    stated
        .filter(|&stated| !fits(asked) && fits(stated))
        .unwrap_or(asked)
}

/// The fault of a record that sudonet wrote as `invalid`.
pub(crate) fn still_invalid(error: Option<&str>) -> Fault {
    Fault::new(format!(
        "the record is marked invalid ({})",
        error.unwrap_or("no cause given")
    ))
}
