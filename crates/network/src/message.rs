//! What travels between actors.

use std::convert::Infallible;
use std::fmt;

use sudonet_grid::{CandidateId, GroupId, Reason};

use crate::Address;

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

    /// The same message with another type of note, or `None` if it is a note. With
    /// [`Outbox::without_notes`](crate::Outbox::without_notes), this lets one kind of group wrap
    /// another.
    pub fn without_note<M>(&self) -> Option<Message<M>> {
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

    /// Whether it is a [`Value::Start`].
    #[inline]
    pub fn is_start(&self) -> bool {
        matches!(self.value, Value::Start)
    }

    /// Why it was sent.
    #[inline]
    pub fn reason(&self) -> Reason {
        self.reason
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

/// An [`Address`] in four bytes, not eight. A message's size matters, because each tokio mailbox
/// reserves room for 32 of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Packed(u32);

impl Packed {
    /// The bit that tells a group's index from a candidate's.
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
