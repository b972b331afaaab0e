//! Booklets, from `print` and `generate`.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Ran, all_of, command, first_of, pipe, root, run};

/// A full 4×4 grid.
const FULL: &str = "1234341221434321";

#[track_caller]
fn booklet(ran: Ran) -> String {
    assert_eq!(ran.code, 0, "{}", ran.err);
    ran.out
}

/// Each text that stands between `start` and the next `end`.
fn between<'a>(html: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    let rests = html.split(start).skip(1);
    rests.map(|rest| rest.split_once(end).unwrap().0).collect()
}

fn front(page: &str) -> &str {
    page.split_once("<section><h2>Solutions").unwrap().0
}

fn grids(html: &str) -> Vec<&str> {
    between(html, "aria-label=\"", "\"")
}

/// How many puzzles each sheet has.
fn sheets(page: &str) -> Vec<usize> {
    let sections = between(front(page), "<section>", "</section>");
    sections.iter().map(|sheet| grids(sheet).len()).collect()
}

/// `FULL` in f-puzzles JSON, with its last cell open and with these keys too.
fn small(mut keys: Value) -> String {
    let mut cells = Vec::new();
    for digit in FULL.chars() {
        cells.push(json!({"value": digit.to_digit(10), "given": true}));
    }
    cells[15] = json!({});
    keys["size"] = json!(4);
    keys["grid"] = json!(cells.chunks(4).collect::<Vec<_>>());
    keys.to_string()
}

#[test]
fn generated_puzzles_get_the_sheets_that_generate_gives_them() {
    let flags = "--size 6 --variant diagonal";
    let generated = booklet(run(&format!("generate -n 5 -f html {flags}")));
    let lines = run(&format!("generate -n 5 {flags}")).out;
    let printed = booklet(pipe(&lines, &format!("print {flags}")));
    assert_eq!(sheets(&printed), [4, 1]);
    assert_eq!(
        between(front(&printed), "<section>", "</section>"),
        between(front(&generated), "<section>", "</section>")
    );
    assert_eq!(grids(&printed), grids(&generated));
    assert!(!printed.contains("seed"));
}

#[test]
fn puzzles_keep_their_order_labels_levels_and_repeats() {
    let hard = first_of("chains");
    let easy = first_of("singles");
    let input = format!("{hard} Zebra\n{easy} Ant\n{hard} Again\n");
    let page = booklet(pipe(&input, "print -j 3"));
    assert_eq!(between(&page, "\"label\">", "<"), ["Zebra", "Ant", "Again"]);

    let ratings = pipe(&input, "rate -f json").json();
    let levels = between(&page, "\"level\">", " ");
    let solved = pipe(&input, "solve -f line --engine direct");
    for (place, rating) in ratings.iter().enumerate() {
        assert_eq!(rating["level"], levels[place]);
        assert_eq!(rating["puzzle"], grids(&page)[place]);
    }
    assert_eq!(grids(&page)[3..], solved.lines());
}

#[test]
fn each_rule_is_explained_once_and_no_drawn_cell_is_listed() {
    let page = booklet(run("print puzzles/everything.json"));
    let names = between(&page, "<p><b>", ":</b>");
    let expected = "Thermometers,Whispers,Cages,Black dots,White dots,X,V,Odd,Even";
    assert_eq!(names.join(","), expected);
    assert!(page.contains("on a plain grey line differ by at least 5."));
    assert!(!page.contains("r for row"));
}

#[test]
fn lines_that_look_alike_in_greys_are_marked_with_letters() {
    let page = booklet(run("print puzzles/lines.json"));
    assert_eq!(between(&page, ", marked ", ":").concat(), "abcdef");
    assert!(page.contains("Renban lines, marked b:"));
    let tags = between(front(&page), "<text data-kind=\"renban\"", "</text>");
    assert_eq!(tags.len(), 6);
    assert!(tags.iter().all(|tag| tag.ends_with(">b")));
}

#[test]
fn cells_are_listed_where_the_picture_cannot_show_them() {
    let puzzle = small(json!({
        "clone": [{"cells": ["R1C1"], "cloneCells": ["R2C3"]}],
        "littlekillersum": [{"cells": ["R1C1", "R1C2"], "value": "3"}],
    }));
    let page = booklet(pipe(&puzzle, "print"));
    assert!(page.contains("for column: r1c1=r2c3."), "{page}");
    assert!(page.contains("for column: r1c1+r1c2=3."), "{page}");
}

#[test]
fn outside_clues_are_in_view_and_told_apart() {
    let page = booklet(run("print puzzles/arrows.json"));
    assert!(page.contains("Sandwich sums, the plain numbers outside the grid:"));
    assert!(page.contains("Little killers, the numbers with arrows outside the grid:"));
    assert_eq!(between(&page, "viewBox=\"", "\"")[0], "-70 -70 1040 1040");
}

#[test]
fn each_puzzle_has_its_own_size_rules_and_share_of_a_sheet() {
    let plain = first_of("singles");
    let killer = "puzzles/killer.json";
    let arguments = format!("print - {plain} {killer} {killer} {killer} {plain}");
    let page = booklet(pipe(&small(json!({})), &arguments));
    assert_eq!(sheets(&page), [2, 2, 2]);
    let highest = between(&page, "with 1 to ", ",");
    assert_eq!(highest.concat(), "499999");
    assert_eq!(
        between(&page, "--side: ", "mm"),
        ["86", "86", "112", "112", "112", "112"]
    );

    let large = booklet(pipe(&first_of("size-16"), "print --size 16"));
    assert_eq!(between(&large, "--side: ", "mm"), ["180"]);
    assert!(large.contains("E, F and G, once each.</p>"));
}

