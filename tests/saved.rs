//! A saved trace reads back as its run, and one that has been edited is not believed.

use serde_json::{Value, json};

use crate::harness::{first_of, pipe, run};

// Real files from the releases that wrote those versions. They must open in every later release, so
// never regenerate them.
const OLD_KILLER: &str = include_str!("../crates/trace/tests/recorded/version-2-killer.jsonl");
const WITH_CONSTRAINTS: &str = include_str!("../crates/trace/tests/recorded/version-3.jsonl");

/// Checks that a solved 4×4 opens in every view with all its messages, and returns its explanation
/// on one line.
fn explained_whole(saved: &str) -> String {
    let view = |arguments: &str| {
        let ran = pipe(saved, arguments);
        assert_eq!(ran.code, 0, "{arguments}: {}", ran.err);
        ran.out
    };
    assert!(view("trace - -f json") == saved);
    let messages = saved.matches(r#""type":"message""#).count();
    assert_eq!(view("trace - --all").matches(" -> ").count(), messages);
    assert!(view("trace - -f perfetto").contains("cage1"));
    let demo = view("demo -");
    assert!(demo.contains("┳9━") && demo.contains("Solved."), "{demo}");
    let page = view("trace - -f html");
    assert!(page.contains(r#""data-kind":"killer""#) && page.contains(r#""path":{"#));

    let explanation = view("explain -");
    assert!(
        explanation.contains("\n1234341221434321\n"),
        "{explanation}"
    );
    explanation.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_version_2_killer_opens_whole() {
    let explanation = explained_whole(OLD_KILLER);
    assert!(explanation.contains("Solved in 35 steps"), "{explanation}");
    assert!(explanation.contains("cage1=12 is chosen"), "{explanation}");
    assert!(explanation.contains("cage3=14 says that"), "{explanation}");
    // Its actors were not this release's, so nor were their bounds.
    let page = pipe(OLD_KILLER, "trace - -f html").out;
    assert!(!page.contains(r#""bounds":"#));
}

#[test]
fn a_version_3_trace_opens_whole() {
    let explanation = explained_whole(WITH_CONSTRAINTS);
    for words in ["the 9 cage in r1c3", "Sandwich: ", "Arrow: "] {
        assert!(explanation.contains(words), "{words}: {explanation}");
    }
    assert!(!explanation.contains("older"), "{explanation}");
}

#[test]
fn a_constraint_that_is_damaged_is_refused() {
    let (header, events) = WITH_CONSTRAINTS.split_once('\n').unwrap();
    for (field, value, fault) in [
        ("/diagram", json!("0>9"), "has edges that do not lead"),
        ("/diagram", json!(""), "has edges that do not lead"),
        ("/layers", json!([999]), "has layers that do not hold"),
        ("/statement/clue", json!(99), "has a `clue`"),
        ("/statement/houses", json!([16]), "not on the grid"),
        ("", Value::Null, "has no diagram"),
    ] {
        let mut header: Value = serde_json::from_str(header).unwrap();
        let groups = header["problem"]["groups"].as_array_mut().unwrap();
        let constraint = &mut groups.last_mut().unwrap()["constraint"];
        *constraint.pointer_mut(field).unwrap() = value;
        pipe(&format!("{header}\n{events}"), "explain -").assert_refused(fault);
    }
}

#[test]
fn a_saved_variant_gives_what_the_run_itself_gives() {
    let arguments = "puzzles/everything.json --rules singles --search none";
    let saved = run(&format!("trace {arguments} -f json"));
    assert_eq!(saved.json()[0]["version"], 3);
    for view in ["trace", "trace -f html", "demo"] {
        let from_saved = pipe(&saved.out, &format!("{view} -"));
        let from_run = run(&format!("{view} {arguments}"));
        assert_eq!(from_saved.code, saved.code, "{view}: {}", from_saved.err);
        assert!(from_saved.out == from_run.out, "{view}");
    }
}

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
        let from_saved = pipe(&saved, &format!("{arguments} -"));
        let from_run = run(&format!("{arguments} {puzzle} --seed 0"));
        assert_eq!(from_saved.code, 0, "{arguments}: {}", from_saved.err);
        assert_eq!(
            from_saved.out, from_run.out,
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
    pipe(&saved.replace("\"version\":2", "\"version\":4"), "trace -")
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
    let value = r#""value":"{}""#;
    let truth = r#""truth":{}"#;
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
fn a_lost_clue_that_is_overruled_bears_out_the_verdict() {
    let arguments = "--size 4 11..3..2.1...32. --rules locked --fault drop=20% --seed 3";
    let saved = run(&format!("trace {arguments} -f json")).out;
    for view in ["trace -", "trace - -f html", "explain -", "demo -"] {
        let ran = pipe(&saved, view);
        assert_eq!(ran.code, 1, "{view}: {}", ran.err);
    }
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
fn a_trace_that_cannot_be_read_back_is_not_taken_for_a_puzzle() {
    let puzzle = "12..3..2.14..32.";
    for (flags, complaint) in [
        ("", "is a trace as text"),
        ("--message 200 --causes", "is a trace as text"),
        ("--format html", "is a page for a browser"),
    ] {
        let written = run(&format!("trace --size 4 --seed 1 {puzzle} {flags}"));
        pipe(&written.out, "explain --size 4 -").assert_complained(2, complaint);
    }
    let commented = format!("# puzzle of the day\n{puzzle}\n");
    assert_eq!(pipe(&commented, "explain --size 4 -").code, 0);
}
