//! What a conferring group knows of its own candidates, and what it has told them.

use sudonet_grid::{CandidateId, Cover, GroupId, Reason};
use sudonet_network::{Message, Outbox};

use crate::Remark;
use crate::positions::Positions;

#[derive(Clone, Debug)]
pub(crate) struct Members {
    pub(crate) group: GroupId,
    /// Whether one of them must be true.
    pub(crate) is_required: bool,
    /// Those that have not reported false, and how many they are.
    pub(crate) live: Positions,
    pub(crate) live_count: usize,
    /// The live ones that have not been told a value. Each is told one at most, so its mailbox stays
    /// as small as under send-once, and a `true` can never overtake a `false` on the same link.
    pub(crate) untold: Positions,
    /// Whether one is known to be true, after which the group has nothing more to say.
    pub(crate) settled: bool,
}

impl Members {
    pub(crate) fn new(cover: &Cover, group: GroupId) -> Self {
        let (live_count, is_required) = (cover.members(group).len(), !cover.is_optional(group));
        let live = Positions::all(live_count);
        Self {
            group,
            is_required,
            untold: live.clone(),
            live,
            live_count,
            settled: false,
        }
    }

    /// Hears a candidate's report, and applies singles.
    pub(crate) fn hear(
        &mut self,
        candidate: CandidateId,
        truth: bool,
        out: &mut Outbox<'_, Remark>,
    ) {
        let Some(reporter) = out.cover().position_in(self.group, candidate) else {
            return;
        };
        self.untold.remove(reporter);
        if truth {
            self.settled = true;
            self.tell(
                |_| true,
                false,
                out.because(Reason::Exclusion, |heard| heard.truth() == Some(true)),
            );
        } else {
            self.live_count -= usize::from(self.live.remove(reporter));
            self.place_last(out);
        }
    }

    pub(crate) fn place_last(&mut self, out: &mut Outbox<'_, Remark>) {
        if self.is_single() {
            self.settled = true;
            self.tell(
                |_| true,
                true,
                out.because(
                    Reason::Rule(out.cover().single_in(self.group)),
                    is_false_report,
                ),
            );
        }
    }

    pub(crate) fn is_single(&self) -> bool {
        self.is_required && self.live_count == 1
    }

    /// Tells a value to those at the chosen positions that it could still be news to.
    #[inline]
    pub(crate) fn tell(
        &mut self,
        is_chosen: impl Fn(usize) -> bool,
        truth: bool,
        out: &mut Outbox<'_, Remark>,
    ) {
        let all = out.members();
        self.untold.remove_if(|member| {
            is_chosen(member)
                .then(|| out.tell(all[member], truth))
                .is_some()
        });
    }
}

pub(crate) fn is_false_report(message: &Message<Remark>) -> bool {
    message.truth() == Some(false)
}

/// The links on which a group can hear from others: one for each other group of each of its candidates.
pub(crate) fn peer_links(cover: &Cover, group: GroupId) -> usize {
    cover
        .members(group)
        .iter()
        .map(|&member| cover.groups_of(member).len() - 1)
        .sum()
}
