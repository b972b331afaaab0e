//! A group counts its candidates' reports, and speaks once.

use std::convert::Infallible;

use sudonet_grid::{Cover, GroupId, Reason, Rule};

use crate::{Group, Message, Outbox};

/// The standard group: exactly one of its candidates is true.
///
/// On a `true` it sends `false` to all its candidates; the true one has made up its mind, and
/// ignores it. When all but one have said `false` it sends `true` to all; only the last one is
/// undecided. So it never needs to know who said what. An optional group only does the first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SendOnce {
    size: usize,
    /// How many of its candidates have not reported `false`.
    live: usize,
    /// Whether it has spoken.
    spent: bool,
    /// The rule by which its last live candidate is true. An optional group has none.
    single: Option<Rule>,
}

impl SendOnce {
    /// The actor for one group of a cover.
    pub fn new(cover: &Cover, group: GroupId) -> Self {
        let size = cover.members(group).len();
        let single = if cover.is_optional(group) {
            None
        } else {
            Some(cover.single_in(group))
        };
        Self {
            size,
            live: size,
            spent: false,
            single,
        }
    }

    /// Handles a report or a start, and returns whether it was heeded. It takes any kind of note
    /// `N`, so that it can serve among groups that send notes.
    #[inline]
    pub fn hear<N>(&mut self, message: &Message<N>, out: &mut Outbox<'_, N>) -> bool {
        if self.spent {
            return false;
        }
        if message.truth() == Some(false) {
            // A faulty transport can repeat a report, so the count must not go below zero.
            self.live = self.live.saturating_sub(1);
        }
        if message.truth() == Some(true) {
            // One candidate is true, so the others are false.
            out.because(Reason::Exclusion, |heard| heard.truth() == Some(true));
            out.tell_all(false);
            self.spent = true;
        } else if self.live <= 1
            && let Some(single) = self.single
        {
            // All the others are false, so the last one is true.
            out.because(Reason::Rule(single), |_| true);
            out.tell_all(true);
            self.spent = true;
        }
        true
    }
}

impl Group for SendOnce {
    type Note = Infallible;

    /// Each candidate reports once. A group of one also gets a start.
    fn mailbox(&self) -> usize {
        self.size + usize::from(self.speaks_first())
    }

    /// A group of one knows its answer before any report comes.
    fn speaks_first(&self) -> bool {
        self.size == 1 && self.single.is_some()
    }

    fn is_own(&self) -> bool {
        false
    }

    #[inline]
    fn receive(&mut self, message: &Message, out: &mut Outbox<'_>) -> bool {
        self.hear(message, out)
    }
}
