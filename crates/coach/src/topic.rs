//! The cage, or the two tied cells, that a deduction is about.
//!
//! A player takes all the deductions about one such topic as a single step.

use sudonet_grid::{GroupId, Meaning, Rule, Tie};
use sudonet_steps::Technique;

use crate::board::Board;
use crate::find;
use crate::proof::{Deduction, Proof};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Topic {
    /// `cell` loses digits, because no digit left in `other` goes with them.
    Tie { cell: usize, tie: Tie, other: usize },
}

impl Deduction {
    pub(crate) fn topic(&self, board: &Board<'_>) -> Option<Topic> {
        let layout = board.layout;
        // Only a variant has cages or ties.
        layout.variant()?;
        match &self.proof {
            Proof::Pattern { bases, hosts } => {
                if let Meaning::Cell(base) = *layout.meaning(bases[0])
                    && let Meaning::Tie {
                        cell, tie, other, ..
                    } = *layout.meaning(hosts[0])
                    && base == other
                {
                    return Some(Topic::Tie { cell, tie, other });
                }
                None
            }
            _ => None,
        }
    }

    /// Another deduction about the same topic, on the marks that this one has left.
    pub(crate) fn sibling(&self, board: &Board<'_>) -> Option<Self> {
        if board.broken.is_some() {
            return None;
        }
        let topic = self.topic(board)?;
        let is_sibling = |other: &Self| other.topic(board) == Some(topic);
        let Proof::Pattern { bases, .. } = &self.proof else {
            return board
                .singles()
                .map(|(group, last)| find::single(board, group, last))
                .find(is_sibling);
        };
        let live: Vec<_> = board.open_in(bases[0]).collect();
        board
            .cover
            .groups_around(bases[0], &live)
            .map(|host| locked(bases, host, self.cost, board))
            .find(|other| !other.removed.is_empty() && is_sibling(other))
    }
}

/// The deduction from the bases' candidates all lying in this host. It may remove nothing.
fn locked(bases: &[GroupId], host: GroupId, cost: u8, board: &Board<'_>) -> Deduction {
    let deduction = Deduction {
        placed: None,
        removed: Vec::new(),
        proof: Proof::Pattern {
            bases: bases.to_vec(),
            hosts: vec![host],
        },
        technique: Technique::Rule(Rule::Locked),
        cost,
    };
    find::widened(deduction, board, &|_| true)
}
