//! Each key of f-puzzles' JSON gives its constraints, and each constraint keeps its name.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sudonet_formats::{Reader, Record};
use sudonet_grid::{Constraint, Shape, View};

use crate::{PUZZLE, only};

/// An empty 4×4 with these keys.
fn record(mut keys: Value) -> Record {
    keys["size"] = json!(4);
    keys["grid"] = json!(vec![vec![json!({}); 4]; 4]);
    only(&keys.to_string())
}

#[track_caller]
fn constraints(record: &Record) -> Vec<Constraint> {
    match record.puzzle.as_ref().unwrap().variant() {
        Some(variant) => variant.constraints().to_vec(),
        None => Vec::new(),
    }
}

/// A key, an item of its list, and what that item means.
struct Example {
    key: &'static str,
    item: Value,
    meaning: Vec<Constraint>,
}

#[rustfmt::skip]
fn examples() -> Vec<Example> {
    use Constraint::*;

    let mut examples = Vec::new();
    let mut add = |key, item, meaning: &[Constraint]| {
        examples.push(Example { key, item, meaning: meaning.to_vec() });
    };

    let line = || json!({"lines": [["R1C1", "R1C2", "R2C3"]]});
    let cells = || vec![0, 1, 6];
    add("thermometer", line(), &[Thermometer(cells())]);
    add("slowthermometer", line(), &[SlowThermometer(cells())]);
    add("palindrome", line(), &[Palindrome(cells())]);
    add("whispers", line(), &[Whisper(cells(), 2)]);
    add("doublearrow", line(), &[DoubleArrow(cells())]);
    add("regionsumline", line(), &[RegionSum(cells())]);
    add("zipperline", line(), &[Zipper(cells())]);
    add("renban", line(), &[Renban(cells())]);
    add("nabner", line(), &[Nabner(cells())]);
    add("betweenline", line(), &[Between(cells())]);
    add("lockout", line(), &[Lockout(cells())]);
    add("entropicline", line(), &[Entropic(cells())]);
    add("modularline", line(), &[Modular(cells())]);

    let cell = || json!({"cell": "R2C3"});
    add("odd", cell(), &[Odd(6)]);
    add("even", cell(), &[Even(6)]);
    add("minimum", cell(), &[Minimum(6)]);
    add("maximum", cell(), &[Maximum(6)]);

    let pair = || json!({"cells": ["R1C1", "R2C1"]});
    add("rowindexer", pair(), &[RowIndexer(0), RowIndexer(4)]);
    add("columnindexer", pair(), &[ColumnIndexer(0), ColumnIndexer(4)]);
    add("boxindexer", pair(), &[BoxIndexer(0), BoxIndexer(4)]);
    add("extraregion", pair(), &[ExtraRegion(vec![0, 4])]);
    add("killercage", pair(), &[Cage(vec![0, 4], None)]);
    add("difference", pair(), &[WhiteDot([0, 4], 1)]);
    add("ratio", pair(), &[BlackDot([0, 4], 2)]);
    add("xv", json!({"cells": ["R1C1", "R2C1"], "value": "V"}), &[V([0, 4])]);
    add("xv", json!({"cells": ["R1C1", "R2C1"], "value": "X"}), &[X([0, 4])]);

    add("sandwichsum", json!({"cell": "R0C2", "value": "0"}), &[Sandwich(View::FromTop(1), 0)]);
    add("sandwichsum", json!({"cell": "R5C4", "value": 5}), &[Sandwich(View::FromBottom(3), 5)]);
    add("xsum", json!({"cell": "R1C0", "value": "10"}), &[XSum(View::FromLeft(0), 10)]);
    add("skyscraper", json!({"cell": "r3c5", "value": 2}), &[Skyscraper(View::FromRight(2), 2)]);

    let mut diagonal = |item, cells| add("littlekillersum", item, &[LittleKiller(cells, 7)]);
    diagonal(json!({"cell": "R0C0", "direction": "DR", "value": "7"}), vec![0, 5, 10, 15]);
    diagonal(json!({"cell": "R0C3", "direction": "DL", "value": "7"}), vec![1, 4]);
    diagonal(json!({"cell": "R5C1", "direction": "UR", "value": 7}), vec![13, 10, 7]);
    diagonal(json!({"cell": "R3C5", "direction": "ul", "value": 7, "cells": []}), vec![7, 2]);
    diagonal(json!({"cells": ["R2C4", "R1C3"], "value": 7}), vec![7, 2]);
    diagonal(
        json!({"cell": "R3C5", "direction": "UL", "cells": ["R1C3", "R2C4"], "value": 7}),
        vec![7, 2],
    );

    add(
        "arrow",
        json!({"cells": ["R1C1"], "lines": [["R1C1", "R1C2"], ["R1C1"], ["R1C1", "R2C2", "R3C3"]]}),
        &[Arrow(vec![0], vec![0, 1]), Arrow(vec![0], vec![0, 5, 10])],
    );
    add(
        "arrow",
        json!({"cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C3", "R3C3", "R3C4", "R4C4"]]}),
        &[Arrow(vec![0, 1], vec![1, 6, 10, 11, 15])],
    );
    add(
        "quadruple",
        json!({"cells": ["R2C2", "R2C3", "R3C2", "R3C3"], "values": [1, "1", 4]}),
        &[Quadruple(vec![5, 6, 9, 10], vec![1, 1, 4])],
    );
    add(
        "clone",
        json!({"cells": ["R1C1", "R1C2"], "cloneCells": ["R3C3", "R3C4"]}),
        &[Clone(vec![0, 1], vec![10, 11])],
    );
    examples
}

