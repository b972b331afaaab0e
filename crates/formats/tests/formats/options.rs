//! A caller can overrule the reader's guesses.

use std::io::Cursor;

use sudonet_formats::{Encoding, InputFormat, ReadOptions, Reader};
use sudonet_grid::Shape;

use crate::{PUZZLE, outcomes, rows};

#[test]
fn a_format_overrules_the_guess() {
    for (format, text, expected) in [
        (
            InputFormat::Line,
            format!("lost\n# note\n{PUZZLE}"),
            &["in:1: the puzzle has 4 cells, not 81", PUZZLE][..],
        ),
        (
            InputFormat::Grid,
            format!("Sudoku,Name\n{}{PUZZLE}", rows(PUZZLE)),
            &[PUZZLE, "in:11: the line is not a row"],
        ),
        (
            InputFormat::Table,
            format!("id,puzzle\n?\n1,{PUZZLE}"),
            &["in:2: the row does not fit the table's header", PUZZLE],
        ),
        (
            InputFormat::Table,
            PUZZLE.to_owned(),
            &["in:1: a table starts with a header such as `id,puzzle`"],
        ),
        (
            InputFormat::Json,
            format!(
                "[{}]",
                PUZZLE.replace('.', "0").replace("", ",").trim_matches(',')
            ),
            &[PUZZLE],
        ),
        (
            InputFormat::Xml,
            format!("<set><game data=\"{PUZZLE}\"/></set>"),
            &[PUZZLE],
        ),
    ] {
        let mut options = ReadOptions::default();
        options.format = Some(format);
        assert_eq!(
            outcomes(Reader::from_text(&text, "in", Shape::CLASSIC).with_options(options)),
            expected
        );
    }
}

#[test]
fn an_encoding_goes_to_the_decoder() {
    let unmarked: Vec<u8> = format!("数独\n{PUZZLE}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for (label, bytes) in [
        (
            "Shift_JIS",
            [b"\x90\x94\x93\xc6\n", PUZZLE.as_bytes()].concat(),
        ),
        ("utf-16le", unmarked),
    ] {
        let mut options = ReadOptions::default();
        options.encoding = Encoding::for_label(label);
        let record = Reader::new(Cursor::new(bytes), "in", Shape::CLASSIC)
            .with_options(options)
            .next()
            .unwrap()
            .unwrap();
        assert_eq!(
            (record.label.as_deref(), record.puzzle),
            (Some("数独"), Ok(PUZZLE.parse().unwrap()))
        );
    }
    assert_eq!(Encoding::for_label("morse"), None);
}
