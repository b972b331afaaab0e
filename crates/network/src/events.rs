//! The `tracing` events of a run. Other sudonet engines emit theirs through here, so that there
//! is one set of fields.

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sudonet_grid::{CandidateId, Cover, GroupId, Outcome, Reason, Rung};
use tracing::Level;
use tracing::field::display;
use tracing::subscriber::NoSubscriber;

pub use crate::span::OwnedSpan;
use crate::{Address, Fault, MessageId};

/// The target of the `run` span, and of the event for each message.
pub const MESSAGE: &str = "sudonet::message";
/// The target of the empty span that marks each quiet, and of an event for each message that had
/// not arrived by then. Unless mail is lost, every event of a network is a delivery.
pub const QUIET: &str = "sudonet::quiet";
/// The target of the runner's `branch` spans, and of the event that ends each.
pub const SEARCH: &str = "sudonet::search";

thread_local! {
    static BEGINNING: RefCell<Option<(Cover, Schedule)>> = const { RefCell::new(None) };
}

/// What carries the messages of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schedule {
    /// Tasks and channels.
    Tokio,
    /// A [`Simulator`](crate::Simulator).
    Simulator,
    /// Whoever holds the [`Runner`](crate::Runner).
    OwnTransport,
}

/// The cover and schedule of the `run` span that this thread is making. A span's fields could carry
/// them only as text.
pub fn new_run() -> Option<(Cover, Schedule)> {
    BEGINNING.with_borrow(Clone::clone)
}

/// An outcome's name in events and traces.
pub fn outcome_name(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Solved(_) => "solved",
        Outcome::Stalled(_) => "stalled",
        Outcome::Unsolvable(_) => "unsolvable",
    }
}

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

/// What sort of thing a message says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// A candidate's value.
    Truth,
    /// The run has begun.
    Start,
    /// It is a rung's turn.
    Phase,
    /// Only some of the sender's candidates are live.
    Confined,
    /// A candidate's value under some suppositions.
    Supposed,
    /// Anything else.
    #[default]
    Note,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 6] = [
        Self::Truth,
        Self::Start,
        Self::Phase,
        Self::Confined,
        Self::Supposed,
        Self::Note,
    ];

    /// Its name in events and traces.
    pub fn name(self) -> &'static str {
        ["truth", "start", "phase", "confined", "supposed", "note"][self as usize]
    }
}

/// What a message says, in a form that needs no parsing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Detail<'a> {
    /// Its sort.
    pub kind: Kind,
    /// A candidate and its truth.
    pub claim: Option<(CandidateId, bool)>,
    /// The suppositions under which the claim holds, as a bit per candidate.
    pub supposing: Option<&'a [u64]>,
    /// The rung whose turn it is.
    pub phase: Option<Rung>,
}

/// A sender or a receiver.
#[derive(Clone, Copy, Debug)]
pub struct Party<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its position in [`Address::all`], if it has one.
    pub id: Option<usize>,
}

impl<'a> Party<'a> {
    /// The actor, or the runner, at an address.
    pub fn at(address: Address, cover: &'a Cover) -> Self {
        Self {
            name: address.name(cover),
            id: address.position_in(cover),
        }
    }
}

/// One handled message.
pub struct Event<'a> {
    /// Its number from [`Log::register`].
    pub id: MessageId,
    /// Its origin's tick, plus any delay.
    pub tick: u32,
    /// Its sender.
    pub from: Party<'a>,
    /// Its receiver.
    pub to: Party<'a>,
    /// What it says, for people.
    pub value: &'a dyn Display,
    /// What it says, for programs.
    pub detail: Detail<'a>,
    /// Why it was sent.
    pub reason: Reason,
    /// Whether it changed its receiver.
    pub heeded: bool,
    /// What was done to it.
    pub fault: Option<Fault>,
}

/// Numbers the messages of one run, remembers their origins, and emits their events.
pub struct Log {
    cover: Cover,
    is_traced: bool,
    /// The run's span until the run ends, and the count of its events. The lock keeps them in order.
    emitting: Mutex<Option<(OwnedSpan, u64)>>,
    origins: Mutex<Vec<Arc<Origin>>>,
    latest_tick: AtomicU32,
}

impl Log {
    /// A log for a new run, if a subscriber is listening or `needed_anyway`.
    pub fn begin(cover: &Cover, schedule: Schedule, needed_anyway: bool) -> Option<Self> {
        static RUNS: AtomicU64 = AtomicU64::new(1);
        BEGINNING.set(Some((cover.clone(), schedule)));
        let span = tracing::debug_span!(target: MESSAGE, "run", id = RUNS.fetch_add(1, Relaxed));
        BEGINNING.set(None);
        // Once any subscriber has wanted this span, `tracing` makes it even where there is none.
        let is_traced =
            span.with_subscriber(|(_, subscriber)| !subscriber.is::<NoSubscriber>()) == Some(true);
        (is_traced || needed_anyway).then(|| Self {
            cover: cover.clone(),
            is_traced,
            emitting: Mutex::new(is_traced.then(|| (OwnedSpan::new(span), 0))),
            origins: Mutex::default(),
            latest_tick: AtomicU32::new(0),
        })
    }

