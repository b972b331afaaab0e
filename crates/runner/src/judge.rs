//! From what an engine and search found, to a checked verdict.
//!
//! Every answer goes through [`judge`], and no solution gets past it unless the checker accepts it.

use sudonet_grid::search::{End, Finding};
use sudonet_grid::{
    Answer, AnyVerdict, Flaw, Grid, Limit, Marks, Outcome, Problem, ProblemAnswer, ProblemVerdict,
    Puzzle, Rules, Shape, Verdict,
};

use crate::{Branch, Error};

/// The checked answer to any problem.
pub(crate) fn problem_answer(
    finding: Finding<Marks>,
    problem: &Problem,
) -> Result<ProblemAnswer, Error> {
    judge(
        finding,
        |solution| problem.is_solved_by(solution),
        |flaw| flaw,
    )
}

/// The checked answer to a sudoku that was solved with these rules.
#[inline]
pub(crate) fn sudoku_answer(
    finding: Finding<Grid>,
    puzzle: &Puzzle,
    rules: Rules,
) -> Result<Answer, Error> {
    // Clues that clash are easier to understand than whatever the engine ran into.
    let clearest_flaw = |found: Option<Flaw>| {
        let known = puzzle.clash().or(found);
        Some(known.unwrap_or_else(|| find_flaw(puzzle, rules)))
    };
    judge(finding, |grid| puzzle.is_solved_by(grid), clearest_flaw)
}

/// Checks the solutions that were found, and decides what they prove.
///
/// If there is no solution, `choose_flaw` is given the engine's reason, and returns the one to
/// report.
#[inline]
fn judge<V>(
    finding: Finding<V::Solution>,
    is_solution: impl Fn(&V::Solution) -> bool,
    choose_flaw: impl FnOnce(Option<Flaw>) -> Option<Flaw>,
) -> Result<Answer<V>, Error>
where
    V: AnyVerdict + From<Judged<V::Solution>>,
{
    if !finding.first_two.iter().flatten().all(is_solution) {
        return Err(Error::WrongSolution);
    }
    let mut unproved = None;
    let judged = match (finding.first_two, finding.end) {
        ([Some(first), Some(second)], _) => {
            if first == second {
                return Err(Error::WrongSolution);
            }
            Judged::Multiple([first, second])
        }
        ([found, _], End::Limit(limit)) => {
            unproved = found;
            Judged::Limit(limit)
        }
        (_, End::Stalled(marks)) => Judged::Stalled(marks),
        ([Some(solution), _], end) => {
            // The rules never lose a solution, so one that needed no guess is the only one.
            let unique = finding.guesses == 0 || matches!(end, End::Exhausted(_));
            Judged::Solved { solution, unique }
        }
        (_, End::Exhausted(flaw)) => {
            Judged::Unsolvable(choose_flaw(flaw).ok_or(Error::WrongSolution)?)
        }
        // The search claims to have found enough, and has nothing to show.
        (_, End::Enough) => return Err(Error::WrongSolution),
    };
    let mut answer = Answer::new(V::from(judged), finding.guesses);
    answer.unproved = unproved;
    answer.stats = finding.stats;
    Ok(answer)
}

/// A verdict whose solutions `S` are either grids or marks.
enum Judged<S> {
    Solved { solution: S, unique: bool },
    Multiple([S; 2]),
    Stalled(Marks),
    Unsolvable(Flaw),
    Limit(Limit),
}

impl From<Judged<Marks>> for ProblemVerdict {
    fn from(judged: Judged<Marks>) -> Self {
        match judged {
            Judged::Solved { solution, unique } => Self::Solved { solution, unique },
            Judged::Multiple(both) => Self::Multiple(both),
            Judged::Stalled(marks) => Self::Stalled(marks),
            Judged::Unsolvable(flaw) => Self::Unsolvable(flaw),
            Judged::Limit(limit) => Self::Limit(limit),
        }
    }
}

impl From<Judged<Grid>> for Verdict {
    #[inline]
    fn from(judged: Judged<Grid>) -> Self {
        match judged {
            Judged::Solved { solution, unique } => Self::Solved {
                grid: solution,
                unique,
            },
            Judged::Multiple(both) => Self::Multiple(both),
            Judged::Stalled(marks) => Self::Stalled(marks),
            Judged::Unsolvable(flaw) => Self::Unsolvable(flaw),
            Judged::Limit(limit) => Self::Limit(limit),
        }
    }
}

/// What is left of a verdict if messages were duplicated. A duplicate can rule out a candidate
/// wrongly. A checked solution is still a solution, but nothing else has been proved.
pub(crate) fn after_duplicates(verdict: ProblemVerdict) -> ProblemVerdict {
    match verdict {
        ProblemVerdict::Solved { solution, .. } => ProblemVerdict::Solved {
            solution,
            unique: false,
        },
        ProblemVerdict::Unsolvable(Flaw::Contradiction(found)) => ProblemVerdict::Faulted(found),
        other => other,
    }
}

/// The same finding in grids.
pub(crate) fn on_grid(finding: Finding<Marks>, shape: Shape) -> Finding<Grid> {
    let as_grid = |marks: Marks| Grid::from_marks(shape, &marks);
    Finding {
        end: finding.end,
        solutions: finding.solutions,
        first_two: finding.first_two.map(|found| found.map(as_grid)),
        guesses: finding.guesses,
        stats: finding.stats,
    }
}

/// `lanes` can prove that a puzzle has no solution, but cannot say why. So this runs the same rules
/// on `direct`, which can.
fn find_flaw(puzzle: &Puzzle, rules: Rules) -> Flaw {
    let cover = puzzle.shape().cover();
    let (outcome, _stats) = sudonet_direct::solve(cover, rules, &puzzle.seeds());
    match outcome {
        Outcome::Unsolvable(contradiction) => Flaw::Contradiction(contradiction),
        // The rules break no group, so it took search. Then every choice fails in any open group.
        Outcome::Solved(marks) | Outcome::Stalled(marks) => Branch::Group.split(cover, &marks).flaw,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_engine_that_is_wrong_gets_no_verdict() {
        let puzzle: Puzzle = "1...............".parse().unwrap();
        let right = "1234341221434321";
        let wrong = "1234341221434312";
        for grids in [vec![], vec![wrong], vec![right, wrong], vec![right, right]] {
            let mut finding = Finding::NOTHING;
            finding.end = End::Enough;
            for grid in grids {
                finding.add_solution(|| grid.parse().unwrap());
            }
            let answer = sudoku_answer(finding, &puzzle, Rules::ALL);
            assert_eq!(answer, Err(Error::WrongSolution));
        }
    }
}
