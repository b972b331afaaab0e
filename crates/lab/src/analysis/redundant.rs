//! The clues without any one of which a puzzle still has just one solution.

use sudonet_formats::Redundancy;
use sudonet_grid::{Grid, Verdict};

use super::clues::Clues;
use super::prober::{FIRST_EFFORT, Prober, Stage};
use crate::Error;

/// What a puzzle is left with when one clue goes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Left {
    Unknown,
    SameSolution,
    /// A dot or a letter lifts a negative constraint, so its going can forbid the old solution.
    AnotherSolution,
    NoneOrSeveral,
}

/// Tries the puzzle without each clue in turn.
pub(super) fn find(
    prober: &mut Prober<'_>,
    clues: &Clues,
    solution: &Grid,
) -> Result<Redundancy, Error> {
    let total = clues.count();
    let mut left = vec![Left::Unknown; total];
    let mut unknown_count = total;
    let mut effort = Some(FIRST_EFFORT);
    while let Some(guesses) = effort
        && unknown_count > 0
    {
        for (clue, left) in left.iter_mut().enumerate() {
            if *left != Left::Unknown {
                continue;
            }
            prober.report(Stage::Redundant, unknown_count, total);
            if prober.is_late() {
                break;
            }
            *left = without(prober, clues, clue, solution, guesses)?;
            if *left != Left::Unknown {
                unknown_count -= 1;
            }
        }
        effort = prober.effort_after(guesses);
    }

    let leaving =
        |wanted: &[Left]| clues.named((0..total).filter(|&at| wanted.contains(&left[at])));
    Ok(Redundancy {
        proved: leaving(&[Left::SameSolution, Left::AnotherSolution]),
        changing: leaving(&[Left::AnotherSolution]),
        unknown: leaving(&[Left::Unknown]),
    })
}

fn without(
    prober: &mut Prober<'_>,
    clues: &Clues,
    clue: usize,
    solution: &Grid,
    effort: u64,
) -> Result<Left, Error> {
    let others: Vec<usize> = (0..clues.count()).filter(|&other| other != clue).collect();
    let puzzle = clues.only(&others)?;
    // A second solution must break the given that went, so search need not find the first again.
    if let Some(given) = clues.given(clue) {
        let mut marks = puzzle.seeds();
        marks.set(given, false);
        return Ok(match prober.first(&puzzle.narrowed_to(&marks), effort)? {
            Verdict::Solved { .. } => Left::NoneOrSeveral,
            Verdict::Unsolvable(_) => Left::SameSolution,
            _ => Left::Unknown,
        });
    }
    Ok(match prober.solve(&puzzle, effort)? {
        Verdict::Solved { grid, .. } if grid == *solution => Left::SameSolution,
        Verdict::Solved { .. } => Left::AnotherSolution,
        Verdict::Multiple(_) | Verdict::Unsolvable(_) => Left::NoneOrSeveral,
        _ => Left::Unknown,
    })
}
