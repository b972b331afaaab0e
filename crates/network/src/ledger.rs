//! What the actors leave for the barrier to collect: beliefs and counts.
//!
//! Each row has one writer, and no actor reads a belief from here, so nothing is deduced through
//! it. Relaxed accesses are enough, because the in-flight count orders them before the barrier.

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
    /// By reason. A candidate sends only reports, so its row is enough, and spares it a shared write.
    sent: [AtomicU64; Reason::COUNT],
}

#[derive(Default)]
pub(crate) struct Row {
    sent: AtomicU32,
    received: AtomicU32,
    heeded: AtomicU32,
    mailbox_peak: AtomicU32,
    /// 0 while open, else 1 for false or 2 for true.
    belief: AtomicU8,
    /// The [`Reason::index`] of the message that it believed.
    believed_for: AtomicU8,
}

impl Row {
    #[inline]
    pub(crate) fn count(&self, received: usize, heeded: usize, sent: usize) {
        for (counter, more) in [
            (&self.received, received),
            (&self.heeded, heeded),
            (&self.sent, sent),
        ] {
            counter.store(counter.load(Relaxed).wrapping_add(more as u32), Relaxed);
        }
    }

    #[inline]
    pub(crate) fn saw_depth(&self, depth: usize) {
        self.mailbox_peak
            .store(self.mailbox_peak.load(Relaxed).max(depth as u32), Relaxed);
    }

    #[inline]
    pub(crate) fn believe(&self, truth: bool, reason: Reason) {
        self.belief.store(1 + u8::from(truth), Relaxed);
        self.believed_for.store(reason.index() as u8, Relaxed);
    }

    fn belief(&self) -> Option<bool> {
        let belief = self.belief.load(Relaxed);
        (belief != 0).then_some(belief == 2)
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
        stats.sent[Reason::Report.index()] += self.rows[..self.candidates]
            .iter()
            .map(|row| u64::from(row.sent.load(Relaxed)))
            .sum::<u64>();
        for row in &self.rows {
            stats.heeded += u64::from(row.heeded.load(Relaxed));
            stats.deepest_mailbox = stats
                .deepest_mailbox
                .max(row.mailbox_peak.load(Relaxed) as usize);
            stats.decided[usize::from(row.believed_for.load(Relaxed))] +=
                u64::from(row.belief().is_some());
        }
        stats
    }

    /// Only for a quiet network, in which no actor is writing.
    pub(crate) fn clear(&self) {
        self.sent.iter().for_each(|count| count.store(0, Relaxed));
        for row in &self.rows {
            for count in [&row.sent, &row.received, &row.heeded, &row.mailbox_peak] {
                count.store(0, Relaxed);
            }
            row.belief.store(0, Relaxed);
        }
    }
}
