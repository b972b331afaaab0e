//! One actor as a plain value: a message goes in, and messages come out.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use sudonet_grid::{Cover, GroupId, Reason};

use crate::candidate::Candidate;
use crate::role::Role;
use crate::watch::Watch;
use crate::watchers::WatchSlot;
use crate::{Address, Group, Message, Outbox, SendOnce};

/// A candidate, a group or a constraint, with no task, channel, clock or IO. Whoever holds it
/// carries its mail.
///
/// [`Network`](crate::Network) puts each on a tokio task, and [`Simulator`](crate::Simulator) keeps
/// them in a list. For a transport of your own, take them from a [`Runner`](crate::Runner).
///
/// ```
/// use sudonet_network::grid::{Reason, Shape};
/// use sudonet_network::{Actor, Address, Message, Value};
///
/// let shape = Shape::CLASSIC;
/// let address = Address::Candidate(shape.candidate(0, 7));
/// let mut actor = Actor::new(shape.cover(), address);
///
/// let clue = Message::new(Address::Runner, address, Value::Truth(true), Reason::Clue);
/// // It tells its cell, its row, its column and its box, and never speaks again.
/// assert_eq!(actor.handle(&clue).len(), 4);
/// assert_eq!(actor.belief(), Some(true));
/// assert!(actor.handle(&clue).is_empty());
/// ```
///
/// A clone is a snapshot, and a new actor is one that has restarted. Two are equal if they have the
/// same address and state, so a model checker can explore them.
#[derive(Clone)]
pub struct Actor<G: Group = SendOnce> {
    cover: Cover,
    address: Address,
    role: Role<G>,
    /// The reason of the message that a candidate believed, for the statistics.
    believed_for: Reason,
    watching: Watching<G::Note>,
}

/// Whether anything observes, traces or meddles with an actor's run.
#[derive(Clone)]
enum Watching<N> {
    No,
    /// The actor was made before its run began. It looks in the slot when its first mail comes.
    NotKnownYet(WatchSlot<N>),
    Yes(Box<Watch<N>>),
}

/// What an actor did with a batch of mail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Handled {
    /// How many of the messages changed it.
    pub heeded: usize,
    /// How many of them a plan of [`Faults`](crate::Faults) delayed. The actor sends those to
    /// itself again, after its other sends.
    pub put_back: usize,
}

impl Actor {
    /// The send-once actor at an address of a cover. Nothing watches it.
    ///
    /// # Panics
    /// If the cover has no such actor.
    pub fn new(cover: &Cover, address: Address) -> Self {
        Self::with_group(cover, address, |group| SendOnce::new(cover, group))
    }
}

impl<G: Group> Actor<G> {
    /// The actor at an address, among groups of your own kind. For a candidate or a standard
    /// constraint, `make_group` is not called.
    ///
    /// # Panics
    /// If the cover has no such actor.
    pub fn with_group(
        cover: &Cover,
        address: Address,
        make_group: impl FnOnce(GroupId) -> G,
    ) -> Self {
        address.assert_in(cover);
        let role = match address {
            Address::Group(group) => Role::of_group(cover, group, make_group),
            _ => Role::Candidate(Candidate::default()),
        };
        Self::in_role(cover, address, role)
    }

    pub(crate) fn in_role(cover: &Cover, address: Address, role: Role<G>) -> Self {
        Self {
            cover: cover.clone(),
            address,
            role,
            believed_for: Reason::Clue,
            watching: Watching::No,
        }
    }

    /// Starts a new run in this state. There is a `slot` if the run may be watched.
    #[inline]
    pub(crate) fn restart(&mut self, role: Role<G>, slot: Option<WatchSlot<G::Note>>) {
        self.role = role;
        self.watch_by(slot);
    }

    #[inline]
    pub(crate) fn watch_by(&mut self, slot: Option<WatchSlot<G::Note>>) {
        self.watching = match slot {
            Some(slot) => Watching::NotKnownYet(slot),
            None => Watching::No,
        };
    }

    /// Where its mail is sent.
    pub fn address(&self) -> Address {
        self.address
    }

    /// What a candidate believes. An open candidate, and any group, has no belief.
    #[inline]
    pub fn belief(&self) -> Option<bool> {
        match &self.role {
            Role::Candidate(candidate) => candidate.truth,
            Role::Group(_) | Role::Constraint(_) => None,
        }
    }

    /// A group's state.
    #[inline]
    pub fn group(&self) -> Option<&G> {
        match &self.role {
            Role::Candidate(_) | Role::Constraint(_) => None,
            Role::Group(group) => Some(group),
        }
    }

