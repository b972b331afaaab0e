//! A group of the embedder's own kind, in place of a conferring one.

use std::convert::Infallible;
use std::fmt;

use dyn_clone::DynClone;
use sudonet_grid::{Contradiction, Cover, GroupId, Marks};
use sudonet_network::{Group, Message, Outbox};

use crate::Remark;

/// Wraps a group that has no notes. It hears reports and starts, and never sees a remark.
#[derive(Clone)]
pub(crate) struct Own {
    group: Box<dyn AnyGroup>,
    /// The cover as the embedder declared it, which is what the group's judge expects.
    declared: Cover,
}

impl Own {
    pub(crate) fn new(group: impl Group<Note = Infallible>, declared: &Cover) -> Self {
        Self {
            group: Box::new(group),
            declared: declared.clone(),
        }
    }

    /// It needs room for one more message, because the runner announces each phase to every group.
    pub(crate) fn mailbox(&self) -> usize {
        self.group.mailbox().saturating_add(1)
    }

    pub(crate) fn speaks_first(&self) -> bool {
        self.group.speaks_first()
    }

    pub(crate) fn receive(
        &mut self,
        message: &Message<Remark>,
        out: &mut Outbox<'_, Remark>,
    ) -> bool {
        let Some(message) = message.without_note() else {
            return false;
        };
        out.without_notes(|out| self.group.receive(&message, out))
    }

    pub(crate) fn drained(&mut self, out: &mut Outbox<'_, Remark>) {
        out.without_notes(|out| self.group.drained(out));
    }

    pub(crate) fn judge(&self, group: GroupId, marks: &Marks) -> Option<Contradiction> {
        self.group.judge(&self.declared, group, marks)
    }
}

impl fmt::Debug for Own {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Own").finish_non_exhaustive()
    }
}

/// The methods of [`Group`], in a trait that can be boxed. `Group` itself requires `Clone`, and so
/// cannot be.
trait AnyGroup: DynClone + Send + Sync {
    fn mailbox(&self) -> usize;
    fn speaks_first(&self) -> bool;
    fn receive(&mut self, message: &Message, out: &mut Outbox<'_>) -> bool;
    fn drained(&mut self, out: &mut Outbox<'_>);
    fn judge(&self, cover: &Cover, group: GroupId, marks: &Marks) -> Option<Contradiction>;
}

dyn_clone::clone_trait_object!(AnyGroup);

impl<G: Group<Note = Infallible>> AnyGroup for G {
    fn mailbox(&self) -> usize {
        Group::mailbox(self)
    }

    fn speaks_first(&self) -> bool {
        Group::speaks_first(self)
    }

    fn receive(&mut self, message: &Message, out: &mut Outbox<'_>) -> bool {
        Group::receive(self, message, out)
    }

    fn drained(&mut self, out: &mut Outbox<'_>) {
        Group::drained(self, out);
    }

    fn judge(&self, cover: &Cover, group: GroupId, marks: &Marks) -> Option<Contradiction> {
        Group::judge(self, cover, group, marks)
    }
}
