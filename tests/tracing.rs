//! `trace` and `explain`.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value, json};

use crate::harness::{Ran, command, first_of, pipe, run};

#[test]
fn a_saved_trace_gives_what_the_run_itself_gives() {
    let puzzle = first_of("pairs");
    let saved = run(&format!("trace {puzzle} --seed 0 -f json")).out;
    for arguments in [
        "trace",
        "trace --all --actor r3c5",
        "trace --message 900 --causes",
        "trace --message 1 --effects",
        "trace -f perfetto",
        "trace -f html",
        "trace -f json",
    ] {
        let (from_saved, from_run) = (
            pipe(&saved, &format!("{arguments} -")),
            run(&format!("{arguments} {puzzle} --seed 0")),
        );
        assert!(
            from_saved.code == 0 && from_saved.out == from_run.out,
            "{arguments}: {}",
            from_saved.err
        );
    }
    let steps = pipe(&saved, "explain - -f json").json();
    assert!(steps.iter().any(|step| {
        step["rule"]
            .as_str()
            .is_some_and(|rule| rule.ends_with("-pair"))
    }));
    assert_eq!(steps.last().unwrap()["status"], "solved");
    pipe(&saved[..saved.len() / 2], "explain -").assert_refused("truncated");
    pipe(&saved.replace("\"version\":2", "\"version\":3"), "trace -")
        .assert_refused("newer sudonet");
    for format in ["text", "html"] {
        pipe(
            &pipe(&saved, &format!("trace - -f {format}")).out,
            "explain -",
        )
        .assert_refused("saved as .jsonl");
    }
    pipe(&saved, "trace - --rules singles").assert_refused("saved trace");
    pipe(&saved, "trace - --workers 2").assert_refused("saved trace");
}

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
    let (pairs, nets) = (first_of("pairs"), first_of("nets"));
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
    assert!(hint.trim_start().starts_with("1. ") && !hint.contains(" 2. "));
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
        ("trace {} --engine direct", "network and rounds do"),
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
        assert!(
            ran.out.contains("[31mb") && !ran.out.contains('\x1b'),
            "{arguments}"
        );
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
        assert!(
            ran.code == 0 && !ran.err.contains("panicked"),
            "{arguments}: {:?}",
            ran.err.lines().last()
        );
    }
}