    /// Closes the run's span, which actors would otherwise hold open until their next run.
    pub fn end(&self) {
        lock(&self.emitting).take();
    }

    /// Whether a subscriber is listening.
    pub fn is_traced(&self) -> bool {
        self.is_traced
    }

    /// The origin of a message that nothing caused, and that follows all others so far.
    pub fn fresh_origin(&self) -> Arc<Origin> {
        Arc::new(Origin {
            tick: self.latest_tick.load(Relaxed) + 1,
            ..Origin::default()
        })
    }

    /// Numbers a message that is being sent.
    pub fn register(&self, origin: &Arc<Origin>) -> MessageId {
        self.latest_tick.fetch_max(origin.tick, Relaxed);
        let mut origins = lock(&self.origins);
        origins.push(Arc::clone(origin));
        origins.len() as MessageId
    }

    /// The origin of a message; a blank one if this run did not send it.
    pub fn origin(&self, id: MessageId) -> Arc<Origin> {
        lock(&self.origins)
            .get((id as usize).wrapping_sub(1))
            .cloned()
            .unwrap_or_default()
    }

    /// Marks a quiet, with the runner's judgement of it.
    pub fn emit_quiet(&self, outcome: &Outcome) {
        let Some((span, _)) = &*lock(&self.emitting) else {
            return;
        };
        let broken = if let Outcome::Unsolvable(found) = outcome {
            found.group().map(GroupId::index)
        } else {
            None
        };
        let outcome = outcome_name(outcome);
        span.in_scope(|| {
            drop(tracing::debug_span!(target: QUIET, parent: span.get(), "quiet", outcome, broken))
        });
    }

    /// Emits the event for a message that was just handled.
    pub fn emit(&self, event: &Event<'_>, origin: &Origin) {
        self.emit_event(event, origin, true);
    }

    /// Emits the event for a message that had not arrived by the latest quiet. It may yet arrive.
    pub(crate) fn emit_missed(&self, event: &Event<'_>, origin: &Origin) {
        self.emit_event(event, origin, false);
    }

    fn emit_event(&self, event: &Event<'_>, origin: &Origin, has_arrived: bool) {
        let Some((span, count)) = &mut *lock(&self.emitting) else {
            return;
        };
        *count += 1;
        self.latest_tick.fetch_max(event.tick, Relaxed);
        let (
            cover,
            Justification {
                bases,
                hosts,
                candidates,
            },
        ) = (&self.cover, &origin.justification);
        let Detail {
            kind,
            claim,
            supposing,
            phase,
        } = event.detail;
        // An event's target and level are part of its static call site.
        macro_rules! emit_at {
            ($target:expr, $level:expr) => {
                tracing::event!(
                    target: $target,
                    parent: span.get(),
                    $level,
                    id = event.id,
                    tick = event.tick,
                    from = event.from.name,
                    to = event.to.name,
                    value = %event.value,
                    heeded = event.heeded,
                    reason = event.reason.name(),
                    causes = spaced(&origin.causes, |&id| id),
                    about = claim.map(|(candidate, _)| cover.candidate_name(candidate)),
                    truth = claim.map(|(_, truth)| truth),
                    supposing = supposing.map(|words| display(Hex(words))),
                    bases = spaced(bases, |&group| cover.group_name(group).escape_debug()),
                    hosts = spaced(hosts, |&group| cover.group_name(group).escape_debug()),
                    candidates = spaced(candidates, |&candidate| cover.candidate_name(candidate).escape_debug()),
                    fault = event.fault.map(Fault::name),
                    kind = kind.name(),
                    phase = phase.map(Rung::name),
                    sequence = *count,
                    from_id = event.from.id,
                    to_id = event.to.id,
                    about_id = claim.map(|(candidate, _)| candidate.index()),
                    base_ids = spaced(bases, |group| group.index()),
                    host_ids = spaced(hosts, |group| group.index()),
                    candidate_ids = spaced(candidates, |candidate| candidate.index()),
                )
            };
        }
        span.in_scope(|| {
            if !has_arrived {
                emit_at!(QUIET, Level::DEBUG);
            } else if event.heeded {
                emit_at!(MESSAGE, Level::DEBUG);
            } else {
                emit_at!(MESSAGE, Level::TRACE);
            }
        });
    }
}

pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A list as one field, or no field if it is empty.
fn spaced<T, D: Display>(items: &[T], show: impl Fn(&T) -> D) -> Option<impl tracing::Value> {
    let list = move |f: &mut fmt::Formatter<'_>| {
        items.iter().enumerate().try_for_each(|(index, item)| {
            write!(f, "{}{}", if index > 0 { " " } else { "" }, show(item))
        })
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
