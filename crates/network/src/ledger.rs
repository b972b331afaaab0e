//! What the actors leave for the runner to collect at quiet: beliefs and counts.
//!
//! Each row has one writer, and no actor reads a belief from here, so nothing is deduced through
//! it. Relaxed accesses are enough: an actor updates the count of messages in flight after it has
//! written its row, and the runner reads that count before it reads the row.

use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64, Ordering::Relaxed};

use sudonet_grid::{Marks, Reason, Stats};

use crate::Message;

/// One actor's counts in the current run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActorStats {
    /// The messages that it sent.
    pub sent: u32,
    /// The messages that it took from its mailbox.
    pub received: u32,
    /// Those of them that changed it.
    pub heeded: u32,
    /// The most messages that waited in its mailbox at once.
    pub mailbox_peak: usize,
    /// The most that its mailbox can hold.
    pub mailbox_bound: usize,
}

pub(crate) struct Ledger {
    /// The candidates' rows, then the groups'.
    rows: Box<[Row]>,
    candidates: usize,
    /// The messages of the runner and the groups, by reason. Candidates send only reports, so
    /// theirs are summed from their rows, which saves them a write to shared memory.
    sent: [AtomicU64; Reason::COUNT],
}

const OPEN: u8 = 0;
const FALSE: u8 = 1;
const TRUE: u8 = 2;

/// One actor's belief and counts.
#[derive(Default)]
pub(crate) struct Row {
    sent: AtomicU32,
    received: AtomicU32,
    heeded: AtomicU32,
    mailbox_peak: AtomicU32,
    /// [`OPEN`], [`FALSE`] or [`TRUE`].
    belief: AtomicU8,
    /// The [`Reason::index`] of the message that it believed.
    believed_for: AtomicU8,
}

impl Row {
    #[inline]
    pub(crate) fn count(&self, received: usize, heeded: usize, sent: usize) {
        add(&self.received, received);
        add(&self.heeded, heeded);
        add(&self.sent, sent);
    }

    #[inline]
    pub(crate) fn saw_depth(&self, depth: usize) {
        let peak = self.mailbox_peak.load(Relaxed).max(depth as u32);
        self.mailbox_peak.store(peak, Relaxed);
    }

    #[inline]
    pub(crate) fn believe(&self, truth: bool, reason: Reason) {
        self.belief.store(if truth { TRUE } else { FALSE }, Relaxed);
        self.believed_for.store(reason.index() as u8, Relaxed);
    }

    fn belief(&self) -> Option<bool> {
        match self.belief.load(Relaxed) {
            OPEN => None,
            belief => Some(belief == TRUE),
        }
    }

    pub(crate) fn stats(&self, mailbox_bound: usize) -> ActorStats {
        ActorStats {
            sent: self.sent.load(Relaxed),
            received: self.received.load(Relaxed),
            heeded: self.heeded.load(Relaxed),
            mailbox_peak: self.mailbox_peak.load(Relaxed) as usize,
            mailbox_bound,
        }
    }
}

/// A counter has one writer, so a load and a store are enough. They are cheaper than `fetch_add`.
#[inline]
fn add(counter: &AtomicU32, more: usize) {
    counter.store(counter.load(Relaxed).wrapping_add(more as u32), Relaxed);
}

impl Ledger {
    pub(crate) fn new(candidates: usize, groups: usize) -> Self {
        Self {
            rows: (0..candidates + groups).map(|_| Row::default()).collect(),
            candidates,
            sent: Default::default(),
        }
    }

    #[inline]
    pub(crate) fn rows(&self) -> &[Row] {
        &self.rows
    }

    #[inline]
    pub(crate) fn count_sends<N>(&self, sends: &[Message<N>]) {
        for alike in sends.chunk_by(|a, b| a.reason() == b.reason()) {
            self.sent[alike[0].reason().index()].fetch_add(alike.len() as u64, Relaxed);
        }
    }

    pub(crate) fn marks(&self) -> Marks {
        self.rows[..self.candidates]
            .iter()
            .map(Row::belief)
            .collect()
    }

    pub(crate) fn stats(&self) -> Stats {
        let mut stats = Stats::default();
        stats.tasks = self.rows.len();
        stats.sent = self.sent.each_ref().map(|count| count.load(Relaxed));
        for row in &self.rows[..self.candidates] {
            stats.sent[Reason::Report.index()] += u64::from(row.sent.load(Relaxed));
        }
        for row in &self.rows {
            stats.heeded += u64::from(row.heeded.load(Relaxed));
            let peak = row.mailbox_peak.load(Relaxed) as usize;
            stats.deepest_mailbox = stats.deepest_mailbox.max(peak);
            if row.belief().is_some() {
                stats.decided[usize::from(row.believed_for.load(Relaxed))] += 1;
            }
        }
        stats
    }

    /// Only for a quiet network, in which no actor is writing.
    pub(crate) fn clear(&self) {
        for count in &self.sent {
            count.store(0, Relaxed);
        }
        for row in &self.rows {
            for count in [&row.sent, &row.received, &row.heeded, &row.mailbox_peak] {
                count.store(0, Relaxed);
            }
            row.belief.store(OPEN, Relaxed);
        }
    }
}
