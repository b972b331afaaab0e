//! What is asked of each puzzle, and what comes back.

use sudonet_grid::Grid;
use sudonet_grid::search::Budget;

/// How far to take each puzzle. Every puzzle has the whole of each budget to itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// Whether the `locked` rule runs beside singles. On by default.
    pub locked: bool,
    /// Whether to search when the rules run out. On by default.
    pub search: bool,
    /// When search stops. It always looks for at least one solution. So that each puzzle is charged
    /// only its own time, a time limit makes searches take turns, which is slower than sharing the
    /// lanes.
    pub budget: Budget,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            locked: true,
            search: true,
            budget: Budget::default(),
        }
    }
}

/// What was found out about one puzzle. Its solutions are not yet checked.
pub type Finding = sudonet_grid::search::Finding<Grid>;
