//! The layer that records the actors' events, and the thread that writes them.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, bounded};
use sudonet_grid::Answer;
use sudonet_network::events::{MESSAGE, SEARCH};
use tracing::field::{Field, Visit};
use tracing::{Event, Subscriber, span};
use tracing_subscriber::layer::{Context, Layer};
use tracing_subscriber::registry::{LookupSpan, SpanRef};

use crate::{Branch, End, Entry, Error, Header, Message, Sink};

/// How many entries the writer may fall behind before the run waits for it.
const BACKLOG: usize = 2048;

/// A `tracing-subscriber` layer that hands every message event to a [`Sink`] on another thread.
///
/// No event may be dropped and memory is bounded, so a slow sink slows the run: an actor's thread
/// waits for it. The sink must therefore not wait for the runtime. Do not filter this layer: causes
/// need every event, down to `TRACE`.
#[derive(Debug)]
pub struct Recorder {
    writer: Sender<Entry>,
    branches: AtomicU64,
}

/// The other end of a [`Recorder`].
#[derive(Debug)]
pub struct Recording<S> {
    writer: Sender<Entry>,
    thread: JoinHandle<Result<S, Error>>,
}

/// Kept in the extensions of `branch` and `run` spans.
#[derive(Clone, Copy)]
struct BranchNumber(u64);

impl Recorder {
    /// Starts the writer thread, and gives the sink its header.
    pub fn start<S: Sink + Send + 'static>(header: Header, sink: S) -> Result<(Self, Recording<S>), Error> {
        let (writer, items) = bounded(BACKLOG);
        let thread = thread::Builder::new().name("trace writer".to_owned()).spawn(|| write(header, items, sink))?;
        Ok((Self { writer: writer.clone(), branches: AtomicU64::new(0) }, Recording { writer, thread }))
    }

    /// A send fails only once the writer has stopped, and [`Recording::finish`] reports why.
    fn record(&self, entry: Entry) {
        _ = self.writer.send(entry);
    }
}

impl<S> Recording<S> {
    /// Ends the trace, with the verdict if there is one, and returns the sink once it has had
    /// every entry. Call it when the networks are quiet: later events are not part of the trace.
    pub fn finish(self, answer: Option<&Answer>) -> Result<S, Error> {
        let (status, guesses) = answer.map(|answer| (answer.verdict.status().to_owned(), answer.guesses)).unzip();
        _ = self.writer.send(Entry::End(End { messages: 0, status, guesses: guesses.unwrap_or(0) }));
        self.thread.join().map_err(|_| Error::WriterPanicked)?
    }
}

fn write<S: Sink>(header: Header, items: Receiver<Entry>, mut sink: S) -> Result<S, Error> {
    sink.accept(Entry::Header(header))?;
    let mut messages = 0;
    for item in items {
        match item {
            Entry::End(end) => return sink.accept(Entry::End(End { messages, ..end })).map(|()| sink),
            entry => {
                messages += u64::from(matches!(entry, Entry::Message(_)));
                sink.accept(entry)?;
            }
        }
    }
    Ok(sink)
}

impl<S: Subscriber + for<'a> LookupSpan<'a>> Layer<S> for Recorder {
    fn on_new_span(&self, attributes: &span::Attributes<'_>, id: &span::Id, context: Context<'_, S>) {
        let target = attributes.metadata().target();
        let Some(span) = context.span(id).filter(|_| target == SEARCH || target == MESSAGE) else { return };
        let parent = span.parent().and_then(|parent| branch_of(&parent));
        // A run belongs to the branch around it. A network that is used alone gets one of its own.
        let branch = parent.filter(|_| target == MESSAGE).unwrap_or_else(|| {
            let (branch, mut fields) = (self.branches.fetch_add(1, Relaxed), Fields::default());
            attributes.record(&mut fields);
            self.record(Entry::Branch(Branch { branch, parent, guess: fields.guess }));
            branch
        });
        span.extensions_mut().replace(BranchNumber(branch));
    }

    fn on_event(&self, event: &Event<'_>, context: Context<'_, S>) {
        let target = event.metadata().target();
        let span = context.event_span(event).filter(|_| target == SEARCH || target == MESSAGE);
        let Some(branch) = span.and_then(|span| branch_of(&span)) else { return };
        let mut fields = Fields::default();
        event.record(&mut fields);
        match fields.outcome {
            None => self.record(Entry::Message(Message { branch, ..fields.message })),
            Some(outcome) => self.record(Entry::Outcome { branch, outcome }),
        }
    }
}

fn branch_of<'a, S: LookupSpan<'a>>(span: &SpanRef<'a, S>) -> Option<u64> {
    span.extensions().get().map(|&BranchNumber(branch)| branch)
}

#[derive(Default)]
struct Fields {
    message: Message,
    guess: Option<String>,
    outcome: Option<String>,
}

impl Fields {
    fn record_text(&mut self, field: &Field, text: String) {
        let (message, names) = (&mut self.message, || text.split(' ').map(str::to_owned).collect());
        match field.name() {
            "causes" => message.causes = text.split(' ').filter_map(|id| id.parse().ok()).collect(),
            "bases" => message.bases = names(),
            "hosts" => message.hosts = names(),
            "candidates" => message.candidates = names(),
            "from" => message.from = text,
            "to" => message.to = text,
            "value" => message.value = text,
            "reason" => message.reason = text,
            "about" => message.about = Some(text),
            "supposing" => message.supposing = Some(text),
            "guess" => self.guess = Some(text),
            "outcome" => self.outcome = Some(text),
            _ => {}
        }
    }
}

impl Visit for Fields {
    fn record_u64(&mut self, field: &Field, value: u64) {
        match field.name() {
            "id" => self.message.id = value as u32,
            "tick" => self.message.tick = value as u32,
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
        self.record_text(field, value.to_owned());
    }

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        self.record_text(field, format!("{value:?}"));
    }
}
