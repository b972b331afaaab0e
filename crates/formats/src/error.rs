//! What ends an input.

use std::io;

use crate::record::{NOT_UTF8, Source};

/// Why an input cannot be read any further. A bad record is not one: see
/// [`Invalid`](crate::Invalid).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// There is no file of this name.
    #[error("{}no such file", before_cause(.0))]
    Missing(String),
    /// This is the name of a folder.
    #[error("{}is a folder, not a file", before_cause(.0))]
    Folder(String),
    /// The system could not open or read the named input.
    #[error("{name}{1}", name = before_cause(.0))]
    Io(String, io::Error),
    /// The named input is not text.
    #[error(
        "{}holds binary data, not text; unpack it, or export it as text or CSV. \
         If it is UTF-16 with no byte order mark, give --encoding utf-16le or utf-16be",
        before_cause(.0)
    )]
    Binary(String),
    /// The named input ended without a record.
    #[error("{}no puzzle found", before_cause(.0))]
    NoPuzzle(String),
    /// The named input ended without a record, and is not UTF-8.
    #[error("{}no puzzle found; {NOT_UTF8}", before_cause(.0))]
    Undecoded(String),
    /// A line or record is too big, or too deeply nested, to look for its end.
    #[error("{0}: {1}")]
    Limit(Source, String),
    /// A JSON or XML document is broken, so that its next record cannot be found.
    #[error("{0}: {1}")]
    Syntax(Source, String),
}

/// What an error starts with. An input with no name needs no introduction.
fn before_cause(name: &str) -> String {
    if name.is_empty() {
        String::new()
    } else {
        format!("{name}: ")
    }
}