#[test]
fn a_trace_with_one_value_flipped_contradicts_itself() {
    let saved = run("trace --size 4 12..3..2.14..32. --seed 0 -f json").out;
    let lines: Vec<&str> = saved.lines().collect();
    let flip = |line: &str, field: &str| {
        let [yes, no] = [true, false].map(|truth| field.replace("{}", &truth.to_string()));
        if line.contains(&yes) {
            line.replace(&yes, &no)
        } else {
            line.replace(&no, &yes)
        }
    };
    let (value, truth) = (r#""value":"{}""#, r#""truth":{}"#);
    for position in (2..lines.len() - 2).step_by(23) {
        let line = lines[position];
        for flipped in [
            flip(line, value),
            flip(line, truth),
            flip(&flip(line, value), truth),
        ] {
            pipe(&saved.replace(line, &flipped), "explain -").assert_refused("contradicts itself");
        }
    }
    let denied = saved.replace(r#""status":"solved""#, r#""status":"unsolvable""#);
    pipe(&denied, "explain -").assert_refused("contradicts itself");
}

#[test]
fn no_edit_of_the_end_record_is_believed() {
    let folder = tempfile::tempdir().unwrap();
    let cover = |name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        format!("{} --rules singles", path.display())
    };
    // Singles stall on both of these, so their verdicts rest on guesses.
    let triangle = cover("triangle.dlx", "a b c\na b\nb c\na c\n");
    let mended = cover("mended.dlx", "a b c\na b\nb c\na c\nc\n");
    let runs = [
        ("solved", "--size 4 12..3..2.14..32.".to_owned()),
        ("solved", mended),
        ("solved", format!("{} --engine rounds", first_of("singles"))),
        ("multiple", "--size 4 12..3..2.1...32.".to_owned()),
        ("unsolvable", "--size 4 11..3..2.1...32.".to_owned()),
        ("unsolvable", triangle),
        (
            "stalled",
            "--size 4 12..3..2.1...32. --search none".to_owned(),
        ),
        (
            "limit",
            "--size 4 12..3..2.1...32. --max-guesses 1".to_owned(),
        ),
        (
            "faulted",
            "puzzles/demo.txt --rules singles --fault duplicate=10% --seed 0".to_owned(),
        ),
    ];
    let statuses = [
        "solved",
        "multiple",
        "unsolvable",
        "stalled",
        "limit",
        "faulted",
        "won",
    ];
    for (status, arguments) in runs {
        let saved = run(&format!("trace -q -f json {arguments}")).out;
        let (events, end) = saved.trim_end().rsplit_once('\n').unwrap();
        let end: Value = serde_json::from_str(end).unwrap();
        assert_eq!(end["status"], status, "{arguments}");
        let read_with = |end: &Value| pipe(&format!("{events}\n{end}\n"), "trace - --rule clue");
        assert_eq!(
            read_with(&end).code,
            i32::from(status != "solved"),
            "{arguments}"
        );

        let mut edits = Vec::new();
        for other in statuses.into_iter().filter(|&other| other != status) {
            // That is just what a search for a first solution saves, and its solution is there.
            if status == "limit" && other == "solved" {
                continue;
            }
            let mut edited = end.clone();
            edited["status"] = other.into();
            edited["limit"] = Value::Null;
            edits.push(edited);
        }
        for count in ["guesses", "messages"] {
            let mut edited = end.clone();
            edited[count] = (end[count].as_u64().unwrap() + 1).into();
            edits.push(edited);
        }
        if !["stalled", "limit"].contains(&status) {
            let mut edited = end.clone();
            edited["status"] = "limit".into();
            edited["limit"] = "time".into();
            edits.push(edited);
        }
        for edited in edits {
            assert_eq!(read_with(&edited).code, 2, "{arguments}: {edited}");
        }
    }
}

#[test]
fn an_outcome_that_is_edited_to_fit_is_not_believed_either() {
    let saved = run("trace --size 4 12..3..2.1...32. -f json").out;
    let edited = saved
        .replacen(r#""outcome":"solved""#, r#""outcome":"unsolvable""#, 1)
        .replace(r#""status":"multiple""#, r#""status":"solved""#);
    for arguments in ["explain -", "demo -", "trace - -f html"] {
        pipe(&edited, arguments).assert_refused("its messages do not show");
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
                assert!(!ran.out.contains("\\u202e") && !ran.out.contains("\\u001b"));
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

#[test]
fn a_lost_clue_that_is_overruled_bears_out_the_verdict() {
    let arguments = "--size 4 11..3..2.1...32. --rules locked --fault drop=20% --seed 3";
    let saved = run(&format!("trace {arguments} -f json")).out;
    for view in ["trace -", "trace - -f html", "explain -", "demo -"] {
        let ran = pipe(&saved, view);
        assert_eq!(ran.code, 1, "{view}: {}", ran.err);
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
fn a_trace_from_several_workers_can_be_read_back() {
    for arguments in [
        "--rules all",
        "--rules singles",
        "--engine rounds",
        "--fault delay",
        "--timeout 60",
    ] {
        let saved = run(&format!(
            "trace puzzles/demo.txt --workers 3 -f json {arguments}"
        ));
        assert_eq!(saved.code, 0, "{arguments}: {}", saved.err);
        let explained = pipe(&saved.out, "explain -");
        assert_eq!(explained.code, 0, "{arguments}: {}", explained.err);
    }
}

#[test]
fn the_demo_refuses_a_nonsensical_speed() {
    assert_eq!(run("demo --speed 0.5").code, 0);
    for speed in ["0", "-1", "NaN", "inf", "1e9", "fast", ""] {
        run(&format!("demo --speed={speed}")).assert_refused("from 0.1 to 100");
    }
}