#[test]
fn each_key_gives_its_constraints() {
    for Example { key, item, meaning } in examples() {
        let record = record(json!({key: [item]}));
        assert_eq!(constraints(&record), meaning, "{key}: {item}");
        assert!(record.ignored().is_empty(), "{key}: {item}");
    }
}

#[test]
fn an_unfinished_item_is_no_rule() {
    for keys in [
        json!({"arrow": [{"cells": ["R1C1"]}, {"cells": ["R1C1"], "lines": [[], ["R1C1"]]}]}),
        json!({"renban": [{"lines": [], "width": 0.4}], "lockout": [{"lines": [["R1C1"]]}]}),
        json!({"sandwichsum": [{"cell": "R0C1", "value": " "}, {"cell": "R0C2"}, {}, null]}),
        json!({"littlekillersum": [{"cell": "R0C0", "direction": "DR", "value": ""}]}),
        json!({"littlekillersum": [{"cell": "R0C0", "direction": "DR", "value": "0"}]}),
        json!({"quadruple": [{"cells": ["R1C1", "R1C2", "R2C1", "R2C2"], "values": []}]}),
        json!({"clone": [{"cells": ["R1C1"]}, {"cells": ["R1C1"], "cloneCells": ["R1C1"]}]}),
    ] {
        let record = record(keys.clone());
        assert_eq!(constraints(&record), [], "{keys}");
        assert!(record.ignored().is_empty(), "{keys}");
    }
}

#[test]
fn a_field_that_may_change_a_rule_is_unread() {
    let lines = json!([["R1C1", "R1C2", "R1C3"]]);
    let lockout = record(json!({"lockout": [{"lines": lines, "value": "3", "width": 0.2}]}));
    assert_eq!(lockout.ignored(), ["value"]);

    let clue = json!({"cell": "R0C0", "direction": "DR", "value": 10, "unique": true});
    let little_killer = record(json!({"littlekillersum": [clue]}));
    assert_eq!(little_killer.ignored(), ["unique"]);
}

#[test]
fn a_drawing_is_unread_unless_it_repeats_a_rule() {
    let drawn = json!([{"lines": [["R1C1", "R1C2"]]}]);
    let repeated = record(json!({
        "renban": drawn,
        "line": drawn,
        "xsum": [{"cell": "R0C1", "value": 1}],
        "text": [{"cells": ["R0C1"], "value": "1", "fromConstraint": "X Sum"}],
    }));
    assert!(repeated.ignored().is_empty());

    // The editor shows a thermometer by itself, so a line over one says something more.
    let overlaid = record(json!({"thermometer": drawn, "line": drawn}));
    assert_eq!(overlaid.ignored(), ["line"]);
}