#[test]
fn pencil_marks_are_printed_and_explained() {
    let mut marks = String::new();
    for digit in FULL[1..].chars() {
        marks.extend(('1'..='4').map(|mark| if mark == digit { mark } else { '.' }));
    }
    let page = booklet(pipe(&format!("1.3.{marks}"), "print --size 4"));
    assert!(page.contains("A cell with small digits holds one of them."));
    let printed = between(&page, "class=\"mark\"", "</text>");
    assert_eq!(printed.len(), 2);
    assert!(printed[0].ends_with(">1") && printed[1].ends_with(">3"));
}

#[test]
fn titles_and_labels_stay_text() {
    let mut print = command("print --title");
    print.arg("</title><i>Q&A\u{202e}");
    let puzzle = small(json!({"title": format!("<i>{}", "é".repeat(200))}));
    let page = booklet(Ran::of(print, &puzzle));
    assert!(!page.contains("<i>"));
    let title = "&lt;/title&gt;&lt;i&gt;Q&amp;A\u{fffd}";
    assert_eq!(between(&page, "<title>", "</title>"), [title]);
    assert_eq!(between(&page, "<h1>", "</h1>"), [title]);
    let label = format!("&lt;i&gt;{}…", "é".repeat(97));
    assert_eq!(between(&page, "\"label\">", "<"), [label]);
}

#[test]
fn every_unsound_puzzle_is_named_and_nothing_is_written() {
    let good = first_of("singles");
    let open = ".".repeat(81);
    let clash = format!("11{}", ".".repeat(79));
    let input = format!("{good}\n{open} Loose\n{clash}\n{good}\n");
    let ran = pipe(&input, "print");
    ran.assert_complained(1, "stdin:2: \"Loose\" has more than one solution");
    ran.assert_complained(1, "stdin:3: the puzzle has no solution");
    assert_eq!(ran.out, "");

    let input = format!("{input}{}\n", &good[1..]);
    let ran = pipe(&input, "print - missing.txt puzzles/queens.dlx");
    for words in [
        "stdin:2",
        "stdin:3",
        "stdin:5",
        "missing.txt",
        "no grid to print",
    ] {
        ran.assert_refused(words);
    }
}

#[test]
fn a_spent_budget_is_named() {
    let puzzle = first_of("search");
    for (flag, words) in [
        ("--max-guesses 0", "stdin:1: the puzzle ran out of guesses"),
        ("--timeout 0", "stdin:1: the puzzle ran out of time"),
    ] {
        let ran = pipe(&puzzle, &format!("print {flag}"));
        ran.assert_complained(1, words);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn an_unread_part_is_refused_until_it_is_ignored_and_then_named_on_the_page() {
    let puzzle = small(json!({"<i>": [{"cells": ["R1C1"]}]}));
    pipe(&puzzle, "print").assert_refused("does not read \"<i>\"");
    let page = booklet(pipe(&puzzle, "print --ignore all"));
    assert!(page.contains("Not read: \"&lt;i&gt;\"."));
}

#[test]
fn a_file_is_replaced_only_by_a_whole_booklet_and_never_if_it_is_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.txt");
    let print_to_file = |input| {
        let mut print = command("print -o");
        print.arg(&file).arg(input);
        Ran::of(print, "")
    };
    let ambiguous = root().join("puzzles/ambiguous.txt");
    assert_eq!(print_to_file(ambiguous.clone()).code, 1);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);

    fs::write(&file, all_of("singles")).unwrap();
    assert_eq!(print_to_file(ambiguous).code, 1);
    print_to_file(file.clone()).assert_refused("would destroy it");
    assert_eq!(fs::read_to_string(&file).unwrap(), all_of("singles"));

    assert_eq!(booklet(print_to_file("puzzles/killer.json".into())), "");
    assert!(fs::read_to_string(&file).unwrap().ends_with("</html>\n"));
}

#[test]
fn a_booklet_holds_one_to_a_thousand_puzzles() {
    let line = format!(".{}\n", &FULL[1..]);
    let page = booklet(pipe(&line.repeat(1000), "print --size 4"));
    assert_eq!(sheets(&page), [4; 250]);
    pipe(&line.repeat(1001), "print --size 4").assert_refused("at most 1,000 puzzles");
    pipe("", "print").assert_refused("no puzzle");
}

#[test]
fn a_saved_game_is_printed_as_it_was_set() {
    let set = booklet(run("print --size 4 1..4341221434321"));
    // The second player has made a mistake.
    for game in ["1+2.4341221434321", "1+3.4341221434321"] {
        assert_eq!(booklet(run(&format!("print --size 4 {game}"))), set);
    }
}

#[test]
fn a_wrong_claimed_solution_is_refused() {
    let record = |solution| json!({"puzzle": "123434122143432.", "solution": solution}).to_string();
    booklet(pipe(&record(FULL), "print --size 4"));
    for wrong in ["1234341221434312", "123434122143432"] {
        let ran = pipe(&record(wrong), "print --size 4");
        ran.assert_complained(1, "claimed solution");
        assert_eq!(ran.out, "");
    }
}

#[test]
fn a_booklet_is_not_written_under_the_name_of_a_pdf() {
    run("print puzzles/killer.json -o booklet.PDF").assert_refused("a booklet is HTML");
}
