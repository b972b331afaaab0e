//! What the author of a valid record should still hear about it.

use std::fmt;

use sudonet_grid::counted;

use super::invalid::Invalid;
use super::source::Source;
use crate::complaint::Complaint;

/// A part of a record that has no effect or is wrong, and its place. It displays as
/// `file:line: what`.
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
    /// The claimed solution is not a full grid, for this reason.
    MalformedSolution(Invalid),
    /// The claimed solution is a full grid, but does not solve the puzzle.
    WrongSolution,
}

impl Warning {
    /// Its words, with the advice apart.
    pub fn complaint(&self) -> Complaint {
        let complaint = match &self.kind {
            WarningKind::EntriesLeftOut(count) => Complaint::new(format!(
                "left out {} not marked \"given\"; such digits count as a player's entries",
                counted(*count, "digit")
            )),
            WarningKind::GivenChanged(cell) => Complaint::new(format!(
                "[State] changes the given in {cell}; the given is kept"
            )),
            WarningKind::NotUtf8 => Complaint::not_utf8(),
            // It names its own place, which may have a column too.
            WarningKind::MalformedSolution(invalid) => return invalid.complaint(),
            WarningKind::WrongSolution => {
                Complaint::new("the claimed solution does not solve the puzzle")
            }
            WarningKind::NeedlessOptions(count) => {
                let mut cause =
                    "the option has only optional items, so it is never chosen".to_owned();
                if *count > 1 {
                    cause += &format!(", nor are {} more like it", count - 1);
                }
                Complaint::new(cause)
            }
        };
        complaint.after(&format!("{}: ", self.source))
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.complaint().fmt(f)
    }
}
