//! Every actor of a cover, as it is at the start of a run.

use sudonet_grid::{Cover, GroupId};

use crate::candidate::Candidate;
use crate::role::Role;
use crate::{Actor, Address, Group};

/// The first state of each actor. Every run starts from clones of these.
pub(crate) struct Cast<G> {
    pub(crate) cover: Cover,
    /// The groups and the constraints.
    pub(crate) groups: Box<[Role<G>]>,
    /// Empty, unless `G` is also used for the candidates, in place of [`Candidate`].
    candidates: Box<[Role<G>]>,
}

impl<G: Group> Cast<G> {
    pub(crate) fn with_groups(cover: &Cover, mut make_group: impl FnMut(GroupId) -> G) -> Self {
        let role_of = |group| Role::of_group(cover, group, &mut make_group);
        Self {
            cover: cover.clone(),
            groups: cover.groups().map(role_of).collect(),
            candidates: Box::default(),
        }
    }

    pub(crate) fn with_actors(cover: &Cover, mut make_actor: impl FnMut(Address) -> G) -> Self {
        let mut role_at = |address| Role::Group(make_actor(address));
        let candidates = cover.candidates().map(Address::Candidate);
        let groups = cover.groups().map(Address::Group);
        Self {
            cover: cover.clone(),
            candidates: candidates.map(&mut role_at).collect(),
            groups: groups.map(role_at).collect(),
        }
    }

    pub(crate) fn actor(&self, address: Address) -> Actor<G> {
        Actor::in_role(&self.cover, address, self.role(address))
    }

    #[inline]
    pub(crate) fn role(&self, address: Address) -> Role<G> {
        match self.kept_for(address) {
            Some(role) => role.clone(),
            None => Role::Candidate(Candidate::default()),
        }
    }

    pub(crate) fn mailbox(&self, address: Address) -> usize {
        let standard = Role::Candidate(Candidate::default());
        let role = self.kept_for(address).unwrap_or(&standard);
        role.mailbox(&self.cover, address)
    }

    /// The role at an address; `None` for a standard candidate.
    #[inline]
    fn kept_for(&self, address: Address) -> Option<&Role<G>> {
        match address {
            Address::Group(group) => self.groups.get(group.index()),
            Address::Candidate(candidate) => self.candidates.get(candidate.index()),
            Address::Runner => None,
        }
    }
}
