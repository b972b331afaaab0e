//! One actor's mail in a *watched* run: one that is observed, traced or given faults.
//!
//! Each message is identified, given any fault that the plan has for it, handed to the actor, and
//! then reported. Other runs never come here.

use std::collections::HashMap;
use std::sync::Arc;

use sudonet_grid::Cover;

use crate::history::History;
use crate::watchers::{Identified, Watchers};
use crate::{Address, Fault, Message, MessageId, Note};

/// One actor's part in a watched run.
#[derive(Clone)]
pub(crate) struct Watch<N> {
    watchers: Arc<Watchers<N>>,
    pub(crate) history: History<N>,
    /// How many messages have come from each sender, if there are faults.
    arrivals: HashMap<Address, u32>,
    /// The turns that each delayed message has waited.
    waited: HashMap<MessageId, u32>,
    /// Delayed messages to put back. Each left room in the mailbox when it was taken.
    to_put_back: Vec<Message<N>>,
}

impl<N: Note> Watch<N> {
    pub(crate) fn new(watchers: Arc<Watchers<N>>) -> Self {
        Self {
            history: History::new(Arc::clone(&watchers.log)),
            watchers,
            arrivals: HashMap::new(),
            waited: HashMap::new(),
            to_put_back: Vec::new(),
        }
    }

    pub(crate) fn is_delaying(&self) -> bool {
        !self.waited.is_empty()
    }

    /// Ends an actor's turn, in which it sent these messages.
    pub(crate) fn end_turn(&self, position: usize, sends: &[Message<N>]) {
        self.watchers.track_sends(sends);
        self.watchers.update_memory(position, self.history.len());
    }

    /// Adds the delayed messages to the actor's sends, and says how many they are.
    pub(crate) fn put_back(&mut self, sends: &mut Vec<Message<N>>) -> usize {
        let count = self.to_put_back.len();
        sends.append(&mut self.to_put_back);
        count
    }

    /// Gives a message to the handler as often as its fate says, and returns whether it was heeded.
    pub(crate) fn deliver(
        &mut self,
        cover: &Cover,
        message: &Message<N>,
        mut handler: impl FnMut(&Message<N>, &History<N>) -> bool,
    ) -> bool {
        let Identified {
            message,
            fault: in_transport,
        } = self.watchers.identify(cover, message);
        if in_transport == Some(Fault::Forge) {
            return self.hand_over(cover, &message, in_transport, &mut handler);
        }
        // A message that was put back has had its fate decided already.
        if let Some(turns) = self.waited.remove(&message.id) {
            if turns < Fault::DELAY_TURNS {
                self.hold_back(message, turns + 1);
                return false;
            }
            return self.hand_over(cover, &message, Some(Fault::Delay), &mut handler);
        }
        let position = message.to().position(cover);
        let has_forgotten = self.watchers.update_memory(position, self.history.len());
        if has_forgotten {
            return self.hand_over(cover, &message, Some(Fault::Restart), &mut handler);
        }
        match self.planned_fault(cover, &message) {
            None => self.hand_over(cover, &message, in_transport, &mut handler),
            Some(Fault::Delay) if in_transport.is_none() => {
                self.hold_back(message, 1);
                false
            }
            // A message is reported with one fault at most, and the transport's comes first.
            Some(Fault::Delay) => self.hand_over(cover, &message, in_transport, &mut handler),
            Some(Fault::Duplicate) => {
                let mut copy = message.clone();
                copy.id = self.watchers.number_copy(message.id);
                let first = self.hand_over(cover, &message, in_transport, &mut handler);
                let second = self.hand_over(cover, &copy, Some(Fault::Duplicate), &mut handler);
                first || second
            }
            lost => self.hand_over(cover, &message, lost, &mut handler),
        }
    }

    fn planned_fault(&mut self, cover: &Cover, message: &Message<N>) -> Option<Fault> {
        let faults = self.watchers.faults.as_ref()?;
        let arrivals = self.arrivals.entry(message.from()).or_default();
        let earlier = *arrivals;
        *arrivals += 1;
        faults.fate(cover, message, earlier)
    }

    fn hold_back(&mut self, message: Message<N>, turns: u32) {
        // It is in flight again, so the transport may yet lose it.
        self.watchers.track_sends(std::slice::from_ref(&message));
        self.waited.insert(message.id, turns);
        self.to_put_back.push(message);
    }

    /// Runs the handler, unless the fault loses the message, and reports the delivery.
    fn hand_over(
        &mut self,
        cover: &Cover,
        message: &Message<N>,
        fault: Option<Fault>,
        handler: &mut impl FnMut(&Message<N>, &History<N>) -> bool,
    ) -> bool {
        let origin = self.watchers.log.origin(message.id());
        let mut tick = origin.tick;
        if fault == Some(Fault::Delay) {
            tick += Fault::DELAY_TURNS;
        }
        let is_lost = matches!(fault, Some(Fault::Drop | Fault::Crash));
        let heeded = if is_lost {
            false
        } else {
            let handle = |history: &History<N>| handler(message, history);
            self.history.hear(message.as_cause(), tick, handle)
        };
        self.watchers
            .report(cover, message, &origin, tick, heeded, fault);
        heeded
    }
}
