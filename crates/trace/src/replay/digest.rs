//! Boils the messages of one branch down to facts and ticks.

use std::collections::{BTreeSet, HashMap, HashSet};

use sudonet_grid::{CandidateId, Cover, GroupId, Reason, Rule};
use sudonet_network::Fault;

use super::{Fact, FaultedMessage, Tick, chain};
use crate::Error;
use crate::typed::Typed;

/// More than any one message takes: `rounds` skips a few, and a delay adds eight.
const MOST_TICKS_EACH: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Digest {
    pub(super) facts: Vec<Fact>,
    pub(super) ticks: Vec<Tick>,
    pub(super) faults: Vec<FaultedMessage>,
}

impl Digest {
    /// A branch is seeded with what its parent decided, which is no news. Those of its seeds that
    /// are, are guesses.
    pub(super) fn of(
        messages: &[Typed],
        cover: &Cover,
        is_branch: bool,
        is_news: impl Fn(CandidateId) -> bool,
    ) -> Result<Self, Error> {
        // Only those that were heeded can be causes.
        let heeded: HashMap<u32, &Typed> = messages
            .iter()
            .filter(|message| message.heeded)
            .map(|message| (message.id, message))
            .collect();
        let (mut digest, has_faults) = (
            Self::default(),
            messages.iter().any(|message| message.fault.is_some()),
        );
        for message in messages {
            if message.tick == 0 || message.tick as usize > MOST_TICKS_EACH * messages.len() {
                return Err(Error::NoReplay(format!(
                    "message {} has an impossible tick",
                    message.id
                )));
            }
            digest.count(message);
            let Some((candidate, truth)) = message.claim else {
                continue;
            };
            // A clue that came second was ignored, but it was given all the same.
            let is_clue = message.reason == Reason::Clue;
            let has_arrived = matches!(message.fault, None | Some(Fault::Delay | Fault::Forge));
            if !if is_clue {
                has_arrived && is_news(candidate)
            } else {
                message.decides()
            } {
                continue;
            }
            let (guess, bases, hosts) = (
                is_clue && is_branch,
                message.bases.clone(),
                message.hosts.clone(),
            );
            let mut fact = Fact {
                guess,
                bases,
                hosts,
                ..Fact::new(candidate, truth, message.tick, message.reason)
            };
            if let Reason::Rule(Rule::Chains | Rule::Nets) = fact.reason {
                // Groups that missed reports disagree on what is live, and may leave a gap in the links.
                let proof = chain::behind(message, candidate, &heeded, cover)
                    .or(has_faults.then(Default::default));
                let gap = || {
                    Error::NoReplay(format!(
                        "the causes of message {} do not refute its supposition",
                        message.id
                    ))
                };
                (fact.chain, fact.premises) = proof.ok_or_else(gap)?;
            } else if fact.reason == Reason::Rule(Rule::NestedNets) {
                fact.bases
                    .extend(message.sending_group().filter(|_| message.bases.is_empty()));
            } else {
                add_grounds(&mut fact, message, &heeded, cover);
            }
            digest.facts.push(fact);
        }
        // Ticks respect causes, so this keeps each fact after its premises.
        digest.facts.sort_by_key(|fact| fact.tick);
        digest.faults.sort_by_key(|hit| hit.tick);
        for tick in &mut digest.ticks {
            tick.messages.sort_unstable();
            tick.speakers.sort_unstable();
            tick.speakers.dedup();
            tick.speakers.shrink_to_fit();
        }
        Ok(digest)
    }

    fn count(&mut self, message: &Typed) {
        let &Typed {
            tick,
            from,
            to,
            reason,
            heeded,
            claim,
            ..
        } = message;
        self.faults
            .extend(message.fault.map(|fault| FaultedMessage {
                fault,
                tick,
                from,
                to,
                reason,
                claim,
            }));
        self.ticks
            .resize_with(self.ticks.len().max(tick as usize), Tick::default);
        let tick = &mut self.ticks[tick as usize - 1];
        match tick
            .messages
            .iter_mut()
            .find(|(counted, _)| *counted == reason)
        {
            Some((_, count)) => *count += 1,
            None => tick.messages.push((reason, 1)),
        }
        tick.heeded += u32::from(heeded);
        tick.mail.add(message);
        tick.speakers.extend(message.sending_group());
        tick.phase = tick.phase.or(message
            .phase
            .filter(|_| message.fault != Some(Fault::Delay)));
    }
}

/// Follows a message's causes back to those that decided candidates.
fn add_grounds(fact: &mut Fact, message: &Typed, heeded: &HashMap<u32, &Typed>, cover: &Cover) {
    let (mut premises, mut seen, mut to_visit) =
        (BTreeSet::new(), HashSet::new(), message.causes.clone());
    while let Some(id) = to_visit.pop() {
        let Some(cause) = heeded.get(&id).filter(|_| seen.insert(id)) else {
            continue;
        };
        let about = cause.claim.map(|(candidate, _)| candidate);
        if cause.decides() {
            premises.extend(about);
        } else {
            let is_copy = cause.fault == Some(Fault::Duplicate) && cause.reason == Reason::Report;
            fact.counted_twice = fact.counted_twice.or(about.filter(|_| is_copy));
            to_visit.extend(&cause.causes);
        }
    }
    fact.premises = premises.into_iter().collect();
    if fact.bases.is_empty() {
        let group = message
            .sending_group()
            .or_else(|| shared_group(fact, cover));
        fact.bases.extend(group);
    }
    // A group that keeps a set of its live candidates is not misled by a copy.
    let is_miscount = |group: &GroupId| fact.premises.len() + 1 < cover.members(*group).len();
    if fact.reason != Reason::Custom && !(fact.truth && fact.bases.iter().any(is_miscount)) {
        fact.counted_twice = None;
    }
}

/// The looper forwards an exclusion without saying which group it is about.
fn shared_group(fact: &Fact, cover: &Cover) -> Option<GroupId> {
    let theirs = cover.groups_of(*fact.premises.first()?);
    cover
        .groups_of(fact.candidate)
        .iter()
        .copied()
        .find(|group| theirs.contains(group))
}
