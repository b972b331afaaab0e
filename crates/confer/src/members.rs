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
    /// Whether it is a constraint. Several members of a constraint are true at once, so one true
    /// member does not settle it. It is settled only when no way to satisfy it is left.
    pub(crate) is_constraint: bool,
    /// Whether a constraint has news since it last swept its diagram.
    needs_sweep: bool,
}

impl Members {
    pub(crate) fn new(cover: &Cover, group: GroupId) -> Self {
        let live_count = cover.members(group).len();
        let live = Positions::all(live_count);
        let is_constraint = cover.diagram(group).is_some();
        Self {
            group,
            is_required: !is_constraint && !cover.is_optional(group),
            untold: live.clone(),
            live,
            live_count,
            settled: false,
            is_constraint,
            needs_sweep: false,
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
        if self.is_constraint {
            self.needs_sweep |= !truth && self.live.remove(reporter);
        } else if truth {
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

    /// Whether it has something to say before any report comes.
    pub(crate) fn speaks_first(&self) -> bool {
        self.is_constraint || self.is_single()
    }

    /// Hears the runner's start.
    pub(crate) fn start(&mut self, out: &mut Outbox<'_, Remark>) {
        self.needs_sweep = self.is_constraint;
        self.place_last(out);
    }

    /// As a constraint with news: rules out the candidates that are on no path, just as the
    /// network's standard constraint does.
    #[inline]
    pub(crate) fn sweep(&mut self, out: &mut Outbox<'_, Remark>) {
        if !self.needs_sweep {
            return;
        }
        self.needs_sweep = false;
        let diagram = out.cover().diagram(self.group);
        let live = self.live.flags(out.members().len());
        let Some(on_path) = diagram.and_then(|diagram| diagram.on_path(&live)) else {
            self.settled = true;
            return;
        };
        out.because(Reason::Constraint, |heard| {
            is_false_report(heard) || heard.is_start()
        });
        self.tell(|member| !on_path[member], false, out);
        self.live.remove_if(|member| !on_path[member]);
    }

    /// If only one candidate is live, and one must be true, tells it so.
    fn place_last(&mut self, out: &mut Outbox<'_, Remark>) {
        if self.is_single() {
            self.settled = true;
            let single = out.cover().single_in(self.group);
            out.because(Reason::Rule(single), is_false_report);
            self.tell(|_| true, true, out);
        }
    }

    fn is_single(&self) -> bool {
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
