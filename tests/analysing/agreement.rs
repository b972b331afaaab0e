//! Analyses of random puzzles agree with brute force, on each engine and within any budget.

use serde_json::{Value, json};

use super::brute_force::{all_grids, assert_true};
use super::drafts::{Dice, draft};
use crate::harness::{first_of, pipe, run};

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