#[test]
#[rustfmt::skip]
fn a_bad_item_is_named_by_its_key_and_place() {
    let square = ["R1C1", "R1C2", "R2C1", "R2C2"];
    for (key, item, cause) in [
        ("renban", json!({"lines": [["R1C1", "R1C5"]]}), "the cell \"R1C5\" is off the 4×4 grid"),
        ("renban", json!({"lines": ["R1C1"]}), "\"R1C1\" is not a list of cells"),
        ("renban", json!({"cells": ["R1C1", "R1C2"]}), "the field \"cells\" cannot be read"),
        ("renban", json!(["R1C1"]), "is not an object"),
        ("minimum", json!({"cell": "A1"}), "\"A1\" is not a cell such as R1C1"),
        ("sandwichsum", json!({"cell": "R0C5", "value": 0}), "is at a corner"),
        ("xsum", json!({"cell": "R2C2", "value": 3}), "is inside the 4×4 grid"),
        ("xsum", json!({"value": 3}), "\"cell\" is missing"),
        ("skyscraper", json!({"cell": "R6C1", "value": 3}), "is too far off the 4×4 grid"),
        ("skyscraper", json!({"cell": "R0C1", "value": "?"}), "the value \"?\" is not a number"),
        ("xsum", json!({"cell": "R0C1", "value": -5}), "the value -5 is below zero"),
        ("xsum", json!({"cell": "R0C1", "value": "2.5"}), "is not a whole number"),
        ("xsum", json!({"cell": "R0C1", "value": 1e12}), "is too large"),
        ("littlekillersum", json!({"cell": "R0C4", "direction": "DR", "value": 3}), "misses"),
        ("littlekillersum", json!({"cell": "R0C2", "direction": "UL", "value": 3}), "misses"),
        ("littlekillersum", json!({"cell": "R0C2", "direction": "D", "value": 3}), "is not UL"),
        ("clone", json!({"cells": square, "cloneCells": ["R4C4"]}), "\"cloneCells\" has 1"),
        ("quadruple", json!({"cells": square, "values": [5]}), "5 is not a digit from 1 to 4"),
        ("arrow", json!({"lines": [square]}), "\"cells\" lists no cells"),
        ("arrow", json!({"cells": vec!["R1C1"; 5], "lines": [square]}), "the pill has 5 cells"),
        ("arrow", json!({"cells": ["R4C4"], "lines": [square]}), "does not start in the circle"),
        // The grid finds this fault, in a constraint, and the reader traces it to its item.
        ("killercage", json!({"cells": ["R1C1", "R1C1"]}), "has r1c1 twice"),
    ] {
        let error = record(json!({key: [{}, {}, item]})).puzzle.unwrap_err().to_string();
        assert!(error.starts_with(&format!("in:1: in {key}[2], ")), "{error}");
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_rule_past_the_limit_on_edges_is_named_by_its_key_and_place() {
    // The line comes back over its own cells, so its diagram must remember each of their digits.
    let there = (0..18).map(|cell| format!("R{}C{}", cell / 9 + 1, cell % 9 + 1));
    let there_and_back: Vec<String> = there.clone().chain(there.rev().skip(1)).collect();
    let lines = json!([{"lines": [["R9C1", "R9C2"]]}, {"lines": [there_and_back]}]);
    let record = only(&json!({"size": 9, "modularline": lines}).to_string());
    let error = record.puzzle.unwrap_err().to_string();
    assert!(error.starts_with("in:1: in modularline[1], "), "{error}");
    assert!(error.contains("the limit of 500,000 edges"), "{error}");
}

#[test]
fn a_puzzle_that_is_said_to_be_a_variant_must_have_its_rule() {
    for Example { key, item, meaning } in examples() {
        let kind = meaning[0].kind();
        let with_rule = record(json!({key: [item], "variant": kind}));
        assert!(with_rule.puzzle.is_ok(), "{kind}");
        assert!(with_rule.ignored().is_empty(), "{kind}");

        let without = record(json!({"variant": kind})).puzzle;
        let error = without.expect_err(kind).to_string();
        assert!(error.contains("names a variant"), "{error}");
    }
}

#[test]
fn a_long_list_of_kinds_is_read_too() {
    let mut keys = json!({});
    let mut kinds = Vec::new();
    for Example { key, item, meaning } in examples().into_iter().take(10) {
        keys[key] = json!([item]);
        kinds.push(meaning[0].kind());
    }
    keys["variant"] = json!(kinds.join(","));
    assert!(record(keys.clone()).ignored().is_empty());
    assert!(record(keys.clone()).puzzle.is_ok());

    keys["betweenline"] = json!([]);
    let error = record(keys).puzzle.unwrap_err().to_string();
    assert!(error.contains("'between-line' names a variant"), "{error}");
}

#[test]
fn a_title_names_the_longest_variant_that_it_can() {
    for (key, title) in [
        ("arrow", "Arrow Sudoku"),
        ("doublearrow", "Double Arrow Sudoku"),
        ("slowthermometer", "Slow Thermo"),
        ("littlekillersum", "Little Killer Sudoku"),
        ("xsum", "Sudoku X-Sums, by Ann"),
        ("skyscraper", "Skyscraper Sudoku"),
    ] {
        let example = examples().into_iter().find(|example| example.key == key);
        let with_rule = record(json!({key: [example.unwrap().item], "title": title}));
        assert!(with_rule.puzzle.is_ok(), "{title}");
        assert!(with_rule.ignored().is_empty(), "{title}");
        assert!(record(json!({"title": title})).puzzle.is_err(), "{title}");
    }
}

#[test]
fn a_technique_or_a_statistic_names_no_variant() {
    for (key, value) in [
        ("technique", json!("skyscraper")),
        ("hardest_rule", json!("Skyscraper")),
        ("skyscraper", json!(2)),
        ("title", json!("Minimum Sudoku")),
        ("minimum", json!(17)),
    ] {
        let record = only(&json!({"size": 9, "grid": PUZZLE, key: value}).to_string());
        assert!(record.puzzle.is_ok(), "{key}");
        assert!(record.ignored().is_empty(), "{key}");
    }
}

/// Each constraint's names, as one text.
fn names(record: &Record) -> Vec<String> {
    let mut texts = Vec::new();
    for names in record.clue_names() {
        let names: Vec<String> = names.iter().map(ToString::to_string).collect();
        texts.push(names.join(" "));
    }
    texts
}

#[test]
fn each_constraint_keeps_the_names_of_the_items_that_made_it() {
    let left = json!(["R1C2", "R1C1"]);
    let down = json!(["R1C2", "R2C3"]);
    let record = record(json!({
        "antiking": true,
        "arrow": [
            {"cells": ["R4C4"]},
            {"cells": ["R1C2"], "lines": [left, down, left]},
            {"cells": ["R1C2"], "lines": [down]},
        ],
        "negative": ["xv"],
    }));
    let expected = ["antiking", "arrow[1]", "arrow[1] arrow[2]", "negative[0]"];
    assert_eq!(names(&record), expected);
}

const PLAIN: &str = "1...............";

/// The names of a 4×4's constraints, once the reader's options have added these.
fn with_added(text: &str, added: &[Constraint]) -> Vec<String> {
    let shape = Shape::with_side(4).unwrap();
    let mut reader = Reader::from_text(text, "in", shape).with_constraints(added);
    names(&reader.next().unwrap().unwrap())
}

/// What serde calls each variant of `Constraint`. Its error for an unknown name lists them all.
fn every_variant() -> BTreeSet<String> {
    let error = serde_json::from_value::<Constraint>(json!("?")).unwrap_err();
    let message = error.to_string();
    let (_, list) = message.split_once("expected one of ").unwrap();
    list.split(", ").map(|name| name.replace('`', "")).collect()
}

fn variant_of(constraint: &Constraint) -> String {
    match json!(constraint) {
        Value::String(name) => name,
        tagged => tagged.as_object().unwrap().keys().next().unwrap().clone(),
    }
}

#[test]
fn every_kind_is_named_by_the_key_that_reads_it() {
    let mut inputs = vec![
        json!({"diagonal+": true}),
        json!({"diagonal-": true}),
        json!({"antiknight": true}),
        json!({"antiking": true}),
        json!({"disjointgroups": true}),
        json!({"nonconsecutive": true}),
        json!({"negative": ["ratio"]}),
        json!({"negative": ["xv"]}),
    ];
    for Example { key, item, .. } in examples() {
        inputs.push(json!({key: [item]}));
    }

    let mut untested = every_variant();
    for keys in inputs {
        let record = record(keys);
        for (constraint, name) in constraints(&record).into_iter().zip(names(&record)) {
            untested.remove(&variant_of(&constraint));
            assert_eq!(with_added(PLAIN, &[constraint]), [name]);
        }
    }
    // Only kinds that f-puzzles has no key for are left. Any other needs an item: in `inputs` if it
    // is a rule on the whole grid, or else in `examples`.
    assert_eq!(Vec::from_iter(untested), ["regions", "windoku"]);
}

#[test]
fn other_constraints_are_named_as_fpuzzles_would_have_them() {
    assert!(with_added(PLAIN, &[]).is_empty());

    let killer = "2x2::k:768:768:0:0:769:0:0:0:0:0:0:0:0:0:0:0:";
    assert_eq!(
        with_added(killer, &[Constraint::NoDifference(1), Constraint::Windoku]),
        [
            "killercage[0]",
            "killercage[1]",
            "nonconsecutive",
            "windoku"
        ]
    );

    let odd = r#"{"size": 4, "odd": [{}, {"cell": "R1C1"}]}"#;
    assert_eq!(with_added(odd, &[Constraint::Odd(5)]), ["odd[1]", "odd[2]"]);
}
