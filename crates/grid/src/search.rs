//! What every search shares: its budget, and what it has found.
//!
//! sudonet has three searches: a tree of tasks, a search on worlds, and the one inside `lanes`.
//! Each has a loop of its own, but all take a [`Budget`] and fill in a [`Finding`].

use std::time::{Duration, Instant};

use crate::{Flaw, Limit, Marks, Stats};

/// When the search of one puzzle stops, if it has not tried everything by then.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// How many solutions are enough.
    pub solutions: u64,
    /// How many guesses it may make.
    pub guesses: u64,
    /// How long it may take.
    pub time: Option<Duration>,
}

impl Default for Budget {
    /// Two solutions, which settle a verdict, and no limit on guesses or time.
    fn default() -> Self {
        Self {
            solutions: 2,
            guesses: u64::MAX,
            time: None,
        }
    }
}

impl Budget {
    /// When the time runs out, for a search that began at `started`. `None` if it never does.
    #[inline]
    pub fn deadline(&self, started: Instant) -> Option<Instant> {
        started.checked_add(self.time?)
    }

    /// The time that is left after some has been spent. `None` if there is no limit.
    pub fn time_left(&self, spent: Duration) -> Option<Duration> {
        Some(self.time?.saturating_sub(spent))
    }
}

/// What a search has found, before any of it is checked. A solution `S` is a grid, or marks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding<S> {
    /// Why the search ended.
    pub end: End,
    /// How many solutions it found.
    pub solutions: u64,
    /// The first two of them. A verdict needs no more, so the rest are only counted.
    pub first_two: [Option<S>; 2],
    /// How many choices it tried.
    pub guesses: u64,
    /// The engine's counts, if it keeps any.
    pub stats: Option<Box<Stats>>,
}

/// Why a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// It tried everything. If that gave no solution, the flaw says why, where the engine can tell.
    Exhausted(Option<Flaw>),
    /// It found as many solutions as the budget asked for.
    Enough,
    /// The rules ran out at these marks, and guessing is off.
    Stalled(Marks),
    /// It ran out of guesses or time.
    Limit(Limit),
}

impl<S> Finding<S> {
    /// No solution and no guess, which is where a search starts.
    pub const NOTHING: Self = Self {
        end: End::Exhausted(None),
        solutions: 0,
        first_two: [None, None],
        guesses: 0,
        stats: None,
    };

    /// Counts a solution. `solution` is called only for the first two, so counting is cheap.
    #[inline(always)]
    pub fn add_solution(&mut self, solution: impl FnOnce() -> S) {
        if self.solutions < 2 {
            self.first_two[self.solutions as usize] = Some(solution());
        }
        self.solutions += 1;
    }

    /// Whether it has as many solutions as the budget asks for.
    #[inline]
    pub fn has_enough(&self, budget: &Budget) -> bool {
        self.solutions >= budget.solutions
    }

    /// How many more guesses the budget allows.
    #[inline]
    pub fn guesses_left(&self, budget: &Budget) -> u64 {
        budget.guesses.saturating_sub(self.guesses)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solutions_after_the_second_are_counted_but_never_made() {
        let mut finding = Finding::NOTHING;
        finding.add_solution(|| 'a');
        finding.add_solution(|| 'b');
        finding.add_solution(|| unreachable!());
        assert_eq!(finding.solutions, 3);
        assert_eq!(finding.first_two, [Some('a'), Some('b')]);
    }
}
