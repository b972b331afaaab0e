//! Text beside a puzzle that changes the puzzle is read or refused.

use sudonet_grid::Shape;

use crate::{PUZZLE, SOLUTION, only, read, rows};

/// The marks of `PUZZLE` without 3 in r1c3 and 4 in r1c4.
fn reduced() -> String {
    let mark = |cell: usize, clue: char, digit: char| {
        let is_live =
            (clue == '.' || clue == digit) && ![(2, '3'), (3, '4')].contains(&(cell, digit));
        if is_live { digit } else { '.' }
    };
    PUZZLE
        .chars()
        .enumerate()
        .flat_map(|(cell, clue)| ('1'..='9').map(move |digit| mark(cell, clue, digit)))
        .collect()
}

#[test]
fn deletions_are_read_in_each_spelling() {
    let marks = reduced();
    for (line, label) in [
        (format!(":0000:x:{PUZZLE}:313 414::"), None),
        (format!(":0901-1:7:{PUZZLE}:313 414:716 717::3"), None),
        (format!("{PUZZLE}:313 414"), None),
        (format!("{PUZZLE}:313,414 hard"), Some("hard")),
        (format!("{PUZZLE} r1c3<>3, R1C4 != 4"), None),
        (format!("Monday r1c3≠3 {PUZZLE} r1c4<>4"), Some("Monday")),
        (format!("{PUZZLE} {marks} late"), Some("late")),
        (format!("{marks},{PUZZLE}"), None),
        (format!("{{\"puzzle\":\"{PUZZLE}:313 414\"}}"), None),
    ] {
        assert_eq!(read(&line, Shape::CLASSIC), [marks.as_str()], "{line}");
        let record = only(&line);
        assert_eq!(
            (record.label.as_deref(), record.solution_warning()),
            (label, None),
            "{line}"
        );
        assert_eq!(record.position().unwrap().givens.to_string(), PUZZLE);
    }
    assert_eq!(
        only(&format!("{PUZZLE} r1c34<>34")).puzzle,
        only(&format!("{PUZZLE}:313 314 413 414")).puzzle
    );
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    for (rest, cause) in [
        (":313 41 414::", "the deletion '41' is not"),
        (":313 410", "the deletion '410' names no candidate"),
        (" 313 414", "may be deletions"),
        (" 313 414 easy", "may be deletions"),
        (" Sudoku X", "names a variant"),
        (" r1c3=3", "'r1c3=3' changes a puzzle"),
        (" -3r1c3", "'-3r1c3' changes a puzzle"),
        (" no 3 in r1c3", "'no 3 in r1c3' changes a puzzle"),
        (" A3<>3", "'A3<>3' changes a puzzle"),
        (" deleted: 313", "changes a puzzle"),
        (" r1c3,r1c4<>3", "lists cells"),
        (" Anti-Knight", "'Anti-Knight' names a variant"),
        (",diagonal", "'diagonal' names a variant"),
        (&format!(" {}", "AAABBBCCC".repeat(9)), "the map on line 1"),
        (&" 12".repeat(81), "second field"),
    ] {
        let found = read(&format!("{PUZZLE}{rest}\n{PUZZLE}"), Shape::CLASSIC);
        assert!(
            found[0].starts_with("in:1: ") && found[0].contains(cause),
            "{rest}: {found:?}"
        );
        assert_eq!(found[1..], [PUZZLE]);
    }
    let grid = rows(PUZZLE);
    for (text, cause) in [
        (
            format!("Windoku 7\n{grid}"),
            "in:2: 'Windoku' names a variant",
        ),
        (
            format!("{} r1c3<>3", grid.trim_end()),
            "in:9: 'r1c3<>3' changes a puzzle",
        ),
        (
            format!("{grid}r1c3<>3"),
            "in:10: 'r1c3<>3' changes a puzzle",
        ),
    ] {
        let found = read(&text, Shape::CLASSIC);
        assert!(found.last().unwrap().starts_with(cause), "{found:?}");
    }
}

#[test]
fn a_mere_remark_stays_a_label() {
    for remark in [
        "812",
        "111 222",
        "killer",
        "stuck at r1c3",
        "diagonal symmetry",
        "# jigsaw",
        "ED=7.2/1.2/1.2",
    ] {
        let record = only(&format!("{PUZZLE} {SOLUTION} {remark}"));
        assert_eq!(
            record.label.as_deref(),
            Some(remark.trim_start_matches("# "))
        );
        assert_eq!(record.puzzle.unwrap(), PUZZLE.parse().unwrap());
    }
}

#[test]
fn a_field_that_changes_the_puzzle_is_refused() {
    for (name, value, is_read) in [
        ("deleted", "416", false),
        ("variant", "Diagonal", false),
        ("variant", "classic", true),
        ("cages", "", true),
    ] {
        for text in [
            format!("puzzle,{name}\n{PUZZLE},{value}"),
            format!(r#"{{"puzzle":"{PUZZLE}","{name}":"{value}"}}"#),
        ] {
            assert_eq!(
                crate::read(&text, Shape::CLASSIC) == [PUZZLE],
                is_read,
                "{text}"
            );
        }
    }
}

#[test]
fn prose_about_cells_and_variants_is_only_a_label() {
    let labels = [
        "diagonal pattern",
        "Jigsaw Press daily",
        "SE 7.2 r5c5",
        "Hint: r3c5 = 4",
        "Set 3 removed 512 twins",
    ];
    for label in labels {
        for text in [
            format!("{PUZZLE} {label}"),
            format!("{label}\n{}", crate::rows(PUZZLE)),
        ] {
            assert_eq!(crate::read(&text, Shape::CLASSIC), [PUZZLE], "{text}");
        }
    }
    for after in [
        " # r1c3<>4",
        " #diagonal",
        ",diagonal,30",
        ":413:hard",
        ":511",
    ] {
        assert_eq!(
            crate::read(&format!("{PUZZLE}{after}"), Shape::CLASSIC),
            [PUZZLE],
            "{after}"
        );
    }
}

#[test]
fn a_forums_quotes_and_code_tags_are_passed_over() {
    let grid = crate::rows(PUZZLE);
    for text in [
        grid.lines().map(|row| format!("> {row}\n")).collect(),
        format!("[code]{}[/code]", grid.trim_end()),
    ] {
        assert_eq!(crate::read(&text, Shape::CLASSIC), [PUZZLE], "{text}");
    }
}
