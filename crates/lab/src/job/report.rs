//! The results of one chunk of records.

use sudonet_formats::Complaint;
use sudonet_grid::{Answer, AnyVerdict};

use crate::{Caveat, Severity, Tally};

/// The results of one chunk of records, ready to be printed.
#[derive(Debug, Default)]
pub struct Report {
    /// Each record's result, in the job's format.
    pub out: Vec<u8>,
    /// Errors and warnings, each of which names its record.
    pub complaints: Vec<Complaint>,
    /// Warnings that many records may share. [`Told`](crate::Told) drops the repeats.
    pub caveats: Vec<Caveat>,
    /// The counts for the summary.
    pub tally: Tally,
    /// How its worst record went.
    pub severity: Severity,
    /// The line of the input on which its last record starts.
    pub last_line: u64,
    /// Whether any of its sudokus is a variant.
    pub has_variants: bool,
}

impl Report {
    /// Counts one record under a word of the summary.
    #[inline]
    pub(super) fn count(&mut self, word: &'static str, severity: Severity) {
        self.severity = self.severity.max(severity);
        self.tally.count(word);
    }

    /// Counts one answer under its status, with what it cost.
    #[inline]
    pub(super) fn count_answer<V: AnyVerdict>(&mut self, answer: Answer<V>) {
        let status = answer.verdict.status();
        self.severity = self.severity.max(status.into());
        self.tally
            .count_answer(status, answer.guesses, answer.stats);
    }
}
