//! What groups say to each other, beyond `true` and `false`.

use std::convert::Infallible;

use sudonet_grid::Cover;

use crate::events::Detail;
use crate::{Message, Value};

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
/// struct Gossip {
///     group: SendOnce,
///     notes: usize,
/// }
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
///         match message.value() {
///             Value::Note(Found) => false,
///             _ => self.group.hear(message, out),
///         }
///     }
/// }
///
/// let puzzle: Puzzle = "12..3..2.14..32.".parse()?;
/// let cover = puzzle.shape().cover();
/// let gossip = |group| Gossip {
///     group: SendOnce::new(cover, group),
///     notes: cover.candidates().len() * 4,
/// };
/// let mut simulator = Simulator::with_groups(cover, Order::FirstInFirstOut, gossip);
/// assert!(matches!(simulator.solve(&puzzle.seeds())?, Outcome::Solved(_)));
/// // The clues, the reports, the groups' answers, and one note from each group.
/// assert_eq!(simulator.stats().messages(), 8 + 256 + 256 + 64);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Note: Clone + Send + Sync + 'static {
    /// A few words for the trace.
    fn describe(&self, cover: &Cover) -> String;

    /// The copy of this note that its receiver keeps in an observed run, as a possible cause of
    /// later messages. A large note can save memory by leaving out whatever
    /// [`Outbox::because`](crate::Outbox::because) does not look at.
    #[must_use]
    fn as_cause(&self) -> Self {
        self.clone()
    }

    /// What the note says, as fields of its trace event, so that a tool need not parse
    /// [`describe`](Self::describe).
    fn detail(&self) -> Detail<'_> {
        Detail::default()
    }
}

impl Note for Infallible {
    fn describe(&self, _: &Cover) -> String {
        match *self {}
    }
}

impl<N: Note> Message<N> {
    /// A copy to remember as a possible cause of later messages; see [`Note::as_cause`].
    pub(crate) fn as_cause(&self) -> Self {
        let value = match self.value() {
            Value::Note(note) => Value::Note(note.as_cause()),
            other => other.clone(),
        };
        let mut cause = Self::new(self.from(), self.to(), value, self.reason());
        cause.id = self.id;
        cause
    }
}
