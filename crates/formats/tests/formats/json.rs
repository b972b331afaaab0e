//! JSON as other programs write it.

use serde_json::{Value, json};
use sudonet_formats::Reader;
use sudonet_grid::Shape;

use crate::{PUZZLE, SOLUTION, read};

fn check(text: &str, expected: &[&str]) {
    assert_eq!(read(text, Shape::CLASSIC), expected, "{text}");
}

fn cells(cell: impl Fn(usize, Option<u32>) -> Value) -> Vec<Value> {
    PUZZLE
        .chars()
        .enumerate()
        .map(|(position, symbol)| cell(position, symbol.to_digit(10)))
        .collect()
}

#[test]
fn cells_may_be_objects() {
    let plain = cells(|_, digit| json!({"val": digit, "candidates": [1, null, 3]}));
    let sparse = cells(|_, digit| digit.map_or(json!({}), |digit| json!({"value": digit})));
    let played =
        cells(|cell, digit| json!({"value": &SOLUTION[cell..=cell], "isGiven": digit.is_some()}));
    let flagged = cells(|cell, digit| {
        let is_locked = u8::from(digit.is_some());
        json!({"val": &SOLUTION[cell..=cell], "is_locked": is_locked})
    });
    for cells in [plain, sparse, played, flagged] {
        let rows: Vec<&[Value]> = cells.chunks(9).collect();
        check(&json!(cells).to_string(), &[PUZZLE]);
        check(&format!("{:#}", json!({"board": rows})), &[PUZZLE]);
        check(
            &json!({"saves": [{"state": cells}, {"state": rows}]}).to_string(),
            &[PUZZLE, PUZZLE],
        );
    }
}

#[test]
fn cells_that_name_their_places_may_come_in_any_order() {
    for first in [0, 1] {
        let mut clues = cells(
            |cell, digit| json!({"row": cell / 9 + first, "col": cell % 9 + first, "value": digit}),
        );
        clues.retain(|cell| !cell["value"].is_null());
        clues.reverse();
        check(&json!({"cells": clues}).to_string(), &[PUZZLE]);
        clues.push(clues[0].clone());
        check(&json!(clues).to_string(), &["in:1: r9c9 is listed twice"]);
    }
    check(
        r#"[{"row":1,"col":2,"value":3}]"#,
        &["in:1: rows and columns must run from 0 to 8, or from 1 to 9"],
    );
}

#[test]
fn a_record_with_a_cells_keys_is_no_cell() {
    let list = json!([{"number": 1, "start": PUZZLE}, {"number": 2, "puzzle": "12"}]);
    check(
        &list.to_string(),
        &[PUZZLE, "in:1: the puzzle has 2 cells, not 81"],
    );
}

#[test]
fn a_long_number_is_an_id_unless_it_is_about_a_grid_long() {
    for length in [16, 26, 40, 64] {
        let id = &"1234567890".repeat(7)[..length];
        for key in ["ref", "id", "puzzle"] {
            check(
                &format!(r#"{{"{key}":"{id}","grid":"{PUZZLE}"}}"#),
                &[PUZZLE],
            );
        }
        check(
            &format!(r#"{{"a":"{id}","b":{id},"start":"{PUZZLE}"}}"#),
            &[PUZZLE],
        );
        let mut reader = Reader::from_text(
            &format!(r#"{{"id":{id},"puzzle":"{PUZZLE}"}}"#),
            "in",
            Shape::CLASSIC,
        );
        assert_eq!(reader.next().unwrap().unwrap().label.as_deref(), Some(id));
    }
    let short = &PUZZLE.replace('.', "0")[11..];
    check(
        &format!(r#"{{"a":"{short}","b":"{PUZZLE}"}}"#),
        &["in:1: the puzzle has 70 cells, not 81", PUZZLE],
    );
}

#[test]
fn a_broken_element_spoils_no_other_under_any_key() {
    let good = format!(r#"{{"p":"{PUZZLE}"}}"#);
    let text =
        format!("{{\"data\":{{\"items\":[\n{{\"p\":oops}},\n{good},\n{{\"p\":\"12\n{good}]}}}}");
    check(
        &text,
        &[
            "in:2: broken JSON: expected value",
            PUZZLE,
            "in:4: broken JSON: it is cut short",
            PUZZLE,
        ],
    );
}

#[test]
fn a_records_history_is_not_records_but_other_lists_are() {
    check(
        &json!({"puzzle": PUZZLE, "history": [SOLUTION, SOLUTION]}).to_string(),
        &[PUZZLE],
    );
    check(
        &json!({"undo": [{"board": SOLUTION}], "puzzle": PUZZLE}).to_string(),
        &[PUZZLE],
    );
    check(
        &json!({"puzzle": PUZZLE, "archive": [{"puzzle": SOLUTION}]}).to_string(),
        &[SOLUTION, PUZZLE],
    );
    check(
        &json!({"grid": "9x9", "history": [PUZZLE]}).to_string(),
        &[PUZZLE],
    );
    check(
        &json!({"solutions": [SOLUTION], "puzzle": PUZZLE}).to_string(),
        &[PUZZLE],
    );
}

#[test]
fn a_variants_rules_are_not_passed_over() {
    let cells = cells(|_, digit| json!({"value": digit}));
    let grid: Vec<_> = cells.chunks(9).collect();
    let text = json!({"size": 9, "grid": grid, "arrow": [{"path": ["R1C1", "R1C2"]}]});
    let found = read(&text.to_string(), Shape::CLASSIC);
    assert_eq!(found.len(), 1, "{found:?}");
    assert!(found[0].starts_with("in:1: "), "{found:?}");
    assert!(found[0].contains("arrow"), "{found:?}");
}
