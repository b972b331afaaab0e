//! Dropping or adding a cell or a row makes that record invalid, and leaves its neighbours alone.

use proptest::prelude::*;
use sudonet_grid::{Grid, Shape};

use crate::{SOLUTION, grids, read, seeded};

type Rows = Vec<Vec<String>>;

fn lines(rows: &Rows, separator: &str) -> String {
    rows.iter().map(|row| row.join(separator) + "\n").collect()
}

/// Draws rows in boxes. Once a row or cell has slipped, the last box takes what is left.
fn boxes(rows: &Rows, cell_gap: &str, [left, bar, right]: [&str; 3], rule: &str) -> String {
    fn thirds<T>(items: &[T]) -> [&[T]; 3] {
        [&items[..3], &items[3..6], &items[6..]]
    }
    let line = |row: &Vec<String>| {
        format!(
            "{left}{}{right}\n",
            thirds(row).map(|part| part.join(cell_gap)).join(bar)
        )
    };
    thirds(rows)
        .map(|band| band.iter().map(line).collect::<String>())
        .join(&format!("{rule}\n"))
}

const RULE: &str = "+-------+-------+-------+";

fn framed(rows: &Rows) -> String {
    format!(
        "{RULE}\n{}{RULE}\n",
        boxes(rows, " ", ["| ", " | ", " |"], RULE)
    )
}

/// What opens the file, its blank, and how it writes a record.
type Layout = (&'static str, &'static str, fn(&Rows) -> String);

const LAYOUTS: &[Layout] = &[
    ("", ".", |rows| rows.concat().concat() + "\n"),
    ("", "0", |rows| {
        format!("17 {} 2.5\n", rows.concat().concat())
    }),
    ("", "0", |rows| rows.concat().join(",") + "\n"),
    ("", ".", |rows| lines(rows, "").replace('\n', " ") + "\n"),
    ("", "0", |rows| {
        format!(
            "https://example.org/?p={}&level=1\n",
            rows.concat().concat()
        )
    }),
    ("", ".", |rows| {
        format!("{},{SOLUTION}\n", rows.concat().concat())
    }),
    ("solution,puzzle\n", "0", |rows| {
        format!("{SOLUTION},{}\n", rows.concat().concat())
    }),
    ("", "0", |rows| format!("Grid 01\n{}", lines(rows, ""))),
    ("", ".", |rows| lines(rows, "") + "\n"),
    ("", "-", |rows| lines(rows, "") + "\n"),
    ("", "0", |rows| lines(rows, " ") + "=====\n"),
    ("", "", |rows| {
        format!("Sheet,,,,,,,,\n{}", lines(rows, ","))
    }),
    ("", "", |rows| lines(rows, "\t") + "\n"),
    ("", ".", |rows| lines(rows, "|") + "\n"),
    ("", ".", |rows| boxes(rows, " ", ["", "  ", ""], "") + "\n"),
    ("", ".", |rows| {
        boxes(rows, "", ["", "|", ""], "-----------") + "\n"
    }),
    ("", ".", framed),
    ("", " ", framed),
    ("", ".", |rows| {
        format!("  1 2 3   4 5 6   7 8 9\n{}", framed(rows))
    }),
    ("", "0", |rows| {
        format!("[[{}]]\n", lines(rows, ",").trim_end().replace('\n', "],["))
    }),
    ("", ".", |rows| {
        format!("{{\"puzzle\":\"{}\"}}\n", rows.concat().concat())
    }),
    ("", "0", |rows| {
        format!("<game data=\"{}\"/>\n", rows.concat().concat())
    }),
];

fn cells(grid: &Grid, blank: &str) -> Rows {
    let cell = |&digit: &u8| {
        if digit == 0 {
            blank.to_owned()
        } else {
            digit.to_string()
        }
    };
    grid.cells()
        .chunks(9)
        .map(|row| row.iter().map(cell).collect())
        .collect()
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn one_slip_spoils_one_record(
        (opening, blank, write) in prop::sample::select(LAYOUTS),
        grids in [grids(Shape::CLASSIC), grids(Shape::CLASSIC), grids(Shape::CLASSIC)],
        (victim, slip, row, column, digit) in (0..3usize, 0..4, 0..9usize, 0..9usize, 0..10u8),
    ) {
        let mut records = grids.each_ref().map(|grid| cells(grid, blank));
        let text = |records: &[Rows; 3]| {
            opening.to_owned() + &records.iter().map(write).collect::<String>()
        };
        let mut expected = grids.each_ref().map(Grid::to_string);
        prop_assert_eq!(&read(&text(&records), Shape::CLASSIC), &expected, "{}", text(&records));

        let rows = &mut records[victim];
        match slip {
            0 => drop(rows[row].remove(column)),
            1 if digit == 0 => rows[row].insert(column, blank.to_owned()),
            1 => rows[row].insert(column, digit.to_string()),
            2 => drop(rows.remove(row)),
            _ => rows.insert(row, rows[column].clone()),
        }
        // A spreadsheet may have empty rows around its grid, so ten rows with one at an edge are no
        // slip.
        let is_empty = |row: &Vec<String>| row.iter().all(String::is_empty);
        if rows.len() == 10 && (is_empty(&rows[0]) || is_empty(&rows[9])) {
            return Ok(());
        }
        let found = read(&text(&records), Shape::CLASSIC);
        if let Some(message) = found.get(victim).filter(|outcome| outcome.starts_with("in:")) {
            expected[victim].clone_from(message);
        }
        prop_assert_eq!(found, expected, "{}", text(&records));
    }
}
