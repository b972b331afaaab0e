//! Large grids are read in their own symbols, and answered in them.

use sudonet_formats::{Format, ReadOptions, Reader, Record, Symbols};
use sudonet_grid::{Answer, Grid, Puzzle, Verdict};

use crate::{laid_out, shape};

const ALPHABETS: [(Symbols, &str); 4] = [
    (Symbols::Hex, "0123456789ABCDEF"),
    (Symbols::LowerHex, "0123456789abcdef"),
    (Symbols::Letters, "ABCDEFGHIJKLMNOP"),
    (Symbols::LowerLetters, "abcdefghijklmnop"),
];

/// A 16×16 pattern, with the cells that fail a test left open.
fn grid(is_clue: impl Fn(usize, u8) -> bool) -> Grid {
    let digit = |cell: usize| ((cell + cell / 16 * 4 + cell / 64) % 16 + 1) as u8;
    let cells: Vec<u8> = (0..256)
        .map(|cell| {
            if is_clue(cell, digit(cell)) {
                digit(cell)
            } else {
                0
            }
        })
        .collect();
    Grid::new(shape(16), cells).unwrap()
}

fn spelled(grid: &Grid, alphabet: &str, blank: char) -> String {
    let symbol = |&digit: &u8| {
        digit.checked_sub(1).map_or(blank, |index| {
            alphabet.as_bytes()[usize::from(index)].into()
        })
    };
    grid.cells().iter().map(symbol).collect()
}

#[track_caller]
fn only(text: &str, symbols: Option<Symbols>) -> Record {
    let mut options = ReadOptions::default();
    options.symbols = symbols;
    let mut records: Vec<_> = Reader::from_text(text, "in", shape(16))
        .with_options(options)
        .collect();
    assert_eq!(records.len(), 1, "{text}");
    records.remove(0).unwrap()
}

fn written(format: Format, record: &Record, verdict: Verdict) -> String {
    let mut out = Vec::from(format.header());
    format.write(&mut out, record, Some(&Answer::new(verdict, 0)));
    String::from_utf8(out).unwrap()
}

fn solved() -> Verdict {
    Verdict::Solved {
        grid: grid(|_, _| true),
        unique: true,
    }
}

#[test]
fn each_alphabet_is_read_and_answered_in() {
    let puzzle = grid(|cell, _| cell % 5 > 0);
    let solution = grid(|_, _| true);
    for (symbols, alphabet) in ALPHABETS {
        for blank in ['.', '-', 'x'] {
            let line = spelled(&puzzle, alphabet, blank);
            let answer = spelled(&solution, alphabet, blank);
            let layouts = ["", " ", "\t"].map(|separator| laid_out(line.chars(), 16, separator));
            for text in layouts
                .into_iter()
                .chain([line.clone(), format!("{answer} {line}")])
            {
                let record = only(&format!("Medium level\n{text}"), None);
                assert_eq!(
                    (record.puzzle.clone(), record.symbols()),
                    (Ok(puzzle.clone().into()), symbols),
                    "{text}"
                );
                assert_eq!(written(Format::Line, &record, solved()).trim_end(), answer);
            }
        }
    }
}

#[test]
fn every_format_reads_back_in_every_alphabet() {
    let puzzle = Puzzle::from(grid(|cell, _| cell % 5 > 0 && cell > 40));
    let marks = sudonet_grid::Problem::from(&puzzle).marks_after_clues();
    for symbols in ALPHABETS
        .map(|(symbols, _)| symbols)
        .into_iter()
        .chain([Symbols::Numbers])
    {
        let record = only(&puzzle.clues().to_string(), Some(symbols));
        for &format in Format::ALL {
            let back = only(&written(format, &record, solved()), None);
            let shown = if matches!(format, Format::Json | Format::Csv) {
                puzzle.clues()
            } else {
                &grid(|_, _| true)
            };
            assert_eq!(
                back.symbols(),
                if symbols == Symbols::Numbers {
                    Symbols::Usual
                } else {
                    symbols
                },
                "{format}"
            );
            assert_eq!(back.puzzle.unwrap().clues(), shown, "{symbols:?} {format}");
        }
        for format in [Format::Grid, Format::Marks] {
            let back = only(
                &written(format, &record, Verdict::Stalled(marks.clone())),
                None,
            );
            assert_eq!(
                back.puzzle,
                Ok(Puzzle::from_marks(shape(16), &marks).unwrap()),
                "{symbols:?} {format}"
            );
        }
    }
    let record = only(
        &spelled(puzzle.clues(), ALPHABETS[0].1, '.'),
        Some(Symbols::Numbers),
    );
    assert!(
        written(Format::Line, &record, solved())
            .starts_with("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 5 6")
    );
}

#[test]
fn clues_with_neither_0_nor_g_follow_the_option_or_the_solution() {
    let puzzle = grid(|_, digit| digit > 1);
    let hex = ALPHABETS[0].1;
    let line = spelled(&puzzle, hex, '.');
    assert_eq!(only(&line, None).puzzle.unwrap().clues().to_string(), line);
    for record in [
        only(&line, Some(Symbols::Hex)),
        only(&format!("{line} {}", line.replace('.', "0")), None),
    ] {
        assert_eq!(
            (record.symbols(), record.puzzle),
            (Symbols::Hex, Ok(puzzle.clone().into()))
        );
    }
}

#[test]
fn a_cause_names_its_digit_in_the_same_symbols() {
    let record = only(&format!("pp{}", ".".repeat(254)), None);
    let clash = record.puzzle.as_ref().unwrap().clash().unwrap();
    assert!(
        written(Format::Json, &record, Verdict::Unsolvable(clash)).contains("both put p in row 1")
    );
}
