//! The layer that turns the actors' events into entries.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crossbeam_channel::Sender;
use sudonet_grid::{CandidateId, Cover, GroupId};
use sudonet_network::events::{MESSAGE, QUIET, SEARCH, Schedule, new_run};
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

/// Kept in the extensions of a `run` span.
struct RunState {
    cover: Cover,
    /// Whether its cover is the one in the header, which a message's ids refer to.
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
        let recorder = Self {
            writer,
            branches: AtomicU64::new(0),
            cover: OnceLock::new(),
        };
        Ok((recorder, recording))
    }

    /// The first run also tells the writer its cover, for the header.
    fn begin_run(&self, cover: Cover, schedule: Schedule, is_alone: bool) -> RunState {
        let first_cover = self.cover.get_or_init(|| {
            self.send(Item::FirstRun(cover.clone(), schedule));
            cover.clone()
        });
        RunState {
            has_headers_cover: *first_cover == cover,
            cover,
            is_alone,
            events: 0,
        }
    }

    /// Returns the new branch's number.
    fn begin_branch(&self, parent: Option<u64>, fields: Fields) -> u64 {
        let branch = self.branches.fetch_add(1, Relaxed);
        self.send(Item::Branch(Branch {
            branch,
            parent,
            guess: fields.guess,
            guess_id: fields.guess_id,
            truth: fields.message.truth,
        }));
        branch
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
        if !is_ours(target) {
            return;
        }
        let Some(span) = context.span(id) else {
            return;
        };
        let parent = span.parent().and_then(|parent| branch_of(&parent));
        let mut fields = Fields::default();
        attributes.record(&mut fields);

        // A span with an outcome says that the branch around it has gone quiet.
        if let Some(outcome) = fields.outcome {
            let broken = fields.broken;
            match parent {
                Some(branch) => self.send(Item::Quiet {
                    branch,
                    outcome,
                    broken,
                }),
                None => self.send(Item::Starved),
            }
            return;
        }
        if let Some((cover, schedule)) = new_run() {
            let state = self.begin_run(cover, schedule, parent.is_none());
            span.extensions_mut().replace(state);
        }
        // A run belongs to the branch around it. A network that is used alone gets one of its own.
        let branch = match parent {
            Some(branch) if target == MESSAGE => branch,
            _ => self.begin_branch(parent, fields),
        };
        span.extensions_mut().replace(BranchNumber(branch));
    }

    fn on_event(&self, event: &Event<'_>, context: Context<'_, S>) {
        if !is_ours(event.metadata().target()) {
            return;
        }
        let item = context
            .event_span(event)
            .and_then(|span| item_of(event, &span));
        self.send(item.unwrap_or(Item::Starved));
    }

    fn on_close(&self, id: span::Id, context: Context<'_, S>) {
        let Some(span) = context.span(&id) else {
            return;
        };
        let is_alone = span
            .extensions()
            .get::<RunState>()
            .is_some_and(|run| run.is_alone);
        if is_alone && let Some(branch) = branch_of(&span) {
            self.send(Item::BranchEnded {
                branch,
                outcome: None,
            });
        }
    }
}

fn is_ours(target: &str) -> bool {
    [MESSAGE, QUIET, SEARCH].contains(&target)
}

/// `None` if a filter has hidden the event's span, or an earlier event of its run.
fn item_of<'a, S: LookupSpan<'a>>(event: &Event<'_>, span: &SpanRef<'a, S>) -> Option<Item> {
    let branch = branch_of(span)?;
    let mut fields = Fields::default();
    event.record(&mut fields);
    if fields.outcome.is_some() {
        return Some(Item::BranchEnded {
            branch,
            outcome: fields.outcome,
        });
    }
    let mut extensions = span.extensions_mut();
    let mut message = extensions.get_mut::<RunState>()?.next_message(fields)?;
    message.branch = branch;
    if event.metadata().target() == QUIET {
        Some(Item::Missed(message))
    } else {
        Some(Item::Message(message))
    }
}

fn branch_of<'a, S: LookupSpan<'a>>(span: &SpanRef<'a, S>) -> Option<u64> {
    span.extensions().get().map(|&BranchNumber(branch)| branch)
}

impl RunState {
    /// `None` if an earlier event of the run never came.
    fn next_message(&mut self, fields: Fields) -> Option<Message> {
        self.events += 1;
        if fields.sequence != self.events {
            return None;
        }
        let Fields {
            mut message, ids, ..
        } = fields;
        let group_name = |&id: &usize| self.cover.group_name(GroupId::new(id)).to_owned();
        let candidate_name =
            |&id: &usize| self.cover.candidate_name(CandidateId::new(id)).to_owned();
        message.bases = ids.bases.iter().map(group_name).collect();
        message.hosts = ids.hosts.iter().map(group_name).collect();
        message.candidates = ids.candidates.iter().map(candidate_name).collect();
        if self.has_headers_cover {
            message.ids = Some(ids);
        }
        Some(message)
    }
}

/// The fields of one span or event.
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
        let message = &mut self.message;
        let text = value.to_owned();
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

/// Reads numbers with spaces between them, which is how an event's field holds a list.
fn numbers<T: std::str::FromStr>(spaced: &dyn fmt::Debug) -> Vec<T> {
    format!("{spaced:?}")
        .split(' ')
        .filter_map(|number| number.parse().ok())
        .collect()
}
