//! What is said of one message in its event.

use std::fmt::Display;

use sudonet_grid::{CandidateId, Cover, GroupId, Reason, Rung};

use crate::{Address, Fault, MessageId};

/// What was known of a message when it was sent. Only observed runs keep it.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// One more than the latest tick that its sender had heard.
    pub tick: u32,
    /// The messages that led to it.
    pub causes: Vec<MessageId>,
    /// What the rule saw.
    pub justification: Justification,
}

/// The groups and candidates that justify a deduction.
#[derive(Clone, Debug, Default)]
pub struct Justification {
    /// The groups whose live candidates all lie in the hosts.
    pub bases: Vec<GroupId>,
    /// The groups that hold those candidates, and so lose their others.
    pub hosts: Vec<GroupId>,
    /// The bases' live candidates, or the supposition that failed.
    pub candidates: Vec<CandidateId>,
}

/// What sort of thing a message says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// A candidate's value.
    Truth,
    /// The run has begun.
    Start,
    /// The rules of one rung may now run.
    Phase,
    /// Only some of the sender's candidates are live.
    Confined,
    /// A candidate's value under some suppositions.
    Supposed,
    /// Anything else.
    #[default]
    Note,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 6] = [
        Self::Truth,
        Self::Start,
        Self::Phase,
        Self::Confined,
        Self::Supposed,
        Self::Note,
    ];

    /// Its name in events and traces.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// What a message says, in a form that needs no parsing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Detail<'a> {
    /// Its sort.
    pub kind: Kind,
    /// A candidate and its truth.
    pub claim: Option<(CandidateId, bool)>,
    /// The suppositions under which the claim holds, as a bit per candidate.
    pub supposing: Option<&'a [u64]>,
    /// The rung whose rules may now run.
    pub phase: Option<Rung>,
}

/// A sender or a receiver.
#[derive(Clone, Copy, Debug)]
pub struct Party<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its position in [`Address::all`], if it has one.
    pub id: Option<usize>,
}

impl<'a> Party<'a> {
    /// The actor, or the runner, at an address.
    pub fn at(address: Address, cover: &'a Cover) -> Self {
        Self {
            name: address.name(cover),
            id: address.position_in(cover),
        }
    }
}

/// One handled message.
pub struct Event<'a> {
    /// Its number from [`Log::register`](super::Log::register).
    pub id: MessageId,
    /// Its origin's tick, plus any delay.
    pub tick: u32,
    /// Its sender.
    pub from: Party<'a>,
    /// Its receiver.
    pub to: Party<'a>,
    /// What it says, for people.
    pub value: &'a dyn Display,
    /// What it says, for programs.
    pub detail: Detail<'a>,
    /// Why it was sent.
    pub reason: Reason,
    /// Whether it changed its receiver.
    pub heeded: bool,
    /// What was done to it.
    pub fault: Option<Fault>,
}
