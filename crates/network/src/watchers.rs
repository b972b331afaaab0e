//! What all the actors of a watched run share: its log, its observer and its plan of faults.

use std::convert::Infallible;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use sudonet_grid::{Cover, Outcome};

use crate::events::{Detail, Event, Kind, Log, Origin, Party, Schedule};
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

/// Where actors find the watchers of their run. It is filled when the run begins, with `None` if
/// nothing watches it.
pub(crate) type WatchSlot<N> = Arc<OnceLock<Option<Arc<Watchers<N>>>>>;

/// All that watches one run, or meddles with it.
pub(crate) struct Watchers<N> {
    pub(crate) log: Arc<Log>,
    observer: Option<Observer<N>>,
    pub(crate) faults: Option<Faults>,
    /// Absent on tokio, where the caller cannot reach the mail, and so cannot lose or repeat it.
    tracking: Option<Mutex<Tracking<N>>>,
}

/// A message that has arrived, with the id that it has in this run.
pub(crate) struct Identified<N> {
    pub(crate) message: Message<N>,
    /// What its transport did to it.
    pub(crate) fault: Option<Fault>,
}

impl<N: Note> Watchers<N> {
    pub(crate) fn new(
        cover: &Cover,
        log: Log,
        schedule: Schedule,
        observer: Option<Observer<N>>,
        faults: Option<Faults>,
    ) -> Self {
        let tracking = match schedule {
            Schedule::Tokio => None,
            Schedule::Simulator | Schedule::OwnTransport => Some(Mutex::new(Tracking::new(cover))),
        };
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
        self.track_sends(sends);
    }

    pub(crate) fn track_sends(&self, sends: &[Message<N>]) {
        if let Some(tracking) = &self.tracking {
            tracking.lock().sent(sends);
        }
    }

    /// Records how many messages the actor at a position remembers, and returns whether that is
    /// fewer than last time. If so, it has been restarted or put back to a snapshot.
    pub(crate) fn update_memory(&self, position: usize, remembered: usize) -> bool {
        match &self.tracking {
            Some(tracking) => tracking.lock().update_memory(position, remembered),
            None => false,
        }
    }

    pub(crate) fn has_mail_in_flight(&self) -> bool {
        self.tracking
            .as_ref()
            .is_some_and(|tracking| tracking.lock().has_mail_in_flight())
    }

    /// Tells the trace of a quiet, and of the messages that had not arrived by then.
    pub(crate) fn at_quiet(&self, cover: &Cover, outcome: &Outcome) {
        self.log.emit_quiet(outcome);
        let Some(tracking) = &self.tracking else {
            return;
        };
        let missed = tracking.lock().missed();
        for message in &missed {
            let origin = self.log.origin(message.id());
            let (value, detail) = describe(cover, message);
            let mut event = event(cover, message, &value, detail, origin.tick);
            event.fault = Some(Fault::Drop);
            self.log.emit_missed(&event, &origin);
        }
    }

    /// Finds out which message of this run has arrived. A copy or a forgery gets a new id.
    pub(crate) fn identify(&self, cover: &Cover, message: &Message<N>) -> Identified<N> {
        let mut message = message.clone();
        let Some(tracking) = &self.tracking else {
            return Identified {
                message,
                fault: None,
            };
        };
        let arrival = tracking.lock().arrived(&mut message, cover);
        let fault = match arrival {
            Arrival::First => None,
            Arrival::Late => Some(Fault::Delay),
            Arrival::Again => {
                message.id = self.number_copy(message.id);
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
        Identified { message, fault }
    }

    /// A new id for a copy of a message. The copy has the same causes.
    pub(crate) fn number_copy(&self, original: MessageId) -> MessageId {
        self.log.register(&self.log.origin(original))
    }

    /// Tells the trace and the observer of a message that has reached its receiver.
    pub(crate) fn report(
        &self,
        cover: &Cover,
        message: &Message<N>,
        origin: &Origin,
        tick: u32,
        heeded: bool,
        fault: Option<Fault>,
    ) {
        if self.log.is_traced() {
            let (value, detail) = describe(cover, message);
            let mut event = event(cover, message, &value, detail, tick);
            event.heeded = heeded;
            event.fault = fault;
            self.log.emit(&event, origin);
        }
        if let Some(observer) = &self.observer {
            let delivery = Delivery {
                message: message.clone(),
                heeded,
                tick,
                causes: origin.causes.clone(),
                fault,
            };
            observer.lock()(delivery);
        }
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
            // A truth is about the candidate that sends it, or else the one that receives it.
            if let Address::Candidate(sender) = message.from() {
                detail.claim = Some((sender, truth));
            } else if let Address::Candidate(receiver) = message.to() {
                detail.claim = Some((receiver, truth));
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
