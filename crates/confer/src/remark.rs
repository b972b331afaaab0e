//! What groups say to each other.

use std::sync::Arc;

use sudonet_grid::{CandidateId, Cover, printable};
use sudonet_network::events::{Detail, Kind};
use sudonet_network::{Message, Note, Value};

use crate::{Phase, squares};

/// A note to a conferring group.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Remark {
    /// From the runner: it is this rung's turn.
    Phase(Phase),
    /// From any group to another that holds all its live candidates: "these are all that I have left".
    #[doc(hidden)]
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
        #[doc(hidden)]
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
    /// From the runner: it is the turn of nested nets. The list numbers the suppositions, so that the
    /// sets need no room for candidates that are decided.
    #[doc(hidden)]
    #[non_exhaustive]
    NestedPhase {
        /// The phase.
        phase: Phase,
        /// The candidates that were open at the last quiet, in order.
        open: Arc<[CandidateId]>,
    },
    /// Like `Supposed`, under pairs of suppositions.
    #[doc(hidden)]
    #[non_exhaustive]
    SupposedPairs {
        /// The number of the phase that the wave belongs to.
        wave: u32,
        /// The candidate that both groups hold.
        candidate: CandidateId,
        /// Its value under the pairs.
        truth: bool,
        /// A square of bits over the phase's open candidates, in a form of this crate's own.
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
            &Self::SupposedPairs {
                candidate,
                truth,
                ref under,
                ..
            } => {
                format!(
                    "{} {truth} under {} pairs",
                    printable(cover.candidate_name(candidate)),
                    squares::count_pairs(under)
                )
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
    let members = cover
        .members(family.bases()[base])
        .iter()
        .zip(family.hosts_across(base))
        .enumerate();
    let is_live = move |position: usize, host: u8| {
        span >> host & 1 == 1 && (position >= 64 || live >> position & 1 == 1)
    };
    members
        .filter(move |&(position, (_, &host))| is_live(position, host))
        .map(|(_, (&member, _))| member)
}

fn only(cover: &Cover, live: impl Iterator<Item = CandidateId>) -> String {
    live.fold("only".to_owned(), |text, member| {
        text + " " + &printable(cover.candidate_name(member))
    })
}
