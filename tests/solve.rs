//! Verdicts, exit codes and refusals.

use crate::harness::{Ran, command, first_of, pipe, run};

#[test]
fn each_verdict_has_its_status_and_exit_code_on_every_engine() {
    let full = run(&format!("solve -f line {}", first_of("singles"))).out;
    for engine in ["network", "rounds", "direct", "lanes"] {
        for (input, flags, status, code) in [
            (first_of("nets"), "", "solved", 0),
            (full.clone(), "", "solved", 0),
            (
                first_of("pairs"),
                "--rules singles --search none",
                "stalled",
                1,
            ),
            (first_of("unsolvable"), "", "unsolvable", 1),
            (first_of("ambiguous"), "", "multiple", 1),
            (".".repeat(81), "--rules singles", "multiple", 1),
            (".".repeat(81), "--rules singles --first", "solved", 0),
            (".".repeat(81), "--max-guesses 3", "limit", 1),
            (".".repeat(80), "", "invalid", 2),
        ] {
            let ran = pipe(&input, &format!("solve -f json --engine {engine} {flags}"));
            assert_eq!(
                ran.json()[0]["status"].as_str(),
                Some(status),
                "{engine} {flags} {input}"
            );
            assert_eq!(ran.code, code, "{engine} {flags} {input}");
        }
    }
}

#[test]
fn json_counts_messages_and_says_what_was_guessed_and_proved() {
    let puzzle = first_of("singles");
    let plain = &run(&format!("solve -f json --rules singles {puzzle}")).json()[0];
    assert_eq!(plain["messages"], 5832 + puzzle.replace('.', "").len());
    assert_eq!(plain["guesses"], 0);
    assert_eq!(plain["unique"], true);
    assert_eq!(plain["candidates"], 81);
    let guessed = &run("solve -f json --rules singles --first puzzles/nets.txt").json()[0];
    assert!(guessed["guesses"].as_u64().unwrap() > 0);
    assert_eq!(guessed["unique"], false);
    assert!(
        run("solve -f line --rules singles puzzles/nets.txt")
            .err
            .contains("10 solved; 10 needed guessing")
    );
}

#[test]
fn an_unsolvable_puzzle_is_refuted_in_a_players_words() {
    let errors: Vec<String> = run("solve -f json puzzles/unsolvable.txt")
        .json()
        .iter()
        .map(|it| it["error"].to_string())
        .collect();
    assert_eq!(errors[0], "\"clues r1c2 and r1c5 both put 5 in row 1\"");
    assert!(
        errors.iter().all(|error| !error.contains("group")),
        "{errors:?}"
    );
}

#[test]
fn a_timeout_is_a_limit() {
    let ran = pipe(
        &".".repeat(81),
        "count --engine network --limit 99999999 --timeout 50ms",
    );
    assert_eq!(ran.out.as_str(), "limit\n");
    assert_eq!(ran.code, 1);
}

#[test]
fn every_size_is_solved() {
    for size in [4, 6, 16, 25] {
        let ran = run(&format!(
            "solve -f line --size {size} puzzles/size-{size}.txt"
        ));
        assert_eq!(ran.code, 0, "{ran:?}");
        assert!(
            ran.lines().iter().all(|line| line.len() == size * size),
            "{ran:?}"
        );
    }
    assert!(run("solve puzzles/size-16.txt").err.contains("--size 16"));
}

#[test]
fn a_bad_record_or_file_loses_no_other() {
    let good = first_of("singles");
    let ran = pipe(
        &format!("{good}\n{}\n{good}\n", &good[1..]),
        "solve -f line - absent.txt puzzles puzzles/pairs.txt",
    );
    assert_eq!(ran.code, 2);
    assert_eq!(ran.lines().len(), 13);
    assert_eq!(ran.lines()[1], "invalid");
    for words in [
        "stdin:2: ",
        "absent.txt: no such file",
        "puzzles: is a folder",
    ] {
        ran.assert_complained(2, words);
    }
}

