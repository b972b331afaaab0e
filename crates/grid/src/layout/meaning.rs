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
    /// The ways to make a cage's sum.
    Cage {
        /// Such as `the 15 cage in r1c1`.
        cage: String,
        /// Its cells.
        cells: Vec<usize>,
        /// How many ways there are.
        ways: usize,
    },
    /// One digit's places in a cage, along with the candidates that mean the cage lacks the digit.
    CageDigit {
        /// Such as `the 15 cage in r1c1`.
        cage: String,
        /// The digit.
        digit: u8,
    },
    /// The ways to make a cage's sum that use one digit, along with the candidate that means the
    /// cage lacks the digit.
    CageWays {
        /// Such as `the 15 cage in r1c1`.
        cage: String,
        /// The digit.
        digit: u8,
    },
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
    /// The odd or the even digits of a cell.
    Parity {
        /// The cell.
        cell: usize,
        /// `odd` or `even`.
        parity: &'static str,
    },
    /// Anything else, which goes by its name.
    Named,
}
