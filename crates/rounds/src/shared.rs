//! What the looper and the monitors share for one puzzle.

use sudonet_grid::Rules;
use tokio::sync::Barrier;

use crate::board::Board;
use crate::mail::Mailboxes;

pub(crate) struct Shared {
    pub(crate) rules: Rules,
    pub(crate) board: Board,
    pub(crate) mailboxes: Mailboxes,
    /// For all the monitors and the looper. Past it, no cell changes until the next round.
    pub(crate) paused: Barrier,
    /// For the 27 analysts and the looper.
    pub(crate) analysed: Barrier,
}
