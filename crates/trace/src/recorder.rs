//! The layer that turns the actors' events into entries.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crossbeam_channel::Sender;
use sudonet_grid::{CandidateId, Cover, GroupId};
use sudonet_network::events::{MESSAGE, QUIET, SEARCH, new_run};
use tracing::field::{Field, Visit};
use tracing::{Event, Subscriber, span};
use tracing_subscriber::layer::{Context, Layer};
use tracing_subscriber::registry::{LookupSpan, SpanRef};

use crate::entry::Ids;
use crate::recording::Item;
use crate::{Branch, BranchOutcome, Error, Header, Message, Recording, Sink};

/// A `tracing-subscriber` layer that hands every message event to a [`Sink`] on another thread.
///
/// No event may be dropped and memory is bounded, so a slow sink slows the run: an actor's thread
/// waits for it. The sink must therefore not wait for the runtime. Causes need every event, down to
/// `TRACE`, so [`Recording::finish`] fails if a filter has kept any from this layer.
#[derive(Debug)]
pub struct Recorder {
    writer: Sender<Item>,
    branches: AtomicU64,
    /// The first run's, which the header carries.
    cover: OnceLock<Cover>,
}

/// Kept in the extensions of `branch` and `run` spans.
#[derive(Clone, Copy)]
struct BranchNumber(u64);

/// Kept in those of a `run` span.
struct RunState {
    cover: Cover,
    has_headers_cover: bool,
    /// Whether no runner has a branch around it, so that its branch ends when it does.
    is_alone: bool,
    events: u64,
}

impl Recorder {
    /// Starts the writer thread. The sink gets its header when the first run begins.
    pub fn start<S: Sink + Send + 'static>(
        header: Header,
        sink: S,
    ) -> Result<(Self, Recording<S>), Error> {
        let (writer, recording) = Recording::start(header, sink)?;
        Ok((
            Self {
                writer,
                branches: AtomicU64::new(0),
                cover: OnceLock::new(),
            },
            recording,
        ))
    }

    /// A send fails only once the writer has stopped, and [`Recording::finish`] reports why.
    fn send(&self, item: Item) {
        _ = self.writer.send(item);
    }
}

impl<S: Subscriber + for<'a> LookupSpan<'a>> Layer<S> for Recorder {
    fn on_new_span(
        &self,
        attributes: &span::Attributes<'_>,
        id: &span::Id,
        context: Context<'_, S>,
    ) {
        let target = attributes.metadata().target();
        let Some(span) = context
            .span(id)
            .filter(|_| [MESSAGE, QUIET, SEARCH].contains(&target))
        else {
            return;
        };
        let (parent, mut fields) = (
            span.parent().and_then(|parent| branch_of(&parent)),
            Fields::default(),
        );
        attributes.record(&mut fields);
        if let Some(outcome) = fields.outcome {
            return self.send(parent.map_or(Item::Starved, |branch| Item::Quiet {
                branch,
                outcome,
                broken: fields.broken,
            }));
        }
        if let Some((cover, schedule)) = new_run() {
            let first = self.cover.get_or_init(|| {
                self.send(Item::FirstRun(cover.clone(), schedule));
                cover.clone()
            });
            let state = RunState {
                has_headers_cover: *first == cover,
                cover,
                is_alone: parent.is_none(),
                events: 0,
            };
            span.extensions_mut().replace(state);
        }
        // A run belongs to the branch around it. A network that is used alone gets one of its own.
        let branch = parent.filter(|_| target == MESSAGE).unwrap_or_else(|| {
            let branch = self.branches.fetch_add(1, Relaxed);
            let Fields {
                guess,
                guess_id,
                message: Message { truth, .. },
                ..
            } = fields;
            self.send(Item::Branch(Branch {
                branch,
                parent,
                guess,
                guess_id,
                truth,
            }));
            branch
        });
        span.extensions_mut().replace(BranchNumber(branch));
    }

