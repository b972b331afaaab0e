//! From what an engine and search found, to a checked verdict or a count.

use std::fmt;

use sudonet_grid::{
    Answer, Flaw, Grid, Limit, Marks, Outcome, Problem, ProblemAnswer, ProblemVerdict, Puzzle,
    Rules, Shape, Stats, Verdict,
};

use crate::{Branch, Error};

/// A solution `S` is marks, or a grid.
pub(crate) struct Finding<S> {
    pub(crate) end: End,
    pub(crate) solutions: u64,
    /// The first two solutions, not yet checked.
    pub(crate) first_two: [Option<S>; 2],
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

impl Count {
    /// After a duplicated message, neither a contradiction nor a solution settles the count.
    pub(crate) fn doubted_if(self, duplicates: bool) -> Self {
        match self {
            Self::Exactly(0) if duplicates => Self::Stalled,
            Self::Exactly(count) if duplicates => Self::AtLeast(count),
            count => count,
        }
    }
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

/// A verdict, for either kind of solution.
enum Judged<S> {
    Solved(S, bool),
    Multiple([S; 2]),
    Stalled(Marks),
    Unsolvable(Option<Flaw>),
    Limit(Limit, Option<S>),
}

impl Finding<Marks> {
    pub(crate) fn problem_answer(mut self, problem: &Problem) -> Result<ProblemAnswer, Error> {
        let (guesses, stats, mut unproved) = (self.guesses, self.stats.take(), None);
        let verdict = match self.judge(|solution| problem.is_solved_by(solution))? {
            Judged::Solved(solution, unique) => ProblemVerdict::Solved { solution, unique },
            Judged::Multiple(both) => ProblemVerdict::Multiple(both),
            Judged::Stalled(marks) => ProblemVerdict::Stalled(marks),
            Judged::Unsolvable(flaw) => {
                ProblemVerdict::Unsolvable(flaw.ok_or(Error::WrongSolution)?)
            }
            Judged::Limit(limit, found) => {
                unproved = found;
                ProblemVerdict::Limit(limit)
            }
        };
        let mut answer = ProblemAnswer::new(verdict, guesses);
        (answer.unproved, answer.stats) = (unproved, stats);
        Ok(answer)
    }

    pub(crate) fn on_grid(self, shape: Shape) -> Finding<Grid> {
        let Self {
            end,
            solutions,
            first_two,
            guesses,
            stats,
        } = self;
        let first_two =
            first_two.map(|found| found.map(|marks| Grid::from_first_marks(shape, &marks)));
        let end = match end {
            End::Stalled(marks) => End::Stalled(marks.first(shape.cells() * shape.side())),
            other => other,
        };
        Finding {
            end,
            solutions,
            first_two,
            guesses,
            stats,
        }
    }
}

impl Finding<Grid> {
    #[inline]
    pub(crate) fn answer(mut self, puzzle: &Puzzle, rules: Rules) -> Result<Answer, Error> {
        let (guesses, stats, mut unproved) = (self.guesses, self.stats.take(), None);
        let verdict = match self.judge(|grid| puzzle.is_solved_by(grid))? {
            Judged::Solved(grid, unique) => Verdict::Solved { grid, unique },
            Judged::Multiple(both) => Verdict::Multiple(both),
            Judged::Stalled(marks) => Verdict::Stalled(marks),
            Judged::Unsolvable(flaw) => Verdict::Unsolvable(
                puzzle
                    .clash()
                    .or(flaw)
                    .unwrap_or_else(|| name_flaw(puzzle, rules)),
            ),
            Judged::Limit(limit, found) => {
                unproved = found;
                Verdict::Limit(limit)
            }
        };
        let mut answer = Answer::new(verdict, guesses);
        (answer.unproved, answer.stats) = (unproved, stats);
        Ok(answer)
    }
}

impl<S: PartialEq> Finding<S> {
    #[inline]
    fn judge(self, is_solution: impl Fn(&S) -> bool) -> Result<Judged<S>, Error> {
        if !self.first_two.iter().flatten().all(is_solution) {
            return Err(Error::WrongSolution);
        }
        Ok(match (self.first_two, self.end) {
            ([Some(first), Some(second)], _) if first == second => {
                return Err(Error::WrongSolution);
            }
            ([Some(first), Some(second)], _) => Judged::Multiple([first, second]),
            ([found, _], End::Limit(limit)) => Judged::Limit(limit, found),
            (_, End::Stalled(marks)) => Judged::Stalled(marks),
            ([Some(only), _], end) => {
                Judged::Solved(only, self.guesses == 0 || matches!(end, End::Exhausted(_)))
            }
            (_, End::Exhausted(flaw)) => Judged::Unsolvable(flaw),
            (_, End::Enough) => return Err(Error::WrongSolution),
        })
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

impl From<sudonet_lanes::Finding> for Finding<Grid> {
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
            first_two: [found.first, found.second],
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
        Outcome::Solved(marks) | Outcome::Stalled(marks) => {
            Branch::Group.guesses(puzzle.shape().cover(), &marks).1
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_engine_that_is_wrong_gets_no_verdict() {
        let puzzle: Puzzle = "1...............".parse().unwrap();
        let (right, wrong) = ("1234341221434321", "1234341221434312");
        for grids in [
            [Some(wrong), None],
            [Some(right), Some(wrong)],
            [Some(right), Some(right)],
        ] {
            let grids = grids.map(|grid| grid.map(|grid| grid.parse::<Grid>().unwrap()));
            let finding = Finding {
                end: End::Enough,
                solutions: 2,
                first_two: grids,
                guesses: 1,
                stats: None,
            };
            assert_eq!(
                finding.answer(&puzzle, Rules::ALL),
                Err(Error::WrongSolution)
            );
        }
    }
}
