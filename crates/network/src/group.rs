//! A group counts its candidates' reports, and speaks once.

use std::convert::Infallible;

use sudonet_grid::{Cover, GroupId, Reason, Rule};

use crate::{Group, Message, Outbox};

/// The standard group: exactly one of its candidates is true.
///
/// On a `true` it sends `false` to all its candidates; the true one has made up its mind, and
/// ignores it. When all but one have said `false` it sends `true` to all; only the last one is
/// still listening. So it never needs to know who said what. An optional group only does the first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SendOnce {
    size: usize,
    live: usize,
    spent: bool,
    /// What the trace calls this group's `true`; an optional group has none.
    single: Option<Rule>,
}

impl SendOnce {
    /// The actor for one group of a cover.
    pub fn new(cover: &Cover, group: GroupId) -> Self {
        let size = cover.members(group).len();
        Self {
            size,
            live: size,
            spent: false,
            single: (!cover.is_optional(group)).then(|| cover.single_in(group)),
        }
    }

    /// Handles a report or a start, and returns whether it was heeded. It takes any kind of note
    /// `N`, so that it can serve among groups that send notes.
    #[inline]
    pub fn hear<N>(&mut self, message: &Message<N>, out: &mut Outbox<'_, N>) -> bool {
        if self.spent {
            return false;
        }
        self.live = self
            .live
            .saturating_sub(usize::from(message.truth() == Some(false)));
        if message.truth() == Some(true) {
            out.because(Reason::Exclusion, |heard| heard.truth() == Some(true))
                .tell_all(false);
            self.spent = true;
        } else if let (..=1, Some(single)) = (self.live, self.single) {
            out.because(Reason::Rule(single), |_| true).tell_all(true);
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
