//! What is wrong with one record.

use std::fmt;

use sudonet_grid::printable;

use super::source::Source;

/// Why a record could not be read. It displays as `file:line: cause` or `file:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid(Box<Details>);

/// Boxed, so that a record is no larger for the chance of being invalid.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    source: Source,
    column: Option<usize>,
    cause: String,
}

impl Invalid {
    pub(crate) fn new(source: Source, column: Option<usize>, cause: &str) -> Self {
        Self(Box::new(Details {
            source,
            column,
            cause: printable(cause).into_owned(),
        }))
    }

    pub(crate) fn place(&self) -> &Source {
        &self.0.source
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.source)?;
        if let Some(column) = self.0.column {
            write!(f, ":{column}")?;
        }
        write!(f, ": {}", self.0.cause)
    }
}

impl std::error::Error for Invalid {}
