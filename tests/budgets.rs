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
        assert_eq!(ran.code, 1, "{arguments}: {ran:?}");
        assert!(ran.out.contains(said), "{arguments}: {ran:?}");
    }
}

#[test]
fn a_limit_shows_a_solution_that_is_not_yet_proved_unique() {
    let puzzle = "12..3..2.1...32.";
    let answer = &run(&format!("solve --size 4 {puzzle} --max-guesses 1 -f json")).json()[0];
    assert_eq!(answer["status"].as_str(), Some("limit"));
    assert_eq!(answer["unique"].as_bool(), Some(false));
    let grid = answer["grid"].as_str().unwrap();
    assert!(["1234341221434321", "1243341221344321"].contains(&grid));
    let line = run(&format!("solve --size 4 {puzzle} --max-guesses 1 -f line"));
    assert_eq!(line.out, "limit\n");
    assert!(
        line.err
            .contains(&format!("found {grid}, but did not prove it unique"))
    );
}

#[test]
fn compare_refuses_more_puzzles_than_it_can_hold() {
    pipe(&(first_of("singles") + "\n").repeat(250_001), "compare")
        .assert_refused("at most 250,000 puzzles");
}

/// DLX text in which each item has this many options of its own.
fn independent(items: usize, options_each: usize) -> String {
    let names: Vec<String> = (0..items).map(|item| format!("i{item}")).collect();
    names.join(" ") + "\n" + &(names.join("\n") + "\n").repeat(options_each)
}

#[test]
fn a_network_too_large_for_memory_is_refused_for_direct() {
    let wide = "a b c d e f g h i j\n".repeat(200_001);
    for arguments in ["solve -f json", "count --engine worlds", "explain", "trace"] {
        let ran = pipe(&wide, &format!("{arguments} --input-format dlx -"));
        assert_eq!(ran.code, 2, "{arguments}: {ran:?}");
        assert!(
            ran.err.contains("solve it on the direct engine"),
            "{arguments}: {ran:?}"
        );
    }
    let ran = pipe(&wide, "solve -f json --engine direct --input-format dlx -");
    assert_eq!(ran.json()[0]["status"], "multiple");
}

#[test]
fn a_guess_among_thousands_of_choices_tries_only_a_few() {
    let ran = pipe(
        &"a\n".repeat(20_001),
        "explain -f json --input-format dlx -",
    );
    let said = ran.json();
    let guess = said[0]["text"].as_str().unwrap();
    assert_eq!(guess.matches("there is another solution").count(), 8);
    assert!(
        guess.ends_with("That leaves 19,991 other choices."),
        "{guess}"
    );
    assert_eq!(said[1]["status"], "multiple");
}

#[test]
fn a_path_of_mere_guesses_is_cut_short_and_one_of_singles_is_not() {
    let said = pipe(&independent(500, 2), "explain -f json --input-format dlx -").json();
    assert_eq!(said.len(), 201);
    assert_eq!(said[200]["status"], "multiple");
    assert!(
        said[200]["text"]
            .as_str()
            .unwrap()
            .contains("after 200 guesses")
    );

    let said = pipe(
        &independent(5000, 1),
        "explain -f json --input-format dlx -",
    )
    .json();
    assert_eq!(said.len(), 5001);
    assert_eq!(said[5000]["status"], "solved");
}

#[test]
fn hundreds_of_patterns_are_each_a_step() {
    let mut items = String::new();
    let mut options = String::new();
    for pair in 0..600 {
        items += &format!("a{pair} b{pair} ");
        options += &format!("a{pair} b{pair}\na{pair} b{pair}\nb{pair}\n");
    }
    let arguments = "explain -f json --search none --input-format dlx -";
    let said = pipe(&format!("{items}\n{options}"), arguments).json();
    assert_eq!(said.len(), 601);
    assert!(said[..600].iter().all(|step| step["rule"] == "locked"));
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
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(advice.unwrap().unwrap().contains("passed 100 MB"));
}
