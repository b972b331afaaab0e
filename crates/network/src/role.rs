//! The three kinds of actor, behind one set of methods.

use sudonet_grid::{Contradiction, Cover, GroupId, Marks};

use crate::candidate::Candidate;
use crate::constraint::Constraint;
use crate::{Address, Group, Message, Outbox};

/// What an actor is, and its state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role<G> {
    Candidate(Candidate),
    Group(G),
    /// Boxed, so that the actors of a plain sudoku are no larger for it.
    Constraint(Box<Constraint>),
}

impl<G: Group> Role<G> {
    /// The first state of the actor that has a group's id.
    pub(crate) fn of_group(
        cover: &Cover,
        group: GroupId,
        make_group: impl FnOnce(GroupId) -> G,
    ) -> Self {
        if cover.diagram(group).is_some() && !G::SERVES_CONSTRAINTS {
            Self::Constraint(Box::new(Constraint::new(cover, group)))
        } else {
            Self::Group(make_group(group))
        }
    }

    pub(crate) fn mailbox(&self, cover: &Cover, address: Address) -> usize {
        match (self, address) {
            (Self::Group(group), _) => group.mailbox(),
            (Self::Constraint(constraint), _) => constraint.mailbox(),
            (Self::Candidate(_), Address::Candidate(id)) => Candidate::mailbox(cover, id),
            (Self::Candidate(_), _) => 0,
        }
    }

    #[inline]
    pub(crate) fn speaks_first(&self) -> bool {
        match self {
            Self::Candidate(_) => false,
            Self::Group(group) => group.speaks_first(),
            Self::Constraint(_) => true,
        }
    }

    /// Returns whether the message was heeded.
    #[inline(always)]
    pub(crate) fn receive(
        &mut self,
        message: &Message<G::Note>,
        out: &mut Outbox<'_, G::Note>,
    ) -> bool {
        match (self, message.truth()) {
            (Self::Candidate(candidate), Some(truth)) => candidate.receive(truth, out),
            (Self::Candidate(_), None) => false,
            (Self::Group(group), _) => group.receive(message, out),
            (Self::Constraint(constraint), _) => constraint.receive(message, out.cover()),
        }
    }

    #[inline]
    pub(crate) fn drained(&mut self, out: &mut Outbox<'_, G::Note>) {
        match self {
            Self::Candidate(_) => {}
            Self::Group(group) => group.drained(out),
            Self::Constraint(constraint) => constraint.drained(out),
        }
    }

    /// Whether it has a meaning of its own, and not the one that the cover gives it.
    pub(crate) fn is_own(&self) -> bool {
        matches!(self, Self::Group(group) if group.is_own())
    }

    /// How the beliefs at quiet break the group or constraint that has this role.
    #[inline]
    pub(crate) fn judge(&self, cover: &Cover, id: GroupId, marks: &Marks) -> Option<Contradiction> {
        match self {
            Self::Group(group) => group.judge(cover, id, marks),
            _ => Contradiction::in_group(cover, id, marks),
        }
    }
}
