//! The output formats, and their names.

use strum::VariantArray;
use sudonet_grid::printable;

/// The columns of CSV. JSON uses the same names.
pub(super) const CSV_HEADER: &str = "status,source,label,size,puzzle,puzzle_marks,grid,\
    candidates,marks,unique,solutions,differences,limit,guesses,messages,error,variant,ignored\n";

/// How results are written. It parses from, and displays as, its name in lower case.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[strum(parse_err_ty = UnknownFormat, parse_err_fn = UnknownFormat::new)]
#[non_exhaustive]
pub enum Format {
    /// A caption and a framed grid, for people.
    #[default]
    Grid,
    /// One line: the solved grid, or the status.
    Line,
    /// One line: the marks of a solved or stalled puzzle, as [`marks_line`](crate::marks_line)
    /// writes them, or the status.
    Marks,
    /// One JSON object a line.
    Json,
    /// One row of a table.
    Csv,
}

/// A name that is not a [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown format '{}'; the formats are grid, line, marks, json and csv", printable(.0))]
pub struct UnknownFormat(String);

impl UnknownFormat {
    fn new(name: &str) -> Self {
        Self(name.to_owned())
    }
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What goes before the first record, with its line break. Only CSV has anything.
    pub fn header(self) -> &'static str {
        if self == Self::Csv { CSV_HEADER } else { "" }
    }
}
