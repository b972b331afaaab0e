//! What ends an input, before the error knows the input's name.

use std::io;

use sudonet_grid::printable;

use crate::error::ReadError;
use crate::read::limits;
use crate::record::Source;

/// What ends an input.
pub(crate) enum Stop {
    Io(io::Error),
    Binary,
    Undecoded(u64),
    Limit(u64, String),
    Syntax(u64, String),
}

impl Stop {
    pub(crate) fn too_long(line: u64, what: &str) -> Self {
        let mebibytes = limits::BYTES >> 20;
        Self::Limit(
            line,
            format!("{what} is longer than the limit of {mebibytes} MiB"),
        )
    }

    pub(crate) fn too_deep(line: u64, what: &str) -> Self {
        let levels = limits::NESTING;
        Self::Limit(
            line,
            format!("{what} is nested deeper than the limit of {levels} levels"),
        )
    }

    pub(crate) fn finish(self, input: &Source) -> ReadError {
        match self {
            Self::Io(error) => ReadError::Io(input.name().to_owned(), error),
            Self::Binary => ReadError::Binary(input.name().to_owned()),
            Self::Undecoded(line) => ReadError::UndecodedLine(input.at(line)),
            Self::Limit(line, cause) => ReadError::Limit(input.at(line), cause),
            Self::Syntax(line, cause) => {
                ReadError::Syntax(input.at(line), printable(&cause).into_owned())
            }
        }
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
