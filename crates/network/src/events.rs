//! The `tracing` events of a run. Other sudonet engines emit theirs through here, so that there
//! is one set of fields.

use std::fmt::{self, Display};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use sudonet_grid::{CandidateId, Cover, GroupId, Reason};
use tracing::Level;
use tracing::field::display;

use crate::MessageId;
pub use crate::span::OwnedSpan;

/// The target of the `run` span, and of the event for each message.
pub const MESSAGE: &str = "sudonet::message";
/// The target of the runner's `branch` spans, and of the event that ends each.
pub const SEARCH: &str = "sudonet::search";

/// What was known of a message when it was sent. Only observed runs keep it.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// One more than the latest tick that its sender had heard.
    pub tick: u32,
    /// The messages that led to it.
    pub causes: Vec<MessageId>,
    /// What the rule saw.
    pub justification: Justification,
}

/// The groups and candidates that justify a deduction.
#[derive(Clone, Debug, Default)]
pub struct Justification {
    /// The groups that are confined.
    pub bases: Vec<GroupId>,
    /// The groups that they are confined to.
    pub hosts: Vec<GroupId>,
    /// The bases' live candidates, or the supposition that failed.
    pub candidates: Vec<CandidateId>,
}

/// What a message claims, in a form that needs no parsing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Detail<'a> {
    /// A candidate and its truth.
    pub claim: Option<(CandidateId, bool)>,
    /// The suppositions under which the claim holds, as a bit per candidate.
    pub supposing: Option<&'a [u64]>,
}

/// One handled message.
pub struct Event<'a> {
    /// Its number from [`Log::register`].
    pub id: MessageId,
    /// Its sender's name.
    pub from: &'a str,
    /// Its receiver's name.
    pub to: &'a str,
    /// What it says.
    pub value: &'a dyn Display,
    /// What it claims.
    pub detail: Detail<'a>,
    /// Why it was sent.
    pub reason: Reason,
    /// Whether it changed its receiver.
    pub heeded: bool,
}

/// Numbers the messages of one run, remembers their origins, and emits their events.
pub struct Log {
    cover: Cover,
    /// Present if the caller's subscriber listens.
    span: Option<OwnedSpan>,
    origins: Mutex<Vec<Arc<Origin>>>,
    latest_tick: AtomicU32,
}

impl Log {
    /// A log for a new run, if a subscriber is listening or `needed_anyway`.
    pub fn begin(cover: &Cover, needed_anyway: bool) -> Option<Self> {
        let span = tracing::debug_span!(target: MESSAGE, "run");
        let span = span.id().map(|_| OwnedSpan::new(span));
        (span.is_some() || needed_anyway).then(|| Self {
            cover: cover.clone(),
            span,
            origins: Mutex::default(),
            latest_tick: AtomicU32::new(0),
        })
    }

    /// Whether a subscriber is listening.
    pub fn is_traced(&self) -> bool {
        self.span.is_some()
    }

    /// The origin of a message that nothing caused, and that follows all others so far.
    pub fn fresh_origin(&self) -> Arc<Origin> {
        Arc::new(Origin { tick: self.latest_tick.load(Relaxed) + 1, ..Origin::default() })
    }

    /// Numbers a message that is being sent.
    pub fn register(&self, origin: &Arc<Origin>) -> MessageId {
        self.latest_tick.fetch_max(origin.tick, Relaxed);
        let mut origins = self.origins.lock().unwrap_or_else(PoisonError::into_inner);
        origins.push(Arc::clone(origin));
        origins.len() as MessageId
    }

    /// The origin of a message; a blank one if this run did not send it.
    pub fn origin(&self, id: MessageId) -> Arc<Origin> {
        let origins = self.origins.lock().unwrap_or_else(PoisonError::into_inner);
        origins.get((id as usize).wrapping_sub(1)).cloned().unwrap_or_default()
    }

    /// Emits the event for a message that was just handled.
    pub fn emit(&self, event: &Event<'_>, origin: &Origin) {
        let Some(span) = &self.span else { return };
        let (cover, Justification { bases, hosts, candidates }) = (&self.cover, &origin.justification);
        // An event's level is part of its static call site.
        macro_rules! emit_at {
            ($level:expr) => {
                tracing::event!(
                    target: MESSAGE,
                    parent: span.get(),
                    $level,
                    id = event.id,
                    tick = origin.tick,
                    from = event.from,
                    to = event.to,
                    value = %event.value,
                    heeded = event.heeded,
                    reason = event.reason.name(),
                    causes = spaced(&origin.causes, |&id| id),
                    about = event.detail.claim.map(|(candidate, _)| cover.candidate_name(candidate)),
                    truth = event.detail.claim.map(|(_, truth)| truth),
                    supposing = event.detail.supposing.map(|words| display(Hex(words))),
                    bases = spaced(bases, |&group| cover.group_name(group)),
                    hosts = spaced(hosts, |&group| cover.group_name(group)),
                    candidates = spaced(candidates, |&candidate| cover.candidate_name(candidate)),
                )
            };
        }
        span.with_subscriber(|| if event.heeded { emit_at!(Level::DEBUG) } else { emit_at!(Level::TRACE) });
    }
}

/// A list as one field, or no field if it is empty.
fn spaced<T, D: Display>(items: &[T], show: impl Fn(&T) -> D) -> Option<impl tracing::Value> {
    let list = move |f: &mut fmt::Formatter<'_>| {
        items
            .iter()
            .enumerate()
            .try_for_each(|(index, item)| write!(f, "{}{}", if index > 0 { " " } else { "" }, show(item)))
    };
    (!items.is_empty()).then(|| display(fmt::from_fn(list)))
}

/// A bit set as one hexadecimal number, whose bit `i` is candidate `i`.
struct Hex<'a>(&'a [u64]);

impl Display for Hex<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words = self.0.iter().rev().skip_while(|&&word| word == 0);
        write!(f, "{:x}", words.next().unwrap_or(&0))?;
        words.try_for_each(|word| write!(f, "{word:016x}"))
    }
}
