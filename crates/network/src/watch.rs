//! Delivers the mail of a run that is observed, traced or faulted. Other runs never come here.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError};

use sudonet_grid::Cover;

use crate::events::{Detail, Event, Kind, Log, Party};
use crate::fault::DELAY;
use crate::history::History;
use crate::{Address, Fault, Faults, Message, MessageId, Note, Value};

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
    /// What a plan of [`Faults`] did to it.
    pub fault: Option<Fault>,
}

pub(crate) type Observer<N> = Arc<Mutex<dyn FnMut(Delivery<N>) + Send>>;

/// All that watches one run, or meddles with it.
pub(crate) struct Watchers<N> {
    pub(crate) log: Arc<Log>,
    pub(crate) observer: Option<Observer<N>>,
    pub(crate) faults: Option<Faults>,
}

/// One actor's part in such a run.
pub(crate) struct Watch<N> {
    watchers: Arc<Watchers<N>>,
    pub(crate) history: History<N>,
    /// How many messages have come from each sender, if there are faults.
    arrivals: HashMap<Address, u32>,
    /// The turns that each delayed message has waited.
    waited: HashMap<MessageId, u32>,
    /// Delayed messages to put back. Each left room in the mailbox when it was taken.
    pub(crate) to_requeue: Vec<Message<N>>,
}

impl<N: Note> Watch<N> {
    pub(crate) fn new(watchers: Arc<Watchers<N>>) -> Self {
        let (history, (arrivals, waited, to_requeue)) =
            (History::new(Arc::clone(&watchers.log)), Default::default());
        Self {
            watchers,
            history,
            arrivals,
            waited,
            to_requeue,
        }
    }

    pub(crate) fn is_delaying(&self) -> bool {
        !self.waited.is_empty()
    }

    /// Gives a message to the handler as often as its fate says, and returns whether it was heeded.
    #[cold]
    pub(crate) fn deliver(
        &mut self,
        cover: &Cover,
        message: &Message<N>,
        mut handler: impl FnMut(&Message<N>, &History<N>) -> bool,
    ) -> bool {
        match self.fate(cover, message) {
            Some(Fault::Delay) if self.hold_back(message) => false,
            Some(Fault::Duplicate) => {
                let (mut copy, log) = (message.clone(), &self.watchers.log);
                copy.id = log.register(&log.origin(message.id));
                let heeded = self.hand_over(cover, message, None, &mut handler);
                heeded | self.hand_over(cover, &copy, Some(Fault::Duplicate), &mut handler)
            }
            fault => self.hand_over(cover, message, fault, &mut handler),
        }
    }

    fn fate(&mut self, cover: &Cover, message: &Message<N>) -> Option<Fault> {
        let faults = self.watchers.faults.as_ref()?;
        if self.waited.contains_key(&message.id) {
            return Some(Fault::Delay);
        }
        let arrivals = self.arrivals.entry(message.from()).or_default();
        *arrivals += 1;
        faults.fate(
            message.to(),
            [message.from(), message.to()].map(|end| end.position(cover)),
            *arrivals - 1,
        )
    }

    fn hold_back(&mut self, message: &Message<N>) -> bool {
        let waited = self.waited.remove(&message.id).unwrap_or(0);
        if waited < DELAY {
            self.waited.insert(message.id, waited + 1);
            self.to_requeue.push(message.clone());
        }
        waited < DELAY
    }

    fn hand_over(
        &mut self,
        cover: &Cover,
        message: &Message<N>,
        fault: Option<Fault>,
        handler: &mut impl FnMut(&Message<N>, &History<N>) -> bool,
    ) -> bool {
        let Watchers { log, observer, .. } = &*self.watchers;
        let origin = log.origin(message.id());
        let tick = origin.tick
            + if fault == Some(Fault::Delay) {
                DELAY
            } else {
                0
            };
        let arrives = !matches!(fault, Some(Fault::Drop | Fault::Crash));
        let heeded = arrives
            && self.history.hear(message.as_cause(), tick, |history| {
                handler(message, history)
            });
        if log.is_traced() {
            let (value, detail) = describe(cover, message);
            let [from, to] = [message.from(), message.to()].map(|end| Party::at(end, cover));
            let (id, reason) = (message.id(), message.reason());
            log.emit(
                &Event {
                    id,
                    tick,
                    from,
                    to,
                    value: &value,
                    detail,
                    reason,
                    heeded,
                    fault,
                },
                &origin,
            );
        }
        if let Some(observer) = observer {
            let delivery = Delivery {
                message: message.clone(),
                heeded,
                tick,
                causes: origin.causes.clone(),
                fault,
            };
            observer.lock().unwrap_or_else(PoisonError::into_inner)(delivery);
        }
        heeded
    }
}

fn describe<'a, N: Note>(cover: &Cover, message: &'a Message<N>) -> (String, Detail<'a>) {
    match (message.value(), message.from(), message.to()) {
        (&Value::Truth(truth), Address::Candidate(about), _)
        | (&Value::Truth(truth), _, Address::Candidate(about)) => (
            truth.to_string(),
            Detail {
                kind: Kind::Truth,
                claim: Some((about, truth)),
                ..Detail::default()
            },
        ),
        (Value::Note(note), ..) => (note.describe(cover), note.detail()),
        _ => (
            "start".to_owned(),
            Detail {
                kind: Kind::Start,
                ..Detail::default()
            },
        ),
    }
}
