//! What a conferring group knows of its own candidates, and what it has told them.

use sudonet_grid::{CandidateId, GroupId, Reason, bits};
use sudonet_network::{Message, Outbox};

use crate::Remark;

/// Sets of a group's candidates are bits, by position in the group.
#[derive(Clone, Debug)]
pub(crate) struct Members {
    pub(crate) group: GroupId,
    /// Those that have not reported false.
    pub(crate) live: u64,
    /// Those that have been told a value. Each is told one at most, so its mailbox stays as small
    /// as under send-once, and a `true` can never overtake a `false` on the same link.
    told: u64,
    /// Whether one is known to be true, after which the group has nothing more to say.
    pub(crate) settled: bool,
}

impl Members {
    pub(crate) fn new(group: GroupId, size: usize) -> Self {
        Self { group, live: u64::MAX.checked_shr(64 - size as u32).unwrap_or(0), told: 0, settled: false }
    }

    /// Hears a candidate's report, and applies singles.
    pub(crate) fn hear(&mut self, candidate: CandidateId, truth: bool, out: &mut Outbox<'_, Remark>) {
        let reporter = position_of(candidate, out).map_or(0, |position| 1 << position);
        if truth {
            self.settled = true;
            self.tell(!reporter, false, out.because(Reason::Exclusion, |heard| heard.truth() == Some(true)));
        } else {
            self.live &= !reporter;
            self.place_last(out);
        }
    }

    pub(crate) fn place_last(&mut self, out: &mut Outbox<'_, Remark>) {
        if self.live.count_ones() == 1 {
            self.settled = true;
            self.tell(self.live, true, out.because(Reason::Rule(out.cover().single_in(self.group)), is_false_report));
        }
    }

    /// Those of a set that a value could still be news to.
    pub(crate) fn untold(&self, members: u64) -> u64 {
        members & self.live & !self.told
    }

    pub(crate) fn tell(&mut self, members: u64, truth: bool, out: &mut Outbox<'_, Remark>) {
        let untold = self.untold(members);
        self.told |= untold;
        bits(untold).for_each(|member| out.tell(out.members()[member], truth));
    }
}

pub(crate) fn position_of(candidate: CandidateId, out: &Outbox<'_, Remark>) -> Option<usize> {
    out.members().iter().position(|&member| member == candidate)
}

pub(crate) fn is_false_report(message: &Message<Remark>) -> bool {
    message.truth() == Some(false)
}
