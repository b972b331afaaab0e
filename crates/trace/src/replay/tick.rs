//! The traffic of a replay, tick by tick.

use sudonet_grid::{CandidateId, GroupId, Reason, Rung};
use sudonet_network::{Address, Fault};

use super::mail::Mail;
use crate::typed::Typed;

/// The messages of one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tick {
    /// How many were delivered, for each reason that had any.
    pub messages: Vec<(Reason, u32)>,
    /// How many of them were heeded.
    pub heeded: u32,
    /// The groups that sent them. A monitor of `rounds` counts as its cell.
    pub speakers: Vec<GroupId>,
    /// The phase that the runner announced, which means that the network had gone quiet.
    pub phase: Option<Rung>,
    pub(crate) mail: Mail,
}

impl Tick {
    pub(super) fn add(&mut self, message: &Typed) {
        match self
            .messages
            .iter_mut()
            .find(|(reason, _)| *reason == message.reason)
        {
            Some((_, count)) => *count += 1,
            None => self.messages.push((message.reason, 1)),
        }
        if message.heeded {
            self.heeded += 1;
        }
        self.mail.add(message);
        if let Some(group) = message.sending_group() {
            self.speakers.push(group);
        }
        // A delayed announcement arrives long after its phase began.
        if self.phase.is_none() && message.fault != Some(Fault::Delay) {
            self.phase = message.phase;
        }
    }

    /// Sorts its lists, once it has all its messages.
    pub(super) fn tidy(&mut self) {
        self.messages.sort_unstable();
        self.speakers.sort_unstable();
        self.speakers.dedup();
        self.speakers.shrink_to_fit();
    }
}

/// A message that a fault hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FaultedMessage {
    /// What happened to it.
    pub fault: Fault,
    /// When.
    pub tick: u32,
    /// Its sender.
    pub from: Address,
    /// Its receiver.
    pub to: Address,
    /// Why it was sent.
    pub reason: Reason,
    /// The candidate and value that it speaks of, if any.
    pub claim: Option<(CandidateId, bool)>,
}
