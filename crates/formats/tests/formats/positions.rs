//! Games in progress keep their givens apart from the player's work.

use sudonet_formats::Record;
use sudonet_grid::Shape;

use crate::{PUZZLE, SOLUTION, laid_out, only, read, rows};

/// Checks that the player has put 3 in r1c3, and returns the clues that are solved.
#[track_caller]
fn clues(record: &Record) -> String {
    let position = record.position().unwrap();
    assert_eq!(position.givens.to_string(), PUZZLE);
    assert_eq!(
        position.entries.to_string(),
        format!("..3{}", ".".repeat(78))
    );
    record.puzzle.as_ref().unwrap().clues().to_string()
}

/// The live digits of r1c4.
fn notes(record: &Record) -> Vec<u8> {
    let marks = record.position().unwrap().marks.as_ref().unwrap();
    (1..=9)
        .filter(|&digit| marks.is_live(Shape::CLASSIC.candidate(3, digit)))
        .collect()
}

#[test]
fn hodoku_entries_count() {
    let line = PUZZLE.replacen('.', "+3", 1);
    let played = PUZZLE.replacen('.', "3", 1);
    for text in [
        line.clone(),
        format!(":0000:x:{line}:::"),
        format!("{line} {SOLUTION}"),
    ] {
        assert_eq!(clues(&only(&text)), played);
    }
    let record = only(&format!(":0000:x:{}:114 914::", line.replace('.', "0")));
    assert_eq!(
        (clues(&record), notes(&record)),
        (played, vec![2, 3, 4, 5, 6, 7, 8])
    );
    assert_eq!(only(PUZZLE).position(), None);
}

#[test]
fn sudocue_entries_and_marks_count() {
    let word = |(cell, clue): (usize, char)| match (cell, clue) {
        (2, _) => "u3".to_owned(),
        (_, '.') => "347".to_owned(),
        _ => clue.to_string(),
    };
    let record = only(&laid_out(PUZZLE.chars().enumerate().map(word), 9, " "));
    assert_eq!(
        (clues(&record), notes(&record)),
        (PUZZLE.replacen('.', "3", 1), vec![3, 4, 7])
    );
    let entered = laid_out(SOLUTION.chars().map(|digit| format!("u{digit}")), 9, " ");
    assert_eq!(
        only(&entered).position().unwrap().entries.to_string(),
        SOLUTION
    );
}

#[test]
fn only_the_givens_of_an_opensudoku_export_count() {
    for (version, none, some) in [
        (1, "-", "4,7,"),
        (2, "0|", "72|"),
        (3, "0", "72"),
        (4, "0|0", "72|0"),
    ] {
        let cell = |(cell, clue): (usize, char)| match (cell, clue) {
            (2, _) => format!("3|{none}|1|"),
            (3, _) => format!("0|{some}|1|"),
            (_, '.') => format!("0|{none}|1|"),
            _ => format!("{clue}|{none}|0|"),
        };
        let cells: String = PUZZLE.chars().enumerate().map(cell).collect();
        let game = |cells: &str| format!("<game data=\"version: {version}&#10;{cells}\"/>\n");
        let record = only(&game(&cells));
        assert_eq!(
            (clues(&record), notes(&record)),
            (PUZZLE.to_owned(), vec![4, 7])
        );
        let found = read(
            &[
                game(&cells[2..]),
                game(&cells.replacen('1', "x", 1)),
                game(&cells),
            ]
            .concat(),
            Shape::CLASSIC,
        );
        assert!(
            found[0].starts_with("in:1: the saved game has")
                && found[1].starts_with("in:2: r1c1 is saved as")
        );
        assert_eq!(found[2], PUZZLE);
    }
}

#[test]
fn only_the_givens_of_an_sdk_file_count() {
    for gap in ["", "\n"] {
        let text = format!(
            "[Puzzle]\n{}{gap}[State]\n{}",
            rows(PUZZLE),
            rows(&PUZZLE.replacen('.', "3", 1))
        );
        assert_eq!(clues(&only(&text)), PUZZLE);
    }
}