    /// The most messages that can ever wait for it. With that much room, no send has to wait.
    pub fn mailbox(&self) -> usize {
        self.role.mailbox(&self.cover, self.address)
    }

    /// Handles one message, and returns what it sends in answer.
    ///
    /// # Panics
    /// If the message is for another actor.
    #[must_use = "the messages go nowhere unless you send them"]
    pub fn handle(&mut self, message: &Message<G::Note>) -> Vec<Message<G::Note>> {
        let mut sends = Vec::new();
        self.handle_all(std::slice::from_ref(message), &mut sends);
        sends
    }

    /// Handles a whole mailbox, and adds what it sends to `sends`. A conferring group answers all
    /// of its mail at once, so it sends less this way than one message at a time.
    ///
    /// # Panics
    /// If a message is for another actor.
    #[inline]
    pub fn handle_all(
        &mut self,
        mail: &[Message<G::Note>],
        sends: &mut Vec<Message<G::Note>>,
    ) -> Handled {
        if !matches!(self.watching, Watching::No) {
            return self.handle_watched(mail, sends);
        }
        self.handle_unwatched(mail, sends)
    }

    #[inline(always)]
    fn handle_unwatched(
        &mut self,
        mail: &[Message<G::Note>],
        sends: &mut Vec<Message<G::Note>>,
    ) -> Handled {
        let mut handled = Handled::default();
        for message in mail {
            assert!(message.to() == self.address, "{WRONG_RECEIVER}");
            let out = &mut Outbox::new(&self.cover, self.address, sends, None);
            if self.role.receive(message, out) {
                handled.heeded += 1;
                self.believed_for = message.reason();
            }
        }
        // Most actors are candidates, which have answered already.
        if !matches!(self.role, Role::Candidate(_)) {
            let out = &mut Outbox::new(&self.cover, self.address, sends, None);
            self.role.drained(out);
        }
        handled
    }

    /// Does what `handle_all` does, but each message passes through the [`Watch`] on its way.
    #[cold]
    fn handle_watched(
        &mut self,
        mail: &[Message<G::Note>],
        sends: &mut Vec<Message<G::Note>>,
    ) -> Handled {
        if let Watching::NotKnownYet(slot) = &self.watching {
            self.watching = match slot.get() {
                Some(Some(watchers)) => Watching::Yes(Box::new(Watch::new(Arc::clone(watchers)))),
                Some(None) => Watching::No,
                // The run has not begun, so this mail is not part of it.
                None => return self.handle_unwatched(mail, sends),
            };
        }
        let Watching::Yes(watch) = &mut self.watching else {
            return self.handle_unwatched(mail, sends);
        };
        let earlier_sends = sends.len();
        let mut handled = Handled::default();
        for message in mail {
            assert!(message.to() == self.address, "{WRONG_RECEIVER}");
            let is_heeded = watch.deliver(&self.cover, message, |message, history| {
                let out = &mut Outbox::new(&self.cover, self.address, sends, Some(history));
                self.role.receive(message, out)
            });
            if is_heeded {
                handled.heeded += 1;
                self.believed_for = message.reason();
            }
        }
        let out = &mut Outbox::new(&self.cover, self.address, sends, Some(&watch.history));
        self.role.drained(out);
        let position = self.address.position(&self.cover);
        watch.end_turn(position, &sends[earlier_sends..]);
        handled.put_back = watch.put_back(sends);
        handled
    }

    #[inline]
    pub(crate) fn believed_for(&self) -> Reason {
        self.believed_for
    }

    /// Whether it has put delayed mail back. Its driver must then give other actors a turn, or the
    /// mail would not be late at all.
    #[inline]
    pub(crate) fn is_delaying(&self) -> bool {
        matches!(&self.watching, Watching::Yes(watch) if watch.is_delaying())
    }
}

const WRONG_RECEIVER: &str = "an actor was handed a message for another";

impl<G: Group + PartialEq> PartialEq for Actor<G> {
    fn eq(&self, other: &Self) -> bool {
        self.address == other.address && self.role == other.role
    }
}

impl<G: Group + Eq> Eq for Actor<G> {}

impl<G: Group + Hash> Hash for Actor<G> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.address.hash(state);
        self.role.hash(state);
    }
}

impl<G: Group + fmt::Debug> fmt::Debug for Actor<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple(self.address.name(&self.cover))
            .field(&self.role)
            .finish()
    }
}
