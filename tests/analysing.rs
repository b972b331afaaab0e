//! `sudonet analyse`, and the library behind it.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use serde_json::{Value, json};
use sudonet_formats::Reader;
use sudonet_grid::{Grid, Limit, Puzzle, Shape};
use sudonet_lab::analysis::{Analyser, Clues, Findings, Stage};
use sudonet_runner::{Engine, Options};

use crate::harness::{first_of, pipe, run};

/// A seeded source of small numbers.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005);
        self.0 = self.0.wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }
}

/// Every full 4×4 grid.
fn all_grids() -> Vec<Grid> {
    let listed = run("solve --all --size 4 --format line ................");
    let grids: Vec<Grid> = listed
        .out
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    assert_eq!(grids.len(), 288);
    grids
}

fn cell_name(cell: usize) -> String {
    format!("r{}c{}", cell / 4 + 1, cell % 4 + 1)
}

/// A 4×4 puzzle in f-puzzles' JSON. Most of its clues hold in `grid`, and some are repeated or
/// unfinished.
fn draft(dice: &mut Dice, grid: &Grid) -> Value {
    let digits = grid.cells();
    let mut board = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]});
    for _ in 0..2 + dice.below(10) {
        let one = dice.below(12);
        let other = if one % 4 < 3 && dice.below(2) == 0 {
            one + 1
        } else {
            one + 4
        };
        let cells = [cell_name(one), cell_name(other)];
        let slip = u8::from(dice.below(12) == 0);
        let digit = (digits[one] - 1 + slip) % 4 + 1;
        let sum = digits[one] + digits[other];
        let (key, item) = match dice.below(10) {
            0..=2 => {
                board["grid"][one / 4][one % 4] = json!({"value": digit, "given": true});
                continue;
            }
            3 => {
                board["grid"][one / 4][one % 4] =
                    json!({"givenPencilMarks": [digit, digit % 4 + 1]});
                continue;
            }
            4 | 5 => ("killercage", json!({"cells": cells, "value": sum + slip})),
            6 | 7 => {
                let gap = digits[one].abs_diff(digits[other]);
                ("difference", json!({"cells": cells, "value": gap}))
            }
            8 if sum == 5 => ("xv", json!({"cells": cells, "value": "V"})),
            _ if digit == 1 => ("minimum", json!({"cell": cells[0]})),
            _ => ("maximum", json!({"cell": cells[dice.below(2)]})),
        };
        let mut items = board[key].as_array().cloned().unwrap_or_default();
        match dice.below(10) {
            0 => items.push(item.clone()),
            1 => items.push(json!({})),
            _ => {}
        }
        items.push(item);
        board[key] = items.into();
    }
    match dice.below(8) {
        0 => board["negative"] = json!(["difference"]),
        1 => board["negative"] = json!(["xv"]),
        2 => board["diagonal+"] = json!(true),
        _ => {}
    }
    board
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
fn solutions(board: &Value, grids: &[Grid], is_kept: impl Fn(&str) -> bool) -> Vec<Grid> {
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

fn names(list: &Value) -> Vec<String> {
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
fn assert_true(board: &Value, grids: &[Grid], result: &Value) {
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

/// Analyses seeded drafts as one file, and holds each result to brute force.
fn checked_results(count: usize, flags: &str) -> Vec<Value> {
    let grids = all_grids();
    let mut dice = Dice(26);
    let mut boards = Vec::new();
    let mut text = String::new();
    for _ in 0..count {
        let grid = &grids[dice.below(grids.len())];
        let board = draft(&mut dice, grid);
        text += &format!("{board}\n");
        boards.push(board);
    }
    let results = pipe(&text, &format!("analyse --format json {flags} -")).json();
    assert_eq!(results.len(), count);
    for (board, result) in boards.iter().zip(&results) {
        assert_true(board, &grids, result);
    }
    results
}

#[track_caller]
fn assert_reached(results: &[Value], fields: &[&str]) {
    for field in fields {
        let has_it = |result: &Value| !result[field].is_null() && result[field] != json!([]);
        assert!(results.iter().any(has_it), "no result has {field}");
    }
}

#[test]
fn small_puzzles_agree_with_brute_force() {
    let results = checked_results(250, "");
    assert!(results.iter().all(|result| result["unknown"].is_null()));
    assert_reached(&results, &["solutions", "redundant", "clash"]);
}

#[test]
fn the_actors_give_the_same_answers() {
    for engine in ["network", "worlds"] {
        let results = checked_results(30, &format!("--engine {engine}"));
        assert!(results.iter().all(|result| result["unknown"].is_null()));
    }
}

#[test]
fn a_part_is_true_and_never_passed_off_as_the_whole() {
    let results = checked_results(150, "--max-guesses 6");
    assert_reached(
        &results,
        &["proved_marks", "proved_redundant", "proved_unsolvable"],
    );

    let late = run("analyse --timeout 0 puzzles/killer.json");
    assert_eq!(late.code, 1);
    assert!(late.out.contains("are unknown"), "{late:?}");
    let blank = "analyse --size 4 --max-guesses 15 ................";
    assert_eq!(run(&format!("{blank} --format marks")).out, "limit\n");
    assert!(run(blank).out.contains("still unknown"));

    let unfinished = pipe(&first_of("singles"), "analyse --max-guesses 0 -");
    assert!(unfinished.out.contains("may or may not be redundant"));
    assert_eq!(unfinished.code, 1);
}

#[test]
fn a_dot_is_needed_where_a_negative_constraint_would_take_its_place() {
    let grids = all_grids();
    let full: Grid = "1234341221434321".parse().unwrap();
    let rows: Vec<&[u8]> = full.cells().chunks(4).collect();
    let mut letters = Vec::new();
    for one in 0..16 {
        for other in [one + 1, one + 4] {
            let is_beside = other < 16 && (other == one + 4 || one % 4 < 3);
            if is_beside && full.cells()[one] + full.cells()[other] == 5 {
                letters.push(json!({"cells": [cell_name(one), cell_name(other)], "value": "V"}));
            }
        }
    }
    let board = json!({"size": 4, "grid": rows, "xv": letters, "negative": ["xv"]});
    let result = &pipe(&board.to_string(), "analyse --format json -").json()[0];
    let redundant = names(&result["redundant"]);
    assert_eq!(solutions(&board, &grids, |_| true), [full]);
    assert_eq!(
        redundant.len(),
        17,
        "the givens and the negative constraint"
    );
    assert!(redundant.iter().all(|name| !name.starts_with("xv")));
}

#[test]
fn a_clash_is_told_in_a_setters_words() {
    let board = json!({"size": 4, "killercage": [
        {},
        {"cells": ["R1C2", "R1C1"], "value": "3"},
        {"cells": ["R3C3", "R4C3"], "value": "5"},
        {"cells": ["R1C3", "R1C4"], "value": "6"},
    ]})
    .to_string();
    let told = pipe(&board, "analyse -");
    assert_eq!(told.code, 1);
    let list = "has:\n#   the 3 cage in r1c1\n#   the 6 cage in r1c3\n# With all the clues";
    assert!(told.out.contains(list), "{told:?}");
    let result = &pipe(&board, "analyse --format json -").json()[0];
    assert_eq!(result["clash"], json!(["killercage[1]", "killercage[3]"]));
}

#[test]
fn a_clash_is_not_made_by_deleting_a_letter() {
    // Without the V, the 1 and the 4 would break the negative constraint.
    let mut board = json!({
        "size": 9,
        "grid": vec![vec![0; 9]; 9],
        "xv": [{"cells": ["R1C1", "R1C2"], "value": "V"}],
        "negative": ["xv"],
        "killercage": [
            {"cells": ["R5C5", "R6C5"], "value": 3},
            {"cells": ["R5C6", "R6C6"], "value": 4},
        ],
    });
    board["grid"][0] = json!([1, 4, 0, 0, 0, 0, 0, 0, 0]);
    let result = &pipe(&board.to_string(), "analyse --format json -").json()[0];
    assert_eq!(result["clash"], json!(["killercage[0]", "killercage[1]"]));
}

#[test]
fn a_clash_that_leaves_out_exceptions_names_them_and_is_shown_with_them() {
    // The V between r6c5 and r6c6 is missing.
    let mut grid = [[0; 9]; 9];
    grid[0] = [1, 4, 0, 0, 0, 0, 0, 0, 0];
    grid[5] = [0, 0, 0, 0, 2, 3, 0, 0, 0];
    let board = json!({
        "size": 9,
        "grid": grid,
        "xv": [{"cells": ["R1C1", "R1C2"], "value": "V"}],
        "negative": ["xv"],
    });
    let ran = pipe(&board.to_string(), "analyse --format json -");
    let result = &ran.json()[0];
    assert_eq!(result["exceptions"], json!(["xv[0]"]));
    assert!(!names(&result["clash"]).contains(&"xv[0]".to_owned()));
    // The field is sudonet's own, so it is not taken for a rule that was not read.
    let mut plain = result.clone();
    plain.as_object_mut().unwrap().remove("variant");
    let read_back = pipe(&plain.to_string(), "solve --format json -");
    assert_eq!(read_back.json()[0]["status"], "multiple", "{read_back:?}");

    let told = pipe(&board.to_string(), "analyse -").out;
    assert!(told.contains("the V between r1c1 and r1c2"), "{told}");
    assert!(told.contains("the given 3 in r6c6"), "{told}");
    assert!(!told.contains("any one less"), "{told}");
}

#[test]
fn a_saved_game_is_analysed_as_it_was_set() {
    let set = run("analyse --size 4 --format json 1..4.4....4.4..1").json();
    // The second player has made a mistake.
    for game in ["1+2.4.4....4.4..1", "1+4.4.4....4.4..1"] {
        let played = run(&format!("analyse --size 4 --format json {game}")).json();
        assert_eq!(played, set);
    }
}

#[test]
fn what_cannot_be_analysed_is_refused_and_the_rest_is_answered() {
    let ran = run("analyse --format json puzzles/shifts.dlx puzzles/killer.json");
    ran.assert_complained(2, "takes sudoku only");
    assert_eq!(ran.json()[1]["status"], "solved");

    let unread = r#"{"puzzle": "1..4............", "mirrored": true}"#;
    pipe(unread, "analyse --size 4 -").assert_complained(2, "mirrored");
    let ignored = pipe(unread, "analyse --size 4 --ignore mirrored --format json -");
    assert_eq!(ignored.json()[0]["ignored"], json!(["mirrored"]));
    assert!(ignored.json()[0]["true_marks"].is_string());
}

#[test]
fn json_reads_back_as_the_puzzles_that_went_in() {
    let text = ["singles", "ambiguous", "unsolvable"]
        .map(first_of)
        .join("\n");
    let solved = pipe(&text, "solve --format json -").json();
    for flags in ["", "--max-guesses 10"] {
        let analysed = pipe(&text, &format!("analyse --format json {flags} -"));
        assert_eq!(pipe(&analysed.out, "solve --format json -").json(), solved);
    }
}

#[test]
fn a_caller_sees_progress_and_can_cancel() {
    let mut options = Options::default();
    options.engine = Engine::Direct;
    let blank: Puzzle = ".".repeat(81).parse().unwrap();
    let mut last_settled = 0;
    let analyser = Analyser::new(&options).unwrap();
    let analysis = analyser.analyse(&Clues::from(&blank), |progress| {
        if progress.stage == Stage::Candidates {
            assert!(progress.settled >= last_settled);
            assert_eq!(progress.total, 729);
            last_settled = progress.settled;
        }
        if last_settled > 300 {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    });
    let analysis = analysis.unwrap();
    assert_eq!(analysis.limit, Some(Limit::Time));
    let Findings::Ambiguous(found) = analysis.findings else {
        panic!("a blank grid has many solutions");
    };
    assert_eq!(found.proved.live().count(), last_settled);
    assert_eq!(found.unknown.len(), 729 - last_settled);
}

#[test]
fn a_clash_comes_with_what_the_rules_ran_into() {
    let cage = json!({"cells": ["R1C1", "R1C2"], "value": 9});
    let board = json!({"size": 4, "killercage": [cage]});
    let text = pipe(&board.to_string(), "analyse -").out;
    assert!(
        text.contains("run into this: no 2 different digits can make the 9 cage"),
        "{text}"
    );

    let without_size = json!({"killercage": [cage]});
    pipe(&without_size.to_string(), "analyse -").assert_complained(2, "needs a \"size\"");
}

#[test]
fn a_negative_rule_that_is_written_twice_is_two_clues() {
    let grid = [[1, 2, 4, 3], [3, 4, 2, 1], [4, 3, 1, 2], [2, 1, 3, 4]];
    let board = json!({"size": 4, "grid": grid, "negative": ["xv", "xv"]});
    let result = &pipe(&board.to_string(), "analyse --format json -").json()[0];
    let redundant = names(&result["redundant"]);
    assert_eq!(redundant[..2], ["negative[0]", "negative[1]"]);
}
