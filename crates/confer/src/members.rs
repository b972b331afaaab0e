//! What a conferring group knows of its own candidates, and what it has told them.

use sudonet_grid::{CandidateId, Cover, GroupId, GroupKind, Reason};
use sudonet_network::{Message, Outbox};

use crate::Remark;
use crate::positions::Positions;

#[derive(Clone, Debug)]
pub(crate) struct Members {
    pub(crate) group: GroupId,
    /// Whether one of them must be true.
    pub(crate) is_required: bool,
    /// Those that have not reported false.
    pub(crate) live: Positions,
    live_count: usize,
    /// The live ones that this group has not told a value. It tells each only once. So a
    /// candidate's mailbox is no larger than with send-once groups, and there is no second message
    /// on a link that could overtake the first.
    pub(crate) untold: Positions,
    /// Whether one is known to be true, after which the group has nothing more to say.
    pub(crate) settled: bool,
}

impl Members {
    pub(crate) fn new(cover: &Cover, group: GroupId) -> Self {
        let live_count = cover.members(group).len();
        let live = Positions::all(live_count);
        Self {
            group,
            is_required: !cover.is_optional(group),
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
            out.because(Reason::Exclusion, |heard| heard.truth() == Some(true));
            self.tell(|_| true, false, out);
        } else {
            if self.live.remove(reporter) {
                self.live_count -= 1;
            }
            self.place_last(out);
        }
    }

    /// If only one candidate is live, and one must be true, tells it so.
    pub(crate) fn place_last(&mut self, out: &mut Outbox<'_, Remark>) {
        if self.is_single() {
            self.settled = true;
            let single = out.cover().single_in(self.group);
            out.because(Reason::Rule(single), is_false_report);
            self.tell(|_| true, true, out);
        }
    }

    pub(crate) fn is_single(&self) -> bool {
        self.is_required && self.live_count == 1
    }

    /// Tells a value to the candidates at the chosen positions, unless they have reported or been
    /// told already.
    #[inline]
    pub(crate) fn tell(
        &mut self,
        is_chosen: impl Fn(usize) -> bool,
        truth: bool,
        out: &mut Outbox<'_, Remark>,
    ) {
        let all = out.members();
        self.untold.remove_if(|member| {
            let chosen = is_chosen(member);
            if chosen {
                out.tell(all[member], truth);
            }
            chosen
        });
    }

    /// Tells the candidate at one position that it is false, on the same terms.
    pub(crate) fn rule_out(&mut self, member: usize, out: &mut Outbox<'_, Remark>) {
        if self.untold.remove(member) {
            out.tell(out.members()[member], false);
        }
    }
}

pub(crate) fn is_false_report(message: &Message<Remark>) -> bool {
    message.truth() == Some(false)
}

/// The other groups of a candidate that take part in waves. An embedder's own groups do not.
pub(crate) fn peers(
    cover: &Cover,
    group: GroupId,
    candidate: CandidateId,
) -> impl Iterator<Item = GroupId> {
    let groups = cover.groups_of(candidate).iter().copied();
    groups.filter(move |&peer| peer != group && cover.kind(peer) != GroupKind::Own)
}

/// The links on which a group can hear from others: one for each other group of each of its
/// candidates.
pub(crate) fn peer_links(cover: &Cover, group: GroupId) -> usize {
    cover
        .members(group)
        .iter()
        .map(|&member| cover.groups_of(member).len() - 1)
        .sum()
}
