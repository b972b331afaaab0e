//! A constraint hears which of its candidates are false, and rules out those that no path can take.

use sudonet_grid::{Cover, GroupId, Reason};

use crate::{Address, Message, Outbox};

/// The actor of a rule such as a cage or an arrow. The rule is a [diagram](sudonet_grid::Diagram)
/// in the cover, whose edges are candidates, and the true ones must spell a path through it.
///
/// It only ever sends `false`. Each cell's own group makes the last candidate true.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Constraint {
    group: GroupId,
    /// For each candidate, whether it has neither reported `false` nor been told so.
    live: Box<[bool]>,
    /// Whether anything has happened since it last swept its diagram.
    has_news: bool,
}

impl Constraint {
    pub(crate) fn new(cover: &Cover, group: GroupId) -> Self {
        Self {
            group,
            live: vec![true; cover.members(group).len()].into(),
            has_news: false,
        }
    }

    /// The most messages that can wait for it. Each candidate reports once, and the runner sends a
    /// start, since a rule can rule out digits before any clue does. Among groups that take notes,
    /// the runner also announces one phase at a time, but only once the start has been taken.
    pub(crate) fn mailbox(&self) -> usize {
        self.live.len() + 1
    }

    /// Notes a report or the start, and returns whether it was heeded. A `true` is no news, because
    /// the other candidates of that cell will report `false`.
    // Kept out of line, like `drained`, so that the loop of a plain sudoku's actors stays small.
    #[inline(never)]
    pub(crate) fn receive<N>(&mut self, message: &Message<N>, cover: &Cover) -> bool {
        let is_news = match message.from() {
            Address::Candidate(candidate) => match cover.position_in(self.group, candidate) {
                Some(member) if message.truth() == Some(false) => {
                    std::mem::replace(&mut self.live[member], false)
                }
                _ => false,
            },
            _ => message.is_start(),
        };
        self.has_news |= is_news;
        is_news
    }

    /// Once its mailbox is empty, tells each candidate that is on no path of live edges that it is
    /// false. That one is then no longer live, so it is never told twice.
    #[inline(never)]
    pub(crate) fn drained<N>(&mut self, out: &mut Outbox<'_, N>) {
        if !std::mem::take(&mut self.has_news) {
            return;
        }
        let diagram = out.cover().diagram(self.group);
        // With no path at all, it stays silent, and the runner finds it broken at quiet. Ruling out
        // every candidate would empty cells that are not to blame.
        let Some(on_path) = diagram.and_then(|diagram| diagram.on_path(&self.live)) else {
            return;
        };
        out.because(Reason::Constraint, |_| true);
        for (member, &candidate) in out.members().iter().enumerate() {
            if self.live[member] && !on_path[member] {
                self.live[member] = false;
                out.tell(candidate, false);
            }
        }
    }
}
