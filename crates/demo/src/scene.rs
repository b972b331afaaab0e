//! One moment of the demo.

use std::collections::HashSet;
use std::time::Duration;

use sudonet_grid::{CandidateId, GroupId, Rule};
use sudonet_network::Fault;
use sudonet_trace::Hop;

use crate::captions::Caption;
use crate::run::Run;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Opening,
    /// The runner's first messages: the clues or, with none, the constraints' starts.
    Clues,
    /// One message of the clue that is followed.
    Hop(Hop),
    /// The end of that trail, from where the rest goes by quickly.
    Dominoes,
    /// A tick with nothing to stop for.
    Tick,
    /// The first removal by a constraint, unless the trail has shown one.
    Sweep,
    /// The first quiet before the end.
    Stall,
    /// The first use of a rule beyond singles.
    Deduction(Rule),
    /// The first guess.
    Guess,
    /// The first message that this kind of fault hit.
    Fault(Fault),
    /// The first fact that comes of counting a message twice.
    Miscount,
    Verdict,
}

/// The network once a tick is over, and what to say about it.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub(crate) kind: Kind,
    pub(crate) tick: u32,
    pub(crate) caption: Caption,
    /// The candidates that the caption is about.
    pub(crate) spotlight: Vec<CandidateId>,
    /// The groups that it is about.
    pub(crate) groups: Vec<GroupId>,
    /// How long it shows at speed 1.
    pub(crate) hold: Duration,
}

impl Scene {
    /// The candidates to draw as being decided right now.
    pub(crate) fn news(&self, run: &Run) -> HashSet<CandidateId> {
        match self.kind {
            // Nothing happens in a quiet network.
            Kind::Opening | Kind::Stall | Kind::Verdict => HashSet::new(),
            // The tick's other news would hide the one message that is followed.
            Kind::Hop(hop) => HashSet::from([hop.candidate]),
            _ => run
                .facts_of(self.tick)
                .iter()
                .map(|fact| fact.candidate)
                .collect(),
        }
    }
}
