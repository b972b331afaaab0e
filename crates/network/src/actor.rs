//! Hands mail to a candidate's or a group's handler, in the same way for both drivers.

use std::sync::atomic::Ordering::Relaxed;

use sudonet_grid::Cover;

use crate::candidate::Candidate;
use crate::run::Stage;
use crate::tap::Witness;
use crate::{Address, Group, Message, Outbox};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role<G> {
    Candidate(Candidate),
    Group(G),
}

impl<G: Group> Role<G> {
    pub(crate) fn initial(groups: &[G], address: Address) -> Self {
        match address {
            Address::Group(group) => Self::Group(groups[group.index()].clone()),
            _ => Self::Candidate(Candidate::default()),
        }
    }

    #[inline]
    pub(crate) fn receive(
        &mut self,
        cover: &Cover,
        message: &Message<G::Note>,
        sends: &mut Vec<Message<G::Note>>,
        witness: Option<&Witness<G::Note>>,
    ) -> bool {
        let out = &mut Outbox::new(cover, message.to(), sends, witness);
        match self {
            Self::Candidate(candidate) => message.truth().is_some_and(|truth| candidate.receive(truth, out)),
            Self::Group(group) => group.receive(message, out),
        }
    }
}

pub(crate) struct Actor<G: Group> {
    address: Address,
    role: Role<G>,
    /// The run that `role` belongs to.
    run: u64,
    witness: Option<Box<Witness<G::Note>>>,
}

impl<G: Group> Actor<G> {
    /// An actor that takes up its role with its first mail.
    pub(crate) fn new(address: Address) -> Self {
        Self { address, role: Role::Candidate(Candidate::default()), run: 0, witness: None }
    }

    /// Handles a batch of mail, and leaves what the handlers send in the empty `sends`.
    #[inline]
    pub(crate) fn handle(&mut self, stage: &Stage<G>, mail: &[Message<G::Note>], sends: &mut Vec<Message<G::Note>>) {
        debug_assert!(sends.is_empty() && mail.iter().all(|message| message.to() == self.address));
        self.join_current_run(stage);
        let (cover, row) = (&stage.cover, stage.row(self.address));
        let mut heeded = 0;
        for message in mail {
            let changed = match &mut self.witness {
                None => self.role.receive(cover, message, sends, None),
                Some(witness) => {
                    witness.watch(cover, message, |witness| self.role.receive(cover, message, sends, Some(witness)))
                }
            };
            if changed && let Role::Candidate(Candidate { truth: Some(truth) }) = self.role {
                row.believe(truth, message.reason());
            }
            heeded += usize::from(changed);
        }
        if let Role::Group(group) = &mut self.role {
            group.drained(&mut Outbox::new(cover, self.address, sends, self.witness.as_deref()));
            stage.ledger.count_sends(sends);
        }
        row.count(mail.len(), heeded, sends.len());
    }

    /// A new run begins only at quiet, so all mail belongs to the current one, and an actor can
    /// forget the last run when it next wakes. A reset therefore costs no message.
    #[inline]
    fn join_current_run(&mut self, stage: &Stage<G>) {
        let run = stage.run.load(Relaxed);
        if self.run != run {
            self.run = run;
            self.role = Role::initial(&stage.groups, self.address);
            self.witness = stage.tap().map(|tap| Box::new(Witness::new(tap)));
        }
    }
}
