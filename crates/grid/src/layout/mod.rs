//! What each candidate and group is called in a sentence, and where it is drawn.
//!
//! | File | Job |
//! |---|---|
//! | `meaning.rs` | what a group can be to a player |
//! | `read.rs` | works out a cover's layout |
//! | `regions.rs` | finds the boxes or jigsaw regions to draw |
//! | `phrases.rs` | words for candidates, groups and singles |
//! | `patterns.rs` | words for subsets and fish, and for what they remove |
//! | `confinement.rs` | words for the `locked` rule on ties |
//! | `reasons.rs` | words for what a constraint rules out |
//! | `bounds.rs` | words for the most and the least that a sum leaves for a cell |
//! | `facts.rs` | finds the few marks that those words must name |
//! | `differing.rs` | finds when a house is the whole reason |
//! | `ways.rs` | lists the ways to make a sum |
//! | `breach.rs` | words for a constraint that cannot be met |
//! | `flaws.rs` | words for contradictions |
//!
//! Phrases start in lower case and have no full stop, so that callers can join them.

mod bounds;
mod breach;
mod confinement;
mod differing;
mod facts;
mod flaws;
mod meaning;
mod patterns;
mod phrases;
mod read;
mod reasons;
mod regions;
mod ways;

use std::collections::HashMap;

pub use self::meaning::Meaning;
use crate::shape::MOST_DIGITS;
use crate::{CandidateId, GroupId, Shape, Statement, Variant};

/// A cover as people see it. Its names are safe to print, and no two are the same.
#[derive(Clone, Debug)]
pub struct Layout {
    shape: Option<Shape>,
    candidates: Vec<String>,
    groups: Vec<String>,
    meanings: Vec<Meaning>,
    variant: Option<Variant>,
    statements: HashMap<GroupId, Statement>,
    /// What a simple step is called, for each group of a house that has a title for it.
    titles: HashMap<GroupId, &'static str>,
    /// The words for each constraint that no marks could meet.
    impossible: HashMap<GroupId, String>,
    /// How each digit is written. An open cell, 0, comes first.
    digits: Vec<String>,
}

impl Layout {
    /// The same, with digits written another way in its sentences.
    #[must_use]
    pub fn spelt(&self, spell: impl Fn(u8) -> String) -> Self {
        Self {
            digits: (0..=MOST_DIGITS as u8).map(spell).collect(),
            ..self.clone()
        }
    }

    /// How a digit is written.
    pub fn digit(&self, digit: u8) -> &str {
        &self.digits[usize::from(digit)]
    }

    /// The constraints to draw or list, if it is a variant's.
    pub fn variant(&self) -> Option<&Variant> {
        self.variant.as_ref()
    }

    /// A group's words, if it is a constraint.
    pub fn statement(&self, group: GroupId) -> Option<&Statement> {
        self.statements.get(&group)
    }

    /// The grid, if there is one.
    pub fn shape(&self) -> Option<Shape> {
        self.shape
    }

    /// A candidate's cell and digit, if it is on the grid.
    pub fn locate(&self, candidate: CandidateId) -> Option<(usize, u8)> {
        let shape = self.shape?;
        let (cell, digit) = shape.locate(candidate);
        (cell < shape.cells()).then_some((cell, digit))
    }

    /// A candidate's name.
    pub fn candidate(&self, candidate: CandidateId) -> &str {
        &self.candidates[candidate.index()]
    }

    /// A group's name.
    pub fn group(&self, group: GroupId) -> &str {
        &self.groups[group.index()]
    }

    /// What a group is.
    pub fn meaning(&self, group: GroupId) -> &Meaning {
        &self.meanings[group.index()]
    }

    /// A cell's name, such as `r3c5`.
    pub fn cell(&self, cell: usize) -> String {
        self.shape.unwrap_or(Shape::CLASSIC).cell_name(cell)
    }
}
