//! Counts a trace's messages, and works out how its solve went, as the entries go by.

use sudonet_grid::Status;
use sudonet_trace::{BranchOutcome, Entry};

use crate::severity::Severity;

/// What the entries of a trace have shown so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct TraceTally {
    messages: u64,
    is_solved: bool,
}

impl TraceTally {
    /// Takes the next entry.
    pub fn count(&mut self, entry: &Entry) {
        match entry {
            Entry::Message(_) => self.messages += 1,
            // A program may save a trace with no verdict. Then a solved branch counts as success.
            Entry::Outcome {
                outcome: BranchOutcome::Solved,
                ..
            } => self.is_solved = true,
            // Any other verdict overrules a solved branch: a puzzle may have several solutions.
            Entry::End(end) if end.status.is_some_and(|status| status != Status::Solved) => {
                self.is_solved = false;
            }
            _ => {}
        }
    }

    /// How many messages there have been.
    pub fn messages(&self) -> u64 {
        self.messages
    }

    /// How the solve went, once the whole trace has been counted.
    pub fn severity(&self) -> Severity {
        if self.is_solved {
            Severity::Fine
        } else {
            Severity::Unsolved
        }
    }
}
