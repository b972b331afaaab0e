//! Hands mail to a candidate's or a group's handler, in the same way for both drivers.

use std::sync::atomic::Ordering::Relaxed;

use sudonet_grid::Cover;

use crate::candidate::Candidate;
use crate::history::History;
use crate::run::Shared;
use crate::watch::Watch;
use crate::{Address, Group, Message, Outbox};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role<G> {
    Candidate(Candidate),
    Group(G),
}

impl<G: Group> Role<G> {
    pub(crate) fn initial(shared: &Shared<G>, address: Address) -> Self {
        let own = match address {
            Address::Group(group) => shared.groups.get(group.index()),
            Address::Candidate(candidate) => shared.candidates.get(candidate.index()),
            Address::Runner => None,
        };
        own.cloned()
            .map_or_else(|| Self::Candidate(Candidate::default()), Self::Group)
    }

    #[inline]
    pub(crate) fn receive(
        &mut self,
        cover: &Cover,
        message: &Message<G::Note>,
        sends: &mut Vec<Message<G::Note>>,
        history: Option<&History<G::Note>>,
    ) -> bool {
        let out = &mut Outbox::new(cover, message.to(), sends, history);
        match self {
            Self::Candidate(candidate) => message
                .truth()
                .is_some_and(|truth| candidate.receive(truth, out)),
            Self::Group(group) => group.receive(message, out),
        }
    }
}

pub(crate) struct Actor<G: Group> {
    address: Address,
    role: Role<G>,
    /// The run that `role` belongs to.
    run: u64,
    watch: Option<Box<Watch<G::Note>>>,
}

impl<G: Group> Actor<G> {
    /// An actor that takes up its role with its first mail.
    pub(crate) fn new(address: Address) -> Self {
        Self {
            address,
            role: Role::Candidate(Candidate::default()),
            run: 0,
            watch: None,
        }
    }

    /// Handles a batch of mail, and leaves what the handlers send in the empty `sends`.
    #[inline]
    pub(crate) fn handle(
        &mut self,
        shared: &Shared<G>,
        mail: &[Message<G::Note>],
        sends: &mut Vec<Message<G::Note>>,
    ) {
        debug_assert!(sends.is_empty() && mail.iter().all(|message| message.to() == self.address));
        self.join_current_run(shared);
        let (cover, row) = (&shared.cover, shared.row(self.address));
        let mut heeded = 0;
        for message in mail {
            let changed = match &mut self.watch {
                None => self.role.receive(cover, message, sends, None),
                Some(watch) => watch.deliver(cover, message, |message, history| {
                    self.role.receive(cover, message, sends, Some(history))
                }),
            };
            if changed && let Role::Candidate(Candidate { truth: Some(truth) }) = self.role {
                row.believe(truth, message.reason());
            }
            heeded += usize::from(changed);
        }
        if let Role::Group(group) = &mut self.role {
            group.drained(&mut Outbox::new(
                cover,
                self.address,
                sends,
                self.watch.as_ref().map(|watch| &watch.history),
            ));
            if let Address::Group(_) = self.address {
                shared.ledger.count_sends(sends);
            }
        }
        let sent = sends.len();
        if let Some(watch) = &mut self.watch {
            sends.append(&mut watch.to_requeue);
        }
        row.count(mail.len() - (sends.len() - sent), heeded, sent);
    }

    /// Whether it has put delayed mail back, which is no delay unless others get a turn first.
    #[inline]
    pub(crate) fn is_delaying(&self) -> bool {
        self.watch.as_ref().is_some_and(|watch| watch.is_delaying())
    }

    /// A new run begins only at quiet, so all mail belongs to the current one, and an actor can
    /// forget the last run when it next wakes. A reset therefore costs no message.
    #[inline]
    fn join_current_run(&mut self, shared: &Shared<G>) {
        let run = shared.run.load(Relaxed);
        if self.run != run {
            self.run = run;
            self.role = Role::initial(shared, self.address);
            self.watch = shared
                .watchers()
                .map(|watchers| Box::new(Watch::new(watchers)));
        }
    }
}
