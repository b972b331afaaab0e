//! Tells, from the start of an input, whether this crate wrote it, and in which form.

use std::io::{self, BufRead, Chain, Cursor, Read};

use crate::saved::is_saved;

/// Enough of a first line to tell each form by.
const MOST_FIRST_BYTES: u64 = 4096;

/// A form in which a trace is written. Only a saved trace can be read back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    /// JSON Lines, from a [`JsonWriter`](crate::JsonWriter).
    Saved,
    /// The replay page.
    Page,
    /// Aligned lines, from a [`TextWriter`](crate::TextWriter) or a
    /// [`LineageWriter`](crate::LineageWriter).
    Text,
}

/// An input whose start has been looked at.
#[derive(Debug)]
pub struct Peeked<R> {
    /// `None` if it is anything else, such as a puzzle.
    pub export: Option<Export>,
    /// The whole input, from its first byte. A pipe cannot be opened again, so read on from here.
    pub whole: Chain<Cursor<Vec<u8>>, R>,
}

/// Finds out what an input holds, and loses none of it.
///
/// It reads past the first line only if that looks like a trace's heading, so it does not wait for
/// more from someone who has typed a puzzle.
pub fn peek<R: BufRead>(mut input: R) -> io::Result<Peeked<R>> {
    let mut first_line = Vec::new();
    let mut start = input.by_ref().take(MOST_FIRST_BYTES);
    start.read_until(b'\n', &mut first_line)?;

    let export = if is_saved(&first_line) {
        Some(Export::Saved)
    } else if first_line == b"<!DOCTYPE html>\n" {
        Some(Export::Page)
    } else if is_heading(&first_line) && has_column_names(input.fill_buf()?) {
        Some(Export::Text)
    } else {
        None
    };
    let whole = Cursor::new(first_line).chain(input);
    Ok(Peeked { export, whole })
}

/// A file of puzzles may start with a comment like this too, so the heading alone proves nothing.
fn is_heading(line: &[u8]) -> bool {
    line.starts_with(b"# puzzle ") || line.starts_with(b"# problem of ")
}

fn has_column_names(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    text.lines()
        .any(|line| line.split_whitespace().take(3).eq(["id", "tick", "from"]))
}
