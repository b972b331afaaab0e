//! A spreadsheet's empty rows and bad cells.

use sudonet_grid::Shape;

use crate::{PUZZLE, laid_out, read};

const EMPTY: &str = ",,,,,,,,\n";

fn sheet(puzzle: &str) -> String {
    laid_out(puzzle.chars(), 9, ",").replace('.', "")
}

#[test]
fn empty_rows_around_a_grid_are_margins() {
    for (above, below) in [(0, 1), (1, 0), (2, 3), (0, 9), (9, 0), (4, 30), (0, 20_000)] {
        let text = format!(
            "Week 12{EMPTY}{}{}{}",
            EMPTY.repeat(above),
            sheet(PUZZLE),
            EMPTY.repeat(below)
        );
        assert_eq!(
            read(&text, Shape::CLASSIC),
            [PUZZLE],
            "{above} above, {below} below"
        );
    }
    let two = format!("{EMPTY}{0}{1}{0}{1}", sheet(PUZZLE), EMPTY.repeat(3));
    assert_eq!(read(&two, Shape::CLASSIC), [PUZZLE; 2]);
}

#[test]
fn a_row_of_blanks_is_kept_where_the_other_edge_tells_its_place() {
    let [first, last] = [
        ".".repeat(9) + &PUZZLE[9..],
        PUZZLE[..72].to_owned() + &".".repeat(9),
    ];
    assert_eq!(
        read(&(EMPTY.repeat(2) + &sheet(&first)), Shape::CLASSIC),
        [first.as_str()]
    );
    assert_eq!(
        read(&(sheet(&last) + &EMPTY.repeat(2)), Shape::CLASSIC),
        [last.as_str()]
    );
    assert_eq!(
        read(&[sheet(&first), sheet(&last)].join(EMPTY), Shape::CLASSIC),
        [first, last]
    );
}

#[test]
fn a_bad_cell_is_named_in_any_row() {
    let sparse = format!("{}5{}{}", ".".repeat(3), ".".repeat(5), &PUZZLE[9..]);
    for (cell, text) in [
        (0, "n/a"),
        (2, "n/a"),
        (0, "#N/A"),
        (8, "#DIV/0!"),
        (5, "seven"),
        (40, "n/a"),
        (80, "oops"),
    ] {
        let mut cells: Vec<String> = sparse
            .chars()
            .map(|clue| clue.to_string().replace('.', ""))
            .collect();
        cells[cell] = text.to_owned();
        let found = read(
            &format!("{}{EMPTY}Next\n{}", laid_out(cells, 9, ","), sheet(PUZZLE)),
            Shape::CLASSIC,
        );
        let row = cell / 9 + 1;
        let column = cell % 9 + 1;
        let is_named = found[0].contains(&format!("r{row}c{column} holds '{text}'"));
        assert!(
            found[0].starts_with(&format!("in:{row}:")) && is_named,
            "{text}: {found:?}"
        );
        assert_eq!(found[1..], [PUZZLE]);
    }
    let found = read(
        &format!(",,what,,,,,,\n{}", sheet(&PUZZLE[9..])),
        Shape::CLASSIC,
    );
    assert_eq!(
        found,
        ["in:1: 'what' is in a cell of row 1; if it is a title, put it in the first column"]
    );
    let found = read(
        &format!("{},,what,,,,,,", sheet(&PUZZLE[9..])),
        Shape::CLASSIC,
    );
    assert_eq!(
        found,
        ["in:1: the grid has 8 rows, not 9; 'what' on line 9 was taken for a title"]
    );
}

#[test]
fn text_alone_in_the_first_row_does_not_shift_the_grid() {
    let cells = |row: usize| {
        PUZZLE[9 * row..][..9]
            .chars()
            .map(String::from)
            .collect::<Vec<_>>()
            .join(",")
            + "\n"
    };
    let text = format!(
        ",,oops,,,,,,\n{},,,,,,,,\n",
        (1..9).map(cells).collect::<String>().replace('.', "")
    );
    let message =
        "in:1: 'oops' is in a cell of row 1; if it is a title, put it in the first column";
    assert_eq!(crate::read(&text, Shape::CLASSIC), [message]);
}
