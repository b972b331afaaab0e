//! What one actor has heard in a watched run, from which the causes of its sends are picked.
//!
//! It is kept outside the actor's state, so that handlers need not deal with message ids.

use std::convert::Infallible;
use std::sync::Arc;

use crate::Message;
use crate::events::{Log, Origin};

#[derive(Clone)]
pub(crate) struct History<N> {
    pub(crate) log: Arc<Log>,
    heeded: Vec<Message<N>>,
    /// The latest tick of any message that it has been given, heeded or not.
    latest_tick: u32,
}

impl<N> History<N> {
    pub(crate) fn new(log: Arc<Log>) -> Self {
        Self {
            log,
            heeded: Vec::new(),
            latest_tick: 0,
        }
    }

    /// How many messages the actor remembers.
    pub(crate) fn len(&self) -> usize {
        self.heeded.len()
    }

    /// The origin of a send whose causes are the heeded messages that `is_cause` picks.
    #[cold]
    pub(crate) fn origin(&self, is_cause: impl Fn(&Message<N>) -> bool) -> Origin {
        let causes = self
            .heeded
            .iter()
            .filter(|heard| is_cause(heard))
            .map(Message::id)
            .collect();
        Origin {
            tick: self.latest_tick + 1,
            causes,
            ..Origin::default()
        }
    }

    /// Runs a handler, and returns whether the message was heeded.
    ///
    /// The message is added first, so that the handler can name it as a cause. It stays only if it
    /// was heeded.
    pub(crate) fn hear(
        &mut self,
        message: Message<N>,
        tick: u32,
        handle: impl FnOnce(&Self) -> bool,
    ) -> bool {
        self.latest_tick = self.latest_tick.max(tick);
        self.heeded.push(message);
        let heeded = handle(self);
        if !heeded {
            self.heeded.pop();
        }
        heeded
    }

    /// The same history, for a wrapped group that knows nothing of notes.
    pub(crate) fn without_notes(&self) -> History<Infallible> {
        let heeded = self
            .heeded
            .iter()
            .filter_map(Message::without_note)
            .collect();
        History {
            log: Arc::clone(&self.log),
            heeded,
            latest_tick: self.latest_tick,
        }
    }
}
