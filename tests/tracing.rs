//! `trace` and `explain`.

use crate::harness::{Ran, command, first_of, pipe, run};

#[test]
fn a_saved_trace_gives_what_the_run_itself_gives() {
    let puzzle = first_of("pairs");
    let saved = run(&format!("trace {puzzle} --seed 0 -f json")).out;
    for arguments in [
        "trace",
        "trace --all --actor r3c5",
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
