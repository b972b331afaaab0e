//! Boils the messages of one branch down to facts and ticks.

use std::collections::{BTreeSet, HashMap, HashSet};

use sudonet_grid::{CandidateId, GroupId, Reason, Rule, Rung};

use super::names::{Names, reason};
use super::{Fact, Tick, chain};
use crate::{Error, Message};

/// The heeded messages of a branch, by id. Only those can be causes.
pub(super) type Heeded<'a> = HashMap<u32, &'a Message>;

#[derive(Debug, Default)]
pub(super) struct Digest {
    pub(super) facts: Vec<Fact>,
    pub(super) ticks: Vec<Tick>,
}

impl Digest {
    /// A branch with a `guess` is seeded with what its parent decided, which is no news.
    pub(super) fn of(messages: &[Message], guess: Option<CandidateId>, names: &Names) -> Result<Self, Error> {
        let heeded: Heeded<'_> =
            messages.iter().filter(|message| message.heeded).map(|message| (message.id, message)).collect();
        let mut digest = Self::default();
        for message in messages {
            // Each tick has a message, but for the few that `rounds` skips.
            if message.tick == 0 || message.tick as usize > 3 * messages.len() {
                return Err(Error::NoReplay(format!("message {} has an impossible tick", message.id)));
            }
            let reason = reason(&message.reason)?;
            digest.count(message, reason, names);
            let Some((candidate, truth)) = names.claim(message)? else { continue };
            // A clue that came second was ignored, but it was given all the same.
            let is_news =
                if reason == Reason::Clue { guess.is_none_or(|guess| guess == candidate) } else { decides(message) };
            if is_news {
                let (bases, hosts) = (names.groups(&message.bases)?, names.groups(&message.hosts)?);
                let guess = reason == Reason::Clue && guess.is_some();
                let (premises, chain) = (Vec::new(), Vec::new());
                let fact = Fact { candidate, truth, tick: message.tick, reason, guess, bases, hosts, premises, chain };
                digest.facts.push(grounded(fact, message, &heeded, names)?);
            }
        }
        // Ticks respect causes, so this keeps each fact after its premises.
        digest.facts.sort_by_key(|fact| fact.tick);
        for tick in &mut digest.ticks {
            tick.messages.sort_unstable();
            tick.speakers.sort_unstable();
            tick.speakers.dedup();
            tick.speakers.shrink_to_fit();
        }
        Ok(digest)
    }

    fn count(&mut self, message: &Message, reason: Reason, names: &Names) {
        let position = message.tick as usize - 1;
        self.ticks.resize_with(self.ticks.len().max(position + 1), Tick::default);
        let tick = &mut self.ticks[position];
        match tick.messages.iter_mut().find(|(counted, _)| *counted == reason) {
            Some((_, count)) => *count += 1,
            None => tick.messages.push((reason, 1)),
        }
        tick.heeded += u32::from(message.heeded);
        tick.speakers.extend(names.find_group(&message.from));
        if let Some(phase) = message.value.strip_prefix("phase ") {
            tick.phase = Rung::ALL.iter().copied().find(|rung| rung.name() == phase);
        }
    }
}

/// Whether a message changed what is believed of a candidate, and did not just pass the word on.
fn decides(message: &Message) -> bool {
    message.heeded
        && message.truth.is_some()
        && message.supposing.is_none()
        && message.to != "looper"
        && message.reason != Reason::Report.name()
}

fn grounded(mut fact: Fact, message: &Message, heeded: &Heeded<'_>, names: &Names) -> Result<Fact, Error> {
    if let Reason::Rule(Rule::Chains | Rule::Nets) = fact.reason {
        (fact.chain, fact.premises) = chain::behind(message, fact.candidate, heeded, names)?;
        return Ok(fact);
    }
    let (mut premises, mut seen, mut to_visit) = (BTreeSet::new(), HashSet::new(), message.causes.clone());
    while let Some(id) = to_visit.pop() {
        match heeded.get(&id).filter(|_| seen.insert(id)) {
            Some(cause) if decides(cause) => premises.extend(names.claim(cause)?.map(|(candidate, _)| candidate)),
            Some(cause) => to_visit.extend(&cause.causes),
            None => {}
        }
    }
    fact.premises = premises.into_iter().collect();
    if fact.bases.is_empty() {
        fact.bases.extend(names.find_group(&message.from).or_else(|| shared_group(&fact, names)));
    }
    Ok(fact)
}

/// The looper forwards an exclusion without saying which group it is about.
fn shared_group(fact: &Fact, names: &Names) -> Option<GroupId> {
    let theirs = names.cover.groups_of(*fact.premises.first()?);
    names.cover.groups_of(fact.candidate).iter().copied().find(|group| theirs.contains(group))
}
