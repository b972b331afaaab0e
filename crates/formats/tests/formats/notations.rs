//! What people add to a grid, and the blanks that they choose.

use sudonet_grid::Shape;

use crate::{PUZZLE, SOLUTION, laid_out, only, read, rows};

#[track_caller]
fn check(text: &str) {
    assert_eq!(read(text, Shape::CLASSIC), [PUZZLE], "{text}");
}

#[test]
fn annotations_leave_pencil_marks_as_they_are() {
    let grid = |marks: &str| {
        let word = |clue: char| {
            if clue == '.' {
                marks.to_owned()
            } else {
                clue.to_string()
            }
        };
        laid_out(PUZZLE.chars().map(word), 9, " ")
    };
    let expected = only(&grid("159")).puzzle.unwrap();
    for marks in [
        "*159", "159*", "a159", "159B", "#159", "159#", "59-1", "-159", "15+9", "(15)9", "ab159",
        "^1-59",
    ] {
        let framed: String = grid(marks)
            .lines()
            .map(|row| format!("| {row} |\n"))
            .collect();
        for text in [grid(marks), framed] {
            assert_eq!(only(&text).puzzle, Ok(expected.clone()), "{text}");
        }
    }
    let slip = laid_out(PUZZLE.chars(), 9, " ").replacen('5', "5a", 1);
    assert!(read(&slip, Shape::CLASSIC)[0].starts_with("in:1:9: r1c5 holds '5a'"));
}

#[test]
fn words_after_a_row_are_not_cells() {
    let sheet = laid_out(PUZZLE.chars(), 9, ",").replace('.', "");
    for (grid, gap) in [
        (rows(PUZZLE), " "),
        (laid_out(PUZZLE.chars(), 9, " "), "  "),
        (sheet, ","),
    ] {
        for remark in ["[stuck here]", "<--", "look at row 3", "(easy!)", "w - up"] {
            for row in [0, 4, 8] {
                let mut lines: Vec<String> = grid.lines().map(str::to_owned).collect();
                lines[row] += &format!("{gap}{remark}");
                check(&lines.join("\n"));
            }
        }
    }
    let rule = "+---+---+---+   Keys\n";
    let row = |row: &str| {
        format!(
            "|{}|{}|{}|   2 - go down\n",
            &row[..3],
            &row[3..6],
            &row[6..]
        )
        .replace('.', " ")
    };
    let lines: Vec<String> = rows(PUZZLE).lines().map(row).collect();
    check(&format!(
        "{rule}{}",
        lines
            .chunks(3)
            .map(|band| band.concat() + rule)
            .collect::<String>()
    ));
    check(&format!("14.3.2026 Saturday\n{}", rows(PUZZLE)));
    let tenth = laid_out(PUZZLE.chars(), 9, " ").trim_end().to_owned() + " 5 stuck";
    assert!(only(&tenth).puzzle.is_err());
}

#[test]
fn a_size_line_is_no_row() {
    let grid = laid_out(PUZZLE.replace('.', "-").chars(), 9, " ");
    check(&format!("9 9\n{grid}"));
    check(&format!("{{\"problem\":{:?}}}", format!("9 9\n{grid}")));
    assert_eq!(
        only(&format!("Monday\n9 9\n{grid}")).label.as_deref(),
        Some("Monday")
    );
    assert_eq!(
        read(&format!("9 9\n{grid}").repeat(2), Shape::CLASSIC),
        [PUZZLE; 2]
    );
}

#[test]
fn a_question_mark_or_one_letter_may_be_the_blank() {
    for blank in ["?", "e", "O", "u"] {
        let line = PUZZLE.replace('.', blank);
        for separator in ["", " ", ","] {
            check(&laid_out(line.chars(), 9, separator));
            check(&laid_out(line.chars(), 81, separator));
        }
        check(&format!("{SOLUTION} {line} easy"));
        let reversed: String = line
            .chars()
            .rev()
            .collect::<String>()
            .replacen('8', blank, 1);
        assert_eq!(
            read(&laid_out(reversed.chars(), 9, " "), Shape::CLASSIC),
            [reversed.replace(blank, ".")]
        );
        assert!(only(&line.replacen(blank, "q", 1)).puzzle.is_err());
    }
}
