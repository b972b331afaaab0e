//! The messages between looper and monitors: their channels, counts and trace events.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use sudonet_grid::{GroupId, Reason, Shape, Stats};
use sudonet_network::events::{Detail, Event, Kind, Log, Origin, Party, Schedule};
use sudonet_network::{Address, Error, MessageId};
use tokio::sync::mpsc::{self, Receiver, Sender, error::TrySendError};

use crate::board::{CELLS, HOUSES, SHAPE};

/// How many other cells share a row, column or box with a cell.
const PEERS: usize = 20;
/// What one round can bring a cell: a clear from each peer, its own set, either value of each digit
/// from each of the 27 analysts, and a pause. The seeds, in the first round, are fewer.
const MONITOR_MAILBOX: usize = PEERS + 1 + 27 * 2 * SHAPE.side() + 1;
/// The looper collects once a round, and all that it collects is for some monitor.
const CENTRAL_MAILBOX: usize = CELLS * MONITOR_MAILBOX;

#[derive(Clone, Copy)]
pub(crate) enum Actor {
    Runner,
    Looper,
    Monitor(usize),
}

impl Actor {
    /// In a trace, a monitor has the name and number of its cell's group.
    fn party(self) -> Party<'static> {
        match self {
            Self::Runner => Party::at(Address::Runner, SHAPE.cover()),
            Self::Looper => Party {
                name: "looper",
                id: None,
            },
            Self::Monitor(cell) => Party::at(Address::Group(GroupId::new(cell)), SHAPE.cover()),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Order {
    Set(u8),
    Clear(u8),
    Pause,
    Analyse(usize),
}

impl Order {
    /// The order that gives a cell's digit this value.
    pub(crate) fn decide(digit: u8, truth: bool) -> Self {
        if truth {
            Self::Set(digit)
        } else {
            Self::Clear(digit)
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Message {
    pub(crate) id: MessageId,
    pub(crate) from: Actor,
    /// The monitor that it is meant for. It may go by way of the looper.
    pub(crate) cell: usize,
    pub(crate) order: Order,
    pub(crate) reason: Reason,
}

impl Message {
    pub(crate) fn new(from: Actor, cell: usize, order: Order, reason: Reason) -> Self {
        Self {
            id: 0,
            from,
            cell,
            order,
            reason,
        }
    }
}

/// The receiving ends of the channels.
pub(crate) struct Receivers {
    pub(crate) looper: Receiver<Message>,
    pub(crate) monitors: Vec<Receiver<Message>>,
}

/// The sending ends, with the counts of what goes through them.
pub(crate) struct Mailboxes {
    central: Sender<Message>,
    monitors: Vec<Sender<Message>>,
    log: Option<Log>,
    sent: [AtomicU64; Reason::COUNT],
    decided: [AtomicU64; Reason::COUNT],
    heeded: AtomicU64,
    deepest_mailbox: AtomicUsize,
}

impl Mailboxes {
    pub(crate) fn open() -> (Self, Receivers) {
        let (central, looper) = mpsc::channel(CENTRAL_MAILBOX);
        let (senders, monitors) = (0..CELLS).map(|_| mpsc::channel(MONITOR_MAILBOX)).unzip();
        let mailboxes = Self {
            central,
            monitors: senders,
            log: Log::begin(SHAPE.cover(), Schedule::Tokio, false),
            sent: Default::default(),
            decided: Default::default(),
            heeded: AtomicU64::new(0),
            deepest_mailbox: AtomicUsize::new(0),
        };
        (mailboxes, Receivers { looper, monitors })
    }

    /// A monitor's message goes to the looper, and any other to its monitor. No send waits.
    ///
    /// `origin` is called only if the run is traced.
    pub(crate) fn send(
        &self,
        mut message: Message,
        origin: impl FnOnce() -> Origin,
    ) -> Result<(), Error> {
        if let Some(log) = &self.log {
            message.id = log.register(&Arc::new(origin()));
        }
        self.sent[message.reason.index()].fetch_add(1, Relaxed);
        let mailbox = if let Actor::Looper = receiver(&message) {
            &self.central
        } else {
            &self.monitors[message.cell]
        };
        match mailbox.try_send(message) {
            Err(TrySendError::Full(_)) => Err(Error::mailbox_full(
                message.from.party().name,
                receiver(&message).party().name,
            )),
            // A closed mailbox means that its task has ended, which `solve` reports.
            _ => Ok(()),
        }
    }

    /// The origin of a message that is sent in answer to this one.
    pub(crate) fn answering(&self, message: &Message) -> Origin {
        let asked = match &self.log {
            Some(log) => log.origin(message.id),
            None => Arc::default(),
        };
        Origin {
            tick: asked.tick + 1,
            causes: vec![message.id],
            justification: asked.justification.clone(),
        }
    }

    pub(crate) fn saw_depth(&self, depth: usize) {
        self.deepest_mailbox.fetch_max(depth, Relaxed);
    }

    pub(crate) fn decided(&self, reason: Reason, candidates: u32) {
        self.decided[reason.index()].fetch_add(candidates.into(), Relaxed);
    }

    /// Counts and traces a message that its receiver has handled.
    pub(crate) fn handled(&self, message: &Message, heeded: bool) {
        self.heeded.fetch_add(heeded.into(), Relaxed);
        let Some(log) = &self.log else { return };
        let claim = match message.order {
            Order::Set(digit) => Some((SHAPE.candidate(message.cell, digit), true)),
            Order::Clear(digit) => Some((SHAPE.candidate(message.cell, digit), false)),
            Order::Pause | Order::Analyse(_) => None,
        };
        let detail = Detail {
            kind: if claim.is_some() {
                Kind::Truth
            } else {
                Kind::Note
            },
            claim,
            ..Detail::default()
        };
        let origin = log.origin(message.id);
        let event = Event {
            id: message.id,
            tick: origin.tick,
            from: message.from.party(),
            to: receiver(message).party(),
            value: message,
            detail,
            reason: message.reason,
            heeded,
            fault: None,
        };
        log.emit(&event, &origin);
    }

    pub(crate) fn stats(&self) -> Stats {
        let mut stats = Stats::default();
        stats.sent = self.sent.each_ref().map(|count| count.load(Relaxed));
        stats.decided = self.decided.each_ref().map(|count| count.load(Relaxed));
        stats.heeded = self.heeded.load(Relaxed);
        stats.deepest_mailbox = self.deepest_mailbox.load(Relaxed);
        stats
    }
}

fn receiver(message: &Message) -> Actor {
    if let Actor::Monitor(_) = message.from {
        Actor::Looper
    } else {
        Actor::Monitor(message.cell)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = Actor::Monitor(self.cell).party().name;
        match self.order {
            Order::Set(digit) => write!(f, "set {cell}#{}", Shape::symbol(digit)),
            Order::Clear(digit) => write!(f, "clear {cell}#{}", Shape::symbol(digit)),
            Order::Pause => write!(f, "pause"),
            Order::Analyse(house) => write!(f, "analyse {}", HOUSES[house].name()),
        }
    }
}
