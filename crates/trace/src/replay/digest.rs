//! Reduces the messages of one branch to facts and ticks.

use std::collections::{BTreeSet, HashMap, HashSet};

use sudonet_grid::{CandidateId, Cover, GroupId, Reason, Rule};
use sudonet_network::Fault;

use super::blame::Paths;
use super::chain;
use super::fact::Fact;
use super::tick::{FaultedMessage, Tick};
use crate::error::Error;
use crate::typed::Typed;

/// More ticks than any one message can add to a run: `rounds` skips a few, and a delay adds eight.
/// It keeps a damaged tick from making a list of billions.
const MOST_TICKS_EACH: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Digest {
    pub(super) facts: Vec<Fact>,
    pub(super) ticks: Vec<Tick>,
    pub(super) faults: Vec<FaultedMessage>,
}

impl Digest {
    /// A branch is seeded with all that its parent decided, and those seeds make no facts. The
    /// seeds that are news are the clues of the first run, and the guesses of a run that
    /// `has_parent`.
    pub(super) fn of(
        messages: &[Typed],
        cover: &Cover,
        has_parent: bool,
        is_news: impl Fn(CandidateId) -> bool,
    ) -> Result<Self, Error> {
        let causes = Causes::of(messages, cover);
        let mut digest = Self::default();
        for message in messages {
            if message.tick == 0 || message.tick as usize > MOST_TICKS_EACH * messages.len() {
                let fault = format!("message {} has an impossible tick", message.id);
                return Err(Error::NoReplay(fault));
            }
            digest.count(message);
            let Some((candidate, truth)) = message.claim else {
                continue;
            };
            // A clue counts even if its candidate had been decided, and so ignored it.
            let is_clue = message.reason == Reason::Clue;
            let has_arrived = matches!(message.fault, None | Some(Fault::Delay | Fault::Forge));
            let makes_fact = if is_clue {
                has_arrived && is_news(candidate)
            } else {
                message.decides()
            };
            if makes_fact {
                let mut fact = Fact::new(candidate, truth, message.tick, message.reason);
                fact.guess = is_clue && has_parent;
                fact.bases.clone_from(&message.bases);
                fact.hosts.clone_from(&message.hosts);
                causes.add_grounds(&mut fact, message)?;
                digest.facts.push(fact);
            }
        }
        // A cause has an earlier tick than its effect, so this keeps each fact after its premises.
        digest.facts.sort_by_key(|fact| fact.tick);
        digest.faults.sort_by_key(|hit| hit.tick);
        for tick in &mut digest.ticks {
            tick.tidy();
        }
        Ok(digest)
    }

    fn count(&mut self, message: &Typed) {
        if let Some(fault) = message.fault {
            self.faults.push(FaultedMessage {
                fault,
                tick: message.tick,
                from: message.from,
                to: message.to,
                reason: message.reason,
                claim: message.claim,
            });
        }
        let tick = message.tick as usize;
        if self.ticks.len() < tick {
            self.ticks.resize_with(tick, Tick::default);
        }
        self.ticks[tick - 1].add(message);
    }
}

/// Finds a fact's grounds among the messages of its branch.
struct Causes<'a> {
    cover: &'a Cover,
    /// The messages by id. Only one that was heeded can be a cause.
    heeded: HashMap<u32, &'a Typed>,
    has_faults: bool,
}

impl<'a> Causes<'a> {
    fn of(messages: &'a [Typed], cover: &'a Cover) -> Self {
        let heeded = messages.iter().filter(|message| message.heeded);
        Self {
            cover,
            heeded: heeded.map(|message| (message.id, message)).collect(),
            has_faults: messages.iter().any(|message| message.fault.is_some()),
        }
    }

    fn add_grounds(&self, fact: &mut Fact, message: &Typed) -> Result<(), Error> {
        match fact.reason {
            Reason::Rule(Rule::Chains | Rule::Nets) => return self.add_chain(fact, message),
            // A trace does not keep a nested net's proof.
            Reason::Rule(Rule::NestedNets) => {
                if fact.bases.is_empty()
                    && let Some(group) = message.sending_group()
                {
                    fact.bases.push(group);
                }
            }
            Reason::Constraint => {
                self.add_premises(fact, message);
                // After a forged report, the true ones may not be enough. Then all are kept.
                if let Some(needed) = self.needed_by_sweep(fact) {
                    fact.premises = needed;
                }
            }
            _ => self.add_premises(fact, message),
        }
        Ok(())
    }

    /// Those of a fact's premises that it takes to leave its candidate on no path.
    fn needed_by_sweep(&self, fact: &Fact) -> Option<Vec<CandidateId>> {
        let paths = Paths::of(self.cover, fact.constraint()?)?;
        paths.through(&[fact.candidate]).blocked_by(&fact.premises)
    }

    fn add_chain(&self, fact: &mut Fact, message: &Typed) -> Result<(), Error> {
        if let Some(chain) = chain::behind(message, fact.candidate, &self.heeded, self.cover) {
            fact.chain = chain.links;
            fact.premises = chain.premises;
            return Ok(());
        }
        // Groups that missed reports disagree on what is live, which may leave a gap in the links.
        if self.has_faults {
            return Ok(());
        }
        Err(Error::NoReplay(format!(
            "the causes of message {} do not refute its supposition",
            message.id
        )))
    }

    /// Follows a message's causes back to those that decided candidates.
    fn add_premises(&self, fact: &mut Fact, message: &Typed) {
        let mut premises = BTreeSet::new();
        let mut reported_twice = None;
        let mut seen = HashSet::new();
        let mut to_visit = message.causes.clone();
        while let Some(id) = to_visit.pop() {
            let Some(cause) = self.heeded.get(&id) else {
                continue;
            };
            if !seen.insert(id) {
                continue;
            }
            let about = cause.claim.map(|(candidate, _)| candidate);
            if cause.decides() {
                premises.extend(about);
                continue;
            }
            if cause.fault == Some(Fault::Duplicate) && cause.reason == Reason::Report {
                reported_twice = reported_twice.or(about);
            }
            to_visit.extend(&cause.causes);
        }
        fact.premises = premises.into_iter().collect();
        if fact.bases.is_empty()
            && let Some(group) = message.sending_group().or_else(|| self.shared_group(fact))
        {
            fact.bases.push(group);
        }

        // A copy misleads only a group that counts its reports. That shows as a single whose
        // premises do not rule out all the other members.
        let has_too_few =
            |&group: &GroupId| fact.premises.len() + 1 < self.cover.members(group).len();
        let is_miscount = fact.truth && fact.bases.iter().any(has_too_few);
        if is_miscount || fact.reason == Reason::Custom {
            fact.counted_twice = reported_twice;
        }
    }

    /// The looper of `rounds` forwards an exclusion without saying which group it is about.
    fn shared_group(&self, fact: &Fact) -> Option<GroupId> {
        let theirs = self.cover.groups_of(*fact.premises.first()?);
        let own = self.cover.groups_of(fact.candidate);
        own.iter().copied().find(|group| theirs.contains(group))
    }
}
