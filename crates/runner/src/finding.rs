//! From what an engine and search found, to a checked verdict or a count.

use std::fmt;

use sudonet_grid::{Answer, Flaw, Grid, Limit, Marks, Outcome, Puzzle, Rules, Stats, Verdict};

use crate::{Branch, Error};

pub(crate) struct Finding {
    pub(crate) end: End,
    pub(crate) solutions: u64,
    /// The first two solutions, not yet checked.
    pub(crate) grids: [Option<Grid>; 2],
    pub(crate) guesses: u64,
    pub(crate) stats: Option<Box<Stats>>,
}

pub(crate) enum End {
    /// Every solution was found. If there was none, this is why, where the engine can tell.
    Exhausted(Option<Flaw>),
    /// As many solutions were found as were asked for.
    Enough,
    Stalled(Marks),
    Limit(Limit),
}

/// How many solutions a puzzle has. It displays as `5`, `1000+`, `stalled` or `limit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// Just this many.
    Exactly(u64),
    /// Counting stopped at the limit that it was given.
    AtLeast(u64),
    /// The rules ran out, and search is off.
    Stalled,
    /// A budget ran out first.
    Limit(Limit),
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(count) => write!(f, "{count}"),
            Self::AtLeast(count) => write!(f, "{count}+"),
            Self::Stalled => f.write_str("stalled"),
            Self::Limit(_) => f.write_str("limit"),
        }
    }
}

impl Finding {
    #[inline]
    pub(crate) fn answer(self, puzzle: &Puzzle, rules: Rules) -> Result<Answer, Error> {
        if !self.grids.iter().flatten().all(|grid| puzzle.is_solved_by(grid)) {
            return Err(Error::WrongSolution);
        }
        let mut unproved = None;
        let verdict = match (self.grids, self.end) {
            ([Some(first), Some(second)], _) if first == second => return Err(Error::WrongSolution),
            ([Some(first), Some(second)], _) => Verdict::Multiple([first, second]),
            ([first, _], End::Limit(limit)) => {
                unproved = first;
                Verdict::Limit(limit)
            }
            (_, End::Stalled(marks)) => Verdict::Stalled(marks),
            ([Some(grid), _], end) => {
                Verdict::Solved { grid, unique: self.guesses == 0 || matches!(end, End::Exhausted(_)) }
            }
            (_, End::Exhausted(flaw)) => {
                Verdict::Unsolvable(puzzle.clash().or(flaw).unwrap_or_else(|| name_flaw(puzzle, rules)))
            }
            (_, End::Enough) => return Err(Error::WrongSolution),
        };
        let mut answer = Answer::new(verdict, self.guesses);
        (answer.unproved, answer.stats) = (unproved, self.stats);
        Ok(answer)
    }

    pub(crate) fn count(self, limit: u64) -> Count {
        match self.end {
            _ if self.solutions >= limit => Count::AtLeast(limit),
            End::Exhausted(_) | End::Enough => Count::Exactly(self.solutions),
            End::Stalled(_) => Count::Stalled,
            End::Limit(limit) => Count::Limit(limit),
        }
    }
}

impl From<sudonet_lanes::Finding> for Finding {
    #[inline]
    fn from(found: sudonet_lanes::Finding) -> Self {
        let end = match found.end {
            sudonet_lanes::End::Exhausted => End::Exhausted(None),
            sudonet_lanes::End::Stalled(marks) => End::Stalled(marks),
            sudonet_lanes::End::Limit(limit) => End::Limit(limit),
            _ => End::Enough,
        };
        Self {
            end,
            solutions: found.solutions,
            grids: [found.first, found.second],
            guesses: found.guesses,
            stats: None,
        }
    }
}

/// `lanes` proves that there is no solution without keeping names, so `direct` finds one to blame.
/// If the rules break no group, then every choice in any open group fails.
fn name_flaw(puzzle: &Puzzle, rules: Rules) -> Flaw {
    match sudonet_direct::solve(puzzle.shape().cover(), rules, &puzzle.seeds()).0 {
        Outcome::Unsolvable(contradiction) => Flaw::Contradiction(contradiction),
        Outcome::Solved(marks) | Outcome::Stalled(marks) => Flaw::Exhausted(Branch::Group.pick(puzzle.shape(), &marks)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_engine_that_is_wrong_gets_no_verdict() {
        let puzzle: Puzzle = "1...............".parse().unwrap();
        let (right, wrong) = ("1234341221434321", "1234341221434312");
        for grids in [[Some(wrong), None], [Some(right), Some(wrong)], [Some(right), Some(right)]] {
            let grids = grids.map(|grid| grid.map(|grid| grid.parse().unwrap()));
            let finding = Finding { end: End::Enough, solutions: 2, grids, guesses: 1, stats: None };
            assert_eq!(finding.answer(&puzzle, Rules::ALL), Err(Error::WrongSolution));
        }
    }
}
