//! A full grid for rules that few grids meet, from a SAT solver.
//!
//! Plain search meets the same dead end again and again. This one learns from each, so it finds
//! rare grids, and can often show that there is none.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use rand::Rng;
use rand::seq::SliceRandom;
use sudonet_grid::{CandidateId, Cover, Diagram, Grid, Marks, Puzzle, Variant};

use crate::Error;

/// The dead ends that the solver may meet at 9×9. Each costs more on a larger grid.
const MOST_DEAD_ENDS: usize = 500_000;
/// A dead end also costs more under many rules, so this limits dead ends multiplied by groups.
const MOST_WORK: usize = 2_000_000_000;

/// Stops the solver by a count, where a clock would make a seed's puzzles differ between machines.
struct Budget {
    dead_ends_left: usize,
}

impl Callbacks for Budget {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.dead_ends_left = self.dead_ends_left.saturating_sub(1);
        }
    }

    fn stop(&self) -> bool {
        self.dead_ends_left == 0
    }
}

/// A grid that meets the rules of a puzzle with no clue.
pub(crate) fn grid(blank: &Puzzle, rng: &mut impl Rng) -> Result<Vec<u8>, Error> {
    let shape = blank.shape();
    let cover = blank.cover();
    let for_size = MOST_DEAD_ENDS * 81 / shape.cells().max(81);
    let budget = Budget {
        dead_ends_left: for_size.min(MOST_WORK / cover.groups().len()),
    };
    let mut solver = Solver::new(SolverOpts::default(), budget);
    // The solver is deterministic, so shuffling its variables is what varies the grid.
    let mut is_true: Vec<Lit> = cover
        .candidates()
        .map(|_| Lit::new(solver.new_var(lbool::UNDEF, true), true))
        .collect();
    is_true.shuffle(rng);
    add_groups(&mut solver, &cover, &is_true);
    for (candidate, truth) in blank.seeds().decided() {
        let given = is_true[candidate.index()];
        solver.add_clause_reuse(&mut vec![if truth { given } else { !given }]);
    }
    if treats_digits_alike(blank) {
        for candidate in any_middle_row(blank, rng) {
            solver.add_clause_reuse(&mut vec![is_true[candidate.index()]]);
        }
    }
    let answer = solver.solve_limited(&[]);
    if answer == lbool::FALSE {
        return Err(Error::NoGrid);
    }
    if answer != lbool::TRUE {
        return Err(Error::NoGridFound);
    }
    let marks: Marks = is_true
        .iter()
        .map(|&candidate| Some(solver.value_lit(candidate) == lbool::TRUE))
        .collect();
    let grid = Grid::from_first_marks(shape, &marks);
    if !blank.is_solved_by(&grid) {
        return Err(sudonet_runner::Error::WrongSolution.into());
    }
    Ok(grid.cells().to_vec())
}

/// No two of a group are true, and one is unless the group is optional.
fn add_groups(solver: &mut Solver<Budget>, cover: &Cover, is_true: &[Lit]) {
    for group in cover.groups() {
        let mut members: Vec<Lit> = cover
            .members(group)
            .iter()
            .map(|member| is_true[member.index()])
            .collect();
        if let Some(diagram) = cover.diagram(group) {
            add_diagram(solver, diagram, &members);
            continue;
        }
        for (position, &one) in members.iter().enumerate() {
            for &other in &members[..position] {
                solver.add_clause_reuse(&mut vec![!one, !other]);
            }
        }
        if !cover.is_optional(group) {
            solver.add_clause_reuse(&mut members);
        }
    }
}

/// The start of a diagram is reached, and a true member leads on from a reached node. If it has no
/// edge from there, it is false.
fn add_diagram(solver: &mut Solver<Budget>, diagram: &Diagram, members: &[Lit]) {
    let is_reached: Vec<Lit> = (0..diagram.nodes())
        .map(|_| Lit::new(solver.new_var_default(), true))
        .collect();
    solver.add_clause_reuse(&mut vec![is_reached[0]]);
    for node in 0..diagram.end() {
        let mut goes_on = vec![!is_reached[node]];
        for edge in diagram.edges_from(node) {
            let member = members[edge.member as usize];
            let next = is_reached[edge.to as usize];
            solver.add_clause_reuse(&mut vec![!is_reached[node], !member, next]);
            goes_on.push(member);
        }
        solver.add_clause_reuse(&mut goes_on);
    }
}

/// Whether swapping two digits everywhere keeps any grid within the rules.
fn treats_digits_alike(blank: &Puzzle) -> bool {
    blank.variant().is_none_or(Variant::treats_digits_alike)
}

/// Where digits are alike, any grid can be renamed to have any one row. Fixing a row spares the
/// solver from refuting each renaming in turn.
fn any_middle_row(blank: &Puzzle, rng: &mut impl Rng) -> Vec<CandidateId> {
    let shape = blank.shape();
    let mut digits: Vec<u8> = shape.digits().collect();
    digits.shuffle(rng);
    let first_cell = shape.side() / 2 * shape.side();
    (first_cell..)
        .zip(digits)
        .map(|(cell, digit)| shape.candidate(cell, digit))
        .collect()
}
