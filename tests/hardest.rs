//! Worlds and nested nets, on the puzzles that defeat every other rule.

use crate::harness::{Ran, command, first_of, pipe, run};

#[test]
fn worlds_and_nested_nets_give_the_solutions_that_search_does() {
    let expected = run("solve -f line --engine lanes puzzles/search.txt").out;
    let nested = "--rules all,nested-nets --search none";
    for flags in [
        "",
        "--engine worlds",
        "--engine worlds --branch cell",
        nested,
        &format!("{nested} --engine direct"),
    ] {
        assert_eq!(
            run(&format!("solve -f line puzzles/search.txt {flags}")).out,
            expected,
            "{flags}"
        );
    }
    assert_eq!(
        run("count --size 4 ................ --engine worlds").out,
        "288\n"
    );
    assert_eq!(run("count puzzles/queens.dlx --search worlds").out, "92\n");
}

#[test]
fn the_default_search_is_on_worlds_unless_messages_are_watched() {
    let answer = |flags: &str| {
        run(&format!("solve -f json {} {flags}", first_of("search")))
            .json()
            .remove(0)
    };
    let [default, worlds, fork] = ["", "--search worlds", "--search fork"].map(answer);
    assert!(default == worlds);
    assert_eq!(default["guesses"], fork["guesses"]);
    assert!(default["messages"] != fork["messages"]);
    let mut quietly_logged = command(&format!("solve -f json {}", first_of("search")));
    quietly_logged.env("RUST_LOG", "warn");
    assert_eq!(Ran::of(quietly_logged, "").json()[0], worlds);
    assert!(
        run("solve -v --size 4 12..3..2.1...32.")
            .err
            .contains("guess=")
    );
    run("trace puzzles/search.txt --search worlds").assert_refused("cannot be replayed");
    run("solve puzzles/search.txt --search worlds --engine direct")
        .assert_refused("use the network engine");
}

#[test]
fn a_run_of_nested_nets_is_traced_and_explained() {
    let saved = run(&format!(
        "trace {} --rules all,nested-nets --seed 0 -f json",
        first_of("search")
    ))
    .out;
    assert!(saved.len() < 60_000_000, "{}", saved.len());
    assert!(
        saved.contains(r#""phase":"nested-nets""#),
        "{}",
        saved.len()
    );
    let explained = pipe(&saved, "explain -").out;
    assert!(explained.contains("Nested net: supposing that"));
    assert!(explained.contains("with no guess"));
    // Once a cell is placed, no step supposes another digit there.
    for (at, _) in explained.match_indices(" single: ") {
        let cell = &explained[at + " single: ".len()..][..4];
        assert!(
            !explained[at..].contains(&format!("supposing that {cell} ")),
            "{cell}: {explained}"
        );
    }
}

#[test]
fn a_puzzle_too_large_for_nested_nets_is_refused_in_its_place() {
    let full = run("solve --size 16 -f line puzzles/size-16.txt").lines()[0].to_owned();
    let ran = pipe(
        &format!("{}\n.{}\n", ".".repeat(256), &full[1..]),
        "solve --size 16 -f line --rules all,nested-nets",
    );
    assert_eq!(ran.code, 2);
    assert_eq!(ran.lines(), vec!["invalid", &full]);
    assert!(
        ran.err.contains(
            "stdin:1: the network engine has no room for nested nets here, which would take \
         137.4 GB"
        ),
        "{ran:?}"
    );
}

#[test]
fn rate_gives_the_depth() {
    let puzzles = ["singles", "locked", "nets", "search", "ambiguous"]
        .map(first_of)
        .join("\n");
    let depths: Vec<_> = pipe(&puzzles, "rate -f json")
        .json()
        .iter()
        .map(|rating| rating["depth"].as_u64())
        .collect();
    assert_eq!(depths, [Some(0), Some(1), Some(1), Some(2), None]);
}
