//! The conferring group: hears everything in its mailbox, then says what follows.

use sudonet_grid::{Cover, Rule, Rules};
use sudonet_network::{Address, Group, Message, Outbox, Value};

use crate::Remark;
use crate::members::Members;
use crate::subsets::Subsets;
use crate::wave::Wave;

/// A group that knows which of its candidates are live, and confers with other groups.
///
/// A [`Conference`](crate::Conference) makes them.
#[derive(Clone, Debug)]
pub struct ConferringGroup {
    members: Members,
    subsets: Subsets,
    wave: Wave,
    mailbox: usize,
}

impl ConferringGroup {
    pub(crate) fn all(cover: &Cover, rules: Rules) -> Vec<Self> {
        let supposes = rules.contains(Rule::Chains) || rules.contains(Rule::Nets);
        let group = |(group, subsets): (_, Subsets)| {
            let size = cover.members(group).len();
            // Phases are separated by quiet, so only one phase's remarks can wait at a time.
            let remarks = subsets.most_heard(cover).max(if supposes { Wave::most_heard(cover, group) } else { 0 });
            // A report from each candidate, and one start or phase from the runner.
            let mailbox = size + 1 + remarks;
            Self { members: Members::new(group, size), subsets, wave: Wave::default(), mailbox }
        };
        cover.groups().zip(Subsets::all(cover, rules)).map(group).collect()
    }
}

impl Group for ConferringGroup {
    type Note = Remark;

    fn mailbox(&self) -> usize {
        self.mailbox
    }

    fn speaks_first(&self) -> bool {
        self.members.live.count_ones() == 1
    }

    fn receive(&mut self, message: &Message<Remark>, out: &mut Outbox<'_, Remark>) -> bool {
        if self.members.settled {
            return false;
        }
        match (message.value(), message.from()) {
            (&Value::Truth(truth), Address::Candidate(candidate)) => self.members.hear(candidate, truth, out),
            (&Value::Note(Remark::Phase(phase)), _) => match Wave::rule_of(phase) {
                Some(rule) => self.wave.start(phase.number, rule, out),
                None => self.subsets.start(phase, &self.members, out),
            },
            (&Value::Note(Remark::Confined { family, base, live }), _) => {
                return self.subsets.hear(out.cover(), family, base, live);
            }
            (Value::Note(Remark::Supposed { wave, candidate, truth, under }), _) => {
                return self.wave.hear(*wave, *candidate, *truth, under, out);
            }
            _ => self.members.place_last(out),
        }
        true
    }

    fn drained(&mut self, out: &mut Outbox<'_, Remark>) {
        if !self.members.settled {
            self.subsets.deduce(&mut self.members, out);
            self.wave.deduce(&mut self.members, out);
        }
    }
}
