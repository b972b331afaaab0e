//! The conferring group: hears everything in its mailbox, then says what follows.

use std::sync::Arc;

use sudonet_grid::{Contradiction, Cover, GroupId, Marks, Rule, Rules};
use sudonet_network::{Address, Group, Message, Outbox, Value};

use crate::Remark;
use crate::locked::Locked;
use crate::members::Members;
use crate::nested::NestedWave;
use crate::own::Own;
use crate::subsets::{Roles, Subsets};
use crate::wave::Wave;

/// A group that knows which of its candidates are live, and confers with other groups. It also
/// plays a constraint, which takes part in chains, nets and nested nets.
///
/// A [`Conference`](crate::Conference) makes them.
#[derive(Clone, Debug)]
pub struct ConferringGroup {
    members: Members,
    /// Made with the first remark. Singles finish most groups before that, and a small actor is
    /// quick to wake and to restart.
    talks: Option<Box<Talks>>,
    /// Every group's roles, of which it reads only its own.
    roles: Arc<[Arc<Roles>]>,
    mailbox: usize,
    /// The embedder's group that takes this one's place, and gets all its mail.
    pub(crate) own: Option<Box<Own>>,
}

/// What a group has said and heard under the rules beyond singles.
#[derive(Clone, Debug)]
struct Talks {
    locked: Locked,
    subsets: Subsets,
    wave: Wave,
    nested: Option<Box<NestedWave>>,
}

impl ConferringGroup {
    pub(crate) fn all(cover: &Cover, rules: Rules) -> Vec<Self> {
        let roles = Roles::all(cover, rules);
        let new_group = |group: GroupId| {
            let remarks = most_remarks(cover, rules, group, &roles[group.index()]);
            Self {
                members: Members::new(cover, group),
                talks: None,
                roles: Arc::clone(&roles),
                // A report from each candidate, and one start or phase from the runner.
                mailbox: remarks.saturating_add(cover.members(group).len() + 1),
                own: None,
            }
        };
        cover.groups().map(new_group).collect()
    }

    /// Returns whether the remark was heeded.
    fn hear_remark(
        &mut self,
        remark: &Remark,
        message: &Message<Remark>,
        out: &mut Outbox<'_, Remark>,
    ) -> bool {
        let members = &mut self.members;
        let talks = self.talks.get_or_insert_with(|| {
            Box::new(Talks {
                locked: Locked::default(),
                subsets: Subsets::new(Arc::clone(&self.roles[members.group.index()])),
                wave: Wave::default(),
                nested: None,
            })
        });
        match *remark {
            Remark::Phase(phase) => {
                if let Some(rule) = Wave::rule_of(phase) {
                    talks.wave.start(phase.number, rule, out);
                } else {
                    talks.locked.start(phase, members, out);
                    talks.subsets.start(phase, members, out);
                }
                true
            }
            Remark::Within { ref live } => match message.from() {
                Address::Group(base) => Locked::hear(base, live, members, out),
                _ => false,
            },
            Remark::Confined {
                family,
                base,
                live,
                span,
            } => talks.subsets.hear(out.cover(), family, base, live, span),
            Remark::Supposed {
                wave,
                candidate,
                truth,
                ref under,
            } => {
                let Some(member) = out.cover().position_in(members.group, candidate) else {
                    return false;
                };
                talks.wave.hear(wave, member, truth, under, out)
            }
            Remark::NestedPhase { phase, ref open } => {
                let nested = NestedWave::join(&mut talks.nested, phase.number);
                nested.start(open, message.id(), members, out);
                true
            }
            Remark::SupposedPairs {
                wave,
                candidate,
                truth,
                ref under,
            } => {
                let Some(member) = out.cover().position_in(members.group, candidate) else {
                    return false;
                };
                let nested = NestedWave::join(&mut talks.nested, wave);
                nested.hear(member, truth, under, message.id());
                true
            }
        }
    }
}

/// The most remarks that can wait for a group. Phases are separated by quiet, so only one phase's
/// remarks can wait at a time.
fn most_remarks(cover: &Cover, rules: Rules, group: GroupId, roles: &Roles) -> usize {
    let mut most = roles.most_heard(cover);
    if rules.contains(Rule::Locked) {
        most += Locked::most_heard(cover, group);
    }
    if rules.contains(Rule::Chains) || rules.contains(Rule::Nets) {
        most = most.max(Wave::most_heard(cover, group));
    }
    if rules.contains(Rule::NestedNets) {
        most = most.max(NestedWave::most_heard(cover, group));
    }
    most
}

impl Group for ConferringGroup {
    type Note = Remark;

    const SERVES_CONSTRAINTS: bool = true;

    fn mailbox(&self) -> usize {
        match &self.own {
            Some(own) => own.mailbox(),
            None => self.mailbox,
        }
    }

    fn speaks_first(&self) -> bool {
        match &self.own {
            Some(own) => own.speaks_first(),
            None => self.members.speaks_first(),
        }
    }

    #[inline]
    fn receive(&mut self, message: &Message<Remark>, out: &mut Outbox<'_, Remark>) -> bool {
        if let Some(own) = &mut self.own {
            return own.receive(message, out);
        }
        if self.members.settled {
            return false;
        }
        match (message.value(), message.from()) {
            (&Value::Truth(truth), Address::Candidate(candidate)) => {
                self.members.hear(candidate, truth, out);
                true
            }
            (Value::Note(remark), _) => self.hear_remark(remark, message, out),
            // This is the start that a constraint or a group of one gets.
            _ => {
                self.members.start(out);
                true
            }
        }
    }

    #[inline]
    fn drained(&mut self, out: &mut Outbox<'_, Remark>) {
        if let Some(own) = &mut self.own {
            own.drained(out);
            return;
        }
        self.members.sweep(out);
        if self.members.settled {
            // It has nothing more to say, so its memory can be freed.
            self.talks = None;
        } else if let Some(talks) = &mut self.talks {
            talks.subsets.deduce(&mut self.members, out);
            talks.wave.deduce(&mut self.members, out);
            if let Some(nested) = &mut talks.nested {
                nested.deduce(&mut self.members, out);
            }
        }
    }

    fn is_own(&self) -> bool {
        self.own.is_some()
    }

    #[inline]
    fn judge(&self, cover: &Cover, group: GroupId, marks: &Marks) -> Option<Contradiction> {
        match &self.own {
            Some(own) => own.judge(group, marks),
            None => Contradiction::in_group(cover, group, marks),
        }
    }
}
