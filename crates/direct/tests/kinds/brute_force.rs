//! A variant's cover must have just the solutions that the checker accepts.

use std::collections::BTreeSet;

use sudonet_grid::{Constraint, Grid, Variant};

use crate::grids::{by_cover, latin_squares, pattern, puzzle, shape};
use crate::random::{Dice, MAKERS};

/// Some clues, and every way to complete them.
struct Trial {
    clues: Grid,
    squares: Vec<Grid>,
}

impl Trial {
    fn new(dice: &mut Dice, side: usize, clues: usize) -> Self {
        let clues = dice.clues_from(&pattern(shape(side)), clues);
        let squares = latin_squares(&clues);
        Self { clues, squares }
    }

    /// How many solutions the cover and the checker agree on. `None` if the rules are refused.
    fn solutions(&self, constraints: &[Constraint]) -> Option<usize> {
        let variant = Variant::new(self.clues.shape(), constraints.to_vec()).ok()?;
        let puzzle = puzzle(&self.clues, &variant);
        let mut accepted = self.squares.clone();
        accepted.retain(|grid| puzzle.is_solved_by(grid));
        assert!(
            by_cover(&puzzle) == accepted,
            "{constraints:?} on {}",
            self.clues
        );
        // Whatever is accepted can be drawn and told, too.
        assert_eq!(variant.figure().side(), self.clues.shape().side());
        Some(accepted.len())
    }
}

/// Tries each kind alone. Returns the names of those that kept some solutions, but not all.
fn each_alone(side: usize, clues: usize, rounds: usize) -> BTreeSet<&'static str> {
    let mut dice = Dice::new(shape(side));
    let mut selective = BTreeSet::new();
    for _ in 0..rounds {
        let trial = Trial::new(&mut dice, side, clues);
        let all = trial.solutions(&[]).unwrap();
        for make in MAKERS {
            let constraint = make(&mut dice);
            let kind = constraint.kind();
            if trial
                .solutions(&[constraint])
                .is_some_and(|count| 0 < count && count < all)
            {
                selective.insert(kind);
            }
        }
    }
    selective
}

/// Adds constraints one by one, and keeps those that leave a solution. Returns the most that stood
/// together.
fn combined(side: usize, clues: usize, rounds: usize) -> usize {
    let mut dice = Dice::new(shape(side));
    let mut most = 0;
    for round in 0..rounds {
        let trial = Trial::new(&mut dice, side, clues);
        let mut constraints = Vec::new();
        for turn in 0..12 {
            // Every kind gets to go first, and to meet more of itself.
            let constraint = match turn {
                0 | 2 | 4 => MAKERS[round % MAKERS.len()](&mut dice),
                _ => dice.constraint(),
            };
            constraints.push(constraint);
            if trial.solutions(&constraints).is_none_or(|count| count == 0) {
                constraints.pop();
            }
        }
        most = most.max(constraints.len());
    }
    most
}

fn all_kinds() -> BTreeSet<&'static str> {
    let mut dice = Dice::new(shape(4));
    MAKERS.iter().map(|make| make(&mut dice).kind()).collect()
}

#[test]
fn each_kind_alone_allows_just_the_grids_that_its_rule_does() {
    let small = each_alone(4, 0, 25);
    let large = each_alone(6, 9, 25);
    let untried: Vec<&str> = all_kinds()
        .into_iter()
        .filter(|kind| !small.contains(kind) && !large.contains(kind))
        .collect();
    assert_eq!(untried, [""; 0]);
}

#[test]
fn kinds_combine_at_side_4() {
    assert!(combined(4, 0, 2 * MAKERS.len()) >= 6);
}

#[test]
fn kinds_combine_at_side_6() {
    assert!(combined(6, 9, MAKERS.len()) >= 6);
}

#[test]
fn each_kind_agrees_with_its_rule_at_other_sides() {
    for (side, clues) in [(5, 6), (7, 22), (8, 36), (9, 50), (12, 110)] {
        let mut dice = Dice::new(shape(side));
        let trial = Trial::new(&mut dice, side, clues);
        let counts: Vec<usize> = MAKERS
            .iter()
            .filter_map(|make| trial.solutions(&[make(&mut dice)]))
            .collect();
        assert!(counts.contains(&0));
        assert!(counts.iter().any(|&count| count > 0));
    }
}
