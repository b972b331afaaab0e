//! Limits on time, guesses and size.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::harness::{command, first_of, pipe, run};

/// Without the timeout each of these would stall, after a long while.
#[test]
fn a_timeout_cuts_the_rules_short_on_every_driver() {
    let empty = format!("--size 25 {} --search none --timeout 50ms", ".".repeat(625));
    for (arguments, said) in [
        ("solve -f line --rules all", "limit"),
        ("solve -f line --rules all --engine direct", "limit"),
        ("count --rules all", "limit"),
        ("solve -f line --rules nested-nets --engine direct", "limit"),
        ("rate", "limit"),
        ("rate --engine network", "limit"),
        ("explain --rules all", "The time ran out"),
        ("trace --rules all --seed 1 --rule clue", "# limit;"),
        ("trace --rules all --rule clue", "# limit;"),
    ] {
        let ran = run(&format!("{arguments} {empty}"));
        assert!(
            ran.code == 1 && ran.out.contains(said),
            "{arguments}: {ran:?}"
        );
    }
}

#[test]
fn a_limit_shows_a_solution_that_is_not_yet_proved_unique() {
    let puzzle = "12..3..2.1...32.";
    let answer = &run(&format!("solve --size 4 {puzzle} --max-guesses 1 -f json")).json()[0];
    assert_eq!(
        (answer["status"].as_str(), answer["unique"].as_bool()),
        (Some("limit"), Some(false))
    );
    let grid = answer["grid"].as_str().unwrap();
    assert!(["1234341221434321", "1243341221344321"].contains(&grid));
    let line = run(&format!("solve --size 4 {puzzle} --max-guesses 1 -f line"));
    assert!(
        line.out == "limit\n"
            && line
                .err
                .contains(&format!("found {grid}, but did not prove it unique"))
    );
}

#[test]
fn compare_refuses_more_puzzles_than_it_can_hold() {
    pipe(&(first_of("singles") + "\n").repeat(250_001), "compare")
        .assert_refused("at most 250,000 puzzles");
}

#[test]
fn a_large_trace_says_how_to_get_less() {
    let arguments = format!(
        "trace --size 25 {} --rules all -f json --timeout 60",
        ".".repeat(625)
    );
    let mut child = command(&arguments)
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let advice = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(advice.unwrap().unwrap().contains("passed 100 MB"));
}
