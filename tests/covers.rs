//! DLX text in every command, `solve --all`, and `--fault`.

use std::collections::HashSet;

use crate::harness::{first_of, pipe, run};

#[test]
fn every_command_reads_dlx_text() {
    assert_eq!(
        run("count puzzles/queens.dlx puzzles/demo.txt puzzles/shifts.dlx").out,
        "92\n1\n1\n"
    );
    for engine in ["network", "direct"] {
        let answers = run(&format!(
            "solve -f json --engine {engine} puzzles/shifts.dlx puzzles/queens.dlx"
        ))
        .json();
        assert_eq!(
            answers[0]["options"],
            serde_json::json!(["baker mon-am tue-am", "cook mon-pm tue-pm"])
        );
        assert_eq!(answers[1]["status"], "multiple");
        assert_eq!(answers[1]["solutions"][1].as_array().unwrap().len(), 8);
    }
    assert_eq!(
        run("solve -f line puzzles/shifts.dlx").out,
        "baker mon-am tue-am | cook mon-pm tue-pm\n"
    );
    assert!(
        run("solve -f csv puzzles/shifts.dlx")
            .out
            .contains(",true,baker mon-am tue-am | cook mon-pm tue-pm,")
    );
    assert!(
        run("explain puzzles/shifts.dlx mon-am")
            .out
            .ends_with("So \"baker mon-am tue-am\" is chosen.\n")
    );
    let saved = run("trace puzzles/queens.dlx --seed 0 -f json").out;
    for told in [
        pipe(&saved, "explain -").out,
        run("explain puzzles/queens.dlx").out,
    ] {
        assert!(told.contains("Guess: "), "{told}");
        assert!(told.contains("more than one solution"), "{told}");
    }
    assert!(run("demo puzzles/shifts.dlx").out.contains("Solved."));
    for arguments in [
        "rate puzzles/queens.dlx puzzles/demo.txt",
        "count --engine lanes puzzles/queens.dlx puzzles/demo.txt",
    ] {
        let ran = run(arguments);
        ran.assert_complained(2, " only");
        assert_eq!(ran.lines().len(), 2, "{ran:?}");
        assert_eq!(ran.lines()[0], "invalid", "{ran:?}");
    }
}

#[test]
fn a_command_for_sudoku_names_those_that_read_dlx_text() {
    for name in ["rate", "analyse"] {
        let ran = run(&format!("{name} puzzles/queens.dlx"));
        ran.assert_complained(2, "explain, demo and experiment read DLX text");
    }
}

#[test]
fn dlx_text_takes_no_variant_however_it_is_recognised() {
    for flags in ["", "--input-format dlx"] {
        let ran = run(&format!(
            "solve puzzles/queens.dlx --variant diagonal {flags}"
        ));
        ran.assert_complained(2, "DLX text has no grid for --variant or --regions");
    }
}

#[test]
fn bad_dlx_text_is_refused_with_its_line() {
    let many = format!("a\n{}", "a\n".repeat(200_001));
    let long = format!("a\n{}", format!("|{}\n", "-".repeat(1022)).repeat(9000));
    for (text, message) in [
        (
            "| title\na b\n\na c\n",
            "stdin:4: 'c' is not among the items on line 2",
        ),
        ("a b\nb a b\n", "stdin:2: the option has the item 'b' twice"),
        ("a | b\na b:red\n", "stdin:2: 'b:red' has a colour"),
        ("2:3|a b\n", "stdin:1: '2:3|a' has a multiplicity"),
        ("a b a\n", "stdin:1: the item 'a' is listed twice"),
        ("a | b | c\n", "stdin:1: the line of items has a second '|'"),
        (
            &many,
            "stdin:200002: the problem has more than the limit of 200000 options",
        ),
        (
            &long,
            "stdin:8193: the problem is longer than the limit of 8 MiB",
        ),
        ("// nothing\n", "no puzzle found"),
    ] {
        let ran = pipe(text, "count --input-format dlx");
        assert_eq!(ran.code, 2, "{message}: {}", ran.err);
        assert!(ran.err.contains(message), "{message}: {}", ran.err);
    }
}

#[test]
fn an_option_with_no_required_item_is_never_chosen() {
    let ran = pipe(
        "\u{feff}a | b\r\n\ta // the only one\r\nb\r\n",
        "count --input-format dlx",
    );
    assert_eq!(ran.out, "1\n", "{ran:?}");
    assert_eq!(ran.code, 0, "{ran:?}");
    assert!(
        ran.err
            .contains("stdin:3: the option has only optional items"),
        "{ran:?}"
    );
}

