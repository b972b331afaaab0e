//! How a replay ends, and what a budget or a fault had to do with that.

use std::collections::{BTreeSet, HashSet};

use sudonet_grid::{Contradiction, GroupId, Layout, Limit, Status, caveat, counted, list};
use sudonet_network::{Address, Fault};

use crate::replay::{FaultedMessage, Replay};
use crate::words::{actor_name, subject};

/// How many lost messages are quoted.
const EXAMPLES: usize = 3;

const KEY_TO_OLD_CAGES: &str = "An older sudonet saved this trace, and its cages have candidates \
    of their own. A name such as cage3=14 says that the third cage holds 1 and 4, and cage3-2 that \
    it has no 2.";

impl Replay {
    /// The recorded verdict, or else the one that the facts show. A contradiction that a fault
    /// caused proves nothing, and is [`Status::Faulted`].
    ///
    /// `None` if the trace has no verdict, and ends in a guess that failed.
    pub fn status(&self) -> Option<Status> {
        let recorded = self.end.status;
        let is_broken = self.contradiction.is_some();
        if is_broken && matches!(recorded, None | Some(Status::Unsolvable)) && self.is_misled() {
            Some(Status::Faulted)
        } else if recorded.is_some() {
            recorded
        } else if is_broken && self.facts.iter().any(|fact| fact.guess) {
            None
        } else if is_broken {
            Some(Status::Unsolvable)
        } else if self.solution.is_some() {
            Some(Status::Solved)
        } else {
            Some(Status::Stalled)
        }
    }

    /// The contradiction in words, if there is one.
    pub fn contradiction_phrase(&self) -> Option<String> {
        let cover = self.problem.cover();
        let layout = cover.layout();
        Some(match self.contradiction? {
            // The usual words call the first value a given, which in a replay it may not be.
            Contradiction::Overruled(candidate, _) => format!(
                "{}, and yet {}",
                layout.claim(candidate, true),
                layout.claim(candidate, false)
            ),
            Contradiction::Broken(group) if cover.diagram(group).is_some() => {
                let mut marks = self.problem.marks_after_clues();
                for witness in self.witnesses() {
                    marks.set(witness, false);
                }
                layout.breach(cover, group, |member| marks.is_live(member))
            }
            other => layout.contradiction(other),
        })
    }

    /// Sentences on all that limits the verdict: a budget, faults, or parts of the puzzle's file
    /// that were not read. An old trace's may also have a key to its names.
    pub(crate) fn caveats(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        if let Some(sentence) = self.budget_sentence() {
            sentences.push(sentence);
        }
        sentences.extend(self.fault_sentences());
        if let Some(sentence) = caveat(&self.header.ignored) {
            sentences.push(sentence);
        }
        if self.has_cages_as_candidates() {
            sentences.push(KEY_TO_OLD_CAGES.to_owned());
        }
        sentences
    }

    /// In version 2, a cage was no actor, but candidates and groups beyond the grid's.
    fn has_cages_as_candidates(&self) -> bool {
        let cover = self.problem.cover();
        let mut names = cover.candidates().map(|one| cover.candidate_name(one));
        self.header.version == 2
            && cover.variant().is_some()
            && names.any(|name| name.starts_with("cage"))
    }

    /// Says which budget ran out, if one did.
    pub fn budget_sentence(&self) -> Option<String> {
        if self.end.status != Some(Status::Limit) {
            return None;
        }
        let budget = match self.end.limit {
            Some(Limit::Time) => "The time",
            Some(_) => "The budget of guesses",
            None => "A budget",
        };
        let unfinished = if self.solution.is_some() {
            "this solution was proved the only one"
        } else {
            "there was a verdict"
        };
        Some(format!("{budget} ran out before {unfinished}."))
    }

    /// Says what the faults did, and then whether they are to blame. Empty for a run that had none
    /// and planned none.
    pub fn fault_sentences(&self) -> Vec<String> {
        let layout = self.problem.cover().layout();
        if !self.faults.is_empty() {
            vec![self.fault_totals(layout), self.blame(layout)]
        } else if self.header.faults.is_some() {
            vec!["No fault hit a message.".to_owned()]
        } else {
            Vec::new()
        }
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
        for fact in self.facts.iter().rev() {
            if !needed.contains(&fact.candidate) {
                continue;
            }
            if fact.counted_twice.is_some() {
                return true;
            }
            needed.extend(&fact.premises);
        }
        false
    }

