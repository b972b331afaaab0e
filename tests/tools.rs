//! `count`, `rate`,  `compare`, `demo`, and help.

use crate::harness::{first_of, pipe, run};

#[test]
fn count_stops_at_its_limit() {
    let input = [
        first_of("singles"),
        first_of("unsolvable"),
        ".".repeat(81),
        ".".repeat(80),
    ]
    .join("\n");
    assert_eq!(
        pipe(&input, "count").lines(),
        ["1", "0", "1000+", "invalid"]
    );
    assert_eq!(run("count --size 4 ................").out, "288\n");
    assert_eq!(run("count --size 4 --limit 5 ................").out, "5+\n");
}

#[test]
fn ratings_in_json_read_back_without_the_size() {
    let rated = run("rate --size 6 --format json puzzles/size-6.txt").out;
    assert_eq!(pipe(&rated, "count").lines(), ["1", "1", "1"]);
}

#[test]
fn each_set_of_puzzles_is_what_its_name_says() {
    let rungs = [
        "singles",
        "locked",
        "pairs",
        "triples",
        "quads-fish",
        "chains",
        "nets",
        "search",
        "unsolvable",
    ];
    for (set, word) in rungs
        .map(|rung| (rung, rung))
        .into_iter()
        .chain([("ambiguous", "multiple"), ("hidden-pair", "pairs")])
    {
        let ran = run(&format!("rate puzzles/{set}.txt"));
        assert!(ran.lines().len() >= 3, "{ran:?}");
        assert!(
            ran.lines()
                .iter()
                .all(|line| line.starts_with(&format!("{word} "))),
            "{ran:?}"
        );
    }
    let rating = &run("rate -f json puzzles/locked.txt").json()[0];
    assert_eq!(rating["rung"], "locked");
    assert_eq!(rating["clues"], first_of("locked").replace('.', "").len());
}

#[test]
fn a_rating_is_accepted_as_a_list_of_rules() {
    assert_eq!(
        run("solve puzzles/quads-fish.txt --rules locked,quads-fish --search none").code,
        0
    );
}

#[test]
fn compare_has_backtracking_with_and_without_rules() {
    let ran = run("compare --size 6 puzzles/size-6.txt");
    assert_eq!(ran.code, 0);
    let mut backtracking = Vec::new();
    for line in ran.lines() {
        let cells: Vec<&str> = line.split_whitespace().collect();
        if let [_, rules, "backtrack", _, finished, ..] = cells[..] {
            assert_eq!(finished, "3/3", "{line}");
            backtracking.push(rules);
        }
    }
    assert_eq!(backtracking, ["all", "singles", "none"]);
    assert_eq!(
        run("compare puzzles/pairs.txt --rules singles --rules chains --search none")
            .lines()
            .len(),
        1 + 5 + 2
    );
}

#[test]
fn the_piped_demo_shows_the_stall_the_pair_and_the_finish() {
    let ran = run("demo");
    assert_eq!(
        run("demo puzzles/demo.txt --rules hidden-pair").out,
        ran.out
    );
    assert_eq!(ran.code, 0);
    assert!(!ran.out.contains('\x1b'));
    for words in ["1,053", "stall", "hidden pair", "solved"] {
        assert!(ran.out.to_lowercase().contains(words), "{}", ran.out);
    }
}

#[test]
fn every_command_has_examples_and_completions() {
    let completions = run("completions bash").out;
    for name in [
        "demo",
        "solve",
        "trace",
        "explain",
        "hint",
        "count",
        "rate",
        "generate",
        "compare",
        "completions",
    ] {
        assert!(
            run(&format!("{name} --help"))
                .out
                .contains(&format!("  sudonet {name}")),
            "{name}"
        );
        assert!(completions.contains(&format!("sudonet,{name})")), "{name}");
    }
    assert_eq!(
        run("--version").out,
        format!("sudonet {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn help_has_each_command_under_one_heading() {
    let help = run("--help").out;
    let completions = run("completions fish").out;
    let offered = completions
        .lines()
        .filter(|line| line.contains("needs_command\" -f -a"));
    let mut all: Vec<&str> = offered
        .filter_map(|line| line.split('"').nth(3))
        .filter(|&name| name != "help")
        .collect();
    let (_, rest) = help.split_once("Watch and inspect the actors:").unwrap();
    let (sections, _) = rest.split_once("For every command:").unwrap();
    let mut listed: Vec<&str> = sections
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .collect();
    assert_eq!(listed[..3], ["demo", "play", "trace"]);
    all.sort_unstable();
    listed.sort_unstable();
    assert_eq!(listed, all);
}
