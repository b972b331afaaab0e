//! A candidate or a group, as either driver of `sudonet-network` runs it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fearless_simd::{Level, dispatch};
use sudonet_grid::{Cover, Reason};
use sudonet_network::{Address, Message, Outbox, Value};

use crate::candidate;
use crate::group::Group;
use crate::news::{News, Values};

/// One candidate's beliefs. It alone writes them, and only the runner reads them, at the barrier.
#[derive(Clone, Debug, Default)]
pub(crate) struct Beliefs(Arc<Mutex<Vec<Values>>>);

impl Beliefs {
    pub(crate) fn lock(&self) -> MutexGuard<'_, Vec<Values>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Actor {
    role: Role,
    mailbox: usize,
    level: Level,
    /// The mail of this turn, which is answered all at once.
    mail: Vec<News>,
    /// For each candidate of a group, whether it has made its last report. Empty until one has.
    is_done: Vec<bool>,
    /// Room for an answer, left from a turn that had nothing to say.
    unsent: Option<Arc<[Values]>>,
}

#[derive(Clone, Debug)]
enum Role {
    Candidate(Beliefs),
    Group(Group),
}

impl Actor {
    pub(crate) fn new(
        cover: &Cover,
        address: Address,
        beliefs: &[Beliefs],
        most_worlds: usize,
    ) -> Self {
        let (role, links) = match address {
            Address::Candidate(candidate) => (
                Role::Candidate(beliefs[candidate.index()].clone()),
                cover.groups_of(candidate).len(),
            ),
            Address::Group(group) => (
                Role::Group(Group::new(cover, group)),
                cover.members(group).len(),
            ),
            _ => unreachable!("the runner is no actor"),
        };
        // A message has at least one world in which its sender had not spoken. The runner sends one more.
        let mailbox = links * most_worlds + 1;
        Self {
            role,
            mailbox,
            level: Level::new(),
            mail: Vec::new(),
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
        if let (true, Address::Candidate(candidate), Address::Group(group)) =
            (news.is_last, message.from(), message.to())
        {
            self.is_done.resize(out.members().len(), false);
            out.cover()
                .position_in(group, candidate)
                .into_iter()
                .for_each(|member| self.is_done[member] = true);
        }
        self.mail.push(news.clone());
        true
    }

    fn drained(&mut self, out: &mut Outbox<'_, News>) {
        let Some(News { values: first, .. }) = self.mail.first() else {
            return;
        };
        let mut room = self
            .unsent
            .take()
            .unwrap_or_else(|| std::iter::repeat_n(Values::default(), first.len()).collect());
        let (answer, mail) = (
            Arc::get_mut(&mut room).expect("it was never sent"),
            &self.mail[..],
        );
        let (has_news, is_last, reason) = match &mut self.role {
            Role::Candidate(beliefs) => {
                let beliefs = &mut beliefs.lock()[..];
                (
                    dispatch!(self.level, _ => candidate::hear(beliefs, mail, answer)),
                    candidate::is_decided_everywhere(beliefs),
                    Reason::Report,
                )
            }
            // The same message may be a single in other worlds, but most of its bits are exclusions.
            Role::Group(group) => (
                dispatch!(self.level, _ => group.hear(mail, answer)),
                false,
                Reason::Exclusion,
            ),
        };
        self.mail.clear();
        if has_news {
            out.because(reason, |_| true).note_neighbours(
                &News {
                    values: room,
                    is_last,
                },
                |member| self.is_done.get(member) != Some(&true),
            );
        } else {
            self.unsent = Some(room);
        }
    }
}
