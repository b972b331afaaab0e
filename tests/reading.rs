//! The flags that say how to read an input reach every command.

use std::fs;

use crate::harness::{Ran, command, first_of, pipe, run};

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// Runs a command on a file of these bytes.
fn on_file(arguments: &str, bytes: &[u8]) -> Ran {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let mut command = command(arguments);
    command.arg(file.path());
    Ran::of(command, "")
}

#[test]
fn a_saved_trace_in_utf16_is_read_as_a_trace() {
    let saved = run("trace puzzles/demo.txt --seed 3 --format json").out;
    let expected = pipe(&saved, "explain").out;
    for bytes in [
        utf16(&format!("\u{feff}{saved}")),
        format!("\u{feff}{saved}").into_bytes(),
    ] {
        assert_eq!(on_file("explain", &bytes).out, expected);
        on_file("explain --seed 1", &bytes).assert_refused("is a saved trace");
        on_file("solve", &bytes).assert_refused("is a saved trace");
    }
}

#[test]
fn every_command_takes_an_encoding_and_a_layout() {
    let bytes = utf16(&format!("数独\n{}\n", first_of("demo")));
    for name in [
        "solve",
        "count",
        "rate",
        "compare --engine direct",
        "trace",
        "explain",
    ] {
        assert_eq!(
            on_file(&format!("{name} --encoding utf-16le"), &bytes).code,
            0,
            "{name}"
        );
        let strict = on_file(
            &format!("{name} --encoding utf-16le --input-format line"),
            &bytes,
        );
        assert_eq!(strict.code, 2, "{name}: {strict:?}");
        assert!(
            strict.err.contains(":1: the puzzle has 2 cells"),
            "{name}: {strict:?}"
        );
    }
    run("solve --encoding morse").assert_refused("expected a label");
}

#[test]
fn a_large_grid_is_answered_in_its_own_symbols_or_those_asked_for() {
    let digit = |cell: usize| (cell + cell / 16 * 4 + cell / 64) % 16;
    let solution: String = (0..256).map(|cell| format!("{:x}", digit(cell))).collect();
    let puzzle = solution.replacen('5', ".", 3);
    let solve = |flags: &str| {
        pipe(
            &puzzle,
            &format!("solve --size 16 --engine direct --format line {flags}"),
        )
        .out
    };
    assert_eq!(solve("").trim_end(), solution);
    assert!(solve("--symbols A-P").starts_with("ABCDEFGHIJKLMNOPEF"));
    assert!(solve("--symbols numbers").starts_with("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 5 6"));
    run("solve puzzles/demo.txt --symbols A-P").assert_refused("above 9×9");
}

const AMBIGUOUS: &str = r#"{"size": 4, "puzzle": "1...............", "mirrored": true}"#;
const UNSOLVABLE: &str = r#"{"size": 4, "puzzle": "11..............", "mirrored": true}"#;
const UNIQUE: &str = r#"{"size": 4, "puzzle": "12..3..2.14..32.", "mirrored": true}"#;
const COMMANDS: [&str; 9] = [
    "solve",
    "solve --all",
    "count",
    "rate",
    "explain",
    "hint",
    "trace",
    "demo -",
    "compare --size 4",
];

#[test]
fn no_command_says_multiple_or_unsolvable_of_a_puzzle_that_was_partly_read() {
    for name in COMMANDS {
        for text in [AMBIGUOUS, UNSOLVABLE] {
            let ran = pipe(text, name);
            assert_eq!(ran.code, 2, "{name}: {ran:?}");
            assert!(ran.err.contains("--ignore mirrored"), "{name}: {ran:?}");
            let ran = pipe(text, &format!("{name} --ignore mirrored"));
            assert!(ran.code < 2, "{name}: {ran:?}");
        }
    }
}

#[test]
fn any_other_result_names_what_was_not_read() {
    for name in COMMANDS
        .into_iter()
        .chain(["trace --format html", "solve --format line"])
    {
        let ran = pipe(UNIQUE, name);
        let said = format!("{} {}", ran.out, ran.err);
        assert_eq!(ran.code, 0, "{name}: {ran:?}");
        assert!(said.contains("mirrored"), "{name}: {ran:?}");
    }
    let saved = pipe(UNIQUE, "trace --format json").out;
    for (text, name) in [
        (UNIQUE, "solve"),
        (UNIQUE, "rate"),
        (UNIQUE, "hint"),
        (UNIQUE, "explain"),
        (&saved, "explain"),
    ] {
        let last = pipe(text, &format!("{name} --format json"))
            .json()
            .pop()
            .unwrap();
        assert_eq!(last["ignored"], serde_json::json!(["mirrored"]), "{name}");
    }
    assert!(
        pipe(UNIQUE, "solve --format csv")
            .out
            .ends_with(",mirrored\n")
    );
}

