//! The candidates that are true in some solution.
//!
//! A probe leaves a cell only its unknown candidates. If that has no solution, they are all false.
//! If it has one, each of that solution's digits is true, in every cell.

use sudonet_formats::Candidates;
use sudonet_grid::{CandidateId, Grid, Marks, Puzzle, Shape, Verdict};

use super::prober::{FIRST_EFFORT, Prober, Stage};
use crate::Error;

/// The guesses for a probe of several cells, for each cell of the grid. Such a probe is only a
/// short cut, and its failure proves nothing.
const SHORT_CUT_EFFORT: u64 = 2;

/// What is known of each candidate so far.
struct Knowledge {
    shape: Shape,
    /// A candidate that is ruled out here is in no solution.
    possible: Marks,
    /// Whether each candidate has been seen in a solution.
    is_seen: Vec<bool>,
    unknown_count: usize,
}

/// Settles the candidates of a puzzle that has these two solutions.
pub(super) fn find(
    prober: &mut Prober<'_>,
    puzzle: &Puzzle,
    both: &[Grid; 2],
) -> Result<Candidates, Error> {
    let possible = match prober.without_search(puzzle)? {
        Verdict::Stalled(marks) => marks,
        _ => puzzle.seeds(),
    };
    let mut known = Knowledge::new(puzzle.shape(), possible);
    for solution in both {
        known.see(solution);
    }

    let mut effort = Some(FIRST_EFFORT);
    while let Some(guesses) = effort
        && known.unknown_count > 0
    {
        probe_each_cell(prober, puzzle, &mut known, guesses)?;
        effort = prober.effort_after(guesses);
    }
    Ok(known.into_candidates())
}

/// One round. It leaves a cell when the cell is settled, or when a probe of it takes too long.
fn probe_each_cell(
    prober: &mut Prober<'_>,
    puzzle: &Puzzle,
    known: &mut Knowledge,
    effort: u64,
) -> Result<(), Error> {
    let cells = puzzle.shape().cells();
    // How many cells a probe narrows. While solutions come easily it grows, so that each is unlike
    // those before it, and settles more.
    let mut reach: usize = 1;
    for cell in 0..cells {
        while !known.unknown_in(cell).is_empty() {
            prober.report(Stage::Candidates, known.unknown_count, known.is_seen.len());
            if prober.is_late() {
                return Ok(());
            }
            let guesses = match reach {
                1 => effort,
                _ => SHORT_CUT_EFFORT * cells as u64,
            };
            let probe = puzzle.narrowed_to(&known.only_unknown(cell, reach));
            match prober.first(&probe, guesses)? {
                Verdict::Solved { grid, .. } => {
                    known.see(&grid);
                    reach = cells.min(reach + 1);
                }
                _ if reach > 1 => reach /= 2,
                Verdict::Unsolvable(_) => known.rule_out_unknown(cell),
                _ => break,
            }
        }
    }
    Ok(())
}

impl Knowledge {
    fn new(shape: Shape, mut possible: Marks) -> Self {
        // Seeds do not say that a given's cell holds no other digit.
        let givens: Vec<CandidateId> = possible.with(Some(true)).collect();
        for given in givens {
            let (cell, digit) = shape.locate(given);
            for other in shape.digits().filter(|&other| other != digit) {
                possible.set(shape.candidate(cell, other), false);
            }
        }
        Self {
            shape,
            is_seen: vec![false; shape.cells() * shape.side()],
            unknown_count: possible.live().count(),
            possible,
        }
    }

    fn see(&mut self, solution: &Grid) {
        for (cell, digit) in solution.filled() {
            let index = self.shape.candidate(cell, digit).index();
            if !self.is_seen[index] {
                self.is_seen[index] = true;
                self.unknown_count -= 1;
            }
        }
    }

    fn rule_out_unknown(&mut self, cell: usize) {
        for candidate in self.unknown_in(cell) {
            self.possible.set(candidate, false);
            self.unknown_count -= 1;
        }
    }

    fn is_unknown(&self, candidate: CandidateId) -> bool {
        self.possible.is_live(candidate) && !self.is_seen[candidate.index()]
    }

    fn candidates_of(&self, cell: usize) -> impl Iterator<Item = CandidateId> {
        let shape = self.shape;
        shape
            .digits()
            .map(move |digit| shape.candidate(cell, digit))
    }

    fn unknown_in(&self, cell: usize) -> Vec<CandidateId> {
        let candidates = self.candidates_of(cell);
        candidates.filter(|&one| self.is_unknown(one)).collect()
    }

    /// The marks in which `reach` unsettled cells, from `first` on, have only unknown candidates.
    fn only_unknown(&self, first: usize, reach: usize) -> Marks {
        let mut marks = self.possible.clone();
        let is_unsettled = |&cell: &usize| self.candidates_of(cell).any(|one| self.is_unknown(one));
        for cell in (first..self.shape.cells()).filter(is_unsettled).take(reach) {
            for candidate in self.candidates_of(cell) {
                if self.is_seen[candidate.index()] {
                    marks.set(candidate, false);
                }
            }
        }
        marks
    }

    fn into_candidates(self) -> Candidates {
        let as_belief = |&is_seen: &bool| if is_seen { None } else { Some(false) };
        let live = self.possible.live();
        Candidates {
            proved: self.is_seen.iter().map(as_belief).collect(),
            unknown: live.filter(|&one| self.is_unknown(one)).collect(),
        }
    }
}
