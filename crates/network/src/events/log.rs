//! Numbers the messages of a run, and emits their events.

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;
use sudonet_grid::{Cover, GroupId, Outcome, Rung};
use tracing::Level;
use tracing::field::display;
use tracing::subscriber::NoSubscriber;

use super::event::{Detail, Event, Justification, Origin};
use super::span::OwnedSpan;
use crate::{Fault, MessageId};

/// The target of the `run` span, and of the event for each message.
pub const MESSAGE: &str = "sudonet::message";
/// The target of the empty span that marks each quiet, and of an event for each message that had
/// not arrived by then.
pub const QUIET: &str = "sudonet::quiet";
/// The target of the runner's `branch` spans, and of the event that ends each.
pub const SEARCH: &str = "sudonet::search";

thread_local! {
    /// Set only while [`Log::begin`] makes its span, for [`new_run`] to read.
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

/// The cover and schedule of the run that is beginning on this thread.
///
/// A subscriber calls this when it is told of a new `run` span; at any other time there is none. A
/// span's fields could carry a cover only as text.
pub fn new_run() -> Option<(Cover, Schedule)> {
    BEGINNING.with_borrow(Clone::clone)
}

/// Numbers the messages of one run, remembers their origins, and emits their events.
pub struct Log {
    cover: Cover,
    is_traced: bool,
    /// Present until a traced run ends. The lock keeps the events in order.
    emitting: Mutex<Option<Emitting>>,
    /// The origin of each message, at its id minus one.
    origins: Mutex<Vec<Arc<Origin>>>,
    latest_tick: AtomicU32,
}

/// A run's span, and how many events have been emitted in it.
struct Emitting {
    span: OwnedSpan,
    count: u64,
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
        if !is_traced && !needed_anyway {
            return None;
        }
        let emitting = if is_traced {
            Some(Emitting {
                span: OwnedSpan::new(span),
                count: 0,
            })
        } else {
            None
        };
        Some(Self {
            cover: cover.clone(),
            is_traced,
            emitting: Mutex::new(emitting),
            origins: Mutex::default(),
            latest_tick: AtomicU32::new(0),
        })
    }

    /// Closes the run's span, which actors would otherwise hold open until their next run.
    pub fn end(&self) {
        *self.emitting.lock() = None;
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
        let mut origins = self.origins.lock();
        origins.push(Arc::clone(origin));
        origins.len() as MessageId
    }

    /// The origin of a message; a blank one if this run did not send it.
    pub fn origin(&self, id: MessageId) -> Arc<Origin> {
        let Some(position) = id.checked_sub(1) else {
            return Arc::default();
        };
        let origins = self.origins.lock();
        origins.get(position as usize).cloned().unwrap_or_default()
    }

    /// Marks a quiet, with the runner's judgement of it.
    pub fn emit_quiet(&self, outcome: &Outcome) {
        let Some(Emitting { span, .. }) = &*self.emitting.lock() else {
            return;
        };
        let broken = if let Outcome::Unsolvable(found) = outcome {
            found.group().map(GroupId::index)
        } else {
            None
        };
        let outcome = outcome.status().name();
        span.in_scope(|| {
            tracing::debug_span!(target: QUIET, parent: span.get(), "quiet", outcome, broken);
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
        let Some(Emitting { span, count }) = &mut *self.emitting.lock() else {
            return;
        };
        *count += 1;
        self.latest_tick.fetch_max(event.tick, Relaxed);
        let cover = &self.cover;
        let Justification {
            bases,
            hosts,
            candidates,
        } = &origin.justification;
        let Detail {
            kind,
            claim,
            supposing,
            phase,
        } = event.detail;
        let group_name = |&group: &_| cover.group_name(group).escape_debug();
        let candidate_name = |&candidate: &_| cover.candidate_name(candidate).escape_debug();
        // This is a macro because `tracing` needs an event's target and level at compile time.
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
                    bases = spaced(bases, group_name),
                    hosts = spaced(hosts, group_name),
                    candidates = spaced(candidates, candidate_name),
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

/// A list as one field, or no field if it is empty.
fn spaced<T, D: Display>(items: &[T], show: impl Fn(&T) -> D) -> Option<impl tracing::Value> {
    if items.is_empty() {
        return None;
    }
    let list = fmt::from_fn(move |f| {
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                f.write_str(" ")?;
            }
            write!(f, "{}", show(item))?;
        }
        Ok(())
    });
    Some(display(list))
}

/// A bit set as one hexadecimal number, whose bit `i` is candidate `i`.
struct Hex<'a>(&'a [u64]);

impl Display for Hex<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words = self.0.iter().rev().skip_while(|&&word| word == 0);
        write!(f, "{:x}", words.next().unwrap_or(&0))?;
        for word in words {
            write!(f, "{word:016x}")?;
        }
        Ok(())
    }
}
