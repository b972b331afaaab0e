//! The one wording of a recorded step. `explain`, the demo and the page all show it.
//!
//! Phrases start in lower case, and have no full stop.

use sudonet_grid::{CandidateId, GroupId, Layout, Meaning, Reason, Rule, list};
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
        let supposition = || layout.claim(self.candidate, true);
        if let Some(twice) = self.counted_twice
            && let Some(&group) = self.bases.first()
        {
            return format!(
                "the group for {} got the report of {} twice, counted both, and so decided too \
                 soon that {claim}",
                layout.topic(group),
                layout.quoted(twice)
            );
        }
        if let Some(words) = &self.sweep_words {
            return words.clone();
        }
        match self.reason {
            Reason::Clue if self.guess => {
                format!("nothing more follows, so search supposes that {claim}")
            }
            Reason::Clue => format!("it is given that {claim}"),
            Reason::Rule(Rule::NestedNets) => format!(
                "supposing that {}, forcing nets go on to a contradiction",
                supposition()
            ),
            Reason::Rule(Rule::Chains | Rule::Nets) => {
                format!("supposing that {} leads to a contradiction", supposition())
            }
            Reason::Rule(_) if !self.hosts.is_empty() => layout.pattern(&self.bases, &self.hosts),
            _ => match self.bases.first() {
                Some(&group) => self.why_in_group(group, &claim, layout),
                None => format!("it follows that {claim}"),
            },
        }
    }

    /// Why it holds, if one group decided it alone.
    fn why_in_group(&self, group: GroupId, claim: &str, layout: &Layout) -> String {
        if matches!(self.reason, Reason::Rule(_)) && self.truth {
            format!("{claim}, {}", layout.last_in(group))
        } else if self.reason == Reason::Exclusion
            && let Some(&placed) = self.premises.first()
        {
            layout.exclusion(group, placed, self.candidate)
        } else if self.truth {
            format!("{} decides that {claim}", layout.topic(group))
        } else {
            format!(
                "{} rules candidates out, by its own condition",
                layout.topic(group)
            )
        }
    }

    /// The links of a chain or a net that are worth telling, each with its words.
    pub fn links<'a>(&'a self, layout: &Layout) -> Vec<(&'a Link, String)> {
        self.chain
            .iter()
            .filter_map(|link| Some((link, self.link_words(link, layout)?)))
            .collect()
    }

    /// `None` for most of a net's removals. It has too many to list, and a player can read them off
    /// its placements. That is not so for a constraint's.
    pub(crate) fn link_words(&self, link: &Link, layout: &Layout) -> Option<String> {
        let claim = layout.claim(link.candidate, link.truth);
        if link.truth {
            return Some(format!("{claim} ({})", layout.last_in(link.group)));
        }
        if let Some(statement) = layout.statement(link.group) {
            return Some(format!("{claim} (as {})", statement.sentence));
        }
        let is_clash = link.candidate == self.chain.last()?.candidate;
        if !is_clash && self.reason != Reason::Rule(Rule::Chains) {
            return None;
        }
        if *layout.meaning(link.group) == Meaning::Named {
            // With no grid, nothing else shows why two candidates are rivals.
            let why = layout.exclusion(link.group, *link.follows.first()?, link.candidate);
            Some(format!("{claim} (as {why})"))
        } else if is_clash {
            Some(format!(
                "{claim} (as {})",
                placements(&link.follows, layout)
            ))
        } else {
            Some(claim)
        }
    }
}

impl FaultedMessage {
    /// What the fault did to it.
    pub fn describe(&self, layout: &Layout) -> String {
        let to = actor_name(self.to, layout);
        let message = self.name(layout);
        match self.fault {
            Fault::Drop => format!("{to} never got {message}"),
            Fault::Duplicate => format!("{to} got {message} twice"),
            Fault::Delay => format!("{to} got {message} late"),
            Fault::Forge => format!("{to} got {message}, which was never sent"),
            Fault::Restart => format!("{to} got {message} after it had lost its memory"),
            _ => format!("{to} had crashed, and discarded {message}"),
        }
    }

    /// Such as `the report that r3c5 is 7`.
    fn name(&self, layout: &Layout) -> String {
        let from = actor_name(self.from, layout);
        // What the groups of a wave tell each other holds only under a supposition.
        let is_of_wave = matches!(
            self.reason,
            Reason::Rule(Rule::Chains | Rule::Nets | Rule::NestedNets)
        );
        let is_supposed = is_of_wave && !matches!(self.to, Address::Candidate(_));
        match self.claim {
            Some(_) if is_supposed => format!("a note from {from}"),
            Some((about, truth)) if self.from == Address::Candidate(about) => {
                format!("the report that {}", layout.claim(about, truth))
            }
            Some((_, truth)) => format!("the \"{truth}\" from {from}"),
            None if self.reason == Reason::Control => format!("a control message from {from}"),
            None => format!("a note from {from}"),
        }
    }
}

/// An actor's name for people. A variant's own groups are described, since their names in the trace
/// are hard to read.
pub(crate) fn actor_name(actor: Address, layout: &Layout) -> String {
    match actor {
        Address::Candidate(candidate) => layout.quoted(candidate),
        Address::Group(group) => match layout.meaning(group) {
            Meaning::Cell(_) | Meaning::Named => layout.group(group).to_owned(),
            Meaning::Digit { house, .. } if layout.variant().is_none() || is_usual(house) => {
                layout.group(group).to_owned()
            }
            Meaning::Constraint => layout.topic(group),
            _ => format!("the group for {}", layout.topic(group)),
        },
        _ => "the runner".to_owned(),
    }
}

/// Whether a house, such as `row 3`, is one that plain sudoku has.
fn is_usual(house: &str) -> bool {
    matches!(house.split_once(' '), Some(("row" | "column" | "box", _)))
}

/// Such as `r1c2 is 5 and r1c8 is 7`.
pub(crate) fn placements(placed: &[CandidateId], layout: &Layout) -> String {
    let claims: Vec<String> = placed
        .iter()
        .map(|&candidate| layout.claim(candidate, true))
        .collect();
    list(&claims, "and")
}

/// What to call the thing that was solved.
pub(crate) fn subject(layout: &Layout) -> &'static str {
    match layout.shape() {
        Some(_) => "puzzle",
        None => "problem",
    }
}
