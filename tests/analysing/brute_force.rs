//! Checks an analysis of a 4×4 puzzle by trying all 288 full grids.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use sudonet_formats::Reader;
use sudonet_grid::{Grid, Shape};

use super::drafts::cell_name;
use crate::harness::run;

/// Every full 4×4 grid.
pub(super) fn all_grids() -> Vec<Grid> {
    let listed = run("solve --all --size 4 --format line ................");
    let grids: Vec<Grid> = listed
        .out
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    assert_eq!(grids.len(), 288);
    grids
}

/// The names of a board's clues, each with the JSON pointer to it.
fn clues_of(board: &Value) -> BTreeMap<String, String> {
    let mut clues = BTreeMap::new();
    for cell in 0..16 {
        clues.insert(cell_name(cell), format!("/grid/{}/{}", cell / 4, cell % 4));
    }
    for (key, value) in board.as_object().unwrap() {
        match value {
            Value::Bool(_) => _ = clues.insert(key.clone(), format!("/{key}")),
            Value::Array(items) if key != "grid" => {
                for place in 0..items.len() {
                    clues.insert(format!("{key}[{place}]"), format!("/{key}/{place}"));
                }
            }
            _ => {}
        }
    }
    clues.retain(|_, pointer| board.pointer(pointer) != Some(&json!({})));
    clues
}

/// The solutions, by brute force, once each clue that `is_kept` refuses is deleted from the text.
pub(super) fn solutions(
    board: &Value,
    grids: &[Grid],
    is_kept: impl Fn(&str) -> bool,
) -> Vec<Grid> {
    let mut edited = board.clone();
    for (name, pointer) in clues_of(board) {
        if !is_kept(&name) {
            let clue = edited.pointer_mut(&pointer).unwrap();
            *clue = match clue {
                Value::Bool(_) => json!(false),
                // This is a mark that makes no rule.
                Value::String(_) => json!("fogofwar"),
                _ => json!({}),
            };
        }
    }
    let text = edited.to_string();
    let record = Reader::from_text(&text, "", Shape::CLASSIC).next();
    let puzzle = record.unwrap().unwrap().puzzle.unwrap();
    let mut solving = Vec::new();
    for grid in grids {
        // The whole check is slow, and most grids fail on a given.
        let mut givens = puzzle.clues().filled();
        if givens.all(|(cell, digit)| grid.cells()[cell] == digit) && puzzle.is_solved_by(grid) {
            solving.push(grid.clone());
        }
    }
    solving
}

fn marks_of(solutions: &[Grid]) -> String {
    let mut marks = vec![b'.'; 64];
    for solution in solutions {
        for (cell, digit) in solution.filled() {
            marks[4 * cell + usize::from(digit) - 1] = b'0' + digit;
        }
    }
    String::from_utf8(marks).unwrap()
}

pub(super) fn names(list: &Value) -> Vec<String> {
    let mut names: Vec<String> = serde_json::from_value(list.clone()).unwrap();
    names.sort();
    names
}

fn redundant_in(board: &Value, grids: &[Grid]) -> Vec<String> {
    let is_redundant = |gone: &String| solutions(board, grids, |name| name != gone).len() == 1;
    clues_of(board).into_keys().filter(is_redundant).collect()
}

/// Checks that these clues have no solution, and that each but the doubtful ones is needed.
fn assert_clash(board: &Value, grids: &[Grid], clash: &[String], doubtful: &[String]) {
    let is_in_clash = |name: &str| clash.iter().any(|clue| clue == name);
    assert_eq!(solutions(board, grids, is_in_clash), [], "{board}");
    for gone in clash.iter().filter(|clue| !doubtful.contains(clue)) {
        let left = solutions(board, grids, |name| is_in_clash(name) && name != gone);
        assert!(!left.is_empty(), "{gone} can go from {clash:?} in {board}");
    }
}

/// Holds one result to brute force, whether it is whole or not.
pub(super) fn assert_true(board: &Value, grids: &[Grid], result: &Value) {
    let all = solutions(board, grids, |_| true);
    let status = ["unsolvable", "solved", "multiple"][all.len().min(2)];
    let unknown = result["unknown"].as_array().cloned().unwrap_or_default();
    assert_eq!(unknown.is_empty(), result["limit"].is_null(), "{result}");
    for field in &unknown {
        assert!(result[field.as_str().unwrap()].is_null(), "{result}");
    }
    if result["status"] == "limit" {
        assert_eq!(unknown.len(), 3, "{result}");
        return;
    }
    assert_eq!(result["status"], status, "{board}");
    match (status, unknown.is_empty()) {
        ("multiple", true) => assert_eq!(result["true_marks"], marks_of(&all), "{board}"),
        ("multiple", false) => {
            let proved = result["proved_marks"].as_str().unwrap().chars();
            let open = result["unknown_marks"].as_str().unwrap().chars();
            for ((proved, open), truth) in proved.zip(open).zip(marks_of(&all).chars()) {
                assert!(proved == truth || (proved == '.' && open != '.'), "{board}");
            }
        }
        ("solved", true) => {
            assert_eq!(result["true_marks"], marks_of(&all), "{board}");
            assert_eq!(
                names(&result["redundant"]),
                redundant_in(board, grids),
                "{board}"
            );
        }
        ("solved", false) => {
            let open = names(&result["unknown_clues"]);
            let mut settled = redundant_in(board, grids);
            settled.retain(|clue| !open.contains(clue));
            assert_eq!(names(&result["proved_redundant"]), settled, "{board}");
        }
        (_, true) => assert_clash(board, grids, &names(&result["clash"]), &[]),
        (_, false) => {
            let clues = names(&result["proved_unsolvable"]);
            assert_clash(board, grids, &clues, &names(&result["unknown_clues"]));
        }
    }
}