    fn blame(&self, layout: &Layout) -> String {
        let subject = subject(layout);
        let has_miscount = self.facts.iter().any(|fact| fact.counted_twice.is_some());
        if self.solution.is_some() {
            let sentence = if self.is_tampered_with() {
                "The solution is checked, but after such faults it may not be the only one."
            } else if has_miscount {
                "The solution is checked, but a group miscounted on the way, so it may not be the \
                 only one."
            } else {
                "The network got there in spite of them."
            };
            return sentence.to_owned();
        }
        if self.is_tampered_with() {
            return format!(
                "After such faults an actor may believe anything, so this says nothing about the \
                 {subject}."
            );
        }
        if self.contradiction.is_some() {
            if self.is_misled() {
                return format!(
                    "A duplicated message is to blame, not the {subject}: the contradiction \
                     proves nothing."
                );
            }
            return "The faults are not to blame: the contradiction rests on none of them."
                .to_owned();
        }
        let missed = self.missed_messages();
        if !missed.is_empty() {
            return blame_for_stall(&missed, layout);
        }
        let sentence = if has_miscount {
            "A duplicated message misled a group, so these marks cannot be trusted."
        } else {
            "The faults are not to blame: no actor that is still open missed a message, and \
             search is off."
        };
        sentence.to_owned()
    }

    fn fault_totals(&self, layout: &Layout) -> String {
        let hits = |fault: Fault| self.faults.iter().filter(move |hit| hit.fault == fault);
        let victims = |fault| -> BTreeSet<Address> { hits(fault).map(|hit| hit.to).collect() };
        let mut parts = Vec::new();
        for (fault, verb) in [
            (Fault::Drop, "dropped"),
            (Fault::Duplicate, "duplicated"),
            (Fault::Delay, "delayed"),
            (Fault::Forge, "forged"),
        ] {
            let count = hits(fault).count() as u64;
            if count > 0 {
                parts.push(format!("{verb} {}", counted(count, "message")));
            }
        }
        let crashed = victims(Fault::Crash);
        if !crashed.is_empty() {
            let names: Vec<_> = crashed
                .iter()
                .map(|&actor| actor_name(actor, layout))
                .collect();
            parts.push(format!("crashed {}", list(&names, "and")));
        }
        let restarted = victims(Fault::Restart).len() as u64;
        if restarted > 0 {
            parts.push(format!("restarted {}", counted(restarted, "actor")));
        }
        format!("Faults {}.", list(&parts, "and"))
    }

    /// The lost messages whose receivers could still have used them. Those to candidates come
    /// first, and those that give a value come before notes.
    fn missed_messages(&self) -> Vec<&FaultedMessage> {
        let cover = self.problem.cover();
        let marks = self.last_marks();
        let has_open_member = |group: GroupId| {
            cover
                .members(group)
                .iter()
                .any(|&member| marks.belief(member).is_none())
        };
        let is_group_open: Vec<bool> = cover.groups().map(has_open_member).collect();
        let mut missed = Vec::new();
        for hit in &self.faults {
            let is_receiver_open = match hit.to {
                Address::Candidate(candidate) => marks.belief(candidate).is_none(),
                Address::Group(group) => is_group_open[group.index()],
                _ => false,
            };
            if is_receiver_open && matches!(hit.fault, Fault::Drop | Fault::Crash) {
                missed.push(hit);
            }
        }
        missed.sort_by_key(|hit| {
            (
                !matches!(hit.to, Address::Candidate(_)),
                hit.claim.is_none(),
            )
        });
        missed
    }
}

fn blame_for_stall(missed: &[&FaultedMessage], layout: &Layout) -> String {
    let subject = subject(layout);
    // Only a message to a candidate is sure to have mattered.
    let blame = match missed[0].to {
        Address::Candidate(_) => format!("Blame the faults, not the {subject}"),
        _ => format!(
            "The faults may be to blame, or the {subject} may need search, which they turn off"
        ),
    };
    // Neighbours often have the same words, so it looks at more than it quotes.
    let first_few = missed.iter().take(10 * EXAMPLES);
    let mut examples: Vec<String> = first_few.map(|hit| hit.describe(layout)).collect();
    examples.dedup();
    examples.truncate(EXAMPLES);
    format!(
        "{blame}: {} never reached an actor that is still open, so the stall proves nothing. For \
         example, {}.",
        counted(missed.len() as u64, "message"),
        examples.join("; ")
    )
}
