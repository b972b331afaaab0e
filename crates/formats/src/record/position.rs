//! A saved game.

use sudonet_grid::{Grid, Marks};

/// A game in progress.
///
/// From HoDoKu and SudoCue, the record's puzzle is the whole position. OpenSudoku and `.sdk` files
/// save the player's mistakes too, so from those the record's puzzle is the givens alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The digits that the puzzle was set with.
    pub givens: Grid,
    /// The digits that the player has put in other cells.
    pub entries: Grid,
    /// The player's pencil marks, if any. In an open cell that has none, every digit is live.
    pub marks: Option<Marks>,
    /// The pencil marks that the setter gave, where the input tells them from the player's.
    pub given_marks: Option<Marks>,
}
