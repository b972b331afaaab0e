//! A candidate, a group or a constraint, as either driver of `sudonet-network` runs it.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use parking_lot::Mutex;
use sudonet_grid::block::{Block, or};
use sudonet_grid::{Cover, Diagram, GroupId, Reason};
use sudonet_network::{Address, Message, Outbox, Value};

use crate::candidate;
use crate::constraint::Constraint;
use crate::group::Group;
use crate::news::{News, Values};

/// One candidate's beliefs in every world, shared between it and the runner. A constraint has them
/// too: it is `false` in the worlds where it has no path left.
///
/// While messages are in flight, only that actor touches them. The runner does so only when the
/// network is quiet: it clears them before a run, and reads them after it. So the lock is never
/// contended, and no other actor ever sees them.
pub(crate) type Beliefs = Arc<Mutex<Believed>>;

#[derive(Debug, Default)]
pub(crate) struct Believed {
    pub(crate) values: Vec<Values>,
    /// The worlds in which it has news that it did not pass on, since that had no hops left.
    pub(crate) untold: Vec<Block>,
}

#[derive(Clone, Debug)]
pub(crate) struct Actor {
    role: Role,
    mailbox: usize,
    /// The vector instructions that this processor has.
    level: Level,
    /// The values in the mail of this turn, which is answered all at once.
    mail: Vec<Arc<[Values]>>,
    /// The most hops that any mail of this turn has left.
    hops: u32,
    /// For each candidate of a group, whether it has made its last report. Empty until one has.
    is_done: Vec<bool>,
    /// The buffer of an answer that turned out to be empty, kept to save the next allocation.
    unsent: Option<Arc<[Values]>>,
}

#[derive(Clone, Debug)]
enum Role {
    Candidate(Beliefs),
    Group(Group),
    Constraint(GroupId, Box<Constraint>, Beliefs),
}

impl Role {
    /// The reason under which its messages are counted.
    fn reason(&self) -> Reason {
        match self {
            Self::Candidate(_) => Reason::Report,
            // A message has one reason. Some of its bits may be singles, but most are exclusions.
            Self::Group(_) => Reason::Exclusion,
            Self::Constraint(..) => Reason::Constraint,
        }
    }
}

impl Actor {
    /// `beliefs` has those of the candidates, and then those of the constraints.
    pub(crate) fn new(
        cover: &Cover,
        address: Address,
        beliefs: &[Beliefs],
        most_worlds: usize,
    ) -> Self {
        let role;
        let links;
        match address {
            Address::Candidate(candidate) => {
                role = Role::Candidate(Arc::clone(&beliefs[candidate.index()]));
                links = cover.groups_of(candidate).len();
            }
            Address::Group(group) => {
                role = match cover.constraints().binary_search(&group) {
                    Ok(position) => {
                        let own = &beliefs[cover.candidates().len() + position];
                        Role::Constraint(group, Box::default(), Arc::clone(own))
                    }
                    Err(_) => Role::Group(Group::new(cover, group)),
                };
                links = cover.members(group).len();
            }
            _ => unreachable!("the runner is not an actor"),
        }
        // A neighbour speaks once in each world, and each message speaks in at least one. So it
        // sends at most one message a world. The runner sends one more.
        let mailbox = links * most_worlds + 1;
        Self {
            role,
            mailbox,
            level: Level::new(),
            mail: Vec::new(),
            hops: 0,
            is_done: Vec::new(),
            unsent: None,
        }
    }
}

impl sudonet_network::Group for Actor {
    type Note = News;

    fn mailbox(&self) -> usize {
        self.mailbox
    }

    fn receive(&mut self, message: &Message<News>, out: &mut Outbox<'_, News>) -> bool {
        let Value::Note(news) = message.value() else {
            return false;
        };
        self.hops = self.hops.max(news.hops);
        if let Role::Constraint(group, constraint, _) = &mut self.role {
            let diagram = diagram_of(out.cover(), *group);
            let Address::Candidate(candidate) = message.from() else {
                constraint.start(diagram, news);
                return true;
            };
            if let Some(member) = out.cover().position_in(*group, candidate) {
                dispatch!(self.level, _ => constraint.hear(diagram, member, news));
            }
            return true;
        }
        if news.is_last
            && let Address::Candidate(candidate) = message.from()
            && let Address::Group(group) = message.to()
            && let Some(member) = out.cover().position_in(group, candidate)
        {
            self.is_done.resize(out.members().len(), false);
            self.is_done[member] = true;
        }
        self.mail.push(Arc::clone(&news.values));
        true
    }

    /// Answers all the mail of this turn with one message to each neighbour.
    fn drained(&mut self, out: &mut Outbox<'_, News>) {
        let mut hops = std::mem::take(&mut self.hops);
        if let Role::Constraint(group, constraint, beliefs) = &mut self.role {
            let diagram = diagram_of(out.cover(), *group);
            let beliefs = &mut beliefs.lock().values[..];
            let verdicts = dispatch!(self.level, _ => constraint.deduce(diagram, beliefs));
            out.because(Reason::Constraint, |_| true);
            for (&candidate, verdict) in out.members().iter().zip(verdicts) {
                if let Some(values) = verdict {
                    out.note_candidate(candidate, News::new(values, hops));
                }
            }
            return;
        }
        let Some(first) = self.mail.first() else {
            return;
        };
        let mut values = match self.unsent.take() {
            Some(buffer) => buffer,
            None => std::iter::repeat_n(Values::default(), first.len()).collect(),
        };
        let answer = Arc::get_mut(&mut values).expect("it was never sent");
        let mail = &self.mail[..];
        let mut is_last = false;
        let has_news = match &mut self.role {
            Role::Candidate(beliefs) => {
                let believed = &mut *beliefs.lock();
                let beliefs = &mut believed.values[..];
                let has_news = dispatch!(self.level, _ => candidate::hear(beliefs, mail, answer));
                is_last = candidate::is_decided_everywhere(beliefs);
                if hops == 0 {
                    for (untold, news) in believed.untold.iter_mut().zip(answer) {
                        *untold = or(*untold, or(news.trues, news.falses));
                    }
                    false
                } else {
                    hops -= 1;
                    has_news
                }
            }
            Role::Group(group) => dispatch!(self.level, _ => group.hear(mail, answer)),
            Role::Constraint(..) => unreachable!("it keeps no mail"),
        };
        self.mail.clear();
        if !has_news {
            self.unsent = Some(values);
            return;
        }
        out.because(self.role.reason(), |_| true);
        let is_listening = |member: usize| self.is_done.get(member) != Some(&true);
        out.note_neighbours(
            &News {
                values,
                is_last,
                hops,
            },
            is_listening,
        );
    }
}

fn diagram_of(cover: &Cover, constraint: GroupId) -> &Diagram {
    cover.diagram(constraint).expect("it is a constraint")
}
