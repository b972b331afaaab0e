//! How hard a puzzle is for a player: the cost of the hardest step that cannot be avoided.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Instant;

use sudonet_grid::{Grid, Problem, Rules};
use sudonet_steps::Technique;

use crate::board::Board;
use crate::costs;
use crate::find::{self, Sweeps};

/// A difficulty on Sudoku Explainer's scale, of about 1 to 12. It displays with one decimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(u8);

/// A range of scores. It displays as its name in lower case.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    /// Below 1.5: hidden singles in boxes, and what a constraint shows at sight.
    Easy,
    /// Below 2.5: any single, and a short constraint against its pencil marks.
    Medium,
    /// Below 5.0: up to triples, swordfish and wings, and all that one constraint gives.
    Hard,
    /// Below 9.0: chains and small nets.
    Diabolical,
    /// The rest.
    Extreme,
}

/// The score of a grid that needs no step at all.
const LOWEST: u8 = 10;
/// What it adds to a score if even nested nets do not finish the puzzle.
const BEYOND_NESTED: u8 = 10;

impl Score {
    /// The score of a puzzle that nets do not finish. It is higher if nested nets are known to fail
    /// too.
    pub fn beyond_nets(defeats_nested: bool) -> Self {
        if defeats_nested {
            Self(costs::NESTED_NET + BEYOND_NESTED)
        } else {
            Self(costs::NESTED_NET)
        }
    }

    /// The scores of a puzzle whose hardest step is of this technique. `None` unless it is a
    /// constraint's step, a wing or other shape, a chain or a forcing net.
    pub fn range_of(technique: Technique, has_constraints: bool) -> Option<RangeInclusive<Self>> {
        let range = costs::range(technique)?;
        let mut most = *range.end();
        if has_constraints {
            // A player uses up every constraint before any chain, even one that costs less.
            most = most.max(costs::HARDEST_CONSTRAINT);
        }
        Some(Self(*range.start())..=Self(most))
    }

    /// As a number.
    pub fn value(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    /// The level that it falls in.
    pub fn level(self) -> Level {
        match self.0 {
            ..15 => Level::Easy,
            15..25 => Level::Medium,
            25..50 => Level::Hard,
            50..90 => Level::Diabolical,
            90.. => Level::Extreme,
        }
    }
}

/// A puzzle's score. `None` if nets do not finish it, or the time runs out.
///
/// It takes every step that costs no more than the hardest so far, and takes a harder one only at a
/// stall. The solution only saves time: there is no use in trying to refute a true digit.
pub fn score(problem: &Problem, solution: &Grid, deadline: Option<Instant>) -> Option<Score> {
    let layout = problem.cover().layout();
    let may_be_false = |candidate| match layout.locate(candidate) {
        Some((cell, digit)) => solution.cells()[cell] != digit,
        None => true,
    };
    let mut board = Board::new(problem);
    let mut sweeps = Sweeps::new(&board);
    let mut hardest = LOWEST;
    while !board.is_over() {
        let mut steps: Vec<_> = board
            .singles()
            .map(|(group, last)| find::single(&board, group, last))
            .collect();
        if steps.iter().all(|single| single.cost > hardest) {
            // A constraint's step may be easier than a single.
            sweeps.update(&mut board);
            let by_constraints = sweeps.steps(&board);
            if steps.is_empty() {
                steps = find::cheapest(&board, Rules::ALL, &may_be_false, hardest, by_constraints);
            } else {
                steps.extend(by_constraints);
            }
        }
        hardest = hardest.max(steps.iter().map(|step| step.cost).min()?);
        steps.retain(|step| step.cost <= hardest);
        let mut narrowed = Vec::new();
        for step in &steps {
            step.apply(&mut board);
            narrowed.extend(step.narrowed_cells(&board));
        }
        // A constraint's step includes the digits that it leaves.
        narrowed.retain(|&cell| board.choices_of(cell) == Some(1));
        for cell in narrowed {
            let last = board.open_in(cell).next();
            if let Some(last) = last {
                board.place(last);
            }
        }
        if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return None;
        }
    }
    Some(Score(hardest))
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.1}", self.value()))
    }
}

impl Level {
    /// Every level, easiest first.
    pub fn all() -> [Self; 5] {
        [
            Self::Easy,
            Self::Medium,
            Self::Hard,
            Self::Diabolical,
            Self::Extreme,
        ]
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
