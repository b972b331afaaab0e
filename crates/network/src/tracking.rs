//! Follows each message of a watched run from its sender to its receiver, to learn what a transport
//! did with it. The transport need not report its faults, because they show in what arrives.

use std::collections::HashMap;

use sudonet_grid::Cover;

use crate::{Address, Message, MessageId, Note, Value};

/// What a message that has arrived turns out to be.
pub(crate) enum Arrival {
    /// It was sent, and this is its first arrival.
    First,
    /// The same, but there has been a quiet since it was sent.
    Late,
    /// A copy of one that has arrived.
    Again,
    /// No actor of this run sent it.
    Forged,
}

pub(crate) struct Tracking<N> {
    /// Each message that was sent, by its id. Ids that are given to copies have none.
    sent: Vec<Option<Sent<N>>>,
    in_flight: usize,
    /// The ids on each link, for messages that arrive without theirs. It is filled only on demand.
    links: HashMap<(Address, Address), Vec<MessageId>>,
    /// The ids that are not yet in `links`.
    unlinked: Vec<MessageId>,
    /// How many messages each actor remembered after its last turn, by its position.
    remembered: Vec<usize>,
}

struct Sent<N> {
    message: Message<N>,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    InFlight,
    /// It was still in flight at a quiet.
    Missed,
    Arrived,
}

impl<N: Note> Tracking<N> {
    pub(crate) fn new(cover: &Cover) -> Self {
        Self {
            sent: Vec::new(),
            in_flight: 0,
            links: HashMap::new(),
            unlinked: Vec::new(),
            remembered: vec![0; Address::all(cover).count()],
        }
    }

    pub(crate) fn sent(&mut self, sends: &[Message<N>]) {
        for message in sends {
            let id = message.id() as usize;
            if self.sent.len() <= id {
                self.sent.resize_with(id + 1, || None);
            }
            self.sent[id] = Some(Sent {
                message: message.as_cause(),
                state: State::InFlight,
            });
            self.unlinked.push(message.id());
        }
        self.in_flight += sends.len();
    }

    /// Records an arrival. It also restores the id and reason that the message was sent with, which
    /// a wire format may have left out.
    pub(crate) fn arrived(&mut self, message: &mut Message<N>, cover: &Cover) -> Arrival {
        let Some(id) = self.identify(message, cover) else {
            return Arrival::Forged;
        };
        let Some(sent) = &mut self.sent[id as usize] else {
            return Arrival::Forged;
        };
        message.id = id;
        message.reason = sent.message.reason;
        let state = std::mem::replace(&mut sent.state, State::Arrived);
        if state != State::Arrived {
            self.in_flight -= 1;
        }
        match state {
            State::InFlight => Arrival::First,
            State::Missed => Arrival::Late,
            State::Arrived => Arrival::Again,
        }
    }

    /// Records the length of an actor's history of messages. Returns true if it has shrunk, which
    /// means that the actor was restarted.
    pub(crate) fn update_memory(&mut self, position: usize, remembered: usize) -> bool {
        let before = self.remembered[position];
        self.remembered[position] = remembered;
        remembered < before
    }

    pub(crate) fn has_mail_in_flight(&self) -> bool {
        self.in_flight > 0
    }

    /// At a quiet, marks the messages that have not arrived as missed, and returns them.
    pub(crate) fn missed(&mut self) -> Vec<Message<N>> {
        let mut missed = Vec::new();
        if !self.has_mail_in_flight() {
            return missed;
        }
        for sent in self.sent.iter_mut().flatten() {
            if sent.state != State::Arrived {
                sent.state = State::Missed;
                missed.push(sent.message.clone());
            }
        }
        missed
    }

    /// The id of the sent message that this one is. Its own id may be 0, if the transport has a
    /// wire format of its own, or may be from another run.
    fn identify(&mut self, message: &Message<N>, cover: &Cover) -> Option<MessageId> {
        if let Some(sent) = self.get(message.id())
            && looks_alike(&sent.message, message)
        {
            return Some(message.id());
        }
        self.link_new_messages();
        let ids = self.links.get(&(message.from(), message.to()))?;
        let mut on_link = ids.iter().filter_map(|&id| self.get(id));
        let mut in_flight = on_link.clone().filter(|sent| sent.state != State::Arrived);
        let is_match = |sent: &&Sent<N>| says_the_same(&sent.message, message, cover);
        // Prefer one that is still on its way. If there is none, this may be a copy.
        let sent = in_flight
            .find(is_match)
            .or_else(|| on_link.find(is_match))?;
        Some(sent.message.id())
    }

    fn link_new_messages(&mut self) {
        for id in std::mem::take(&mut self.unlinked) {
            if let Some(Sent { message, .. }) = &self.sent[id as usize] {
                self.links
                    .entry((message.from(), message.to()))
                    .or_default()
                    .push(id);
            }
        }
    }

    fn get(&self, id: MessageId) -> Option<&Sent<N>> {
        self.sent.get(id as usize)?.as_ref()
    }
}

/// Whether a message that was sent and one that has arrived on its link say the same. Notes need
/// not be comparable, so their descriptions are compared.
fn says_the_same<N: Note>(sent: &Message<N>, arrived: &Message<N>, cover: &Cover) -> bool {
    match (sent.value(), arrived.value()) {
        (Value::Note(note), Value::Note(other)) => {
            looks_alike(sent, arrived) && note.describe(cover) == other.as_cause().describe(cover)
        }
        _ => looks_alike(sent, arrived),
    }
}

/// Whether two messages have the same ends, and say the same as far as a quick look can tell.
fn looks_alike<N: Note>(one: &Message<N>, other: &Message<N>) -> bool {
    let has_same_value = match (one.value(), other.value()) {
        (Value::Truth(truth), Value::Truth(other)) => truth == other,
        (Value::Start, Value::Start) => true,
        (Value::Note(note), Value::Note(other)) => note.detail() == other.detail(),
        _ => false,
    };
    has_same_value && one.from() == other.from() && one.to() == other.to()
}
