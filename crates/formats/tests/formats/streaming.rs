//! The reader takes no more input than it needs, and refuses what it cannot hold.

use std::collections::VecDeque;
use std::io::{self, Read};

use proptest::prelude::*;
use sudonet_formats::Reader;
use sudonet_grid::Shape;

use crate::{PUZZLE, SOLUTION, outcomes, read, rows, seeded, shape, spelled};

/// Yields one byte at a time.
pub(crate) struct Trickle {
    bytes: VecDeque<u8>,
    ends: bool,
}

impl Trickle {
    pub(crate) fn ending(bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            bytes: bytes.into().into(),
            ends: true,
        }
    }

    /// Like a pipe whose writer waits for an answer: to read on would hang.
    fn waiting(bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            ends: false,
            ..Self::ending(bytes)
        }
    }
}

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(
            self.ends || !self.bytes.is_empty(),
            "read past a finished record"
        );
        self.bytes.read(&mut buffer[..1])
    }
}

/// Repeats its bytes for ever.
struct Endless(std::iter::Cycle<std::vec::IntoIter<u8>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(buffer
            .iter_mut()
            .zip(&mut self.0)
            .map(|(slot, byte)| *slot = byte)
            .count())
    }
}

fn endless(opening: &'static str, repeated: &str) -> Reader {
    Reader::new(
        opening
            .as_bytes()
            .chain(Endless(Vec::from(repeated).into_iter().cycle())),
        "in",
        Shape::CLASSIC,
    )
}

#[test]
fn a_finished_record_is_yielded_without_reading_on() {
    for text in [
        format!("{PUZZLE}\n"),
        format!("{PUZZLE}\r"),
        format!("title\n7 {PUZZLE} hard\r\n"),
        format!("{{\"puzzle\":\"{PUZZLE}\"}}\n"),
        format!("[{{\"puzzle\":\"{PUZZLE}\"}},\n"),
        format!("id,puzzle\n1,{PUZZLE}\n"),
        format!("<opensudoku>\n<game data=\"{PUZZLE}\"/>"),
        rows(PUZZLE),
    ] {
        let record = Reader::new(Trickle::waiting(text.as_str()), "in", Shape::CLASSIC)
            .next()
            .unwrap()
            .unwrap();
        assert_eq!(spelled(&record.puzzle.unwrap()), PUZZLE, "{text}");
    }
}

#[test]
fn a_reader_moves_to_another_thread() {
    let reader = Reader::from_text(PUZZLE, "in", Shape::CLASSIC);
    assert_eq!(
        std::thread::spawn(|| outcomes(reader)).join().unwrap(),
        [PUZZLE]
    );
}

#[test]
fn a_tenth_row_that_comes_late_takes_its_grid_back() {
    let text = rows(PUZZLE) + "..3......\n";
    let message = "in:10: the 10 rows from line 1 on do not divide into grids of 9, \
                   so what was read from them is not to be trusted";
    assert_eq!(
        outcomes(Reader::new(
            Trickle::ending(text.as_str()),
            "in",
            Shape::CLASSIC
        )),
        [PUZZLE, message]
    );
    assert_eq!(
        read(&text, Shape::CLASSIC),
        ["in:1: the grid has 10 rows, not 9"]
    );
}

#[test]
fn endless_lists_stream() {
    for (opening, repeated) in [
        ("", format!("{PUZZLE}\n")),
        ("", rows(PUZZLE)),
        ("id,puzzle\n", format!("1,{PUZZLE}\n")),
        ("[", format!("\"{PUZZLE}\",")),
        ("{\"puzzles\":[", format!("{{\"puzzle\":\"{PUZZLE}\"}},")),
        (
            "{\"a\":{\"n\":2,\"any key\":[",
            format!("{{\"start\":\"{PUZZLE}\"}},"),
        ),
        ("<opensudoku>", format!("<game data=\"{PUZZLE}\"/>")),
    ] {
        // This many are more than the limit on one record.
        let mut records = endless(opening, &repeated).take(15_000);
        assert!(
            records.all(|record| record.unwrap().puzzle.is_ok()),
            "{opening}{repeated}"
        );
    }
}

