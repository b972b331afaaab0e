//! A trace reduced to what was decided, when, and on what grounds.
//!
//! Nothing here deduces. Every fact is a recorded message that decided a candidate, and its
//! premises are found by following that message's recorded causes.

mod blame;
mod builder;
mod chain;
mod digest;
mod fact;
mod guesses;
mod mail;
mod story;
mod sweeps;
mod tick;

use sudonet_grid::{CandidateId, Contradiction, GroupId, Marks, Problem};

pub(crate) use self::blame::Paths;
pub use self::builder::ReplayBuilder;
pub use self::fact::{Fact, Link};
pub(crate) use self::mail::Letter;
pub use self::tick::{FaultedMessage, Tick};
use crate::entry::End;
use crate::header::Header;

/// The story of one problem: the run of its rules, then the branches that lead to its first
/// solution or, if it has none, to the first dead end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// What was run.
    pub header: Header,
    /// The problem.
    pub problem: Problem,
    /// What was decided, in order. Each fact comes after its premises.
    pub facts: Vec<Fact>,
    /// The traffic of each tick; tick 1 is first.
    pub ticks: Vec<Tick>,
    /// The messages that a fault hit, in order.
    pub faults: Vec<FaultedMessage>,
    /// The first thing that the facts break, if anything. Only clues come after that.
    pub contradiction: Option<Contradiction>,
    /// The solution that the facts come to, checked.
    pub solution: Option<Marks>,
    /// The verdict and the totals of the whole trace, dead ends included.
    pub end: End,
    pub(crate) guesses: guesses::Guesses,
}

impl Replay {
    /// The candidates whose facts make up the contradiction, if there is one.
    pub fn witnesses(&self) -> Vec<CandidateId> {
        match self.contradiction {
            Some(Contradiction::TwoTrue(_, both)) => both.to_vec(),
            Some(Contradiction::AllFalse(group)) => self.problem.cover().members(group).to_vec(),
            Some(Contradiction::Broken(group)) => self.witnesses_against(group),
            Some(Contradiction::Overruled(candidate, _)) => vec![candidate],
            _ => Vec::new(),
        }
    }

    /// The false members that leave a constraint no path. An embedder's own group does not say
    /// which of its members broke it.
    fn witnesses_against(&self, group: GroupId) -> Vec<CandidateId> {
        let cover = self.problem.cover();
        let ruled_out: Vec<CandidateId> = self.last_marks().with(Some(false)).collect();
        let needed = Paths::of(cover, group).and_then(|paths| paths.blocked_by(&ruled_out));
        needed.unwrap_or_else(|| cover.members(group).to_vec())
    }

    /// The marks at the end.
    pub fn last_marks(&self) -> Marks {
        self.marks_at(u32::MAX)
    }

    /// The marks once this tick is over; 0 is before the clues.
    pub fn marks_at(&self, tick: u32) -> Marks {
        let mut marks = Marks::open(self.problem.cover());
        for fact in self.facts.iter().filter(|fact| fact.tick <= tick) {
            marks.set(fact.candidate, fact.truth);
        }
        marks
    }
}
