//! What ends an input.

use std::io;

use crate::record::{NOT_UTF8, Source};

/// Why an input cannot be read any further. A bad record is not one: see
/// [`Invalid`](crate::Invalid).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// There is no file of this name.
    #[error("{0}: no such file")]
    Missing(String),
    /// This is the name of a folder.
    #[error("{0}: is a folder, not a file")]
    Folder(String),
    /// The system could not open or read the named input.
    #[error("{0}: {1}")]
    Io(String, io::Error),
    /// The named input is not text.
    #[error(
        "{0}: holds binary data, not text; unpack it, or export it as text or CSV. \
         If it is UTF-16 with no byte order mark, give --encoding utf-16le or utf-16be"
    )]
    Binary(String),
    /// The named input ended without a record.
    #[error("{0}: no puzzle found")]
    NoPuzzle(String),
    /// The named input ended without a record, and is not UTF-8.
    #[error("{0}: no puzzle found; {NOT_UTF8}")]
    Undecoded(String),
    /// A line or record is too big, or too deeply nested, to look for its end.
    #[error("{0}: {1}")]
    Limit(Source, String),
    /// A JSON or XML document is broken, so that its next record cannot be found.
    #[error("{0}: {1}")]
    Syntax(Source, String),
}
