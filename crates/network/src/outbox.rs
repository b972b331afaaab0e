//! Where a handler records its sends. The driver performs them afterwards.

use std::convert::Infallible;
use std::sync::Arc;

use sudonet_grid::{CandidateId, Cover, GroupId, Reason};

use crate::events::{Justification, Origin};
use crate::history::History;
use crate::{Address, Message, Value};

/// Collects what one call of a handler sends, and why.
pub struct Outbox<'a, N = Infallible> {
    cover: &'a Cover,
    sender: Address,
    sends: &'a mut Vec<Message<N>>,
    reason: Reason,
    /// Present only while the run is observed, so that causes cost nothing otherwise.
    history: Option<&'a History<N>>,
    /// The causes of the sends that follow, in an observed run.
    origin: Option<Arc<Origin>>,
}

impl<'a, N> Outbox<'a, N> {
    #[inline]
    pub(crate) fn new(
        cover: &'a Cover,
        sender: Address,
        sends: &'a mut Vec<Message<N>>,
        history: Option<&'a History<N>>,
    ) -> Self {
        Self {
            cover,
            sender,
            sends,
            reason: Reason::Custom,
            history,
            origin: None,
        }
    }

    /// The cover that the network is wired for.
    #[inline]
    pub fn cover(&self) -> &'a Cover {
        self.cover
    }

    /// The candidates of the group that is sending.
    #[inline]
    pub fn members(&self) -> &'a [CandidateId] {
        match self.sender {
            Address::Group(group) => self.cover.members(group),
            _ => &[],
        }
    }

    /// Gives the reason for the sends that follow. Their causes are the messages that this group
    /// has heeded in this run and that `is_cause` picks; it is called only in an observed run.
    ///
    /// It only labels those sends for statistics and traces, and changes no deduction. Without it,
    /// the reason is [`Reason::Custom`] and every heeded message is a cause.
    #[inline]
    pub fn because(&mut self, reason: Reason, is_cause: impl Fn(&Message<N>) -> bool) -> &mut Self {
        self.reason = reason;
        if let Some(history) = self.history {
            self.origin = Some(Arc::new(history.origin(is_cause)));
        }
        self
    }

    /// Adds the groups and candidates that justify the reason just given to
    /// [`because`](Self::because). They go into the trace, so `justification` is called only in an
    /// observed run.
    pub fn citing(&mut self, justification: impl FnOnce() -> Justification) -> &mut Self {
        if let Some(origin) = &mut self.origin {
            Arc::make_mut(origin).justification = justification();
        }
        self
    }

    /// Tells one of this group's candidates its value.
    ///
    /// # Panics
    /// If the cover has no such candidate.
    #[inline]
    pub fn tell(&mut self, candidate: CandidateId, truth: bool) {
        Address::Candidate(candidate).assert_in(self.cover);
        self.send(Address::Candidate(candidate), Value::Truth(truth));
    }

    /// Tells all of this group's candidates one value.
    #[inline]
    pub fn tell_all(&mut self, truth: bool) {
        let members = self.members().iter().copied();
        self.send_to_each(members.map(Address::Candidate), || Value::Truth(truth));
    }

    /// Sends a note to another group.
    ///
    /// # Panics
    /// If the cover has no such group.
    #[inline]
    pub fn note(&mut self, group: GroupId, note: N) {
        Address::Group(group).assert_in(self.cover);
        self.send(Address::Group(group), Value::Note(note));
    }

    /// Sends a note along the sender's own links, in a network made by
    /// [`Network::with_actors`](crate::Network::with_actors).
    ///
    /// From a candidate, it goes to each of its groups. From a group, it goes to each of its
    /// candidates whose position in [`members`](Self::members) is chosen.
    #[inline]
    pub fn note_neighbours(&mut self, note: &N, is_chosen: impl Fn(usize) -> bool)
    where
        N: Clone,
    {
        let value = || Value::Note(note.clone());
        if let Address::Candidate(candidate) = self.sender {
            let groups = self.cover.groups_of(candidate).iter().copied();
            self.send_to_each(groups.map(Address::Group), value);
            return;
        }
        for (position, &member) in self.members().iter().enumerate() {
            if is_chosen(position) {
                self.send(Address::Candidate(member), value());
            }
        }
    }

    /// Sends a note to one candidate, in a network made by
    /// [`Network::with_actors`](crate::Network::with_actors).
    ///
    /// # Panics
    /// If the cover has no such candidate.
    #[inline]
    pub fn note_candidate(&mut self, candidate: CandidateId, note: N) {
        Address::Candidate(candidate).assert_in(self.cover);
        self.send(Address::Candidate(candidate), Value::Note(note));
    }

    /// Calls `handler` with an outbox that has no notes, and sends what it records there.
    ///
    /// This lets a kind of group that has notes wrap one that has none. [`Message::without_note`]
    /// converts the mail for it.
    pub fn without_notes<T>(&mut self, handler: impl FnOnce(&mut Outbox<'_>) -> T) -> T {
        let history = self.history.map(History::without_notes);
        let mut sends = Vec::new();
        let mut inner = Outbox::new(self.cover, self.sender, &mut sends, history.as_ref());
        let result = handler(&mut inner);
        self.sends
            .extend(sends.iter().filter_map(Message::without_note));
        result
    }

    /// Tells each group of the sending candidate what it believes.
    #[inline(always)]
    pub(crate) fn report(&mut self, truth: bool) {
        let Address::Candidate(candidate) = self.sender else {
            return;
        };
        self.reason = Reason::Report;
        let groups = self.cover.groups_of(candidate).iter().copied();
        self.send_to_each(groups.map(Address::Group), || Value::Truth(truth));
    }

    #[inline(always)]
    fn send(&mut self, to: Address, value: Value<N>) {
        let earlier_sends = self.sends.len();
        let message = Message::new(self.sender, to, value, self.reason);
        self.sends.push(message);
        if let Some(history) = self.history {
            give_ids(&mut self.sends[earlier_sends..], history, &mut self.origin);
        }
    }

    /// `extend` makes room once, and builds each message where it will stay. That is measurably
    /// faster than a `push` for each, which builds it on the stack and copies it.
    #[inline(always)]
    fn send_to_each(
        &mut self,
        receivers: impl Iterator<Item = Address>,
        value: impl Fn() -> Value<N>,
    ) {
        let earlier_sends = self.sends.len();
        let message_to = |to| Message::new(self.sender, to, value(), self.reason);
        self.sends.extend(receivers.map(message_to));
        if let Some(history) = self.history {
            give_ids(&mut self.sends[earlier_sends..], history, &mut self.origin);
        }
    }
}

/// Registers messages with their causes. Only an observed run does this.
#[cold]
fn give_ids<N>(sent: &mut [Message<N>], history: &History<N>, origin: &mut Option<Arc<Origin>>) {
    for message in sent {
        let origin = origin.get_or_insert_with(|| Arc::new(history.origin(|_| true)));
        message.id = history.log.register(origin);
    }
}