    fn on_event(&self, event: &Event<'_>, context: Context<'_, S>) {
        let target = event.metadata().target();
        if ![MESSAGE, QUIET, SEARCH].contains(&target) {
            return;
        }
        let Some((branch, span)) = context
            .event_span(event)
            .and_then(|span| Some((branch_of(&span)?, span)))
        else {
            return self.send(Item::Starved);
        };
        let mut fields = Fields::default();
        event.record(&mut fields);
        let item = match fields.outcome.take() {
            Some(outcome) => Item::BranchEnded {
                branch,
                outcome: Some(outcome),
            },
            None => {
                let mut extensions = span.extensions_mut();
                let message = extensions
                    .get_mut::<RunState>()
                    .and_then(|run| run.next_message(fields));
                match message {
                    None => Item::Starved,
                    Some(message) if target == QUIET => Item::Missed(Message { branch, ..message }),
                    Some(message) => Item::Message(Message { branch, ..message }),
                }
            }
        };
        self.send(item);
    }

    fn on_close(&self, id: span::Id, context: Context<'_, S>) {
        let is_alone = |span: &SpanRef<'_, S>| {
            span.extensions()
                .get::<RunState>()
                .is_some_and(|run| run.is_alone)
        };
        if let Some(branch) = context
            .span(&id)
            .filter(is_alone)
            .and_then(|span| branch_of(&span))
        {
            self.send(Item::BranchEnded {
                branch,
                outcome: None,
            });
        }
    }
}

fn branch_of<'a, S: LookupSpan<'a>>(span: &SpanRef<'a, S>) -> Option<u64> {
    span.extensions().get().map(|&BranchNumber(branch)| branch)
}

impl RunState {
    /// `None` if an earlier event of the run never came.
    fn next_message(
        &mut self,
        Fields {
            mut message,
            ids,
            sequence,
            ..
        }: Fields,
    ) -> Option<Message> {
        self.events += 1;
        let groups = |ids: &[usize]| {
            ids.iter()
                .map(|&id| self.cover.group_name(GroupId::new(id)).to_owned())
                .collect()
        };
        (message.bases, message.hosts) = (groups(&ids.bases), groups(&ids.hosts));
        message.candidates = ids
            .candidates
            .iter()
            .map(|&id| self.cover.candidate_name(CandidateId::new(id)).to_owned())
            .collect();
        message.ids = self.has_headers_cover.then_some(ids);
        (sequence == self.events).then_some(message)
    }
}

#[derive(Default)]
struct Fields {
    message: Message,
    ids: Ids,
    sequence: u64,
    guess: Option<String>,
    guess_id: Option<usize>,
    outcome: Option<BranchOutcome>,
    broken: Option<usize>,
}

impl Visit for Fields {
    fn record_u64(&mut self, field: &Field, value: u64) {
        match field.name() {
            "id" => self.message.id = value as u32,
            "tick" => self.message.tick = value as u32,
            "sequence" => self.sequence = value,
            "from_id" => self.ids.from = Some(value as usize),
            "to_id" => self.ids.to = Some(value as usize),
            "about_id" => self.ids.about = Some(value as usize),
            "guess_id" => self.guess_id = Some(value as usize),
            "broken" => self.broken = Some(value as usize),
            _ => {}
        }
    }

    fn record_bool(&mut self, field: &Field, value: bool) {
        match field.name() {
            "heeded" => self.message.heeded = value,
            "truth" => self.message.truth = Some(value),
            _ => {}
        }
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        let (message, text) = (&mut self.message, value.to_owned());
        match field.name() {
            "from" => message.from = text,
            "to" => message.to = text,
            "reason" => message.reason = text,
            "kind" => message.kind = text,
            "about" => message.about = Some(text),
            "phase" => message.phase = Some(text),
            "fault" => message.fault = Some(text),
            "guess" => self.guess = Some(text),
            "outcome" => self.outcome = value.parse().ok(),
            _ => {}
        }
    }

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        match field.name() {
            "value" => self.message.value = format!("{value:?}"),
            "supposing" => self.message.supposing = Some(format!("{value:?}")),
            "causes" => self.message.causes = numbers(value),
            "base_ids" => self.ids.bases = numbers(value),
            "host_ids" => self.ids.hosts = numbers(value),
            "candidate_ids" => self.ids.candidates = numbers(value),
            _ => {}
        }
    }
}

/// An event's field cannot be a list.
fn numbers<T: std::str::FromStr>(spaced: &dyn fmt::Debug) -> Vec<T> {
    format!("{spaced:?}")
        .split(' ')
        .filter_map(|number| number.parse().ok())
        .collect()
}
