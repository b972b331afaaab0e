//! The deductions that a player takes as one step: all those about two tied cells, a
//! constraint's removals and the digit that they leave, or the digits that a constraint requires.

use sudonet_grid::{GroupId, Meaning, Rule, Tie};
use sudonet_steps::Technique;

use crate::board::Board;
use crate::find;
use crate::proof::{Deduction, Proof};

/// `cell` loses digits, because no digit left in `other` goes with them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Topic {
    pub(crate) cell: usize,
    pub(crate) tie: Tie,
    pub(crate) other: usize,
}

impl Deduction {
    pub(crate) fn topic(&self, board: &Board<'_>) -> Option<Topic> {
        let layout = board.layout;
        if let Proof::Pattern { bases, hosts } = &self.proof
            && let Meaning::Cell(base) = *layout.meaning(bases[0])
            && let Meaning::Tie {
                cell, tie, other, ..
            } = *layout.meaning(hosts[0])
            && base == other
        {
            return Some(Topic { cell, tie, other });
        }
        None
    }

    /// Whether the next deduction belongs to the same step as this one.
    pub(crate) fn goes_on_with(&self, next: &Self, board: &Board<'_>) -> bool {
        if let Proof::Single(group) = next.proof {
            return self.narrowed_cells(board).any(|cell| cell == group);
        }
        if let Some(constraint) = self.requirer() {
            return next.requirer() == Some(constraint);
        }
        let topic = self.topic(board);
        topic.is_some() && topic == next.topic(board)
    }

    /// The constraint, if this is a digit that one requires.
    fn requirer(&self) -> Option<GroupId> {
        match &self.proof {
            Proof::Trail(trail) if self.technique == Technique::RequiredDigit => Some(trail.end),
            _ => None,
        }
    }

    /// The next deduction of the same step, on the marks that this one has left.
    pub(crate) fn sibling(&self, board: &Board<'_>) -> Option<Self> {
        if board.broken.is_some() {
            return None;
        }
        let Proof::Pattern { bases, .. } = &self.proof else {
            let cell = self
                .narrowed_cells(board)
                .find(|&cell| board.choices_of(cell) == Some(1))?;
            return Some(find::single(board, cell, board.open_in(cell).next()?));
        };
        self.topic(board)?;
        let live: Vec<_> = board.open_in(bases[0]).collect();
        board
            .cover
            .groups_around(bases[0], &live)
            .map(|host| locked(bases, host, self.cost, board))
            .find(|other| !other.removed.is_empty() && self.goes_on_with(other, board))
    }

    /// If it is a constraint's step, the cells that it takes digits from.
    pub(crate) fn narrowed_cells(&self, board: &Board<'_>) -> impl Iterator<Item = GroupId> {
        let cells = match self.proof {
            Proof::Constraint(constraint) => board.cover.layers(constraint),
            _ => &[],
        };
        cells.iter().copied().filter(|&cell| {
            self.removed
                .iter()
                .any(|&loser| board.cover.holds(cell, loser))
        })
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
