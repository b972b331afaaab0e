//! The messages that a replay keeps one by one, for the page to list.

use std::collections::HashMap;

use sudonet_grid::Reason;
use sudonet_network::events::Kind;
use sudonet_network::{Address, Fault};

use crate::typed::Typed;

/// Enough for every truth of a 9×9's busiest tick.
const MOST_FINDINGS_A_TICK: usize = 3000;
/// Announcements and a wave's notes are many and alike, so a few stand for the rest.
const MOST_NOTES_A_TICK: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Letter {
    pub(crate) from: Address,
    pub(crate) to: Address,
    pub(crate) value: String,
    pub(crate) reason: Reason,
    pub(crate) heeded: bool,
    pub(crate) fault: Option<Fault>,
}

/// The first messages of one tick, and how many reached each actor in all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mail {
    pub(crate) letters: Vec<Letter>,
    pub(crate) arrivals: HashMap<Address, u32>,
    /// How many of the letters are announcements or notes.
    notes: usize,
}

impl Mail {
    pub(super) fn add(&mut self, message: &Typed) {
        let &Typed {
            from,
            to,
            reason,
            heeded,
            kind,
            fault,
            ..
        } = message;
        if fault != Some(Fault::Drop) {
            *self.arrivals.entry(to).or_default() += 1;
        }
        let is_finding = matches!(kind, Kind::Truth | Kind::Confined);
        let has_room = if is_finding {
            self.letters.len() - self.notes < MOST_FINDINGS_A_TICK
        } else {
            self.notes < MOST_NOTES_A_TICK
        };
        if has_room {
            if !is_finding {
                self.notes += 1;
            }
            self.letters.push(Letter {
                from,
                to,
                value: message.value.clone(),
                reason,
                heeded,
                fault,
            });
        }
    }
}
