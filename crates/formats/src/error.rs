//! What ends an input.

use std::{fmt, io};

use crate::complaint::{Advice, Complaint};
use crate::record::Source;

/// Why an input cannot be read any further. A bad record is not one: see
/// [`Invalid`](crate::Invalid).
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError {
    /// There is no file of this name.
    Missing(String),
    /// This is the name of a folder.
    Folder(String),
    /// The system could not open or read the named input.
    Io(String, io::Error),
    /// The named input is not text.
    Binary(String),
    /// The named input ended without a record.
    NoPuzzle(String),
    /// The named input ended without a record, and is not UTF-8.
    Undecoded(String),
    /// This line of DLX text is not UTF-8.
    UndecodedLine(Source),
    /// A line or record is too big, or too deeply nested, to look for its end.
    Limit(Source, String),
    /// A JSON or XML document is broken, so that its next record cannot be found.
    Syntax(Source, String),
}

impl ReadError {
    /// Its words, with the advice apart.
    pub fn complaint(&self) -> Complaint {
        let of_input = |name: &str, cause: &str| Complaint::new(before_cause(name) + cause);
        match self {
            Self::Missing(name) => of_input(name, "no such file"),
            Self::Folder(name) => of_input(name, "is a folder, not a file"),
            Self::Io(name, error) => of_input(name, &error.to_string()),
            Self::Binary(name) => {
                let cause = "holds binary data, not text; unpack it, or export it as text or CSV";
                of_input(name, cause).advising(Advice::Utf16)
            }
            Self::NoPuzzle(name) => of_input(name, "no puzzle found"),
            Self::Undecoded(name) => {
                Complaint::not_utf8().after(&(before_cause(name) + "no puzzle found; "))
            }
            Self::UndecodedLine(source) => Complaint::not_utf8().after(&format!("{source}: ")),
            Self::Limit(source, cause) | Self::Syntax(source, cause) => {
                Complaint::new(format!("{source}: {cause}"))
            }
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.complaint().fmt(f)
    }
}

impl std::error::Error for ReadError {}

/// What an error starts with. An input with no name needs no introduction.
fn before_cause(name: &str) -> String {
    if name.is_empty() {
        String::new()
    } else {
        format!("{name}: ")
    }
}
