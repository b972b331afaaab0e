//! Delivers the mail of a run that is observed, traced or faulted. Other runs never come here.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, OnceLock};

use sudonet_grid::{Cover, Outcome};

use crate::events::{Detail, Event, Kind, Log, Origin, Party, Schedule, lock};
use crate::fault::DELAY;
use crate::history::History;
use crate::tracking::{Arrival, Tracking};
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
    /// What a plan of [`Faults`], or whoever carried the message, did to it.
    pub fault: Option<Fault>,
}

pub(crate) type Observer<N> = Arc<Mutex<dyn FnMut(Delivery<N>) + Send>>;

/// Where the actors of a run find its watchers, if it has any, once it has begun.
pub(crate) type WatchSlot<N> = Arc<OnceLock<Option<Arc<Watchers<N>>>>>;

/// All that watches one run, or meddles with it.
pub(crate) struct Watchers<N> {
    pub(crate) log: Arc<Log>,
    observer: Option<Observer<N>>,
    faults: Option<Faults>,
    /// Absent on tokio, where nobody can reach the mail.
    tracking: Option<Mutex<Tracking<N>>>,
}

impl<N: Note> Watchers<N> {
    pub(crate) fn new(
        cover: &Cover,
        log: Log,
        schedule: Schedule,
        observer: Option<Observer<N>>,
        faults: Option<Faults>,
    ) -> Self {
        let tracking = (schedule != Schedule::Tokio).then(|| Mutex::new(Tracking::new(cover)));
        Self {
            log: Arc::new(log),
            observer,
            faults,
            tracking,
        }
    }

    /// Numbers the runner's messages, which nothing caused.
    pub(crate) fn number(&self, sends: &mut [Message<N>]) {
        let origin = self.log.fresh_origin();
        for message in sends.iter_mut() {
            message.id = self.log.register(&origin);
        }
        self.note_sends(sends);
    }

    fn note_sends(&self, sends: &[Message<N>]) {
        if let Some(tracking) = &self.tracking {
            lock(tracking).sent(sends);
        }
    }

    pub(crate) fn has_mail_in_flight(&self) -> bool {
        self.tracking
            .as_ref()
            .is_some_and(|tracking| lock(tracking).has_mail_in_flight())
    }

    /// Tells the trace of a quiet, and of the messages that had not arrived by then.
    pub(crate) fn at_quiet(&self, cover: &Cover, outcome: &Outcome) {
        self.log.emit_quiet(outcome);
        let Some(tracking) = &self.tracking else {
            return;
        };
        let missed = lock(tracking).missed();
        for message in &missed {
            let origin = self.log.origin(message.id());
            let (value, detail) = describe(cover, message);
            let mut event = event(cover, message, &value, detail, origin.tick);
            event.fault = Some(Fault::Drop);
            self.log.emit_missed(&event, &origin);
        }
    }

    /// A message under its id in this run, and what its transport did to it.
    fn identify(&self, cover: &Cover, message: &Message<N>) -> (Message<N>, Option<Fault>) {
        let mut message = message.clone();
        let Some(tracking) = &self.tracking else {
            return (message, None);
        };
        let arrival = lock(tracking).arrived(&mut message, cover);
        let fault = match arrival {
            Arrival::First => None,
            Arrival::Late => Some(Fault::Delay),
            Arrival::Again => {
                message.id = self.log.register(&self.log.origin(message.id));
                Some(Fault::Duplicate)
            }
            Arrival::Forged => {
                if message.from() != Address::Runner {
                    message.from().assert_in(cover);
                }
                message.id = self.log.register(&self.log.fresh_origin());
                Some(Fault::Forge)
            }
        };
        (message, fault)
    }
}

/// One actor's part in such a run.
#[derive(Clone)]
pub(crate) struct Watch<N> {
    watchers: Arc<Watchers<N>>,
    pub(crate) history: History<N>,
    /// How many messages have come from each sender, if there are faults.
    arrivals: HashMap<Address, u32>,
    /// The turns that each delayed message has waited.
    waited: HashMap<MessageId, u32>,
    /// Delayed messages to put back. Each left room in the mailbox when it was taken.
    to_put_back: Vec<Message<N>>,
}

impl<N: Note> Watch<N> {
    pub(crate) fn new(watchers: Arc<Watchers<N>>) -> Self {
        Self {
            history: History::new(Arc::clone(&watchers.log)),
            watchers,
            arrivals: HashMap::new(),
            waited: HashMap::new(),
            to_put_back: Vec::new(),
        }
    }

    pub(crate) fn is_delaying(&self) -> bool {
        !self.waited.is_empty()
    }

    /// Ends an actor's turn, in which it sent these messages.
    pub(crate) fn end_turn(&self, position: usize, sends: &[Message<N>]) {
        self.watchers.note_sends(sends);
        self.has_forgotten(position);
    }

