//! A trace boiled down to what was decided, when, and on what grounds.
//!
//! Nothing here deduces. Every fact is a recorded message that decided a candidate, and its
//! premises are found by following that message's recorded causes.

mod builder;
mod chain;
mod digest;
mod guesses;
mod mail;
mod on_grid;
mod story;

use sudonet_grid::{CandidateId, Contradiction, GroupId, Marks, Problem, Reason, Rung};
use sudonet_network::{Address, Fault};

pub use builder::ReplayBuilder;
pub use on_grid::Replay;

use crate::{End, Header};

/// The story of one problem: the run of its rules, then the branches that lead to its first
/// solution or, if it has none, to the first dead end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProblemReplay {
    /// What was run.
    #[doc(hidden)]
    pub header: Header,
    /// The problem.
    pub problem: Problem,
    /// What was decided, in order. Each fact comes after its premises.
    #[doc(hidden)]
    pub facts: Vec<Fact>,
    /// The traffic of each tick; tick 1 is first.
    #[doc(hidden)]
    pub ticks: Vec<Tick>,
    /// The messages that a fault hit, in order.
    #[doc(hidden)]
    pub faults: Vec<FaultedMessage>,
    /// The first thing that the facts break, if anything. Only clues come after that.
    #[doc(hidden)]
    pub contradiction: Option<Contradiction>,
    /// The solution that the facts come to, checked.
    pub solution: Option<Marks>,
    /// The verdict and the totals of the whole trace, dead ends included.
    #[doc(hidden)]
    pub end: End,
    pub(crate) guesses: guesses::Guesses,
}

/// A message that a fault hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FaultedMessage {
    /// What happened to it.
    pub fault: Fault,
    /// When.
    pub tick: u32,
    /// Its sender.
    pub from: Address,
    /// Its receiver.
    pub to: Address,
    /// Why it was sent.
    pub reason: Reason,
    /// The candidate and value that it speaks of, if any.
    pub claim: Option<(CandidateId, bool)>,
}

/// One candidate being decided.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fact {
    /// The candidate.
    pub candidate: CandidateId,
    /// Its value.
    pub truth: bool,
    /// When, counting on through the branches.
    pub tick: u32,
    /// Why. A guess is given by the runner, and so is a [`Reason::Clue`].
    pub reason: Reason,
    /// Whether search guessed it.
    pub guess: bool,
    /// The group of a single or an exclusion, or the groups that are confined.
    pub bases: Vec<GroupId>,
    /// The groups that they are confined to.
    pub hosts: Vec<GroupId>,
    /// The candidates whose facts it rests on. A nested net names none, and may rest on all before it.
    pub premises: Vec<CandidateId>,
    /// For chains and nets: what follows from supposing it true. The last link contradicts an
    /// earlier one, or the supposition.
    pub chain: Vec<Link>,
    /// The candidate whose duplicated report misled the group into it.
    pub counted_twice: Option<CandidateId>,
}

impl Fact {
    fn new(candidate: CandidateId, truth: bool, tick: u32, reason: Reason) -> Self {
        let (guess, bases, hosts, premises, chain, counted_twice) = Default::default();
        Self {
            candidate,
            truth,
            tick,
            reason,
            guess,
            bases,
            hosts,
            premises,
            chain,
            counted_twice,
        }
    }
}

/// One consequence of a supposition.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The candidate.
    pub candidate: CandidateId,
    /// Its value under the supposition.
    pub truth: bool,
    /// The group that says so.
    pub group: GroupId,
    /// The members of that group whose opposite values, under the supposition, it follows from.
    pub follows: Vec<CandidateId>,
}

/// The messages of one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tick {
    /// How many were delivered, for each reason that had any.
    pub messages: Vec<(Reason, u32)>,
    /// How many of them were heeded.
    pub heeded: u32,
    /// The groups that sent them. A monitor of `rounds` counts as its cell.
    pub speakers: Vec<GroupId>,
    /// The phase that the runner announced, which means that the network had gone quiet.
    pub phase: Option<Rung>,
    pub(crate) mail: mail::Mail,
}

impl ProblemReplay {
    /// The candidates whose facts make up the contradiction, if there is one.
    #[doc(hidden)]
    pub fn witnesses(&self) -> Vec<CandidateId> {
        match self.contradiction {
            Some(Contradiction::TwoTrue(_, both)) => both.to_vec(),
            Some(Contradiction::AllFalse(group) | Contradiction::Broken(group)) => {
                self.problem.cover().members(group).to_vec()
            }
            Some(Contradiction::Overruled(candidate, _)) => vec![candidate],
            _ => Vec::new(),
        }
    }

    /// The marks once this tick is over; 0 is before the clues.
    #[doc(hidden)]
    pub fn marks_at(&self, tick: u32) -> Marks {
        let mut marks = Marks::open(self.problem.cover());
        for fact in self.facts.iter().filter(|fact| fact.tick <= tick) {
            marks.set(fact.candidate, fact.truth);
        }
        marks
    }
}
