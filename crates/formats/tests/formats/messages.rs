//! What is said of bad input.

use std::path::Path;

use sudonet_formats::Reader;
use sudonet_grid::Shape;

use crate::{PUZZLE, SOLUTION, check, read, rows, shape};

#[test]
fn a_bad_line_is_invalid_in_its_place() {
    for (line, message) in [
        (
            PUZZLE[1..].to_owned(),
            "in:2: the puzzle has 80 cells, not 81",
        ),
        (
            PUZZLE[..7].to_owned(),
            "in:2: the puzzle has 7 cells, not 81",
        ),
        (
            "id7 1200500804060800".to_owned(),
            "in:2: the puzzle has 16 cells, not 81",
        ),
        (
            format!("easy {}", &PUZZLE[..30]),
            "in:2: the puzzle has 30 cells, not 81",
        ),
        (
            format!("{} {SOLUTION}", &PUZZLE[..30]),
            "in:2: the puzzle has 30 cells, not 81",
        ),
        (
            format!("id q{}", &PUZZLE[1..]),
            "in:2:4: r1c1 holds 'q', which is neither a digit from 1 to 9 nor a blank",
        ),
        (
            PUZZLE.replace('.', "@"),
            "in:2:3: r1c3 holds '@', which is neither a digit from 1 to 9 nor a blank",
        ),
        (
            PUZZLE.replacen('5', "x", 1),
            "in:2:5: r1c5 holds 'x', but earlier blanks are '.'",
        ),
        (
            PUZZLE.repeat(9),
            "in:2:10: pencil mark 10 is '4', not 1 or a blank",
        ),
        (
            [PUZZLE; 3].join(" "),
            "in:2: the line holds 3 grids; put one on each line",
        ),
        (
            "multiple".to_owned(),
            "in:2: the status 'multiple' stands in place of a puzzle",
        ),
        (
            "faulted".to_owned(),
            "in:2: the status 'faulted' stands in place of a puzzle",
        ),
        ("\0\0".to_owned(), "in:2: the line holds binary data"),
    ] {
        check(
            &format!("{PUZZLE}\n{line}\n{PUZZLE}\n"),
            &[PUZZLE, message, PUZZLE],
        );
    }
}

#[test]
fn a_bad_grid_is_invalid_in_its_place() {
    let grid = rows(PUZZLE);
    let spaced: String = grid.chars().flat_map(|symbol| [symbol, ' ']).collect();
    let sheet = grid
        .lines()
        .map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(",") + "\n");
    let sheet = sheet.collect::<String>().replace('.', "");
    for (text, message) in [
        (
            grid.replace("2.4..7.9.", "2.4..7.9"),
            "in:4: row 4 has 8 cells",
        ),
        (
            grid.replace("2.4..7.9.", "2.what.9."),
            "in:4: row 4 is not a row of cells",
        ),
        (
            grid.replace('.', "@"),
            "in:1:3: r1c3 holds '@', which is neither a digit from 1 to 9 nor a blank",
        ),
        (grid[10..].to_owned(), "in:1: the grid has 8 rows, not 9"),
        (
            format!("{grid}{}", &grid[10..]),
            "in:1: 17 rows do not divide into grids of 9",
        ),
        (
            spaced.replacen('5', "57", 1),
            "in:1:9: r1c5 holds several digits, but the rest is not a grid of pencil marks; \
             a lone cell of marks goes in braces",
        ),
        (
            sheet.replacen('5', "#REF!", 1),
            "in:1:7: r1c5 holds '#REF!', which is neither a digit from 1 to 9 nor a blank",
        ),
        (
            format!(
                ",,,,,,,,\n{}\n,,,,,,,,\n",
                sheet.lines().take(8).collect::<Vec<_>>().join("\n")
            ),
            "in:1: the grid has 10 rows, not 9; delete the empty rows that are not part of it",
        ),
    ] {
        check(&format!("{text}\n{grid}"), &[message, PUZZLE]);
    }
    // These 99 rows would also divide into eleven grids.
    check(&[sheet.as_str(); 10].join(",,,,,,,,\n"), &[PUZZLE; 10]);
}

