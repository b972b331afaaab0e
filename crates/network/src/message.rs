//! What travels between actors.

use std::convert::Infallible;
use std::fmt;

use sudonet_grid::{CandidateId, Cover, GroupId, Reason};

use crate::Note;

/// Who sends or receives a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Address {
    /// The caller, which seeds clues and waits at the barrier. It has no mailbox.
    Runner,
    /// A candidate's actor.
    Candidate(CandidateId),
    /// A group's actor.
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
    /// If the cover has no such actor. The runner is none.
    #[inline]
    pub fn index(self, cover: &Cover) -> usize {
        self.assert_in(cover);
        self.position(cover)
    }

    /// The actors that it is wired to: a candidate's groups, or a group's candidates.
    pub fn neighbours(self, cover: &Cover) -> Vec<Self> {
        match self {
            Self::Runner => Vec::new(),
            Self::Candidate(candidate) => cover
                .groups_of(candidate)
                .iter()
                .copied()
                .map(Self::Group)
                .collect(),
            Self::Group(group) => cover
                .members(group)
                .iter()
                .copied()
                .map(Self::Candidate)
                .collect(),
        }
    }

    /// A candidate past the end would otherwise have a group's position, and get its mail.
    #[inline]
    pub(crate) fn assert_in(self, cover: &Cover) {
        let exists = match self {
            Self::Runner => false,
            Self::Candidate(candidate) => candidate.index() < cover.candidates().len(),
            Self::Group(group) => group.index() < cover.groups().len(),
        };
        assert!(exists, "the cover has no {self:?} to send to");
    }

    /// Its position in [`Address::all`]. The runner has none.
    #[doc(hidden)]
    pub fn position_in(self, cover: &Cover) -> Option<usize> {
        (self != Self::Runner).then(|| self.position(cover))
    }

    /// The same, but past the end for the runner.
    #[inline]
    pub(crate) fn position(self, cover: &Cover) -> usize {
        match self {
            Self::Runner => usize::MAX,
            Self::Candidate(candidate) => candidate.index(),
            Self::Group(group) => cover.candidates().len() + group.index(),
        }
    }
}

/// What a message says.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value<N = Infallible> {
    /// To a candidate, "you are"; from a candidate, "I am".
    Truth(bool),
    /// The run has begun, for a group that [speaks first](crate::Group::speaks_first).
    Start,
    /// From a group, or the runner, to a group.
    Note(N),
}

/// Numbers the messages of one run from 1, in the order in which they were sent.
pub type MessageId = u32;

/// One value on its way from one actor to another.
///
/// With the `serde` feature it can be serialised, for another process of the same program. That
/// form may change between releases, and a receiver trusts that it names actors of its cover.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Message<N = Infallible> {
    pub(crate) id: MessageId,
    from: Packed,
    to: Packed,
    value: Value<N>,
    pub(crate) reason: Reason,
}

impl<N> Message<N> {
    /// A message made by hand, or rebuilt from a wire format of your own. It has no id: a watched
    /// run knows it by its ends and its value.
    #[inline]
    pub fn new(from: Address, to: Address, value: Value<N>, reason: Reason) -> Self {
        Self {
            id: 0,
            from: Packed::new(from),
            to: Packed::new(to),
            value,
            reason,
        }
    }

    /// The same message among actors with other notes, unless it is a note.
    pub(crate) fn without_note<M>(&self) -> Option<Message<M>> {
        let value = match self.value {
            Value::Truth(truth) => Value::Truth(truth),
            Value::Start => Value::Start,
            Value::Note(_) => return None,
        };
        Some(Message {
            id: self.id,
            from: self.from,
            to: self.to,
            value,
            reason: self.reason,
        })
    }

    /// Its number, or 0 if nothing observes or traces the run.
    pub fn id(&self) -> MessageId {
        self.id
    }

    /// Its sender.
    #[inline]
    pub fn from(&self) -> Address {
        self.from.address()
    }

    /// Its receiver.
    #[inline]
    pub fn to(&self) -> Address {
        self.to.address()
    }

    /// What it says.
    #[inline]
    pub fn value(&self) -> &Value<N> {
        &self.value
    }

    /// Its boolean, if it carries one.
    #[inline]
    pub fn truth(&self) -> Option<bool> {
        match self.value {
            Value::Truth(truth) => Some(truth),
            _ => None,
        }
    }

    /// Why it was sent.
    #[inline]
    pub fn reason(&self) -> Reason {
        self.reason
    }
}

impl<N: Note> Message<N> {
    pub(crate) fn as_cause(&self) -> Self {
        let value = if let Value::Note(note) = &self.value {
            Value::Note(note.as_cause())
        } else {
            self.value.clone()
        };
        Self { value, ..*self }
    }
}

impl<N: fmt::Debug> fmt::Debug for Message<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "#{} {:?} -> {:?}: {:?} ({})",
            self.id,
            self.from(),
            self.to(),
            self.value,
            self.reason
        )
    }
}

/// An address in half the space, since each tokio mailbox reserves room for 32 messages.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Packed(u32);

impl Packed {
    const GROUP: u32 = 1 << 31;
    const RUNNER: u32 = u32::MAX;

    #[inline]
    fn new(address: Address) -> Self {
        Self(match address {
            Address::Runner => Self::RUNNER,
            Address::Candidate(candidate) => candidate.index() as u32,
            Address::Group(group) => group.index() as u32 | Self::GROUP,
        })
    }

    #[inline]
    fn address(self) -> Address {
        match self.0 {
            Self::RUNNER => Address::Runner,
            index @ ..Self::GROUP => Address::Candidate(CandidateId::new(index as usize)),
            tagged => Address::Group(GroupId::new((tagged & !Self::GROUP) as usize)),
        }
    }
}
