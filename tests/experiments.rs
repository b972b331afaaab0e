//! `experiment`: its list, formats and errors, and the charts in the docs.

use serde_json::json;

use crate::harness::{first_of, pipe, root, run};

const NAMES: [&str; 5] = ["mailboxes", "latency", "loss", "restart", "termination"];

#[test]
fn with_no_name_each_experiment_is_listed_with_its_question() {
    let ran = run("experiment");
    assert_eq!(ran.code, 0);
    for (place, name) in NAMES.iter().enumerate() {
        let line = ran.lines()[place];
        assert!(line.starts_with(name), "{line}");
        assert!(line.ends_with('?'), "{line}");
    }
}

#[test]
fn the_charts_in_the_docs_are_current() {
    for name in NAMES {
        let path = format!("docs/charts/{name}.svg");
        let committed = std::fs::read_to_string(root().join(&path)).unwrap();
        let drawn = run(&format!("experiment {name} --format svg")).out;
        assert!(
            drawn.lines().eq(committed.lines()),
            "run `sudonet experiment {name} -o {path}`"
        );
    }
}

#[test]
fn json_and_csv_hold_the_same_fields() {
    let puzzle = first_of("singles");
    let clues = puzzle.chars().filter(char::is_ascii_digit).count();
    let arguments = format!("experiment termination {puzzle} --seeds 2 --format");
    let rows = run(&format!("{arguments} json")).json();
    let time = rows[0]["time"].as_f64().unwrap();
    let messages = (5832 + clues) as f64;
    assert_eq!(
        rows[0],
        json!({
            "detector": "counter", "runs": 2, "solved": 2, "early": 0, "unfinished": 0,
            "messages": messages, "time": time,
        })
    );
    assert_eq!(rows[2]["patience"], 1);

    let csv = run(&format!("{arguments} csv"));
    assert_eq!(
        csv.lines()[..2],
        [
            "detector,patience,runs,solved,early,unfinished,messages,time,ignored",
            &format!("counter,,2,2,0,0,{messages},{time},")
        ]
    );
    assert_eq!(csv.lines().len(), rows.len() + 1);
}

#[test]
fn a_puzzle_that_singles_do_not_finish_is_said_to_be_so() {
    for (set, words) in [
        ("pairs", "singles do not finish"),
        ("ambiguous", "singles do not finish"),
        ("unsolvable", "has no solution"),
    ] {
        let ran = run(&format!("experiment loss {}", first_of(set)));
        assert_eq!(ran.code, 1, "{ran:?}");
        assert!(ran.out.is_empty(), "{ran:?}");
        assert!(ran.err.contains(words), "{ran:?}");
    }
}

#[test]
fn bad_input_gets_the_usual_errors() {
    run("experiment mailbox").assert_refused("mailboxes");
    run("experiment --format json").assert_refused("<NAME>");
    run("experiment loss nowhere.txt").assert_refused("nowhere.txt");
    run("experiment loss --size 4").assert_refused("the built-in puzzle is a plain 9×9");
    run("experiment loss --seeds 0").assert_refused("from 1 to 1000 seeds, not 0");
    run("experiment loss --seeds 1001").assert_refused("from 1 to 1000 seeds, not 1001");
    let trace = run("trace --size 4 12..3..2.14..32. --format json").out;
    pipe(&trace, "experiment loss -").assert_refused("is a saved trace");
}

#[test]
fn a_part_that_was_not_read_is_named() {
    let with_circle = |puzzle: String| json!({"puzzle": puzzle, "circle": [[1, 2]]}).to_string();
    let finished = with_circle(first_of("singles"));
    let shown = |format: &str| {
        let arguments = format!("experiment latency - --seeds 1 --format {format}");
        pipe(&finished, &arguments)
    };
    assert_eq!(shown("json").json()[0]["ignored"], json!(["circle"]));
    assert!(shown("csv").out.ends_with(",circle\n"));
    assert!(shown("text").out.contains("\"circle\""));
    assert!(shown("svg").out.contains("&quot;circle&quot;"));

    for set in ["ambiguous", "unsolvable"] {
        let record = with_circle(first_of(set));
        pipe(&record, "experiment latency -").assert_refused("--ignore");
    }
}
