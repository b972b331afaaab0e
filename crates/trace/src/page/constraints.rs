//! What the page knows of a constraint, besides the row that it has as a group.

use serde::Serialize;
use sudonet_grid::Cover;

#[derive(Serialize)]
pub(super) struct ConstraintData<'a> {
    group: usize,
    sentence: &'a str,
    /// The number that its shapes have in the figure, if it comes from a variant's clue.
    clue: Option<usize>,
    /// The cells of the houses that it follows from, if it is implied.
    houses: &'a [usize],
}

impl<'a> ConstraintData<'a> {
    pub(super) fn all(cover: &'a Cover) -> Vec<Self> {
        let mut all = Vec::new();
        for group in cover.groups() {
            if let Some(statement) = cover.statement(group) {
                all.push(Self {
                    group: group.index(),
                    sentence: &statement.sentence,
                    clue: statement.clue,
                    houses: &statement.houses,
                });
            }
        }
        all
    }
}
