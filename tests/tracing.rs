//! `trace` and `explain`.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value, json};

use crate::harness::{Ran, command, first_of, pipe, run};

#[test]
fn a_trace_goes_to_a_file_but_never_destroys_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.jsonl").display().to_string();
    assert_eq!(run(&format!("trace puzzles/singles.txt -o {path}")).out, "");
    run(&format!("trace {path} -o {path}")).assert_refused("is the input");
    run(&format!(
        "trace puzzles/singles.txt -f text --actor nobody -o {path}"
    ))
    .assert_refused("no actor");
    run(&format!("solve {path}")).assert_refused("is a saved trace");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    assert!(
        run(&format!("explain {path}"))
            .out
            .contains("with no guess")
    );
}

#[test]
fn explain_answers_the_question_asked() {
    let pairs = first_of("pairs");
    let nets = first_of("nets");
    let open = pairs.find('.').unwrap();
    let digit = &run(&format!("solve -f line {pairs}")).out[open..=open];
    assert!(
        run(&format!("explain {pairs} R1C{}", open + 1))
            .out
            .ends_with(&format!("So r1c{} is {digit}.\n", open + 1))
    );
    assert_eq!(
        pipe(&pairs, "explain r5c5").out,
        run(&format!("explain {pairs} r5c5")).out
    );
    let hint = run(&format!("explain {pairs} --hint")).out;
    assert!(hint.trim_start().starts_with("1. "));
    assert!(!hint.contains(" 2. "));
    assert!(
        run(&format!("explain {nets} --rules singles"))
            .out
            .contains("Guess: ")
    );
    let clashing = run(&format!("explain {:.<81}", ".5..5"));
    assert!(
        clashing
            .out
            .starts_with("Contradiction: row 1 has 5 twice, in r1c2 and r1c5."),
        "{clashing:?}"
    );
    assert_eq!(clashing.code, 1);
}

#[test]
fn what_cannot_be_traced_is_refused() {
    let puzzle = first_of("singles");
    for (arguments, message) in [
        ("explain {} r10c1", "the cells are r1c1 to r9c9"),
        ("trace {} --engine direct", "use `--engine network`"),
        ("trace {} --engine rounds --seed 1", "no simulator"),
        ("trace {} --actor r0c0", "no actor is called"),
        ("trace {} --rule pears", "no rule is called"),
        ("trace {} -f json --actor r1c1", "text format only"),
        (
            "trace {} --message 0",
            "branch 0 has no message 0; its ids run from 1 to",
        ),
        ("trace {} --message 99999 --causes", "no message 99999"),
        ("trace {} --message 1 --in-branch 1", "there is no branch 1"),
        ("trace {} --message 1 -f json", "text format only"),
        (
            "trace {} --message 1 --causes --effects",
            "cannot be used with",
        ),
        ("trace {} --message 1 --actor r1c1", "cannot be used with"),
        ("trace {} --causes", "--message"),
        ("trace {} --in-branch 0", "--message"),
        ("trace {} --workers 0", "1..=256"),
        ("trace {} --workers 2 --seed 1", "cannot be used with"),
        ("trace absent.txt", "no such file"),
    ] {
        run(&arguments.replace("{}", &puzzle)).assert_refused(message);
    }
}

#[test]
fn a_title_reaches_no_terminal_as_an_escape() {
    let input = format!(
        "{{\"title\":\"a\\u001b[31mb\",\"puzzle\":\"{}\"}}",
        first_of("singles")
    );
    for arguments in ["solve", "solve -f csv", "rate", "trace"] {
        let ran = pipe(&input, arguments);
        assert!(ran.out.contains("[31mb"), "{arguments}");
        assert!(!ran.out.contains('\x1b'), "{arguments}");
    }
}

#[test]
fn logging_beside_a_recorder_does_not_panic() {
    for arguments in [
        "trace puzzles/demo.txt",
        "-v trace puzzles/demo.txt",
        "-v demo",
        "explain puzzles/search.txt",
    ] {
        let mut command = command(arguments);
        command.env("RUST_LOG", "info");
        let ran = Ran::of(command, "");
        assert_eq!(ran.code, 0, "{arguments}: {:?}", ran.err.lines().last());
        assert!(
            !ran.err.contains("panicked"),
            "{arguments}: {:?}",
            ran.err.lines().last()
        );
    }
}

