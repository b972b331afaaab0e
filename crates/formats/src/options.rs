//! What a caller may say about an input, in place of the reader's guesses.

use crate::Symbols;

/// Overrules a [`Reader`](crate::Reader)'s guesses. What is left at `None` is told from the
/// content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The layout.
    pub format: Option<InputFormat>,
    /// The encoding of bytes that have no byte order mark. `None` is UTF-8.
    pub encoding: Option<Encoding>,
    /// The symbols that results are written in, above 9×9. A puzzle that leaves its own in doubt is
    /// read in them too.
    pub symbols: Option<Symbols>,
    /// Whether a record keeps [the JSON that it was read from](crate::Record::fpuzzles). That is
    /// many times the size of its puzzle, so only an editor should ask for it.
    pub keeps_fpuzzles: bool,
}

/// A family of layouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputFormat {
    /// One puzzle a line, and no titles.
    Line,
    /// One row a line: drawn grids, pencil marks and spreadsheets.
    Grid,
    /// CSV, TSV or Markdown whose header names a puzzle column.
    Table,
    /// JSON or JSON Lines.
    Json,
    /// OpenSudoku's XML.
    Xml,
}

/// A text encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl Encoding {
    /// The encoding with this label in the WHATWG Encoding Standard, such as `utf-16le` or
    /// `shift_jis`.
    pub fn for_label(label: &str) -> Option<Self> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self)
    }
}
