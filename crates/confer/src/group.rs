//! The conferring group: hears everything in its mailbox, then says what follows.

use sudonet_grid::{Contradiction, Cover, GroupId, Marks, Rule, Rules};
use sudonet_network::{Address, Group, Message, Outbox, Value};

use crate::Remark;
use crate::locked::Locked;
use crate::members::Members;
use crate::nested::NestedWave;
use crate::own::Own;
use crate::subsets::Subsets;
use crate::wave::Wave;

/// A group that knows which of its candidates are live, and confers with other groups.
///
/// A [`Conference`](crate::Conference) makes them.
#[derive(Clone, Debug)]
pub struct ConferringGroup {
    members: Members,
    locked: Locked,
    subsets: Subsets,
    wave: Wave,
    nested: Option<Box<NestedWave>>,
    mailbox: usize,
    /// The embedder's group that takes this one's place, and gets all its mail.
    pub(crate) own: Option<Box<Own>>,
}

impl ConferringGroup {
    pub(crate) fn all(cover: &Cover, rules: Rules) -> Vec<Self> {
        let supposes = rules.contains(Rule::Chains) || rules.contains(Rule::Nets);
        let group = |(group, subsets): (_, Subsets)| {
            let bases = if rules.contains(Rule::Locked) {
                Locked::most_heard(cover, group)
            } else {
                0
            };
            // Phases are separated by quiet, so only one phase's remarks can wait at a time.
            let remarks = (bases + subsets.most_heard(cover)).max(if supposes {
                Wave::most_heard(cover, group)
            } else {
                0
            });
            let nests = rules.contains(Rule::NestedNets);
            let remarks = if nests {
                remarks.max(NestedWave::most_heard(cover, group))
            } else {
                remarks
            };
            // A report from each candidate, and one start or phase from the runner.
            let mailbox = remarks.saturating_add(cover.members(group).len() + 1);
            let (members, (locked, wave, nested, own)) =
                (Members::new(cover, group), Default::default());
            Self {
                members,
                locked,
                subsets,
                wave,
                nested,
                mailbox,
                own,
            }
        };
        cover
            .groups()
            .zip(Subsets::all(cover, rules))
            .map(group)
            .collect()
    }
}

impl Group for ConferringGroup {
    type Note = Remark;

    fn mailbox(&self) -> usize {
        self.own
            .as_ref()
            .map_or(self.mailbox, |own| own.group.bound())
    }

    fn speaks_first(&self) -> bool {
        self.own
            .as_ref()
            .map_or(self.members.is_single(), |own| own.group.needs_start())
    }

    fn receive(&mut self, message: &Message<Remark>, out: &mut Outbox<'_, Remark>) -> bool {
        if let Some(own) = &mut self.own {
            return own.group.hear(Some(message), out);
        }
        if self.members.settled {
            return false;
        }
        match (message.value(), message.from()) {
            (&Value::Truth(truth), Address::Candidate(candidate)) => {
                self.members.hear(candidate, truth, out)
            }
            (&Value::Note(Remark::Phase(phase)), _) => match Wave::rule_of(phase) {
                Some(rule) => self.wave.start(phase.number, rule, out),
                None => {
                    self.locked.start(phase, &self.members, out);
                    self.subsets.start(phase, &self.members, out);
                }
            },
            (Value::Note(Remark::Within { live }), Address::Group(base)) => {
                return Locked::hear(base, live, &mut self.members, out);
            }
            (
                &Value::Note(Remark::Confined {
                    family,
                    base,
                    live,
                    span,
                }),
                _,
            ) => {
                return self.subsets.hear(out.cover(), family, base, live, span);
            }
            (
                Value::Note(Remark::Supposed {
                    wave,
                    candidate,
                    truth,
                    under,
                }),
                _,
            ) => {
                let member = out.cover().position_in(self.members.group, *candidate);
                return member
                    .is_some_and(|member| self.wave.hear(*wave, member, *truth, under, out));
            }
            (Value::Note(Remark::NestedPhase { phase, open }), _) => {
                NestedWave::join(&mut self.nested, phase.number).start(
                    open,
                    message.id(),
                    &self.members,
                    out,
                );
            }
            (
                &Value::Note(Remark::SupposedPairs {
                    wave,
                    candidate,
                    truth,
                    ref under,
                }),
                _,
            ) => {
                let Some(member) = out.cover().position_in(self.members.group, candidate) else {
                    return false;
                };
                NestedWave::join(&mut self.nested, wave).hear(member, truth, under, message.id());
            }
            _ => self.members.place_last(out),
        }
        true
    }

    fn drained(&mut self, out: &mut Outbox<'_, Remark>) {
        if let Some(own) = &mut self.own {
            own.group.hear(None, out);
        } else if !self.members.settled {
            self.subsets.deduce(&mut self.members, out);
            self.wave.deduce(&mut self.members, out);
            self.nested
                .iter_mut()
                .for_each(|nested| nested.deduce(&mut self.members, out));
        } else {
            self.nested = None;
        }
    }

    fn is_own(&self) -> bool {
        self.own.is_some()
    }

    #[inline]
    fn judge(&self, cover: &Cover, group: GroupId, marks: &Marks) -> Option<Contradiction> {
        match &self.own {
            Some(own) => own.group.broken_by(&own.declared, group, marks),
            None => Contradiction::in_group(cover, group, marks),
        }
    }
}
