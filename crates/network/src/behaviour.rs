//! What a kind of group must provide to run on either driver.

use std::convert::Infallible;

use sudonet_grid::{Contradiction, Cover, GroupId, Marks};

use crate::events::Detail;
use crate::{Message, Outbox};

/// A kind of group: a state machine with no tokio, clock or IO inside.
///
/// [`SendOnce`](crate::SendOnce) is the standard one. To mix kinds in one network, implement this
/// for an enum of them, and pass on every method that one of them has, `speaks_first` included. Each
/// run starts from a clone of the value that the driver was given.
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
/// struct AtMostOne { size: usize, spent: bool }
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
///         Contradiction::in_group(cover, group, marks).filter(|found| matches!(found, Contradiction::TwoTrue(..)))
///     }
/// }
///
/// let mut builder = Cover::builder();
/// let [tea, coffee] = ["tea", "coffee"].map(|name| builder.candidate(name));
/// builder.group("drink", [tea, coffee]);
/// let mut simulator = Simulator::with_groups(&builder.build()?, Order::FirstInFirstOut, |_| AtMostOne { size: 2, spent: false });
/// simulator.clue(tea)?;
/// assert_eq!(simulator.quiet().marks().unwrap().belief(coffee), Some(false));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Group: Clone + Send + Sync + 'static {
    /// What groups of this kind say to each other; [`Infallible`] if they never do.
    type Note: Note;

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

    /// Whether it means anything but what the cover says of its group, so that a replay must not judge it.
    #[doc(hidden)]
    fn is_own(&self) -> bool {
        true
    }

    /// Whether the beliefs at the barrier break this group. By default the cover says what it needs.
    #[inline]
    fn judge(&self, cover: &Cover, group: GroupId, marks: &Marks) -> Option<Contradiction> {
        Contradiction::in_group(cover, group, marks)
    }
}

/// Something that one group says to another, or the runner to all.
///
/// ```
/// use sudonet_network::grid::{Cover, GroupId, Outcome, Puzzle};
/// use sudonet_network::{Group, Message, Note, Order, Outbox, SendOnce, Simulator, Value};
///
/// #[derive(Clone)]
/// struct Found;
///
/// impl Note for Found {
///     fn describe(&self, _: &Cover) -> String {
///         "found".to_owned()
///     }
/// }
///
/// /// A send-once group that also tells the first group when it has its true candidate.
/// #[derive(Clone)]
/// struct Gossip { group: SendOnce, notes: usize }
///
/// impl Group for Gossip {
///     type Note = Found;
///
///     fn mailbox(&self) -> usize {
///         self.group.mailbox() + self.notes
///     }
///
///     fn speaks_first(&self) -> bool {
///         self.group.speaks_first()
///     }
///
///     fn receive(&mut self, message: &Message<Found>, out: &mut Outbox<'_, Found>) -> bool {
///         if message.truth() == Some(true) {
///             out.note(GroupId::new(0), Found);
///         }
///         !matches!(message.value(), Value::Note(Found)) && self.group.hear(message, out)
///     }
/// }
///
/// let puzzle: Puzzle = "12..3..2.14..32.".parse()?;
/// let cover = puzzle.shape().cover();
/// let gossip = |group| Gossip { group: SendOnce::new(cover, group), notes: cover.candidates().len() * 4 };
/// let mut simulator = Simulator::with_groups(cover, Order::FirstInFirstOut, gossip);
/// assert!(matches!(simulator.solve(&puzzle.seeds())?, Outcome::Solved(_)));
/// // The clues, the reports, the groups' answers, and one note from each group.
/// assert_eq!(simulator.stats().messages(), 8 + 256 + 256 + 64);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Note: Clone + Send + Sync + 'static {
    /// A few words for the trace.
    fn describe(&self, cover: &Cover) -> String;

    /// The note as a watched actor remembers it among possible causes, which needs no bulk.
    #[doc(hidden)]
    #[must_use]
    fn as_cause(&self) -> Self {
        self.clone()
    }

    /// What the trace needs in order to follow suppositions.
    #[doc(hidden)]
    fn detail(&self) -> Detail<'_> {
        Detail::default()
    }
}

impl Note for Infallible {
    fn describe(&self, _: &Cover) -> String {
        match *self {}
    }
}
