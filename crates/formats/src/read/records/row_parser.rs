//! Splits the rows of a table into fields.

use std::io::{Cursor, SeekFrom};

/// It is given one row at a time, so that a quote which is never closed spoils no other row.
pub(crate) struct RowParser(csv::Reader<Cursor<String>>);

impl RowParser {
    /// A parser for the delimiter that a header has most of.
    pub(crate) fn for_header(line: &str) -> Option<Self> {
        let count = |delimiter: &u8| line.matches(char::from(*delimiter)).count();
        let delimiter = [b'|', b'\t', b';', b','].into_iter().max_by_key(count)?;
        let parser = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(Cursor::default());
        Some(Self(parser))
    }

    /// The trimmed fields of a row, unless it ends inside quotes.
    pub(crate) fn split(&mut self, row: &str) -> Option<Vec<String>> {
        if row.is_empty() {
            return Some(Vec::new());
        }
        // No line of text has a NUL, so only an open quote reaches this one.
        *self.0.get_mut() = Cursor::new(format!("{row}\n\0"));
        self.0
            .seek_raw(SeekFrom::Start(0), csv::Position::new())
            .ok()?;
        let record = self.0.records().next()?.ok()?;
        if record.iter().any(|field| field.ends_with('\0')) {
            return None;
        }
        Some(record.iter().map(|field| field.trim().to_owned()).collect())
    }
}
