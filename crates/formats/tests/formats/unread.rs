//! Each part of a record is harmless, makes it invalid, or is unread, in every notation alike.

use serde_json::{Value, json};
use sudonet_formats::{Format, Reader, Record};
use sudonet_grid::{Answer, Shape, Verdict};

use crate::{PUZZLE, SOLUTION, fpuzzle, link, records, rows};

/// The error of each record, or else the names of its unread parts.
fn outcomes(text: &str) -> Vec<String> {
    let outcome = |record: &Record| match &record.puzzle {
        Ok(_) => record.ignored().join(" "),
        Err(invalid) => format!("invalid: {invalid}"),
    };
    records(text).iter().map(outcome).collect()
}

/// One field beside a puzzle, in each place where a notation can have it.
fn with_field(key: &str, value: &Value) -> Vec<String> {
    let text = value.as_str().map_or(value.to_string(), str::to_owned);
    let in_xml = text.replace('"', "&quot;");
    let in_csv = text.replace('"', "\"\"");
    vec![
        json!({"puzzle": PUZZLE, key: value}).to_string(),
        json!({"start": PUZZLE, key: value}).to_string(),
        json!({key: value, "data": {"puzzle": PUZZLE}}).to_string(),
        json!({key: value, "puzzles": [{"puzzle": PUZZLE}]}).to_string(),
        json!({"puzzles": [PUZZLE], key: value}).to_string(),
        fpuzzle(json!({key: value})).to_string(),
        link(&fpuzzle(json!({key: value})).to_string()),
        format!("puzzle,{key}\n{PUZZLE},\"{in_csv}\""),
        format!(r#"<game data="{PUZZLE}" {key}="{in_xml}"/>"#),
        format!(r#"<sudokus {key}="{in_xml}"><sudoku data="{PUZZLE}"/></sudokus>"#),
    ]
}

#[test]
fn numbers_dates_names_and_switches_that_are_off_are_harmless() {
    for (key, value) in [
        ("seconds", json!(61.5)),
        ("made", json!("2026-03-14T10:00:00Z")),
        (
            "author",
            json!("The Killer Sudoku Club of Greater Manchester and its many friends"),
        ),
        ("difficulty", json!("Killer")),
        ("symmetry", json!("diagonal")),
        ("symmetryType", json!("diagonal")),
        ("grade", json!("Killer")),
        ("user", json!("arrow")),
        ("antiquity", json!(3)),
        ("comment", json!("quite hard")),
        ("rules", json!("Normal sudoku rules apply.")),
        ("variant", json!("classic")),
        ("antiknight", json!("no")),
        ("antiking", json!(0.0)),
        ("cages", json!([])),
        ("meta", json!({"author": "Ann", "notes": null})),
    ] {
        for text in with_field(key, &value) {
            assert_eq!(outcomes(&text), [""], "{text}");
        }
    }
}

#[test]
fn any_other_list_object_switch_or_sentence_is_unread() {
    for (key, value) in [
        ("bothCorners", json!(true)),
        ("knight", json!(1)),
        ("category", json!("Killer")),
        ("note", json!("Both diagonals too")),
        ("comment", json!("Knight move constraint")),
        ("mirrored", json!("Yes")),
        ("tags", json!(["daily"])),
        ("sums", json!({"a": 8})),
        ("rules", json!("Mind the gap.")),
        ("variant", json!("toroidal")),
        ("extra", json!("Equal digits never touch.")),
        ("dots", json!("r1c1-r1c2")),
    ] {
        for text in with_field(key, &value) {
            assert_eq!(outcomes(&text), [key], "{text}");
        }
    }
}

#[test]
fn a_variants_name_in_a_title_a_key_or_a_value_is_invalid() {
    for (key, value) in [
        ("title", json!("Sudoku X")),
        ("name", json!("Monday's killer sudoku")),
        ("type", json!("Killer9x9")),
        ("windoku", json!(1)),
        ("isDiagonal", json!(1)),
        ("type", json!("X")),
        ("constraints", json!(["diagonal"])),
        ("options", json!({"anti_knight": true})),
        ("Rules", json!([{"Name": "AntiKing"}])),
    ] {
        for text in with_field(key, &value) {
            assert!(
                matches!(&outcomes(&text)[..], [one] if one.contains(" names a variant")),
                "{text}"
            );
        }
    }
}

#[test]
fn a_key_given_twice_is_invalid() {
    let twice = fpuzzle(json!({"odd": []}))
        .to_string()
        .replace("\"odd\"", "\"odd\":[],\"odd\"");
    for text in [
        link(&twice),
        twice,
        format!("puzzle,puzzle\n{PUZZLE},{PUZZLE}"),
        format!(r#"<game data="{PUZZLE}" data="{PUZZLE}"/>"#),
    ] {
        assert!(outcomes(&text)[0].contains("given twice"), "{text}");
    }
}

#[test]
fn drawings_and_the_fields_of_cells_cages_and_elements_are_unread() {
    let mut with_parity = fpuzzle(json!({}));
    with_parity["grid"][1][1] = json!({"parity": "Even"});
    let cage = json!({"cells": ["R1C1", "R1C2"], "total": 3});
    for (text, name) in [
        (with_parity.to_string(), "parity"),
        (fpuzzle(json!({"killercage": [cage]})).to_string(), "total"),
        (
            fpuzzle(json!({"circle": [{"cells": ["R1C1"]}]})).to_string(),
            "circle",
        ),
        (
            json!({"puzzle": PUZZLE, "boxes": false}).to_string(),
            "boxes",
        ),
        (
            format!(r#"<sudokus><sudoku data="{PUZZLE}"/><dot at="3"/></sudokus>"#),
            "dot",
        ),
        (rows(PUZZLE).replace('\n', "   left\n"), "text"),
        (
            format!("Equal digits never touch.\nMonday\n{PUZZLE}"),
            "text",
        ),
        (
            format!("{}\nEqual digits never touch.", rows(PUZZLE)),
            "text",
        ),
    ] {
        assert_eq!(outcomes(&text), [name], "{text}");
    }
}

#[test]
fn a_title_that_names_a_variant_casts_doubt_on_the_untitled_records_below() {
    let found = outcomes(&format!(
        "Sudoku X\n{PUZZLE}\n{PUZZLE}\nPlain\n{PUZZLE}\n{PUZZLE}"
    ));
    assert!(found[0].contains("names a variant"));
    assert_eq!(found[1..], ["text", "", ""]);
}

#[test]
fn a_rule_after_more_puzzles_than_can_wait_is_an_error() {
    let found = outcomes(&json!({"puzzles": vec![PUZZLE; 10_001], "mirrored": true}).to_string());
    assert_eq!(found.len(), 10_002);
    assert!(found[10_001].contains("not to be trusted"));
}

#[test]
fn ignoring_a_part_lifts_the_objection_and_keeps_the_name() {
    let text = json!({"puzzle": PUZZLE, "a": true, "b": [1]}).to_string();
    for (names, is_lifted) in [
        ("", false),
        ("a", false),
        ("A b", true),
        ("a,b", true),
        ("all", true),
    ] {
        let names: Vec<String> = names.split(' ').map(str::to_owned).collect();
        let mut reader = Reader::from_text(&text, "in", Shape::CLASSIC).ignoring(&names);
        let record = reader.next().unwrap().unwrap();
        assert_eq!(record.ignored(), ["a", "b"]);
        assert_eq!(
            record.unless_one_solution().is_none(),
            is_lifted,
            "{names:?}"
        );
    }
}

#[test]
fn a_line_that_mentions_a_variant_or_lists_cells_is_unread() {
    for (line, unread) in [
        ("Anti-Knight puzzle by Ann", "text"),
        ("Sudoku 12 (diagonal)", "text"),
        ("Sudoku Killer", "text"),
        ("variant: killer", "text"),
        ("diagonal: true", "text"),
        ("15: r1c1 r1c2", "text"),
        ("cage 15 0,0 0,1", "text"),
        ("line r1c1-r1c2-r1c3", "text"),
        ("diagonal: false", ""),
        ("Symmetry: diagonal", ""),
        ("Killer", ""),
        ("r1c1 < r1c2", "text"),
        ("AAABBBBCCAAABBCCCCADABBBECCADDDEEEFCDDDEEEFFF", "text"),
        (
            "Fill in the grid so that every row, column and box contains the digits 1 to 9.",
            "",
        ),
        ("Naked pair in r1c1,r1c2", ""),
    ] {
        for text in [
            format!("{line}\n{}", rows(PUZZLE)),
            format!("{PUZZLE}\n{line}"),
        ] {
            assert_eq!(outcomes(&text), [unread], "{text}");
        }
    }
    let between = format!("{PUZZLE}\n15: r1c1 r1c2\n\n{PUZZLE}");
    assert_eq!(outcomes(&between), ["text", "text"]);
}

#[test]
fn rules_below_the_last_grid_of_a_pipe_are_its_own() {
    for puzzle in [rows(PUZZLE), PUZZLE.to_owned()] {
        let text = format!("{puzzle}\nEqual digits never touch.\n");
        let mut reader = Reader::new(std::io::Cursor::new(text), "in", Shape::CLASSIC);
        assert_eq!(reader.next().unwrap().unwrap().ignored(), ["text"]);
    }
}

#[test]
fn the_description_of_an_opensudoku_collection_is_harmless() {
    let description =
        "<description>Every cell of these can be found by singles alone.</description>";
    let text = format!(r#"<opensudoku>{description}<game data="{PUZZLE}"/></opensudoku>"#);
    assert_eq!(outcomes(&text), [""]);
}

#[test]
fn a_heading_above_the_titles_casts_doubt_on_every_record() {
    let text =
        format!("Equal digits never touch.\n\nPuzzle 1\n{PUZZLE}\nPuzzle 2\n{PUZZLE}\n{PUZZLE}");
    assert_eq!(outcomes(&text), ["text"; 3]);
}

#[test]
fn a_map_that_is_cut_short_makes_its_grid_invalid() {
    let text = format!(
        "{}\n\nAAABBBBCC\nAAABBCCC\nADABBBECC\nADDDEEEFC\n\n{PUZZLE}",
        rows(PUZZLE)
    );
    let found = outcomes(&text);
    assert!(found[0].contains("regions that do not fit"), "{found:?}");
    assert_eq!(found[1..], [""]);
}

#[test]
fn a_grid_whose_blanks_do_not_decode_is_invalid_in_its_place() {
    let lost = "??3?2?6??\n?????????\n??1??64??\n"
        .repeat(3)
        .replace('?', "\u{fffd}");
    let found = outcomes(&format!("{PUZZLE}\nSecond\n{lost}\nThird\n{PUZZLE}"));
    assert_eq!(found.len(), 3, "{found:?}");
    assert!(found[1].contains("--encoding"), "{found:?}");
}

#[test]
fn a_zero_in_a_list_or_a_place_is_not_empty() {
    for (key, value) in [
        ("even", json!([0])),
        ("cage", json!([[0, 0]])),
        ("dots", json!(["0"])),
        ("dots", json!([{"row": 0, "col": 0}])),
        ("dots", json!({"at": [0]})),
        ("dot", json!({"cell": 0})),
    ] {
        for text in with_field(key, &value) {
            let found = outcomes(&text);
            assert!(
                found.len() == 1 && found[0].contains(key),
                "{text}: {found:?}"
            );
        }
    }
}

#[test]
fn a_grid_of_blanks_and_a_list_of_switches_that_are_off_are_harmless() {
    for (key, value) in [
        ("entries", json!(vec![0; 81])),
        ("entries", json!(vec![[0; 9]; 9])),
        ("pencil", json!(vec![[[0; 9]; 9]; 9])),
        ("solution", json!(vec![0; 81])),
        ("solution", json!([0])),
        ("flags", json!([false, null, []])),
        ("options", json!({"antiknight": 0})),
    ] {
        let text = json!({"puzzle": PUZZLE, key: value}).to_string();
        assert_eq!(outcomes(&text), [""], "{text}");
        assert_eq!(records(&text)[0].solution_warning(), None, "{text}");
    }
}

#[test]
fn what_was_ignored_is_unread_again_in_a_result_that_is_read_back() {
    let verdict = Verdict::Solved {
        grid: SOLUTION.parse().unwrap(),
        unique: true,
    };
    let answer = Answer::new(verdict, 0);
    for names in [
        &[][..],
        &["mirrored"],
        &["a", "b;=c"],
        &["two words", "=sum", "[1]"],
    ] {
        let mut object = json!({"puzzle": PUZZLE});
        for &name in names {
            object[name] = json!(true);
        }
        let record = records(&object.to_string()).remove(0);
        for format in [Format::Json, Format::Csv] {
            let mut out = Vec::from(format.header());
            format.write(&mut out, &record, Some(&answer));
            let text = String::from_utf8(out).unwrap();
            let again = records(&text).remove(0);
            assert_eq!(again.ignored(), names, "{text}");
            assert_eq!(again.unless_one_solution().is_none(), names.is_empty());
        }
    }
}

#[test]
fn an_unknown_kind_of_puzzle_is_unread() {
    for key in ["type", "kind", "puzzleType"] {
        for kind in [
            "Girandola",
            "easy, Girandola",
            "Asterisk9x9",
            "Center Dot Sudoku",
        ] {
            for text in with_field(key, &json!(kind)) {
                assert_eq!(outcomes(&text), [key], "{text}");
            }
        }
        for kind in [
            "9x9",
            "9×9",
            "Default9x9",
            "very hard",
            "Classic Sudoku",
            "standard, easy",
        ] {
            for text in with_field(key, &json!(kind)) {
                assert_eq!(outcomes(&text), [""], "{text}");
            }
        }
    }
    assert_eq!(outcomes(&format!("Type: Girandola\n{PUZZLE}")), ["text"]);
    assert_eq!(outcomes(&format!("Type: classic\n{PUZZLE}")), [""]);
}
