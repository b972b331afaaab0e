//! How hard a puzzle is for a player: the cost of the hardest step that cannot be avoided.

use std::fmt;
use std::time::Instant;

use sudonet_grid::{Grid, Problem, Rules};

use crate::board::Board;
use crate::find;

/// A difficulty on Sudoku Explainer's scale, of about 1 to 12. It displays with one decimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(u8);

/// A range of scores. It displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Below 1.5: hidden singles in boxes.
    Easy,
    /// Below 2.5: any single.
    Medium,
    /// Below 5.0: up to triples, swordfish and wings.
    Hard,
    /// Below 9.0: chains and small nets.
    Diabolical,
    /// The rest.
    Extreme,
}

/// Each level, with its name and the least score that it has.
const LEVELS: [(Level, &str, u8); 5] = [
    (Level::Easy, "easy", 0),
    (Level::Medium, "medium", 15),
    (Level::Hard, "hard", 25),
    (Level::Diabolical, "diabolical", 50),
    (Level::Extreme, "extreme", 90),
];

impl Score {
    /// That of a puzzle that nets do not finish, by whether nested nets are known to fail too.
    pub fn beyond_nets(defeats_nested: bool) -> Self {
        Self(find::NESTED_COST + if defeats_nested { 10 } else { 0 })
    }

    /// As a number.
    pub fn value(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    /// The level that it falls in.
    pub fn level(self) -> Level {
        LEVELS
            .iter()
            .rfind(|&&(.., least)| self.0 >= least)
            .map_or(Level::Easy, |&(level, ..)| level)
    }
}

/// Takes every step that costs no more than the dearest so far, and raises that only at a stall. `None` if nets
/// do not finish the problem, or the time runs out. The solution only spares it from trying to refute a true digit.
pub fn score(problem: &Problem, solution: &Grid, deadline: Option<Instant>) -> Option<Score> {
    let (mut board, mut dearest) = (Board::new(problem), 10);
    let may_fall = |candidate| {
        problem
            .cover()
            .layout()
            .locate(candidate)
            .is_none_or(|(cell, digit)| solution.cells()[cell] != digit)
    };
    while !board.is_over() {
        let singles = board
            .singles()
            .map(|(group, last)| (find::single_cost(&board, group, last), last));
        let singles: Vec<_> = singles.collect();
        if let Some(&(cost, _)) = singles.iter().min() {
            dearest = cost.max(dearest);
            singles
                .iter()
                .filter(|&&(cost, _)| cost <= dearest)
                .for_each(|&(_, last)| board.place(last));
            continue;
        }
        let steps = find::cheapest(&board, Rules::ALL, &may_fall, dearest);
        dearest = steps.iter().map(|step| step.cost).max()?.max(dearest);
        steps.iter().for_each(|step| step.apply(&mut board));
        if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return None;
        }
    }
    Some(Score(dearest))
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.1}", self.value()))
    }
}

impl Level {
    /// Every level, easiest first.
    pub fn all() -> [Self; 5] {
        LEVELS.map(|(level, ..)| level)
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        LEVELS[self as usize].1
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
