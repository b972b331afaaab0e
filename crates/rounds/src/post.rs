//! The letters between looper and monitors: their channels, counts and trace events.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use sudonet_grid::{GroupId, Reason, Shape, Stats};
use sudonet_network::events::{Detail, Event, Log, Origin};
use sudonet_network::{Error, MessageId};
use tokio::sync::mpsc::{self, Receiver, Sender, error::TrySendError};

use crate::{CELLS, HOUSES, SHAPE};

const PEERS: usize = 20;
/// What one round can bring a cell: a clear from each peer, its own set, either value of each digit
/// from each of the 27 analysts, and a pause. The seeds, in the first round, are fewer.
const MONITOR_MAILBOX: usize = PEERS + 1 + 27 * 2 * SHAPE.side() + 1;
/// The looper collects once a round, and all that it collects is for some monitor.
const CENTRAL_MAILBOX: usize = CELLS * MONITOR_MAILBOX;

#[derive(Clone, Copy)]
pub(crate) enum Party {
    Runner,
    Looper,
    Monitor(usize),
}

impl Party {
    fn name(self) -> &'static str {
        match self {
            Self::Runner => "runner",
            Self::Looper => "looper",
            Self::Monitor(cell) => SHAPE.cover().group_name(GroupId::new(cell)),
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

#[derive(Clone, Copy)]
pub(crate) struct Letter {
    pub(crate) id: MessageId,
    pub(crate) from: Party,
    /// The monitor that it is meant for in the end.
    pub(crate) cell: usize,
    pub(crate) order: Order,
    pub(crate) reason: Reason,
}

impl Letter {
    pub(crate) fn new(from: Party, cell: usize, order: Order, reason: Reason) -> Self {
        Self { id: 0, from, cell, order, reason }
    }
}

pub(crate) struct Post {
    central: Sender<Letter>,
    monitors: Vec<Sender<Letter>>,
    log: Option<Log>,
    sent: [AtomicU64; Reason::COUNT],
    decided: [AtomicU64; Reason::COUNT],
    heeded: AtomicU64,
    deepest_mailbox: AtomicUsize,
}

impl Post {
    /// Also returns the looper's mailbox, and each monitor's.
    pub(crate) fn open() -> (Self, Receiver<Letter>, Vec<Receiver<Letter>>) {
        let (central, looper) = mpsc::channel(CENTRAL_MAILBOX);
        let (monitors, mailboxes) = (0..CELLS).map(|_| mpsc::channel(MONITOR_MAILBOX)).unzip();
        let log = Log::begin(SHAPE.cover(), false);
        let (sent, decided, heeded, deepest_mailbox) = Default::default();
        (Self { central, monitors, log, sent, decided, heeded, deepest_mailbox }, looper, mailboxes)
    }

    /// A monitor's letter goes to the looper, and any other to its monitor. No send waits.
    pub(crate) fn send(&self, mut letter: Letter, origin: impl FnOnce() -> Origin) -> Result<(), Error> {
        letter.id = self.log.as_ref().map_or(0, |log| log.register(&Arc::new(origin())));
        self.sent[letter.reason.index()].fetch_add(1, Relaxed);
        let mailbox = if let Party::Looper = receiver(&letter) { &self.central } else { &self.monitors[letter.cell] };
        match mailbox.try_send(letter) {
            Err(TrySendError::Full(_)) => Err(Error::mailbox_full(receiver(&letter).name())),
            // A closed mailbox means that its task has ended, which `solve` reports.
            _ => Ok(()),
        }
    }

    /// The origin of a letter that is sent in answer to this one.
    pub(crate) fn answering(&self, letter: &Letter) -> Origin {
        let asked = self.log.as_ref().map(|log| log.origin(letter.id)).unwrap_or_default();
        Origin { tick: asked.tick + 1, causes: vec![letter.id], justification: asked.justification.clone() }
    }

    pub(crate) fn saw_depth(&self, depth: usize) {
        self.deepest_mailbox.fetch_max(depth, Relaxed);
    }

    pub(crate) fn decided(&self, reason: Reason, candidates: u32) {
        self.decided[reason.index()].fetch_add(candidates.into(), Relaxed);
    }

    /// Counts and traces a letter that its receiver has handled.
    pub(crate) fn handled(&self, letter: &Letter, heeded: bool) {
        self.heeded.fetch_add(heeded.into(), Relaxed);
        let Some(log) = &self.log else { return };
        let claim = match letter.order {
            Order::Set(digit) => Some((SHAPE.candidate(letter.cell, digit), true)),
            Order::Clear(digit) => Some((SHAPE.candidate(letter.cell, digit), false)),
            Order::Pause | Order::Analyse(_) => None,
        };
        let (from, to, detail) = (letter.from.name(), receiver(letter).name(), Detail { claim, supposing: None });
        log.emit(
            &Event { id: letter.id, from, to, value: letter, detail, reason: letter.reason, heeded },
            &log.origin(letter.id),
        );
    }

    pub(crate) fn stats(&self) -> Stats {
        let mut stats = Stats::default();
        [stats.sent, stats.decided] =
            [&self.sent, &self.decided].map(|counts| counts.each_ref().map(|count| count.load(Relaxed)));
        (stats.heeded, stats.deepest_mailbox) = (self.heeded.load(Relaxed), self.deepest_mailbox.load(Relaxed));
        stats
    }
}

fn receiver(letter: &Letter) -> Party {
    if let Party::Monitor(_) = letter.from { Party::Looper } else { Party::Monitor(letter.cell) }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = Party::Monitor(self.cell).name();
        match self.order {
            Order::Set(digit) => write!(f, "set {cell}#{}", Shape::symbol(digit)),
            Order::Clear(digit) => write!(f, "clear {cell}#{}", Shape::symbol(digit)),
            Order::Pause => write!(f, "pause"),
            Order::Analyse(house) => write!(f, "analyse {}", HOUSES[house].name()),
        }
    }
}
