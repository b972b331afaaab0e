//! Watches a run without taking part in it.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError};

use sudonet_grid::Cover;

use crate::events::{Detail, Event, Log, Origin};
use crate::{Address, Message, MessageId, Note, Value};

/// A message, as an observer sees it once its receiver has handled it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Delivery<N = Infallible> {
    /// The message.
    pub message: Message<N>,
    /// Whether it changed its receiver.
    pub heeded: bool,
    /// Its depth: one more than the latest tick that its sender had heard. Clues start at 1.
    pub tick: u32,
    /// The earlier messages that led to it.
    pub causes: Vec<MessageId>,
}

pub(crate) type Observer<N> = Arc<Mutex<dyn FnMut(Delivery<N>) + Send>>;

/// Whoever is watching one run.
pub(crate) struct Tap<N> {
    pub(crate) log: Log,
    observer: Option<Observer<N>>,
}

impl<N> Tap<N> {
    /// A tap for a new run, if anyone is watching.
    pub(crate) fn begin(cover: &Cover, observer: Option<Observer<N>>) -> Option<Arc<Self>> {
        Log::begin(cover, observer.is_some()).map(|log| Arc::new(Self { log, observer }))
    }
}

/// What one actor has heard, kept beside it so that the handlers need no ids.
pub(crate) struct Witness<N> {
    pub(crate) tap: Arc<Tap<N>>,
    heeded: Vec<Message<N>>,
    latest_tick: u32,
}

impl<N> Witness<N> {
    pub(crate) fn new(tap: Arc<Tap<N>>) -> Self {
        Self { tap, heeded: Vec::new(), latest_tick: 0 }
    }

    #[cold]
    pub(crate) fn origin(&self, is_cause: impl Fn(&Message<N>) -> bool) -> Origin {
        let causes = self.heeded.iter().filter(|heard| is_cause(heard)).map(Message::id).collect();
        Origin { tick: self.latest_tick + 1, causes, ..Origin::default() }
    }
}

impl<N: Note> Witness<N> {
    /// Runs a handler with the message among the possible causes, then reports the delivery.
    #[cold]
    pub(crate) fn watch(&mut self, cover: &Cover, message: &Message<N>, handle: impl FnOnce(&Self) -> bool) -> bool {
        let origin = self.tap.log.origin(message.id());
        self.latest_tick = self.latest_tick.max(origin.tick);
        self.heeded.push(message.clone());
        let heeded = handle(self);
        if !heeded {
            self.heeded.pop();
        }
        if self.tap.log.is_traced() {
            emit(&self.tap.log, cover, message, heeded, &origin);
        }
        if let Some(observer) = &self.tap.observer {
            let delivery =
                Delivery { message: message.clone(), heeded, tick: origin.tick, causes: origin.causes.clone() };
            observer.lock().unwrap_or_else(PoisonError::into_inner)(delivery);
        }
        heeded
    }
}

fn emit<N: Note>(log: &Log, cover: &Cover, message: &Message<N>, heeded: bool, origin: &Origin) {
    let described;
    let (value, detail): (&dyn std::fmt::Display, _) = match (message.value(), message.from(), message.to()) {
        (Value::Truth(truth), Address::Candidate(about), _) | (Value::Truth(truth), _, Address::Candidate(about)) => {
            (truth, Detail { claim: Some((about, *truth)), supposing: None })
        }
        (Value::Note(note), ..) => {
            described = note.describe(cover);
            (&described, note.detail())
        }
        _ => (&"start", Detail::default()),
    };
    let (from, to) = (message.from().name(cover), message.to().name(cover));
    log.emit(&Event { id: message.id(), from, to, value, detail, reason: message.reason(), heeded }, origin);
}