#[test]
fn no_text_of_a_user_steers_any_view_of_a_trace() {
    let steering = [
        '\u{202e}', '\u{2066}', '\u{200f}', '\u{9b}', '\u{7f}', '\u{1b}',
    ];
    let text = format!("a{}z", String::from_iter(steering));
    let titled = json!({"title": text, "puzzle": first_of("singles")}).to_string();
    let cover = format!("{text} b c\n{text} b\nb c\nc\n{text} c\n");
    let saved_cover = pipe(&cover, "trace - --input-format dlx -f json").out;
    let saved = run("trace puzzles/demo.txt --rules singles --fault drop=20% -f json").out;
    let (header, events) = saved.split_once('\n').unwrap();
    let mut header: Value = serde_json::from_str(header).unwrap();
    for field in ["label", "engine", "rules", "faults"] {
        header[field] = text.as_str().into();
    }
    let edited = format!("{header}\n{events}");
    for (input, flags) in [
        (&titled, ""),
        (&cover, "--input-format dlx"),
        (&saved_cover, ""),
        (&edited, ""),
    ] {
        for view in [
            "trace",
            "trace -f json",
            "trace -f html",
            "trace -f perfetto",
            "-v trace",
            "explain",
            "explain -f json",
            "demo",
        ] {
            let ran = pipe(input, &format!("{view} - {flags}"));
            assert!(ran.code < 2, "{view} {flags}: {}", ran.err);
            assert!(!ran.out.contains(steering), "{view} {flags}");
            assert!(!ran.err.contains(steering), "{view} {flags}");
            // These are decoded before they are shown.
            if view.ends_with("html") || view.ends_with("perfetto") {
                assert!(!ran.out.contains("\\u202e"));
                assert!(!ran.out.contains("\\u001b"));
            }
        }
    }
}

#[test]
fn a_budget_that_runs_out_exits_with_1() {
    let puzzle = first_of("search");
    for budget in ["--timeout 0", "--max-guesses 0"] {
        for command in [
            "solve",
            "solve --all",
            "count",
            "compare --engine direct",
            "explain --rules singles",
            "explain --hint",
            "hint",
            "trace --rules singles",
            "demo --rules singles",
        ] {
            let ran = run(&format!("{command} {puzzle} {budget}"));
            assert_eq!(ran.code, 1, "{command} {budget}: {}", ran.err);
        }
        let hint = run(&format!("hint {puzzle} {budget} -f json"));
        assert_eq!(hint.json()[0]["status"], "limit");
    }
}

/// The id of each message that has a row in a tree.
fn ids_in_tree(tree: &str) -> Vec<u64> {
    let mut ids = Vec::new();
    for row in tree.lines().filter(|line| line.contains(" -> ")) {
        let label = row.trim_start_matches(['│', '├', '└', ' ']);
        ids.push(label.split(' ').next().unwrap().parse().unwrap());
    }
    ids.sort_unstable();
    ids
}

fn causes_of(message: &Value) -> Vec<u64> {
    let causes = message["causes"].as_array().into_iter().flatten();
    causes.map(|cause| cause.as_u64().unwrap()).collect()
}

#[test]
fn a_tree_has_each_relative_once_and_none_from_another_branch() {
    for (arguments, branch) in [
        ("--rules hidden-pair --seed 0", 0),
        ("--rules singles --seed 0", 0),
        ("--rules singles --seed 0", 1),
        ("--rules hidden-pair --fault delay=20% --seed 0", 0),
        ("--engine rounds", 0),
    ] {
        let saved = run(&format!("trace puzzles/demo.txt {arguments} -f json"));
        let mut messages = saved.json();
        messages.retain(|entry| entry["type"] == "message" && entry["branch"] == branch);
        let id_of = |message: &Value| message["id"].as_u64().unwrap();
        messages.sort_by_key(id_of);

        let last = id_of(messages.last().unwrap());
        let mut causes = BTreeSet::from([last]);
        for message in messages.iter().rev() {
            if causes.contains(&id_of(message)) {
                causes.extend(causes_of(message));
            }
        }
        let first = *causes.first().unwrap();
        let mut effects = BTreeSet::from([first]);
        for message in &messages {
            if causes_of(message).iter().any(|id| effects.contains(id)) {
                effects.insert(id_of(message));
            }
        }
        for (question, wanted) in [
            (format!("{last}"), BTreeSet::from([last])),
            (format!("{last} --causes"), causes),
            (format!("{first} --effects"), effects),
        ] {
            let question = format!("trace - --in-branch {branch} --message {question}");
            let tree = pipe(&saved.out, &question);
            assert_eq!(
                ids_in_tree(&tree.out),
                Vec::from_iter(wanted),
                "{arguments}: {question}"
            );
        }
    }
}

#[test]
fn workers_race_to_the_same_answer_and_one_thread_does_not() {
    let alone = "trace puzzles/demo.txt --rules hidden-pair -f json";
    assert!(run(alone).out == run(alone).out);

    let mut traces = HashSet::new();
    for _ in 0..20 {
        let raced = run(&format!("{alone} --workers 4"));
        assert_eq!(raced.code, 0, "{}", raced.err);
        assert_eq!(raced.json()[0]["schedule"], "tokio, 4 workers");
        traces.insert(raced.out);
        if traces.len() > 1 {
            break;
        }
    }
    assert!(traces.len() > 1, "twenty runs took the same order");
}

#[test]
fn the_demo_refuses_a_nonsensical_speed() {
    assert_eq!(run("demo --speed 0.5").code, 0);
    for speed in ["0", "-1", "NaN", "inf", "1e9", "fast", ""] {
        run(&format!("demo --speed={speed}")).assert_refused("from 0.1 to 100");
    }
}

#[test]
fn the_help_names_the_rule_of_a_constraints_messages() {
    assert!(run("trace --help").out.contains("exclusion, constraint"));
    let ran = run("trace puzzles/killer.json --rules singles --search none --rule constraint");
    assert!(ran.out.contains("constraint"), "{ran:?}");
}
