//! The cage, or the two tied cells, that a step is about. A player takes all of one topic as a single step.

use sudonet_grid::{Meaning, Rule, Tie};

use crate::board::Board;
use crate::proof::{Deduction, Proof};
use crate::{Technique, find};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Topic<'a> {
    Cage(&'a str),
    /// The cell that loses digits, and the cell whose digits leave it no room for them.
    Tie(usize, Tie, usize),
}

impl Deduction {
    pub(crate) fn topic<'a>(&self, board: &Board<'a>) -> Option<Topic<'a>> {
        let layout = board.layout;
        layout.variant()?;
        match (&self.proof, self.placed) {
            (Proof::Single(_), Some(placed)) => {
                let cage = layout.combination(placed).map(|(cage, _)| cage);
                cage.or_else(|| Some(layout.absence(placed)?.0))
                    .map(Topic::Cage)
            }
            (Proof::Pattern { bases, hosts }, _) => {
                match (layout.meaning(bases[0]), layout.meaning(hosts[0])) {
                    (
                        &Meaning::Cell(base),
                        &Meaning::Tie {
                            cell, tie, other, ..
                        },
                    ) if base == other => Some(Topic::Tie(cell, tie, other)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// Another deduction of its topic, once it has been applied.
    pub(crate) fn sibling(&self, board: &Board<'_>) -> Option<Self> {
        let topic = self.topic(board).filter(|_| board.broken.is_none())?;
        let is_sibling = |other: &Self| other.topic(board) == Some(topic);
        let Proof::Pattern { bases, .. } = &self.proof else {
            return board
                .singles()
                .map(|(group, last)| find::single(board, group, last))
                .find(is_sibling);
        };
        let live: Vec<_> = board.open_in(bases[0]).collect();
        let against = |host| {
            let (proof, technique) = (
                Proof::Pattern {
                    bases: bases.clone(),
                    hosts: vec![host],
                },
                Technique::Rule(Rule::Locked),
            );
            find::widened(
                Self {
                    placed: None,
                    removed: Vec::new(),
                    proof,
                    technique,
                    cost: self.cost,
                },
                board,
                &|_| true,
            )
        };
        board
            .cover
            .groups_around(bases[0], &live)
            .map(against)
            .find(|other| !other.removed.is_empty() && is_sibling(other))
    }
}
