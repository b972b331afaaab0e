//! Virtual time: a queue of events, in which the clock jumps straight to the next one.

use std::collections::BTreeMap;

/// Every event is due at a time. Those due at the same time keep the order in which they were set.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Due {
    tick: u64,
    order: u64,
}

/// Time is kept in whole ticks, because floats have no total order.
const TICKS_IN_A_UNIT: f64 = 1_000_000.0;

pub(crate) struct Clock<Event> {
    tick: u64,
    events_set: u64,
    queue: BTreeMap<Due, Event>,
}

impl<Event> Clock<Event> {
    pub(crate) fn new() -> Self {
        Self {
            tick: 0,
            events_set: 0,
            queue: BTreeMap::new(),
        }
    }

    /// The time of the last event that happened.
    pub(crate) fn now(&self) -> f64 {
        self.tick as f64 / TICKS_IN_A_UNIT
    }

    /// Makes an event happen after a delay.
    pub(crate) fn after(&mut self, delay: f64, event: Event) {
        let due = Due {
            tick: self.tick + (delay * TICKS_IN_A_UNIT) as u64,
            order: self.events_set,
        };
        self.events_set += 1;
        self.queue.insert(due, event);
    }

    /// Moves on to the next event, if there is one.
    pub(crate) fn advance(&mut self) -> Option<Event> {
        let (due, event) = self.queue.pop_first()?;
        self.tick = due.tick;
        Some(event)
    }

    /// The events that have yet to happen.
    pub(crate) fn pending(&self) -> impl Iterator<Item = &Event> {
        self.queue.values()
    }

    /// Whether the next event comes within this long.
    pub(crate) fn has_event_within(&self, delay: f64) -> bool {
        let deadline = self.tick + (delay * TICKS_IN_A_UNIT) as u64;
        match self.queue.first_key_value() {
            Some((due, _)) => due.tick <= deadline,
            None => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn events_come_by_time_and_then_in_the_order_set() {
        let mut clock = Clock::new();
        clock.after(2.0, "second");
        clock.after(0.5, "first");
        assert_eq!(clock.advance(), Some("first"));
        clock.after(1.5, "third");
        assert!(clock.has_event_within(1.5));
        assert!(!clock.has_event_within(1.4));
        assert_eq!(clock.advance(), Some("second"));
        assert_eq!(clock.advance(), Some("third"));
        assert_eq!(clock.advance(), None);
        assert_eq!(clock.now(), 2.0);
    }
}
