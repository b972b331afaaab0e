//! What groups say to each other.

use std::sync::Arc;

use sudonet_grid::{CandidateId, Cover, printable};
use sudonet_network::events::{Detail, Kind};
use sudonet_network::{Message, Note, Value};

use crate::Phase;

/// A note to a conferring group.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Remark {
    /// From the runner: it is this rung's turn.
    Phase(Phase),
    /// From any group to another that holds all its live candidates: "these are all that I have
    /// left".
    #[non_exhaustive]
    Within {
        /// The sender's live candidates.
        live: Arc<[CandidateId]>,
    },
    /// From a base of a family to its hosts: "only these of my candidates are live".
    #[non_exhaustive]
    Confined {
        /// The family's position in the cover.
        family: usize,
        /// The sender's position among its bases.
        base: usize,
        /// A bit for each of the sender's first 64 candidates, in order.
        live: u64,
        /// A bit for each host in which it has a live candidate.
        span: u64,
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
    /// From the runner: it is the turn of nested nets, and these candidates are open.
    ///
    /// This is the only announcement that says anything about the puzzle. The groups use the list
    /// to number their suppositions alike, so that their sets need no room for decided candidates.
    /// They take no candidate's value from it.
    #[non_exhaustive]
    NestedPhase {
        /// The phase.
        phase: Phase,
        /// The candidates that were open at the last quiet, in order.
        open: Arc<[CandidateId]>,
    },
    /// Like `Supposed`, under pairs of suppositions.
    #[non_exhaustive]
    SupposedPairs {
        /// The number of the phase that the wave belongs to.
        wave: u32,
        /// The candidate that both groups hold.
        candidate: CandidateId,
        /// Its value under the pairs.
        truth: bool,
        /// A bit for each pair of the phase's open candidates, with empty stretches left out. Only
        /// this crate reads the layout, and it may change.
        under: Arc<[u64]>,
    },
}

impl Remark {
    /// The remark that a message carries, if it is one.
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
            Self::SupposedPairs {
                candidate,
                truth,
                under,
                ..
            } => {
                let name = printable(cover.candidate_name(*candidate));
                let pairs = count_pairs(under);
                format!("{name} {truth} under {pairs} pairs")
            }
            Self::Phase(phase) | Self::NestedPhase { phase, .. } => format!("phase {}", phase.rung),
            Self::Within { live } => only(cover, live.iter().copied()),
            &Self::Confined {
                family,
                base,
                live,
                span,
            } => only(cover, live_members(cover, family, base, live, span)),
            Self::Supposed {
                candidate, truth, ..
            } => {
                format!("{} {truth}", printable(cover.candidate_name(*candidate)))
            }
        }
    }

    /// A square of pairs is large, and causes are picked without looking at it.
    fn as_cause(&self) -> Self {
        match *self {
            Self::SupposedPairs {
                wave,
                candidate,
                truth,
                ..
            } => Self::SupposedPairs {
                wave,
                candidate,
                truth,
                under: Arc::default(),
            },
            _ => self.clone(),
        }
    }

    fn detail(&self) -> Detail<'_> {
        match self {
            // A square is some 15 kB as text, so a trace has only the count of its pairs.
            &Self::SupposedPairs {
                candidate, truth, ..
            } => Detail {
                kind: Kind::Supposed,
                claim: Some((candidate, truth)),
                ..Detail::default()
            },
            Self::Phase(phase) | Self::NestedPhase { phase, .. } => Detail {
                kind: Kind::Phase,
                phase: Some(phase.rung),
                ..Detail::default()
            },
            Self::Within { .. } | Self::Confined { .. } => Detail {
                kind: Kind::Confined,
                ..Detail::default()
            },
            Self::Supposed {
                candidate,
                truth,
                under,
                ..
            } => Detail {
                kind: Kind::Supposed,
                claim: Some((*candidate, *truth)),
                supposing: Some(under),
                phase: None,
            },
        }
    }
}

#[cfg(feature = "serde")]
impl sudonet_network::WireNote for Remark {
    type Form = Self;

    fn to_wire(&self) -> Self {
        self.clone()
    }

    fn from_wire(form: Self) -> Option<Self> {
        Some(form)
    }
}

/// The candidates that a [`Remark::Confined`] leaves live.
pub(crate) fn live_members(
    cover: &Cover,
    family: usize,
    base: usize,
    live: u64,
    span: u64,
) -> impl Iterator<Item = CandidateId> {
    let family = &cover.families()[family];
    let members = cover.members(family.bases()[base]);
    let hosts = family.hosts_across(base);
    // Past the first 64 members, only the span says anything.
    let is_live = move |&position: &usize| {
        span >> hosts[position] & 1 == 1 && (position >= 64 || live >> position & 1 == 1)
    };
    (0..members.len())
        .filter(is_live)
        .map(move |position| members[position])
}

/// How many pairs a message lists. Each five words are a strip of `squares.rs`: its number, and
/// then its bits.
fn count_pairs(under: &[u64]) -> u32 {
    under
        .chunks(5)
        .flat_map(|listed| &listed[1..])
        .map(|word| word.count_ones())
        .sum()
}

/// Words such as `only r1c1#3 r1c5#3`.
fn only(cover: &Cover, live: impl Iterator<Item = CandidateId>) -> String {
    let mut text = "only".to_owned();
    for member in live {
        text.push(' ');
        text.push_str(&printable(cover.candidate_name(member)));
    }
    text
}
