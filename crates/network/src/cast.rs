//! Every actor of a cover, as it is at the start of a run.

use sudonet_grid::{Cover, GroupId};

use crate::actor::Role;
use crate::candidate::Candidate;
use crate::{Actor, Address, Group};

/// The first state of each actor. Every run starts from clones of these.
pub(crate) struct Cast<G> {
    pub(crate) cover: Cover,
    pub(crate) groups: Box<[G]>,
    /// Empty, unless `G` is also used for the candidates, in place of [`Candidate`].
    candidates: Box<[G]>,
}

impl<G: Group> Cast<G> {
    pub(crate) fn with_groups(cover: &Cover, make_group: impl FnMut(GroupId) -> G) -> Self {
        Self {
            cover: cover.clone(),
            groups: cover.groups().map(make_group).collect(),
            candidates: Box::default(),
        }
    }

    pub(crate) fn with_actors(cover: &Cover, mut make_actor: impl FnMut(Address) -> G) -> Self {
        let candidates = cover.candidates().map(Address::Candidate);
        let groups = cover.groups().map(Address::Group);
        Self {
            cover: cover.clone(),
            candidates: candidates.map(&mut make_actor).collect(),
            groups: groups.map(make_actor).collect(),
        }
    }

    pub(crate) fn actor(&self, address: Address) -> Actor<G> {
        Actor::in_role(&self.cover, address, self.role(address))
    }

    #[inline]
    pub(crate) fn role(&self, address: Address) -> Role<G> {
        match self.group_at(address) {
            Some(group) => Role::Group(group.clone()),
            None => Role::Candidate(Candidate::default()),
        }
    }

    pub(crate) fn mailbox(&self, address: Address) -> usize {
        match (self.group_at(address), address) {
            (Some(group), _) => group.mailbox(),
            (None, Address::Candidate(candidate)) => Candidate::mailbox(&self.cover, candidate),
            (None, _) => 0,
        }
    }

    /// The `G` at an address; `None` for a standard candidate.
    #[inline]
    fn group_at(&self, address: Address) -> Option<&G> {
        match address {
            Address::Group(group) => self.groups.get(group.index()),
            Address::Candidate(candidate) => self.candidates.get(candidate.index()),
            Address::Runner => None,
        }
    }
}
