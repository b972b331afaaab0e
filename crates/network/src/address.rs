//! The names by which actors reach each other.

use sudonet_grid::{CandidateId, Cover, GroupId};

/// Who sends or receives a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Address {
    /// The caller, which seeds clues and waits at the barrier. It has no mailbox.
    Runner,
    /// A candidate's actor.
    Candidate(CandidateId),
    /// A group's actor, or a constraint's.
    Group(GroupId),
}

impl Address {
    /// Every actor of a cover: the candidates, then the groups.
    pub fn all(cover: &Cover) -> impl Iterator<Item = Self> + use<> {
        cover
            .candidates()
            .map(Self::Candidate)
            .chain(cover.groups().map(Self::Group))
    }

    /// The actor with exactly this name, or else with this name in another case. If a group and a
    /// candidate share a name, it is the group.
    pub fn named(cover: &Cover, name: &str) -> Option<Self> {
        let actors = || {
            let groups = cover.groups().map(Self::Group);
            groups.chain(cover.candidates().map(Self::Candidate))
        };
        if let Some(actor) = actors().find(|actor| actor.name(cover) == name) {
            return Some(actor);
        }
        actors().find(|actor| actor.name(cover).eq_ignore_ascii_case(name))
    }

    /// Its name in the cover, or `runner`.
    pub fn name(self, cover: &Cover) -> &str {
        match self {
            Self::Runner => "runner",
            Self::Candidate(candidate) => cover.candidate_name(candidate),
            Self::Group(group) => cover.group_name(group),
        }
    }

    /// Its place in [`Address::all`], for a table with an entry for each actor.
    ///
    /// # Panics
    /// If the cover has no such actor. The runner is not an actor.
    #[inline]
    pub fn index(self, cover: &Cover) -> usize {
        self.assert_in(cover);
        self.position(cover)
    }

    /// The actors that it is wired to: a candidate's groups, or a group's candidates.
    pub fn neighbours(self, cover: &Cover) -> Vec<Self> {
        match self {
            Self::Runner => Vec::new(),
            Self::Candidate(candidate) => {
                let groups = cover.groups_of(candidate);
                groups.iter().copied().map(Self::Group).collect()
            }
            Self::Group(group) => {
                let members = cover.members(group);
                members.iter().copied().map(Self::Candidate).collect()
            }
        }
    }

    /// Panics unless the cover has this actor. Without this check, a candidate past the end would
    /// have a group's position, and that group would get its mail.
    #[inline]
    pub(crate) fn assert_in(self, cover: &Cover) {
        let exists = match self {
            Self::Runner => false,
            Self::Candidate(candidate) => candidate.index() < cover.candidates().len(),
            Self::Group(group) => group.index() < cover.groups().len(),
        };
        assert!(exists, "the cover has no {self:?} to send to");
    }

    /// Its place in [`Address::all`], or `None` for the runner. Unlike [`index`](Self::index), it
    /// does not check that the cover has this actor.
    pub fn position_in(self, cover: &Cover) -> Option<usize> {
        match self {
            Self::Runner => None,
            _ => Some(self.position(cover)),
        }
    }

    /// The same without the `Option`, for the paths that every message takes. The runner's position
    /// is past the end of any table.
    #[inline]
    pub(crate) fn position(self, cover: &Cover) -> usize {
        match self {
            Self::Runner => usize::MAX,
            Self::Candidate(candidate) => candidate.index(),
            Self::Group(group) => cover.candidates().len() + group.index(),
        }
    }
}
