//! What groups say to each other.

use std::sync::Arc;

use sudonet_grid::{CandidateId, Cover, bits};
use sudonet_network::events::Detail;
use sudonet_network::{Message, Note, Value};

use crate::Phase;

/// A note to a conferring group.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remark {
    /// From the runner: it is this rung's turn.
    Phase(Phase),
    /// From a base of a family to its hosts: "only these of my candidates are live".
    #[non_exhaustive]
    Confined {
        /// The family's position in the cover.
        family: usize,
        /// The sender's position among its bases.
        base: usize,
        /// A bit for each of the sender's candidates, in order.
        live: u64,
    },
    /// To the other groups of a candidate: "under each of these suppositions, it has this value".
    #[non_exhaustive]
    Supposed {
        /// The number of the phase that the wave belongs to.
        wave: u32,
        /// The candidate that both groups hold.
        candidate: CandidateId,
        /// Its value under the suppositions.
        truth: bool,
        /// A bit for each candidate of the cover that is supposed true, 64 to a word.
        under: Arc<[u64]>,
    },
}

impl Remark {
    pub(crate) fn of(message: &Message<Self>) -> Option<&Self> {
        match message.value() {
            Value::Note(remark) => Some(remark),
            _ => None,
        }
    }
}

impl Note for Remark {
    fn describe(&self, cover: &Cover) -> String {
        match self {
            Self::Phase(phase) => format!("phase {}", phase.rung),
            Self::Confined { family, base, live } => {
                let members = cover.members(cover.families()[*family].bases()[*base]);
                bits(*live).fold("only".to_owned(), |text, member| text + " " + cover.candidate_name(members[member]))
            }
            Self::Supposed { candidate, truth, .. } => format!("{} {truth}", cover.candidate_name(*candidate)),
        }
    }

    fn detail(&self) -> Detail<'_> {
        match self {
            Self::Supposed { candidate, truth, under, .. } => {
                Detail { claim: Some((*candidate, *truth)), supposing: Some(under) }
            }
            _ => Detail::default(),
        }
    }
}