#[test]
fn what_sudonet_writes_reads_back_with_nothing_unread() {
    for name in [
        "solve --format json",
        "solve --format csv",
        "solve --format json --search none --rules singles",
        "rate --format json",
    ] {
        let written = run(&format!(
            "{name} puzzles/ambiguous.txt puzzles/chains.txt puzzles/unsolvable.txt"
        ))
        .out;
        for answer in pipe(&written, "solve --format json").json() {
            assert!(answer["status"] != "invalid", "{name}: {answer}");
            assert!(answer["ignored"].is_null(), "{name}: {answer}");
        }
    }
}

#[test]
fn a_claimed_solution_is_checked_when_all_are_listed() {
    let ran = pipe("12..3..2.14..32. 1111222233334444", "solve --all --size 4");
    ran.assert_complained(1, "does not solve");
}

#[test]
fn a_drawn_variant_reads_back_only_with_its_rules() {
    for (size, rules, advice) in [
        (6, "--variant diagonal", "--variant diagonal"),
        (4, "--variant windoku", "--variant windoku"),
        (6, "--variant disjoint", "--variant disjoint"),
        (6, "--variant anti-knight", "--variant anti-knight"),
        (6, "--variant anti-king", "--variant anti-king"),
        (6, "--variant non-consecutive", "--variant non-consecutive"),
        (6, "--box 3x2", "--box"),
        (4, "--regions AAABCABBCCDBCDDD", "--regions"),
        // No wall lies between its rows.
        (4, "--regions ABCDABCDABCDABCD", "--regions"),
        (9, "--regions puzzles/jigsaw.map", "--regions"),
    ] {
        let flags = format!("--size {size} {rules}");
        let lines = run(&format!("generate -n 2 {flags}")).out;
        let solutions = pipe(&lines, &format!("solve -f line {flags}")).out;
        let first = lines.lines().next().unwrap();
        for (drawn, count) in [
            (run(&format!("generate -n 2 -f grid {flags}")), 2),
            (pipe(&lines, &format!("solve {flags}")), 2),
            (pipe(first, &format!("hint {flags}")), 1),
        ] {
            let bare = pipe(&drawn.out, &format!("solve -f line --size {size}"));
            assert_eq!(bare.lines(), vec!["invalid"; count], "{}", drawn.out);
            bare.assert_complained(2, advice);

            let ruled = pipe(&drawn.out, &format!("solve -f line {flags}"));
            let expected: Vec<&str> = solutions.lines().take(count).collect();
            assert_eq!(ruled.lines(), expected, "{}{ruled:?}", drawn.out);
        }
    }
}

#[test]
fn a_drawn_variant_needs_every_rule_and_binds_no_other_record() {
    let drawn = run("generate -f grid --variant anti-king,diagonal").out;
    pipe(&drawn, "solve --variant diagonal").assert_complained(2, "--variant anti-king");

    let plain = first_of("singles");
    let text = format!("id,puzzle\n1,{plain}\n{drawn}# variant: killer\n{plain}\n");
    let answers = pipe(&text, "solve -f json").json();
    let statuses: Vec<_> = answers.iter().map(|answer| &answer["status"]).collect();
    assert_eq!(statuses, ["solved", "invalid", "solved"]);
    assert!(answers[2]["ignored"].is_null());
}

#[test]
fn a_picture_of_cages_or_outside_clues_is_refused_once() {
    let outside = r#"{"size":4,"sandwichsum":[{"cell":"R0C1","value":"0"}],
        "xsum":[{"cell":"R0C2","value":"10"}],
        "skyscraper":[{"cell":"R0C1","value":"4"},{"cell":"R1C0","value":"2"},
            {"cell":"R5C1","value":"1"}]}"#;
    let plain = first_of("singles");
    for drawn in [
        run("generate --variant killer --size 6 -f grid"),
        run("solve puzzles/everything.json --engine direct"),
        run("hint puzzles/killer.json"),
        pipe(outside, "solve --first"),
    ] {
        let text = format!("{}\n{plain}\n", drawn.out.trim_end());
        let ran = pipe(&text, "solve -f line");
        ran.assert_complained(2, "draws but cannot read");
        assert!(ran.err.contains("--format line or json"), "{ran:?}");
        assert_eq!(ran.lines().len(), 2, "{text}{ran:?}");
        assert_eq!(ran.lines()[1].len(), 81, "{text}{ran:?}");
    }
}
