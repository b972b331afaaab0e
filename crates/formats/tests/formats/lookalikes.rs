//! A puzzle is told from what only looks like one: a header, a comment, an id or a file's name.

use sudonet_formats::looks_like_puzzle;

use crate::{PUZZLE, SOLUTION, check, rows};

#[test]
fn a_header_is_told_from_a_title_and_from_a_bad_row() {
    check(
        &format!("Sudoku, easy\nby Ann, 2020\n{}", rows(PUZZLE)),
        &[PUZZLE],
    );
    check(
        &format!("puzzle,level\nlost,easy\n{PUZZLE},hard"),
        &["in:2: the puzzle has 4 cells, not 81", PUZZLE],
    );
    check(
        &format!("name,puzzle\na,{PUZZLE}\nSudoku,lost\n"),
        &[PUZZLE, "in:3: the puzzle has 4 cells, not 81"],
    );
    check(
        &format!("Sudoku,{}\n{PUZZLE}", &PUZZLE[..30]),
        &["in:1: the puzzle has 30 cells, not 81", PUZZLE],
    );
    check(&format!("```csv\nid,puzzle\n1,{PUZZLE}\n```\n"), &[PUZZLE]);
}

#[test]
fn a_solution_under_a_puzzles_name_is_not_the_puzzle() {
    check(&format!("start,grid\n{PUZZLE},{SOLUTION}"), &[PUZZLE]);
    check(
        &format!(r#"{{"start":"{PUZZLE}","grid":"{SOLUTION}"}}"#),
        &[PUZZLE],
    );
}

#[test]
fn no_puzzle_is_lost_in_a_json_wrapper() {
    let text = format!(
        r#"{{"easy":[{{"puzzle":"12"}}],"puzzles":["{PUZZLE}"],"tags":[{{}}],"extra":"{PUZZLE}"}}"#
    );
    check(
        &text,
        &["in:1: the puzzle has 2 cells, not 81", PUZZLE, PUZZLE],
    );
}

#[test]
fn a_mistyped_puzzle_is_not_a_mistyped_file_name() {
    let barred = rows(PUZZLE).replace('\n', " | ");
    check(&barred, &[PUZZLE]);
    for puzzle in [
        PUZZLE,
        &PUZZLE[..60],
        &barred,
        &PUZZLE.replace('.', "x"),
        "1..4.4....4.4..1",
        "https://example.org/?p=1",
    ] {
        assert!(looks_like_puzzle(puzzle), "{puzzle}");
    }
    for name in [
        "top95",
        "",
        "17",
        "../../puzzles",
        "20260314120000.txt",
        "2026/03/14",
        "my puzzles.sdk",
        "[old] set.txt",
        "20260314-120000",
    ] {
        assert!(!looks_like_puzzle(name), "{name}");
    }
}

#[test]
fn no_puzzle_is_taken_for_a_comment_a_title_or_a_skipped_section() {
    let grid = rows(PUZZLE);
    let state = rows(SOLUTION);
    let bad_blank = |place: &str, cell: &str, sign: char| {
        format!(
            "in:{place}: {cell} holds '{sign}', which is neither a digit from 1 to 9 nor a blank"
        )
    };
    check(
        &format!("[Puzzle]\n{grid}[State]\n{state}{PUZZLE}\n\n[Hard]\n{grid}"),
        &[PUZZLE; 3],
    );
    check(
        &format!("[Puzzle]\n{grid}[State]\n{SOLUTION}\nNext\n{grid}"),
        &[PUZZLE; 2],
    );
    check(
        &format!("#1 {PUZZLE}\n# {PUZZLE}\n#{PUZZLE} was solved\n#2: {PUZZLE}\n"),
        &[PUZZLE; 2],
    );
    check(
        &format!("{PUZZLE}\n{}\n", PUZZLE.replace('.', "#")),
        &[PUZZLE, &bad_blank("2:3", "r1c3", '#')],
    );
    check(
        &PUZZLE.replacen('1', ".", 1).replace('.', "%"),
        &[&bad_blank("1:1", "r1c1", '%')],
    );
    check(
        &format!(
            "https://a.example/about\nhttps://a.example/?p={}\nhttps://a.example/x7\n",
            PUZZLE.replace('.', "%2E")
        ),
        &[PUZZLE, "in:3: the link has no run of 81 cells"],
    );
    let week = format!(
        r#"{{"a":"{PUZZLE}","b":"{}","c":"{}","key":"1234567890123456789"}}"#,
        &PUZZLE[..40],
        PUZZLE.replace('.', "@")
    );
    check(
        &week,
        &[
            PUZZLE,
            "in:1: the puzzle has 40 cells, not 81",
            &bad_blank("1", "r1c3", '@'),
        ],
    );
}

#[test]
fn what_programs_put_around_a_grid_is_not_part_of_it() {
    let row = |row: &str| {
        row.replace('.', "0")
            .chars()
            .map(String::from)
            .collect::<Vec<_>>()
            .join(",")
    };
    let lines: Vec<String> = rows(PUZZLE).lines().map(row).collect();
    for text in [
        format!("array([[{}]])", lines.join("],\n[")),
        format!("grid = np.array([[{}]])", lines.join("],\n[")),
        format!("Input: board = [[{}]]", lines.join("],[")),
        format!("0,1,2,3,4,5,6,7,8\n{}", lines.join("\n")),
        format!("7.2\n{}", rows(PUZZLE)),
    ] {
        check(&text, &[PUZZLE]);
    }
    check(
        "puzzle\n1.2005E+80\n",
        &["in:2: the puzzle was rounded to the number 1.2005E+80; store it as text"],
    );
}

#[test]
fn an_id_beside_a_puzzle_in_json_is_no_damaged_puzzle() {
    for id in [
        "550e8400-e29b-41d4-a716-446655440000",
        "5d41402194182a76b9719d911017c592",
        "2026-12-25T10:12:51.123456Z",
    ] {
        check(&format!(r#"{{"ref":"{id}","mon":"{PUZZLE}"}}"#), &[PUZZLE]);
    }
}
