//! The stretch of a run between two quiets, in which one rung's rules may be used.

use sudonet_grid::{Rules, Rung};

/// Tells every group that it may now speak by the rules of one rung.
///
/// A phase by itself says nothing about the puzzle. The one for nested nets is announced together
/// with a list of the open candidates; see [`Remark::NestedPhase`](crate::Remark::NestedPhase).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Phase {
    /// Counts the phases of a run from 1.
    pub number: u32,
    /// The rung whose turn it is.
    pub rung: Rung,
    /// The rules that are on, up to that rung.
    pub rules: Rules,
}
