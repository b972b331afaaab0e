//! What a generator is asked to make.

use sudonet_coach::Level;
use sudonet_grid::Puzzle;

use crate::needs::Needs;
use crate::thin::Symmetry;

/// What every puzzle of a generator must be like, and how long to try for one.
#[derive(Debug)]
pub struct Recipe {
    /// The level that the puzzles must have, if any.
    pub level: Option<Level>,
    /// The symmetry that their clues or cages must have, if any.
    pub symmetry: Option<Symmetry>,
    /// How many full grids may be tried for one puzzle.
    pub attempts: u32,
    /// The size and the rules, with no given and no cage.
    pub(crate) blank: Puzzle,
    pub(crate) needs: Needs,
}

impl Recipe {
    /// For puzzles of any level and no symmetry.
    pub(crate) fn new(blank: Puzzle, needs: Needs, attempts: u32) -> Self {
        Self {
            level: None,
            symmetry: None,
            attempts,
            blank,
            needs,
        }
    }

    /// Why no puzzle can follow it. `gets_cages` says that the puzzles are to be killers.
    pub(crate) fn why_impossible(&self, gets_cages: bool) -> Option<String> {
        self.needs
            .why_impossible(self.level, &self.blank, gets_cages)
    }
}