#[test]
fn a_wrong_solution_column_is_a_warning() {
    let solutions = run("solve -f line puzzles/singles.txt").out;
    let table = |solution: &str| {
        pipe(
            &format!("puzzle,solution\n{},{solution}\n", first_of("singles")),
            "solve -f line",
        )
    };
    let right = table(&solutions[..81]);
    let wrong = table(&solutions[82..163]);
    assert_eq!(right.code, 0);
    assert_eq!(wrong.code, 1);
    assert_eq!(wrong.out, right.out);
    assert!(wrong.err.contains("warning: stdin:2: "));
}

#[test]
fn what_it_prints_it_reads_back() {
    let solutions = run("solve -f line puzzles/pairs.txt").out;
    for format in ["grid", "marks", "json", "csv"] {
        let stalled = run(&format!(
            "solve -f {format} --rules singles --search none puzzles/pairs.txt"
        ))
        .out;
        assert_eq!(pipe(&stalled, "solve -f line").out, solutions, "{format}");
    }
    let mut quoted = command("solve -f line --size 4");
    quoted.arg("1 2 | . .\n3 . | . 2\n. 1 | 4 .\n. 3 | 2 .");
    assert_eq!(Ran::of(quoted, "").out, "1234341221434321\n");
}

#[test]
fn results_keep_their_order_under_any_jobs() {
    let files = "puzzles/nets.txt puzzles/singles.txt puzzles/chains.txt";
    let expected = run(&format!("solve -f line -j 1 --engine direct {files}")).out;
    for flags in ["-j 5", "-j 3 --engine lanes"] {
        assert_eq!(run(&format!("solve -f line {flags} {files}")).out, expected);
    }
}

#[test]
fn stats_and_logs_go_to_standard_error() {
    let solve = format!(
        "solve -f line --rules hidden-pair --search fork {}",
        first_of("hidden-pair")
    );
    let ran = run(&format!("{solve} --stats"));
    for line in [
        "tasks",
        "messages sent",
        "messages heeded",
        "deepest mailbox",
        "set-up time",
        "solve time",
        "hidden-pair",
    ] {
        assert!(
            ran.err.lines().any(|shown| shown.starts_with(line)),
            "{line}: {}",
            ran.err
        );
    }
    assert!(
        run(&format!("{solve} --stats --engine rounds"))
            .err
            .contains("\nrounds ")
    );
    let figure = |name: &str| {
        ran.err
            .lines()
            .find_map(|line| line.strip_prefix(name))
            .unwrap()
            .trim()
            .replace(',', "")
    };
    let logged = |ran: Ran| {
        ran.err
            .lines()
            .filter(|line| line.contains(" heeded="))
            .count()
            .to_string()
    };
    assert_eq!(
        logged(run(&format!("{solve} -v"))),
        figure("messages heeded")
    );
    assert_eq!(
        logged(run(&format!("{solve} -vv"))),
        figure("messages sent")
    );
    let mut from_environment = command(&solve);
    from_environment.env("RUST_LOG", "sudonet::message=trace");
    assert_eq!(
        logged(Ran::of(from_environment, "")),
        figure("messages sent")
    );
}

#[test]
fn a_usage_error_says_what_there_is() {
    for (arguments, message) in [
        (
            "solve --engine rounds --rules nets -f csv -",
            "it has singles,locked,quads",
        ),
        ("solve --engine lanes --size 4 -", "size 9 only"),
        (
            "solve --engine lanes --search backtrack -",
            "its own search",
        ),
        ("solve --rules pears -", "the rules are naked-single"),
        ("solve --size 5 -", "give --regions"),
        ("solve --jobs 0 -", "--jobs"),
        ("solve puzzels.txt", "no such file"),
        ("solve -", "no puzzle found"),
        ("rate --engine lanes -", "it has singles,locked"),
    ] {
        run(arguments).assert_refused(message);
    }
}