#[test]
fn endless_records_are_refused() {
    for (opening, repeated, message) in [
        ("", "1", "in:1: the line is longer than the limit of 1 MiB"),
        (
            "",
            "\0",
            "in: holds binary data, not text; unpack it, or export it as text or CSV. \
             If it is UTF-16 with no byte order mark, give --encoding utf-16le or utf-16be",
        ),
        (
            "{\"puzzle\":\"",
            "1",
            "in:1: the JSON record is longer than the limit of 1 MiB",
        ),
        (
            "[\n",
            "0,\n",
            "in:1: the JSON record is longer than the limit of 1 MiB",
        ),
        (
            "{",
            " ",
            "in:1: the JSON record is longer than the limit of 1 MiB",
        ),
        (
            "",
            "[",
            "in:1: the JSON record is nested deeper than the limit of 32 levels",
        ),
        (
            "<opensudoku>",
            "text\n",
            "in:1: the XML tag or text is longer than the limit of 1 MiB",
        ),
        (
            "<opensudoku>",
            "<a>",
            "in:1: the XML is nested deeper than the limit of 32 levels",
        ),
    ] {
        assert_eq!(outcomes(endless(opening, repeated)), [message]);
    }
}

/// A JSON record of exactly this many bytes, nearly all of them in a list of numbers.
fn record_of_length(length: usize) -> String {
    let start = format!(r#"{{"puzzle":"{PUZZLE}","moves":["#);
    let room = length - start.len() - "1]}".len();
    format!(
        "{start}{}{}1]}}",
        "1234567,".repeat(room / 8),
        " ".repeat(room % 8)
    )
}

#[test]
fn the_limit_on_a_json_record_is_the_stated_one() {
    const MEBIBYTE: usize = 1 << 20;
    let refusal = "in:1: the JSON record is longer than the limit of 1 MiB";
    for document in ["@", "[@]", r#"{"count": 1, "puzzles": [@]}"#] {
        let longest = document.replace('@', &record_of_length(MEBIBYTE));
        assert_eq!(read(&longest, Shape::CLASSIC), [PUZZLE], "{document}");
        let too_long = document.replace('@', &record_of_length(MEBIBYTE + 1));
        assert_eq!(read(&too_long, Shape::CLASSIC), [refusal], "{document}");
    }
}

#[test]
fn a_long_history_stays_with_its_puzzle() {
    let record = serde_json::json!({"puzzle": PUZZLE, "history": vec![SOLUTION; 12_000]});
    assert_eq!(read(&record.to_string(), Shape::CLASSIC), [PUZZLE]);
}

/// Random bytes, or pieces of every layout in a random order.
fn debris() -> impl Strategy<Value = Vec<u8>> {
    let marks = "\n\n\r ,\t|\"{}[]:é#0".chars().map(String::from);
    let words = "1..4~12..5..8.~,,,,~---------~1 2 3 4 5 6 7 8 9~puzzle~\
                 \"puzzles\":[~<game data=~<opensudoku>~/>";
    let pieces = words
        .split('~')
        .chain([PUZZLE, SOLUTION])
        .map(String::from)
        .chain(marks)
        .map(Vec::from);
    let byte = any::<[u8; 1]>().prop_map(Vec::from);
    let piece = prop_oneof![9 => prop::sample::select(pieces.collect::<Vec<_>>()), 1 => byte];
    prop_oneof![
        any::<Vec<u8>>(),
        prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
    ]
}

/// Lines for the fast path, lines that just miss it, and lines that change what the next one means.
const LINES: &str =
    r"[0-9.]{81}|[.0]{81}|[0-9.]{40}[ -~][0-9.]{40}|[0-9.]{9}|Title|\[(Puzzle|State)\]|";

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_bytes_give_records_or_an_error(
        bytes in debris(),
        side in prop::sample::select(vec![4, 6, 9, 9, 16, 25]),
    ) {
        let items: Vec<_> = Reader::new(io::Cursor::new(bytes), "in", shape(side)).collect();
        let (_, before_last) = items.split_last().unwrap();
        prop_assert!(before_last.iter().all(Result::is_ok));
    }

    /// A trailing space means nothing, and keeps a line off the fast path.
    #[test]
    fn the_fast_path_agrees_with_the_general_one(lines in prop::collection::vec(LINES, 1..12)) {
        let records = |ending: &str| -> Vec<_> {
            let text: String = lines.iter().map(|line| format!("{line}{ending}")).collect();
            Reader::from_text(&text, "in", Shape::CLASSIC).map(Result::ok).collect()
        };
        prop_assert_eq!(records("\n"), records(" \n"));
        prop_assert_eq!(records("\r\n"), records(" \n"));
    }
}
