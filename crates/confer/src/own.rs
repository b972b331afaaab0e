//! An embedder's own group, among conferring ones.

use std::convert::Infallible;
use std::fmt;

use sudonet_grid::{Contradiction, Cover, GroupId, Marks};
use sudonet_network::{Group, Message, Outbox};

use crate::Remark;

/// A [`Group`] without notes, whatever its type. It hears reports and starts, and no remark.
pub(crate) trait OwnGroup: Send + Sync {
    fn boxed_clone(&self) -> Box<dyn OwnGroup>;
    fn bound(&self) -> usize;
    fn needs_start(&self) -> bool;
    /// No message means that the mailbox has been drained.
    fn hear(&mut self, message: Option<&Message<Remark>>, out: &mut Outbox<'_, Remark>) -> bool;
    fn broken_by(&self, cover: &Cover, group: GroupId, marks: &Marks) -> Option<Contradiction>;
}

impl<G: Group<Note = Infallible>> OwnGroup for G {
    fn boxed_clone(&self) -> Box<dyn OwnGroup> {
        Box::new(self.clone())
    }

    /// The runner announces each phase to every group.
    fn bound(&self) -> usize {
        self.mailbox().saturating_add(1)
    }

    fn needs_start(&self) -> bool {
        self.speaks_first()
    }

    fn hear(&mut self, message: Option<&Message<Remark>>, out: &mut Outbox<'_, Remark>) -> bool {
        out.without_notes(|out| match message {
            None => {
                self.drained(out);
                false
            }
            Some(message) => message
                .without_note()
                .is_some_and(|plain| self.receive(&plain, out)),
        })
    }

    fn broken_by(&self, cover: &Cover, group: GroupId, marks: &Marks) -> Option<Contradiction> {
        self.judge(cover, group, marks)
    }
}

pub(crate) struct Own {
    pub(crate) group: Box<dyn OwnGroup>,
    /// The cover as the embedder declared it, which is what its judge expects.
    pub(crate) declared: Cover,
}

impl Clone for Own {
    fn clone(&self) -> Self {
        Self {
            group: self.group.boxed_clone(),
            declared: self.declared.clone(),
        }
    }
}

impl fmt::Debug for Own {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Own").finish_non_exhaustive()
    }
}
