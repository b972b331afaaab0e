//! Notations mix line by line, and a line that is cut short or foreign is invalid in its place.

use std::io::Cursor;

use serde_json::json;
use sudonet_formats::{Reader, WarningKind};
use sudonet_grid::Shape;

use crate::{PUZZLE, only, read};

const SOLO: &str = "2x2x:1n2";

#[test]
fn any_notation_may_follow_any_other() {
    let lines = [
        PUZZLE.to_owned(),
        SOLO.to_owned(),
        json!({"puzzle": PUZZLE}).to_string(),
        json!({"puzzles": [PUZZLE]}).to_string(),
        format!(r#"<opensudoku><game data="{PUZZLE}"/></opensudoku>"#),
        format!("id,puzzle\n7,{PUZZLE}"),
    ];
    for first in &lines {
        for second in &lines {
            let text = format!("{first}\n{second}\n");
            let apart = [read(first, Shape::CLASSIC), read(second, Shape::CLASSIC)].concat();
            assert_eq!(read(&text, Shape::CLASSIC), apart, "{text}");
        }
    }
}

#[test]
fn a_line_of_json_may_be_cut_anywhere() {
    let cells: Vec<_> = PUZZLE
        .chars()
        .map(|digit| json!({"value": digit}))
        .collect();
    let line =
        json!({"id": 7, "grid": cells.chunks(9).collect::<Vec<_>>(), "tags": []}).to_string();
    for length in (1..60).chain(line.len() - 30..line.len()) {
        for next in [line.as_str(), PUZZLE] {
            let text = format!("{line}\n{}\n{next}\n{line}\n", &line[..length]);
            let cut = "in:2: broken JSON: it is cut short";
            assert_eq!(
                read(&text, Shape::CLASSIC),
                [PUZZLE, cut, PUZZLE, PUZZLE],
                "{}",
                &line[..length]
            );
        }
    }
}

#[test]
fn a_solo_id_may_be_cut_anywhere() {
    let id = "3x3:4c2_9a1b7zzk3f";
    for length in "3x3:4".len()..id.len() {
        let found = read(
            &format!("{SOLO}\n{}\n{SOLO}", &id[..length]),
            Shape::CLASSIC,
        );
        assert!(
            found.len() == 3 && found[1].contains("cut short"),
            "{found:?}"
        );
    }
}

#[test]
fn another_programs_notation_is_refused_by_name() {
    let payload = "aB3d".repeat(20);
    for (text, name) in [
        (
            format!("https://example.org/penpa-edit/#m=edit&p={payload}"),
            "Penpa",
        ),
        (
            format!("https://sudokumaker.app/?puzzle=N4Ig{payload}"),
            "SudokuMaker",
        ),
        (
            format!("https://www.sudokuwiki.org/killersudoku.htm?bd={PUZZLE}"),
            "SudokuWiki",
        ),
        (format!("SumoCueV1={}", "0J0=".repeat(81)), "SumoCue"),
        (".AntiKing.~R1C1_4".to_owned(), "Interactive Sudoku Solver"),
        (
            "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1".to_owned(),
            "Solo",
        ),
        (
            "<ksudoku><game><values>ab__</values></game></ksudoku>".to_owned(),
            "KSudoku",
        ),
    ] {
        let found = read(&format!("{PUZZLE}\n{text}\n{PUZZLE}"), Shape::CLASSIC);
        assert!(
            found.len() == 3 && found[1].starts_with("in:2: ") && found[1].contains(name),
            "{found:?}"
        );
    }
}

#[test]
fn placed_cells_ipuz_in_its_callback_and_sudoku_elements_are_read() {
    let clues = || {
        PUZZLE
            .chars()
            .enumerate()
            .filter(|&(_, digit)| digit != '.')
    };
    let by_axes: Vec<_> = clues()
        .map(|(cell, digit)| json!({"x": cell % 9, "y": cell / 9, "value": digit}))
        .collect();
    let by_pair: Vec<_> = clues()
        .map(|(cell, digit)| json!({"position": [cell / 9, cell % 9], "value": digit}))
        .collect();
    let ipuz = json!({"kind": ["http://ipuz.org/sudoku#1"], "boxes": true, "puzzle": PUZZLE});
    for text in [
        json!({"squares": by_axes}).to_string(),
        json!({"cells": by_pair}).to_string(),
        format!("ipuz({ipuz})"),
        format!("ipuz({ipuz:#}\n);\n"),
        format!(r#"<sudokus><sudoku data="{PUZZLE}"/></sudokus>"#),
    ] {
        let record = only(&text);
        assert!(record.ignored().is_empty(), "{text}");
        assert_eq!(record.puzzle.unwrap().clues().to_string(), PUZZLE);
    }
}

#[test]
fn a_label_that_does_not_decode_costs_no_puzzle_and_gets_one_warning() {
    // Nine letters of windows-1251, as many as a row has cells.
    let label = b"\xcf\xee\xed\xe5\xe4\xe5\xeb\xfc\xed";
    let grid = crate::rows(PUZZLE);
    for (before, after) in [
        (String::new(), format!("\n{grid}")),
        (format!("{PUZZLE} "), "\n".to_owned()),
        (
            format!("{{\"puzzle\":\"{PUZZLE}\",\"title\":\""),
            "\"}\n".to_owned(),
        ),
        (
            format!("<game data=\"{PUZZLE}\" name=\""),
            "\"/>\n".to_owned(),
        ),
    ] {
        let bytes = [before.as_bytes(), label, after.as_bytes()]
            .concat()
            .repeat(2);
        let reader = Reader::new(Cursor::new(bytes), "in", Shape::CLASSIC);
        let records: Vec<_> = reader.map(Result::unwrap).collect();
        assert!(
            records.len() == 2 && records.iter().all(|record| record.puzzle.is_ok()),
            "{records:?}"
        );
        let warnings: Vec<_> = records
            .iter()
            .flat_map(|record| record.warnings())
            .collect();
        assert!(
            matches!(&warnings[..], [one] if one.kind == WarningKind::NotUtf8),
            "{warnings:?}"
        );
    }
}
