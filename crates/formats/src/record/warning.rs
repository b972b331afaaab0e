//! What the author of a valid record should still hear about it.

use std::fmt;

use sudonet_grid::counted;

use super::source::Source;

pub(crate) const NOT_UTF8: &str =
    "the text is not UTF-8, so name its code page with --encoding, such as windows-1252";

/// A part of a record that has no effect, and its place. It displays as `file:line: what`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The line that it is about.
    pub source: Source,
    /// What was noticed there.
    pub kind: WarningKind,
}

/// What a [`Warning`] is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningKind {
    /// This many digits are not marked as givens. They are taken for a player's entries, so they
    /// are in [`Record::position`](crate::Record::position) and not in the puzzle.
    EntriesLeftOut(u64),
    /// A saved game has another digit in the cell of this name than its puzzle has.
    GivenChanged(String),
    /// The text is not UTF-8, and no other encoding was named.
    NotUtf8,
    /// This many options of DLX text have only optional items, so they are never chosen.
    NeedlessOptions(usize),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.source)?;
        match &self.kind {
            WarningKind::EntriesLeftOut(count) => write!(
                f,
                "{} not marked \"given\", so taken for a player's and left out",
                counted(*count, "digit")
            ),
            WarningKind::GivenChanged(cell) => {
                write!(f, "[State] changes the given in {cell}, which is kept")
            }
            WarningKind::NotUtf8 => f.write_str(NOT_UTF8),
            WarningKind::NeedlessOptions(count) => {
                f.write_str("the option has only optional items, so it is never chosen")?;
                if *count > 1 {
                    write!(f, ", nor are {} more like it", count - 1)?;
                }
                Ok(())
            }
        }
    }
}
