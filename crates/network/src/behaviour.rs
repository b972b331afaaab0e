//! What a kind of group must provide to be an actor.

use sudonet_grid::{Contradiction, Cover, GroupId, Marks};

use crate::{Message, Note, Outbox};

/// A kind of group: a state machine with no tokio, clock or IO inside.
///
/// [`SendOnce`](crate::SendOnce) is the standard one. To mix kinds in one network, implement this
/// for an enum of them, and pass on every method that one of them has, `speaks_first` included.
/// Each run starts from a clone of the value that the driver was given.
///
/// A group must tell each of its candidates at most one value in a run, or it may overflow their
/// mailboxes; and it must run out of things to say, or the network never goes quiet.
///
/// ```
/// use std::convert::Infallible;
/// use sudonet_network::grid::{Contradiction, Cover, GroupId, Marks};
/// use sudonet_network::{Group, Message, Order, Outbox, Simulator};
///
/// /// At most one candidate is true, and perhaps none.
/// #[derive(Clone)]
/// struct AtMostOne {
///     size: usize,
///     spent: bool,
/// }
///
/// impl Group for AtMostOne {
///     type Note = Infallible;
///
///     fn mailbox(&self) -> usize {
///         self.size
///     }
///
///     fn receive(&mut self, message: &Message, out: &mut Outbox<'_>) -> bool {
///         let heeded = !self.spent && message.truth() == Some(true);
///         if heeded {
///             self.spent = true;
///             out.tell_all(false);
///         }
///         heeded
///     }
///
///     fn judge(&self, cover: &Cover, group: GroupId, marks: &Marks) -> Option<Contradiction> {
///         Contradiction::in_group(cover, group, marks)
///             .filter(|found| matches!(found, Contradiction::TwoTrue(..)))
///     }
/// }
///
/// let mut builder = Cover::builder();
/// let [tea, coffee] = ["tea", "coffee"].map(|name| builder.candidate(name));
/// builder.group("drink", [tea, coffee]);
/// let cover = builder.build()?;
/// let at_most_one = |_| AtMostOne { size: 2, spent: false };
/// let mut simulator = Simulator::with_groups(&cover, Order::FirstInFirstOut, at_most_one);
/// simulator.clue(tea)?;
/// assert_eq!(simulator.quiet().marks().unwrap().belief(coffee), Some(false));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Group: Clone + Send + Sync + 'static {
    /// What groups of this kind say to each other; [`Infallible`](std::convert::Infallible) if they
    /// never do.
    type Note: Note;

    /// Whether this kind also plays the cover's [constraints](Cover::constraints). If not, each of
    /// those gets the standard constraint actor, and no group is made for it.
    const SERVES_CONSTRAINTS: bool = false;

    /// The most messages that can ever wait for this group. No send waits for room, so a bound
    /// that is too small ends the run with [`Error::MailboxFull`](crate::Error::MailboxFull).
    fn mailbox(&self) -> usize;

    /// Whether it needs a [`Value::Start`](crate::Value::Start) when a run begins.
    fn speaks_first(&self) -> bool {
        false
    }

    /// Handles one message, and returns whether it was heeded: whether it changed this group.
    fn receive(&mut self, message: &Message<Self::Note>, out: &mut Outbox<'_, Self::Note>) -> bool;

    /// Called when the mailbox has been drained, for a group that answers many messages at once.
    fn drained(&mut self, _out: &mut Outbox<'_, Self::Note>) {}

    /// Whether this group has a meaning of its own, and not the one that the cover gives it
    /// ("exactly one" or "at most one"). A trace records this, so that a replay does not judge the
    /// group by the cover's rule.
    fn is_own(&self) -> bool {
        true
    }

    /// How the beliefs at quiet break this group, if they do. By default it applies the cover's
    /// rule for the group.
    #[inline]
    fn judge(&self, cover: &Cover, group: GroupId, marks: &Marks) -> Option<Contradiction> {
        Contradiction::in_group(cover, group, marks)
    }
}