#[test]
fn all_writes_each_solution_once() {
    for (arguments, count) in [
        ("puzzles/queens.dlx", 92),
        ("--size 4 ................ --engine network", 288),
    ] {
        let ran = run(&format!("solve --all -f line {arguments}"));
        assert_eq!(ran.code, 0);
        assert_eq!(ran.lines().len(), count);
        assert_eq!(HashSet::<_>::from_iter(ran.lines()).len(), count);
        assert_eq!(
            run(&format!("solve --all -f json {arguments}")).json()[count - 1]["number"],
            count
        );
    }
    let cut = run("solve --all -q -f line puzzles/queens.dlx --max-guesses 100");
    cut.assert_complained(1, "there may be more");
    assert_eq!(run(&format!("solve --all {:.<81}", "55")).code, 1);
}

#[test]
fn faults_are_marked_and_blamed() {
    let puzzle = first_of("singles");
    let trace = |flags: &str| {
        run(&format!(
            "trace {puzzle} --seed 1 --rules singles --fault {flags}"
        ))
    };
    for kind in ["drop", "duplicate=1%", "delay=0.1", "crash=R1C2"] {
        assert!(
            trace(kind)
                .out
                .contains(&format!("[fault: {}]", kind.split('=').next().unwrap())),
            "{kind}"
        );
    }
    assert!(trace("drop").out == trace("drop").out);
    assert!(trace("drop").lines()[3..] != trace("drop,seed=2").lines()[3..]);
    let explained = pipe(&trace("duplicate=20% -f json").out, "explain -");
    assert_eq!(explained.code, 1, "{explained:?}");
    assert!(
        explained.out.contains("is to blame, not the puzzle"),
        "{explained:?}"
    );
    for (flags, message) in [
        ("flood", "expected drop, duplicate or delay"),
        ("drop=2", "from 0 to 1"),
        ("drop=60%,delay=60%", "add up to more"),
        ("crash=nobody", "no actor is called"),
    ] {
        trace(flags).assert_refused(message);
    }
}

#[test]
fn a_stall_that_needs_search_is_not_laid_on_the_faults_alone() {
    let text = run("explain puzzles/queens.dlx --fault drop=1%")
        .out
        .replace('\n', " ");
    assert!(text.contains("may need search"), "{text}");
    assert!(!text.contains("Blame"), "{text}");
}

#[test]
fn under_faults_a_step_removes_only_what_was_ruled_out() {
    let problem = "Ann Bob Mon Tue\nAnn Mon\nBob Mon\nBob Tue\n";
    let explain = |flags: &str| {
        pipe(
            problem,
            &format!("explain - --input-format dlx --rules singles {flags}"),
        )
        .out
    };
    assert!(explain("--fault delay").contains("Removes \"Bob Mon\""));
    let lossy = explain("--fault drop=30%,seed=3");
    assert!(lossy.contains("is chosen"), "{lossy}");
    assert!(lossy.contains("3 candidates live"), "{lossy}");
    assert!(!lossy.contains("Removes"), "{lossy}");
}

#[test]
fn a_recorded_chain_names_the_groups_that_make_its_candidates_rivals() {
    let problem = "A B C | van key\nA van\nA key\nB van\nB key\nC van key\nC\n";
    let saved = pipe(
        problem,
        "trace - --input-format dlx --rules chains --search none --seed 0 -f json",
    )
    .out;
    let told = pipe(&saved, "explain -")
        .out
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    assert!(told.contains("Chain:"), "{told}");
    assert!(told.contains("van takes only one"), "{told}");
    assert!(told.contains("key takes only one"), "{told}");
}

#[test]
fn options_of_thousands_of_items_are_quick_to_count() {
    let items: String = (0..30_000).map(|item| format!("i{item} ")).collect();
    for engine in ["direct", "network"] {
        let ran = pipe(
            &format!("{items}\n").repeat(3),
            &format!("count --input-format dlx --engine {engine}"),
        );
        assert_eq!(ran.out, "2\n");
    }
}

#[test]
fn the_demo_tells_a_problem_with_no_grid_in_its_own_terms() {
    let stills = run("demo puzzles/queens.dlx").out.replace('\n', " ");
    for words in [
        "64 candidates and 46 groups",
        "16 required groups open",
        " rank1 ",
        "(rising2)",
        "8 ■■■■■■■■",
        "16/16",
    ] {
        assert!(stills.contains(words), "{words}\n{stills}");
    }
    for word in ["cell", "digit", "grid", "clue"] {
        assert!(!stills.contains(word), "{word}\n{stills}");
    }
}