    fn has_forgotten(&self, position: usize) -> bool {
        let tracking = self.watchers.tracking.as_ref();
        tracking.is_some_and(|tracking| lock(tracking).has_forgotten(position, self.history.len()))
    }

    /// Adds the delayed messages to the actor's sends, and says how many they are.
    pub(crate) fn put_back(&mut self, sends: &mut Vec<Message<N>>) -> usize {
        let count = self.to_put_back.len();
        sends.append(&mut self.to_put_back);
        count
    }

    /// Gives a message to the handler as often as its fate says, and returns whether it was heeded.
    pub(crate) fn deliver(
        &mut self,
        cover: &Cover,
        message: &Message<N>,
        mut handler: impl FnMut(&Message<N>, &History<N>) -> bool,
    ) -> bool {
        if let Some(turns) = self.waited.remove(&message.id) {
            if turns < DELAY {
                self.hold_back(message.clone(), turns + 1);
                return false;
            }
            return self.hand_over(cover, message, Some(Fault::Delay), &mut handler);
        }
        let (message, mut in_transport) = self.watchers.identify(cover, message);
        if in_transport == Some(Fault::Forge) {
            return self.hand_over(cover, &message, in_transport, &mut handler);
        }
        if self.has_forgotten(message.to().position(cover)) {
            in_transport = Some(Fault::Restart);
        }
        match self.planned_fault(cover, &message) {
            None => self.hand_over(cover, &message, in_transport, &mut handler),
            Some(Fault::Delay) if in_transport.is_none() => {
                self.hold_back(message, 1);
                false
            }
            Some(Fault::Delay) => self.hand_over(cover, &message, in_transport, &mut handler),
            Some(Fault::Duplicate) => {
                let log = &self.watchers.log;
                let mut copy = message.clone();
                copy.id = log.register(&log.origin(message.id));
                let first = self.hand_over(cover, &message, in_transport, &mut handler);
                let second = self.hand_over(cover, &copy, Some(Fault::Duplicate), &mut handler);
                first || second
            }
            lost => self.hand_over(cover, &message, lost, &mut handler),
        }
    }

    fn planned_fault(&mut self, cover: &Cover, message: &Message<N>) -> Option<Fault> {
        let faults = self.watchers.faults.as_ref()?;
        let arrivals = self.arrivals.entry(message.from()).or_default();
        let earlier = *arrivals;
        *arrivals += 1;
        let link = [message.from(), message.to()].map(|end| end.position(cover));
        faults.fate(message.to(), link, earlier)
    }

    fn hold_back(&mut self, message: Message<N>, turns: u32) {
        self.waited.insert(message.id, turns);
        self.to_put_back.push(message);
    }

    fn hand_over(
        &mut self,
        cover: &Cover,
        message: &Message<N>,
        fault: Option<Fault>,
        handler: &mut impl FnMut(&Message<N>, &History<N>) -> bool,
    ) -> bool {
        let Watchers { log, observer, .. } = &*self.watchers;
        let origin: Arc<Origin> = log.origin(message.id());
        let delay = if fault == Some(Fault::Delay) {
            DELAY
        } else {
            0
        };
        let tick = origin.tick + delay;
        let arrives = !matches!(fault, Some(Fault::Drop | Fault::Crash));
        let heeded = arrives
            && self.history.hear(message.as_cause(), tick, |history| {
                handler(message, history)
            });
        if log.is_traced() {
            let (value, detail) = describe(cover, message);
            let mut event = event(cover, message, &value, detail, tick);
            event.heeded = heeded;
            event.fault = fault;
            log.emit(&event, &origin);
        }
        if let Some(observer) = observer {
            lock(observer)(Delivery {
                message: message.clone(),
                heeded,
                tick,
                causes: origin.causes.clone(),
                fault,
            });
        }
        heeded
    }
}

/// The event of a message that was not heeded and had no fault.
fn event<'a, N>(
    cover: &'a Cover,
    message: &Message<N>,
    value: &'a String,
    detail: Detail<'a>,
    tick: u32,
) -> Event<'a> {
    Event {
        id: message.id(),
        tick,
        from: Party::at(message.from(), cover),
        to: Party::at(message.to(), cover),
        value,
        detail,
        reason: message.reason(),
        heeded: false,
        fault: None,
    }
}

/// What a message says, for people and for programs.
fn describe<'a, N: Note>(cover: &Cover, message: &'a Message<N>) -> (String, Detail<'a>) {
    let mut detail = Detail::default();
    match message.value() {
        &Value::Truth(truth) => {
            detail.kind = Kind::Truth;
            if let (Address::Candidate(about), _) | (_, Address::Candidate(about)) =
                (message.from(), message.to())
            {
                detail.claim = Some((about, truth));
            }
            (truth.to_string(), detail)
        }
        Value::Start => {
            detail.kind = Kind::Start;
            ("start".to_owned(), detail)
        }
        Value::Note(note) => (note.describe(cover), note.detail()),
    }
}