#[test]
fn a_bad_field_is_invalid_in_its_place() {
    for (row, message) in [
        (format!("2,,{SOLUTION}"), "in:3: the puzzle is empty"),
        (
            format!("{PUZZLE},{SOLUTION}"),
            "in:3: the header has 3 fields, and this row 2",
        ),
        (format!("2,\"{PUZZLE},"), "in:3: a quote is never closed"),
        (
            "2,1.2005E+80,".to_owned(),
            "in:3: the puzzle was rounded to the number 1.2005E+80; store it as text",
        ),
    ] {
        check(
            &format!("id,puzzle,solution\n1,{PUZZLE},\n{row}\n3,{PUZZLE},\n"),
            &[PUZZLE, message, PUZZLE],
        );
    }
    for (line, message) in [
        ("{\"puzzle\":\"12..", "in:2: broken JSON: it is cut short"),
        ("{\"id\":2,", "in:2: broken JSON: it is cut short"),
        ("{\"puzzle\":[1,2,", "in:2: broken JSON: it is cut short"),
        ("{\"id\":oops}", "in:2: broken JSON: expected value"),
        (
            "{\"id\":2}",
            "in:2: the JSON object has no \"puzzle\" field",
        ),
        (
            "{\"puzzle\":null}",
            "in:2: the puzzle is neither a string nor an array",
        ),
    ] {
        let good = format!("{{\"puzzle\":\"{PUZZLE}\"}}");
        check(
            &format!("{good}\n{line}\n{good}\n"),
            &[PUZZLE, message, PUZZLE],
        );
    }
    check(
        &format!("[\"12\",\n\"{PUZZLE}\"]"),
        &["in:1: the puzzle has 2 cells, not 81", PUZZLE],
    );
    check(
        &format!("[\"{PUZZLE}\",\n"),
        &[PUZZLE, "in:1: the JSON list is never closed"],
    );
    check(
        &format!("<opensudoku>\n<game data=\"1\"/>\n<game data=\"{PUZZLE}\"/>"),
        &[
            "in:2: the puzzle has 1 cell, not 81",
            PUZZLE,
            "in:3: the XML ends before its closing tag",
        ],
    );
}

#[test]
fn lines_cut_short_are_one_record_each() {
    let text = format!(
        "{}\n{}\nNo. 12345\n{}",
        &PUZZLE[..12],
        &PUZZLE[..20],
        rows(PUZZLE)
    );
    check(
        &text,
        &[
            "in:1: the puzzle has 12 cells, not 81",
            "in:2: the puzzle has 20 cells, not 81",
            PUZZLE,
        ],
    );
}

#[test]
fn another_size_is_named() {
    for &written in Shape::ALL {
        let side = written.side();
        let symbol = |cell: usize| {
            Shape::symbol(if cell.is_multiple_of(3) {
                0
            } else {
                ((cell + cell / side) % side + 1) as u8
            })
        };
        let line: String = (0..written.cells()).map(symbol).collect();
        let grid: String = (0..side)
            .map(|row| format!("{}\n", &line[row * side..][..side]))
            .collect();
        for &asked in Shape::ALL.iter().filter(|&&asked| asked != written) {
            for text in [&line, &grid] {
                let found = read(text, asked);
                assert!(
                    found[0].ends_with(&format!("--size {side}")),
                    "{side} at {}: {found:?}",
                    asked.side()
                );
            }
        }
    }
    let from_zero = format!("0.1G{}", ".".repeat(252));
    assert_eq!(
        read(&from_zero, shape(16)),
        ["in:1:2: r1c2 holds '.', but earlier blanks are '0'"]
    );
}

#[test]
fn an_input_without_puzzles_gets_a_plain_message() {
    check("", &["in: no puzzle found"]);
    check("Dear diary,\n\nnothing today.\n", &["in: no puzzle found"]);
    check(
        "PK\x03\x04\0\0",
        &[
            "in: holds binary data, not text; unpack it, or export it as text or CSV. \
             If it is UTF-16 with no byte order mark, give --encoding utf-16le or utf-16be",
        ],
    );
    let open = |path: &str| {
        Reader::open(Path::new(path), Shape::CLASSIC)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(open("nowhere.txt"), "nowhere.txt: no such file");
    assert_eq!(open("."), ".: is a folder, not a file");
}

#[test]
fn an_input_with_no_name_has_only_lines() {
    let first = |text: &str| Reader::from_text(text, "", Shape::CLASSIC).next().unwrap();
    let invalid = first(&PUZZLE[1..]).unwrap().puzzle.unwrap_err();
    assert_eq!(
        invalid.to_string(),
        "line 1: the puzzle has 80 cells, not 81"
    );
    assert_eq!(first("").unwrap_err().to_string(), "no puzzle found");
}

#[test]
fn a_claimed_solution_never_vanishes() {
    for (claim, warning) in [
        (SOLUTION.to_owned(), None),
        (
            SOLUTION.chars().rev().collect(),
            Some("in:2: the claimed solution does not solve the puzzle"),
        ),
        (
            SOLUTION[1..].to_owned(),
            Some("in:2: the claimed solution has 80 cells, not 81"),
        ),
        (
            SOLUTION.replacen('3', ".", 1),
            Some("in:2: the claimed solution leaves 1 cell open"),
        ),
    ] {
        for text in [
            format!("\n{PUZZLE} {claim}"),
            format!("puzzle,solution\n{PUZZLE},{claim}"),
            format!("\n{{\"puzzle\":\"{PUZZLE}\",\"solution\":\"{claim}\"}}"),
        ] {
            let record = Reader::from_text(&text, "in", Shape::CLASSIC)
                .next()
                .unwrap()
                .unwrap();
            let found = record.solution_warning().map(|found| found.to_string());
            assert_eq!(found.as_deref(), warning, "{text}");
        }
    }
}

#[test]
fn a_line_of_many_game_ids_is_one_invalid_record() {
    let found = read(&"2x2:1n2 ".repeat(5000), Shape::CLASSIC);
    assert_eq!(
        found,
        ["in:1: the line holds more than one puzzle; put one on each line"]
    );
}
