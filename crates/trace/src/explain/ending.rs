//! How a replay ends, and what a budget or a fault had to do with that.

use std::collections::{BTreeSet, HashSet};

use sudonet_grid::{Contradiction, Layout, counted, list};
use sudonet_network::{Address, Fault};

use crate::words::actor_name;
use crate::{FaultedMessage, ProblemReplay};

/// How many lost messages are quoted.
const EXAMPLES: usize = 3;

impl ProblemReplay {
    /// The recorded status, or else what the facts show. A contradiction that a fault caused proves nothing.
    #[doc(hidden)]
    pub fn status(&self) -> &str {
        match (self.end.status.as_deref(), self.contradiction) {
            (None | Some("unsolvable"), Some(_)) if self.is_misled() => "faulted",
            (Some(status), _) => status,
            (None, Some(_)) if self.facts.iter().any(|fact| fact.guess) => "dead end",
            (None, Some(_)) => "unsolvable",
            (None, None) if self.solution.is_some() => "solved",
            (None, None) => "stalled",
        }
    }

    /// What is broken, if anything.
    #[doc(hidden)]
    pub fn contradiction_phrase(&self) -> Option<String> {
        let layout = self.problem.cover().layout();
        Some(match self.contradiction? {
            // In a replay, the value that came first need not have been given.
            Contradiction::Overruled(candidate, _) => {
                format!(
                    "{}, and yet {}",
                    layout.claim(candidate, true),
                    layout.claim(candidate, false)
                )
            }
            other => layout.contradiction(other),
        })
    }

    /// Which budget ran out, if one did.
    #[doc(hidden)]
    pub fn budget_sentence(&self) -> Option<String> {
        let budget = match self.end.limit.as_deref() {
            Some("time") => "The time",
            Some(_) => "The budget of guesses",
            None => "A budget",
        };
        let unfinished = if self.solution.is_some() {
            "this solution was proved the only one"
        } else {
            "there was a verdict"
        };
        (self.end.status.as_deref() == Some("limit"))
            .then(|| format!("{budget} ran out before {unfinished}."))
    }

    /// Whether a message was forged or an actor lost its memory. After that, an actor may believe
    /// anything.
    fn is_tampered_with(&self) -> bool {
        self.faults
            .iter()
            .any(|hit| matches!(hit.fault, Fault::Forge | Fault::Restart))
    }

    /// Whether its contradiction may rest on a fault, such as a message that was counted twice.
    pub(super) fn is_misled(&self) -> bool {
        if self.is_tampered_with() {
            return true;
        }
        let mut needed: HashSet<_> = self.witnesses().into_iter().collect();
        self.facts.iter().rev().any(|fact| {
            let is_needed = needed.contains(&fact.candidate);
            needed.extend(fact.premises.iter().filter(|_| is_needed));
            is_needed && fact.counted_twice.is_some()
        })
    }

    /// What the faults did, then whether they are to blame. Empty if there were none.
    #[doc(hidden)]
    pub fn fault_sentences(&self) -> Vec<String> {
        if self.faults.is_empty() {
            return Vec::from_iter(
                self.header
                    .faults
                    .as_ref()
                    .map(|_| "No fault hit a message.".to_owned()),
            );
        }
        let layout = self.problem.cover().layout();
        let subject = layout.shape().map_or("problem", |_| "puzzle");
        let (missed, miscounts) = (
            self.missed_news(),
            self.facts.iter().any(|fact| fact.counted_twice.is_some()),
        );
        let blame = match (self.contradiction, &self.solution) {
            (_, Some(_)) if self.is_tampered_with() => {
                "The solution is checked, but after such faults it may not be the only one.".to_owned()
            }
            (_, None) if self.is_tampered_with() => {
                format!("After such faults an actor may believe anything, so this says nothing about the {subject}.")
            }
            (Some(_), _) if self.is_misled() => {
                format!("A duplicated message is to blame, not the {subject}: the contradiction proves nothing.")
            }
            (Some(_), _) => "The faults are not to blame: the contradiction rests on none of them.".to_owned(),
            (None, Some(_)) if miscounts => {
                "The solution is checked, but a group miscounted on the way, so it may not be the only one.".to_owned()
            }
            (None, Some(_)) => "The network got there in spite of them.".to_owned(),
            (None, None) if !missed.is_empty() => {
                let mut examples: Vec<String> =
                    missed.iter().take(10 * EXAMPLES).map(|hit| hit.describe(layout)).collect();
                examples.dedup();
                // Only a lost value is sure to have mattered.
                let blame = match missed[0].to {
                    Address::Candidate(_) => format!("Blame the faults, not the {subject}"),
                    _ => format!("The faults may be to blame, or the {subject} may need search, which they turn off"),
                };
                format!(
                    "{blame}: {} never reached an actor that is still open, so the stall proves nothing. For example, {}.",
                    counted(missed.len() as u64, "message"),
                    examples[..examples.len().min(EXAMPLES)].join("; ")
                )
            }
            (None, None) if miscounts => {
                "A duplicated message misled a group, so these marks cannot be trusted.".to_owned()
            }
            (None, None) => {
                "The faults are not to blame: no actor that is still open missed a message, and search is off."
                    .to_owned()
            }
        };
        vec![self.fault_totals(layout), blame]
    }

    fn fault_totals(&self, layout: &Layout) -> String {
        let hits = |fault: Fault| self.faults.iter().filter(move |hit| hit.fault == fault);
        let crashed: BTreeSet<Address> = hits(Fault::Crash).map(|hit| hit.to).collect();
        let crashed: Vec<String> = crashed
            .into_iter()
            .map(|actor| actor_name(actor, layout))
            .collect();
        let kinds = [
            (Fault::Drop, "dropped"),
            (Fault::Duplicate, "duplicated"),
            (Fault::Delay, "delayed"),
            (Fault::Forge, "forged"),
        ];
        let totals = kinds
            .map(|(fault, done)| (hits(fault).count() as u64, done))
            .into_iter()
            .filter(|&(count, _)| count > 0);
        let mut parts: Vec<String> = totals
            .map(|(count, done)| format!("{done} {}", counted(count, "message")))
            .collect();
        parts.extend((!crashed.is_empty()).then(|| format!("crashed {}", list(&crashed, "and"))));
        let restarted: BTreeSet<Address> = hits(Fault::Restart).map(|hit| hit.to).collect();
        if !restarted.is_empty() {
            parts.push(format!(
                "restarted {}",
                counted(restarted.len() as u64, "actor")
            ));
        }
        format!("Faults {}.", list(&parts, "and"))
    }

    /// The lost messages whose receivers could still have used them, values before notes.
    fn missed_news(&self) -> Vec<&FaultedMessage> {
        let (cover, marks) = (self.problem.cover(), self.marks_at(u32::MAX));
        let is_open = |group| {
            cover
                .members(group)
                .iter()
                .any(|&member| marks.belief(member).is_none())
        };
        let open_groups: Vec<bool> = cover.groups().map(is_open).collect();
        let is_missed = |hit: &&FaultedMessage| match hit.to {
            _ if !matches!(hit.fault, Fault::Drop | Fault::Crash) => false,
            Address::Candidate(candidate) => marks.belief(candidate).is_none(),
            Address::Group(group) => open_groups[group.index()],
            _ => false,
        };
        let mut missed: Vec<_> = self.faults.iter().filter(is_missed).collect();
        missed.sort_by_key(|hit| {
            (
                !matches!(hit.to, Address::Candidate(_)),
                hit.claim.is_none(),
            )
        });
        missed
    }
}
