//! The one wording of a recorded step. `explain`, the demo and the page all show it.
//!
//! Phrases start in lower case, and have no full stop.

use sudonet_grid::{CandidateId, Layout, Meaning, Reason, Rule, list};
use sudonet_network::{Address, Fault};

use crate::{Fact, FaultedMessage, Link};

impl Fact {
    /// What kind of step it is, such as `Hidden pair`.
    pub fn title(&self, layout: &Layout) -> String {
        match self.reason {
            _ if self.counted_twice.is_some() => "Fault".to_owned(),
            Reason::Clue if self.guess => "Guess".to_owned(),
            Reason::Clue
                if !self.truth && layout.shape().is_some() && layout.variant().is_none() =>
            {
                "Pencil marks".to_owned()
            }
            Reason::Clue if !self.truth => "Given".to_owned(),
            Reason::Custom => "Own group".to_owned(),
            other => layout.title(other, &self.bases, &self.hosts),
        }
    }

    /// Why it holds. For a chain or a net, [`links`](Self::links) has the proof.
    pub fn why(&self, layout: &Layout) -> String {
        let claim = layout.claim(self.candidate, self.truth);
        match (self.reason, self.bases.first(), self.counted_twice) {
            (_, Some(&group), Some(twice)) => format!(
                "the group for {} got the report of {} twice, counted both, and so decided too soon that {claim}",
                layout.topic(group),
                layout.mention(twice)
            ),
            (Reason::Clue, ..) if self.guess => {
                format!("nothing more follows, so search supposes that {claim}")
            }
            (Reason::Clue, ..) => format!("it is given that {claim}"),
            (Reason::Rule(Rule::NestedNets), ..) => {
                format!(
                    "supposing that {}, forcing nets go on to a contradiction",
                    layout.claim(self.candidate, true)
                )
            }
            (Reason::Rule(Rule::Chains | Rule::Nets), ..) => {
                format!(
                    "supposing that {} leads to a contradiction",
                    layout.claim(self.candidate, true)
                )
            }
            (Reason::Rule(_), ..) if !self.hosts.is_empty() => {
                layout.pattern(&self.bases, &self.hosts)
            }
            (Reason::Rule(_), Some(&group), _) if self.truth => {
                format!("{claim}, {}", layout.last_in(group, self.candidate))
            }
            (Reason::Exclusion, Some(&group), _) if let Some(&placed) = self.premises.first() => {
                layout.exclusion(group, placed, self.candidate)
            }
            (_, Some(&group), _) if self.truth => {
                format!("{} decides that {claim}", layout.topic(group))
            }
            (_, Some(&group), _) => format!(
                "{} rules candidates out, by its own condition",
                layout.topic(group)
            ),
            _ => format!("it follows that {claim}"),
        }
    }

    /// The links of a chain or a net that are worth telling, each with its words. A net has too many
    /// removals to list, and a player reads them off its placements.
    pub fn links<'a>(&'a self, layout: &Layout) -> Vec<(&'a Link, String)> {
        let (clash, is_chain) = (
            self.chain.last().map(|link| link.candidate),
            self.reason == Reason::Rule(Rule::Chains),
        );
        let tell = |link: &'a Link| {
            let claim = layout.claim(link.candidate, link.truth);
            match (link.truth, Some(link.candidate) == clash) {
                (true, _) => Some((
                    link,
                    format!("{claim} ({})", layout.last_in(link.group, link.candidate)),
                )),
                // Off a grid, nothing else shows why two candidates are rivals.
                (false, is_clash)
                    if (is_clash || is_chain) && *layout.meaning(link.group) == Meaning::Named =>
                {
                    Some((
                        link,
                        format!(
                            "{claim} (as {})",
                            layout.exclusion(link.group, *link.follows.first()?, link.candidate)
                        ),
                    ))
                }
                (false, true) => Some((
                    link,
                    format!("{claim} (as {})", placements(&link.follows, layout)),
                )),
                (false, false) => is_chain.then_some((link, claim)),
            }
        };
        self.chain.iter().filter_map(tell).collect()
    }
}

impl FaultedMessage {
    /// What the fault did to it.
    pub fn describe(&self, layout: &Layout) -> String {
        let (from, to) = (actor_name(self.from, layout), actor_name(self.to, layout));
        let message = match self.claim.filter(|_| {
            !matches!(
                self.reason,
                Reason::Rule(Rule::Chains | Rule::Nets | Rule::NestedNets)
            ) || matches!(self.to, Address::Candidate(_))
        }) {
            Some((about, truth)) if self.from == Address::Candidate(about) => {
                format!("the report that {}", layout.claim(about, truth))
            }
            Some((_, truth)) => format!("the \"{truth}\" from {from}"),
            None if self.reason == Reason::Control => format!("a control message from {from}"),
            None => format!("a note from {from}"),
        };
        match self.fault {
            Fault::Drop => format!("{to} never got {message}"),
            Fault::Duplicate => format!("{to} got {message} twice"),
            Fault::Delay => format!("{to} got {message} late"),
            Fault::Forge => format!("{to} got {message}, which was never sent"),
            Fault::Restart => format!("{to} got {message} after it had lost its memory"),
            _ => format!("{to} had crashed, and discarded {message}"),
        }
    }
}

/// An actor as a trace names it, unless that name is a cage's or a tie's.
pub(crate) fn actor_name(actor: Address, layout: &Layout) -> String {
    match actor {
        Address::Candidate(candidate) => layout.mention(candidate),
        Address::Group(group) => match layout.meaning(group) {
            Meaning::Cell(_) | Meaning::Digit { .. } | Meaning::Named => {
                layout.group(group).to_owned()
            }
            _ => format!("the group for {}", layout.topic(group)),
        },
        _ => "the runner".to_owned(),
    }
}

pub(crate) fn placements(placed: &[CandidateId], layout: &Layout) -> String {
    list(
        &placed
            .iter()
            .map(|&candidate| layout.claim(candidate, true))
            .collect::<Vec<_>>(),
        "and",
    )
}

/// What to call the thing that was solved.
pub(crate) fn subject(layout: &Layout) -> &'static str {
    match layout.shape() {
        Some(_) => "puzzle",
        None => "problem",
    }
}
