//! What is wrong with one record.

use std::fmt;

use sudonet_grid::printable;

use super::source::Source;
use crate::complaint::Complaint;

/// Why a record could not be read. It displays as `file:line: cause` or `file:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid(Box<Details>);

/// Boxed, so that a record is no larger for the chance of being invalid.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    source: Source,
    column: Option<usize>,
    complaint: Complaint,
}

impl Invalid {
    pub(crate) fn new(source: Source, column: Option<usize>, mut complaint: Complaint) -> Self {
        complaint.cause = printable(&complaint.cause).into_owned();
        Self(Box::new(Details {
            source,
            column,
            complaint,
        }))
    }

    pub(crate) fn place(&self) -> &Source {
        &self.0.source
    }

    /// Its words, with the advice apart.
    pub fn complaint(&self) -> Complaint {
        let place = match self.0.column {
            Some(column) => format!("{}:{column}: ", self.0.source),
            None => format!("{}: ", self.0.source),
        };
        self.0.complaint.clone().after(&place)
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.complaint().fmt(f)
    }
}

impl std::error::Error for Invalid {}
