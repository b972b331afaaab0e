//! What is asked of each puzzle, and what comes back.

use std::time::Duration;

use sudonet_grid::{Grid, Limit, Marks};

/// How far to take each puzzle. Every puzzle has the whole of each budget to itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// Whether the `locked` rule runs beside singles. On by default.
    pub locked: bool,
    /// Whether to search when the rules run out. On by default.
    pub search: bool,
    /// How many solutions are enough; 0 acts as 1. The default, 2, proves a solution the only one.
    pub solution_limit: u64,
    /// How many choices search may try: any number by default.
    pub max_guesses: u64,
    /// How long search may take: for ever by default. So that each puzzle is charged only its own
    /// time, a timeout makes searches take turns, which is slower than sharing the lanes.
    pub timeout: Option<Duration>,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            locked: true,
            search: true,
            solution_limit: 2,
            max_guesses: u64::MAX,
            timeout: None,
        }
    }
}

/// What was found out about one puzzle. Its solutions are not yet checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Why the work ended.
    pub end: End,
    /// How many solutions were found by then.
    pub solutions: u64,
    /// The first of them.
    pub first: Option<Grid>,
    /// The second of them.
    pub second: Option<Grid>,
    /// How many choices search tried: 0 if the rules were enough, or the plan allowed none.
    pub guesses: u64,
}

impl Finding {
    pub(crate) const NOTHING: Self = Self {
        end: End::Exhausted,
        solutions: 0,
        first: None,
        second: None,
        guesses: 0,
    };
}

/// Why the work on a puzzle ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// Every solution was counted. There may be none.
    Exhausted,
    /// The solution limit was reached, with choices still untried.
    Enough,
    /// The rules ran out at these marks, and search is off.
    Stalled(Marks),
    /// A budget ran out.
    Limit(Limit),
}
