//! A candidate believes the first thing that it is told, and says so once.

use sudonet_grid::{CandidateId, Cover};

use crate::Outbox;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Candidate {
    pub(crate) truth: Option<bool>,
}

impl Candidate {
    /// The most messages that can wait for it. Each of its groups tells it at most one value, and
    /// so does the runner.
    pub(crate) fn mailbox(cover: &Cover, candidate: CandidateId) -> usize {
        cover.groups_of(candidate).len() + 1
    }

    /// Believes the value and reports it to its groups, unless it has a belief already. Returns
    /// whether the value was heeded.
    pub(crate) fn receive<N>(&mut self, value: bool, out: &mut Outbox<'_, N>) -> bool {
        if self.truth.is_some() {
            return false;
        }
        self.truth = Some(value);
        out.report(value);
        true
    }
}
