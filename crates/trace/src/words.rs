//! The one wording of a step, from the problem's layout. `explain`, the demo and the page all show it.

use std::sync::Arc;

use sudonet_grid::{CandidateId, Contradiction, GroupId, Layout, Meaning, Problem, Reason, Rule, list};
use sudonet_network::{Address, Fault};

use crate::{Fact, FaultedMessage, Link};

/// Puts one problem's candidates, groups and facts into words. Phrases start in lower case, and have no full stop.
#[derive(Debug)]
pub struct Words {
    /// The names and places that it goes by.
    pub layout: Arc<Layout>,
}

impl Words {
    /// The words for a problem.
    pub fn new(problem: &Problem) -> Self {
        Self { layout: Arc::clone(problem.cover().layout()) }
    }

    /// What kind of step a fact is, such as `Hidden pair`.
    pub fn title(&self, fact: &Fact) -> String {
        match fact.reason {
            _ if fact.counted_twice.is_some() => "Fault".to_owned(),
            Reason::Clue if fact.guess => "Guess".to_owned(),
            Reason::Clue if !fact.truth && self.layout.shape().is_some() && self.layout.variant().is_none() => {
                "Pencil marks".to_owned()
            }
            Reason::Clue if !fact.truth => "Given".to_owned(),
            Reason::Custom => "Own group".to_owned(),
            other => self.layout.title(other, &fact.bases, &fact.hosts),
        }
    }

    /// Why a fact holds. For a chain or a net, [`links`](Self::links) has the proof.
    pub fn reason(&self, fact: &Fact) -> String {
        let claim = self.claim(fact.candidate, fact.truth);
        match (fact.reason, fact.bases.first(), fact.counted_twice) {
            (_, Some(&group), Some(twice)) => format!(
                "the group for {} got the report of {} twice, counted both, and so decided too soon that {claim}",
                self.group(group),
                self.layout.mention(twice)
            ),
            (Reason::Clue, ..) if fact.guess => format!("nothing more follows, so search supposes that {claim}"),
            (Reason::Clue, ..) => format!("it is given that {claim}"),
            (Reason::Rule(Rule::NestedNets), ..) => {
                format!("supposing that {}, forcing nets go on to a contradiction", self.claim(fact.candidate, true))
            }
            (Reason::Rule(Rule::Chains | Rule::Nets), ..) => {
                format!("supposing that {} leads to a contradiction", self.claim(fact.candidate, true))
            }
            (Reason::Rule(_), ..) if !fact.hosts.is_empty() => self.layout.pattern(&fact.bases, &fact.hosts),
            (Reason::Rule(_), Some(&group), _) if fact.truth => {
                format!("{claim}, {}", self.layout.last_in(group, fact.candidate))
            }
            (Reason::Exclusion, Some(&group), _) if let Some(&placed) = fact.premises.first() => {
                self.layout.exclusion(group, placed, fact.candidate)
            }
            (_, Some(&group), _) if fact.truth => format!("{} decides that {claim}", self.group(group)),
            (_, Some(&group), _) => format!("{} rules candidates out, by its own condition", self.group(group)),
            _ => format!("it follows that {claim}"),
        }
    }

    /// The links of a chain or a net that are worth telling, each with its words. A net has too many
    /// removals to list, and a player reads them off its placements.
    pub fn links<'a>(&self, fact: &'a Fact) -> Vec<(&'a Link, String)> {
        let (clash, is_chain) =
            (fact.chain.last().map(|link| link.candidate), fact.reason == Reason::Rule(Rule::Chains));
        let tell = |link: &'a Link| {
            let claim = self.claim(link.candidate, link.truth);
            match (link.truth, Some(link.candidate) == clash) {
                (true, _) => Some((link, format!("{claim} ({})", self.layout.last_in(link.group, link.candidate)))),
                (false, true) => Some((link, format!("{claim} (as {})", self.placements(&link.follows)))),
                (false, false) => is_chain.then_some((link, claim)),
            }
        };
        fact.chain.iter().filter_map(tell).collect()
    }

    /// What is broken.
    pub fn contradiction(&self, contradiction: Contradiction) -> String {
        match contradiction {
            // In a replay, the value that came first need not have been given.
            Contradiction::Overruled(candidate, _) => {
                format!("{}, and yet {}", self.claim(candidate, true), self.claim(candidate, false))
            }
            other => self.layout.contradiction(other),
        }
    }

    /// What a fault did to one message.
    pub fn fault(&self, hit: &FaultedMessage) -> String {
        let (from, to) = (self.actor(hit.from), self.actor(hit.to));
        let message = match hit.claim.filter(|_| {
            !matches!(hit.reason, Reason::Rule(Rule::Chains | Rule::Nets | Rule::NestedNets))
                || matches!(hit.to, Address::Candidate(_))
        }) {
            Some((about, truth)) if hit.from == Address::Candidate(about) => {
                format!("the report that {}", self.claim(about, truth))
            }
            Some((_, truth)) => format!("the \"{truth}\" from {from}"),
            None => format!("a note from {from}"),
        };
        match hit.fault {
            Fault::Drop => format!("{to} never got {message}"),
            Fault::Duplicate => format!("{to} got {message} twice"),
            Fault::Delay => format!("{to} got {message} late"),
            _ => format!("{to} had crashed, and discarded {message}"),
        }
    }

    /// A candidate's value, such as `r3c5 is not 7`.
    pub fn claim(&self, candidate: CandidateId, truth: bool) -> String {
        self.layout.claim(candidate, truth)
    }

    /// A group, such as `r3c5` or `7 in box 2`.
    pub fn group(&self, group: GroupId) -> String {
        self.layout.topic(group)
    }

    /// An actor as a trace names it, unless that name is a cage's or a tie's.
    pub fn actor(&self, actor: Address) -> String {
        match actor {
            Address::Candidate(candidate) => self.layout.mention(candidate),
            Address::Group(group) => match self.layout.meaning(group) {
                Meaning::Cell(_) | Meaning::Digit { .. } | Meaning::Named => self.layout.group(group).to_owned(),
                _ => format!("the group for {}", self.group(group)),
            },
            _ => "the runner".to_owned(),
        }
    }

    pub(crate) fn placements(&self, placed: &[CandidateId]) -> String {
        list(&placed.iter().map(|&candidate| self.claim(candidate, true)).collect::<Vec<_>>(), "and")
    }
}
