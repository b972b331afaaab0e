//! What is wrong with a record, before the error knows the input's name.

use std::fmt::Display;

use sudonet_grid::{GridError, Shape, VariantError};

use crate::clue::ClueName;
use crate::complaint::{Advice, Complaint};

/// What is wrong with one record.
#[derive(Clone)]
pub(crate) struct Fault {
    /// The line, where it is known better than by the record's first.
    pub line: Option<u64>,
    pub column: Option<usize>,
    pub cause: String,
    advice: Vec<Advice>,
    /// Whether `cause` lacks its subject, as in "has 80 cells". The same text may be a puzzle or a
    /// claimed solution, and only the finished record knows which.
    lacks_subject: bool,
}

impl Fault {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self {
            line: None,
            column: None,
            cause: cause.into(),
            advice: Vec::new(),
            lacks_subject: false,
        }
    }

    /// A fault of the whole grid, in words that follow its name: "is empty".
    pub(crate) fn of_grid(predicate: impl Into<String>) -> Self {
        Self {
            lacks_subject: true,
            ..Self::new(predicate)
        }
    }

    /// The fault as a sentence, if it was found in a record's puzzle.
    pub(crate) fn into_complaint(self) -> Complaint {
        let complaint = Complaint {
            cause: self.cause,
            advice: self.advice,
        };
        if self.lacks_subject {
            complaint.after("the puzzle ")
        } else {
            complaint
        }
    }

    /// The same fault, found in a record's claimed solution.
    pub(crate) fn in_claimed_solution(self) -> Self {
        let cause = if self.lacks_subject {
            format!("the claimed solution {}", self.cause)
        } else {
            format!("in the claimed solution, {}", self.cause)
        };
        Self {
            cause,
            lacks_subject: false,
            ..self
        }
    }

    /// A fault of one item of the input, such as `arrow[2]`.
    pub(crate) fn of_clue(name: ClueName, cause: impl Display) -> Self {
        Self::new(format!("in {name}, {cause}"))
    }

    pub(crate) fn advising(mut self, advice: Advice) -> Self {
        self.advice.push(advice);
        self
    }

    pub(crate) fn on_line(self, line: u64) -> Self {
        Self {
            line: Some(line),
            ..self
        }
    }

    pub(crate) fn in_column(self, column: usize) -> Self {
        Self {
            column: Some(column),
            ..self
        }
    }

    /// Forgets a place that was counted within a field, not within the input.
    pub(crate) fn unplaced(self) -> Self {
        Self {
            line: None,
            column: None,
            ..self
        }
    }
}

impl From<Complaint> for Fault {
    fn from(complaint: Complaint) -> Self {
        Self {
            advice: complaint.advice,
            ..Self::new(complaint.cause)
        }
    }
}

impl From<GridError> for Fault {
    fn from(error: GridError) -> Self {
        Self::new(error.to_string())
    }
}

impl From<VariantError> for Fault {
    fn from(error: VariantError) -> Self {
        Self::new(error.to_string())
    }
}

/// The fault of a grid whose boxes are this high and this wide, and too small or too large.
pub(crate) fn size_fault(height: usize, width: usize) -> Fault {
    Fault::new(format!(
        "the grid's side is {}, and sudonet has 4 to 25",
        height.saturating_mul(width)
    ))
}

/// The fault of a cell that holds something other than a digit of the grid.
pub(crate) fn digit_fault(cell: usize, held: &str, shape: Shape) -> Fault {
    Fault::new(format!(
        "{} holds {held:.20}, but the digits are 1 to {}",
        shape.cell_name(cell),
        shape.side()
    ))
}

/// The fault of a puzzle that is whole, but not of the size that was asked for.
pub(crate) fn other_size(side: usize) -> Fault {
    Fault::new(format!("this looks like a {side}×{side} puzzle")).advising(Advice::Size(side))
}

/// "1 cell", "8 cells".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    sudonet_grid::counted(count as u64, noun)
}
