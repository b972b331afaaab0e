//! What a group can be to a player.

use crate::Tie;

/// What a group is to a player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// The digits of this cell.
    Cell(usize),
    /// One digit's places in a house.
    Digit {
        /// Such as `row 3`, or the group's own name without its digit.
        house: String,
        /// The house's cells, in reading order.
        cells: Vec<usize>,
        /// The digit.
        digit: u8,
    },
    /// A constraint, whose words are in its [statement](crate::Layout::statement).
    Constraint,
    /// A digit of a cell, and the digits that it forbids in another.
    Tie {
        /// The cell.
        cell: usize,
        /// Its digit.
        digit: u8,
        /// How it is tied.
        tie: Tie,
        /// The other cell.
        other: usize,
    },
    /// Anything else, which goes by its name.
    Named,
}
