//! Picks one supposition's messages out of a wave, in which all suppositions travel together.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use sudonet_grid::{CandidateId, Cover, GroupId, Reason};

use super::fact::Link;
use crate::typed::Typed;

/// A candidate, and a value for it.
type Claim = (CandidateId, bool);

/// The proof that a supposition is false.
pub(super) struct Chain {
    pub(super) links: Vec<Link>,
    /// The candidates that the links need to have been ruled out already.
    pub(super) premises: Vec<CandidateId>,
}

/// The chain that led to a verdict, unless its causes have a gap.
///
/// A wave carries a contradiction all the way back to its supposition. A reader is convinced as
/// soon as one candidate has both values, so the links stop there.
pub(super) fn behind(
    verdict: &Typed,
    supposed: CandidateId,
    heeded: &HashMap<u32, &Typed>,
    cover: &Cover,
) -> Option<Chain> {
    let mut proof = Proof {
        supposed,
        cover,
        steps: Vec::new(),
        positions: HashMap::new(),
    };
    for message in ancestors(verdict, supposed, heeded).into_values() {
        let Some(claim) = message.claim else { continue };
        let ruled_out = reported_before(message, heeded);
        if let Some(clash) = proof.add(claim, message.sending_group()?, ruled_out) {
            return Some(proof.leading_to(clash));
        }
    }
    None
}

/// The message, and those behind it that carry the supposition, in order of sending.
fn ancestors<'a>(
    verdict: &'a Typed,
    supposed: CandidateId,
    heeded: &HashMap<u32, &'a Typed>,
) -> BTreeMap<u32, &'a Typed> {
    let mut found = BTreeMap::new();
    let mut to_visit = vec![verdict];
    while let Some(message) = to_visit.pop() {
        if found.insert(message.id, message).is_some() {
            continue;
        }
        for id in &message.causes {
            if let Some(&cause) = heeded.get(id)
                && cause.supposes(supposed)
            {
                to_visit.push(cause);
            }
        }
    }
    found
}

/// The candidates whose reports are among a message's causes.
fn reported_before(message: &Typed, heeded: &HashMap<u32, &Typed>) -> Vec<CandidateId> {
    let mut reported = Vec::new();
    for id in &message.causes {
        if let Some(cause) = heeded.get(id)
            && cause.reason == Reason::Report
            && let Some((candidate, _)) = cause.claim
        {
            reported.push(candidate);
        }
    }
    reported
}

/// All that is known so far to follow from the supposition.
struct Proof<'a> {
    supposed: CandidateId,
    cover: &'a Cover,
    steps: Vec<ProofStep>,
    /// The step that proves each claim.
    positions: HashMap<Claim, usize>,
}

struct ProofStep {
    link: Link,
    /// The members of the link's group that were false before anything was supposed.
    ruled_out: Vec<CandidateId>,
}

impl Proof<'_> {
    fn holds(&self, claim: Claim) -> bool {
        claim == (self.supposed, true) || self.positions.contains_key(&claim)
    }

    /// Adds a group's claim, if it follows from those before. Returns the candidate that now has
    /// both values, if there is one.
    fn add(
        &mut self,
        (candidate, truth): Claim,
        group: GroupId,
        ruled_out: Vec<CandidateId>,
    ) -> Option<CandidateId> {
        if self.holds((candidate, truth)) {
            return None;
        }
        let members = self.cover.members(group).iter().copied();
        let others = members.filter(|&other| other != candidate);
        let follows: Vec<CandidateId> = if truth {
            others.filter(|other| !ruled_out.contains(other)).collect()
        } else {
            let first_true = others
                .filter(|&other| self.holds((other, true)))
                .min_by_key(|&other| self.positions.get(&(other, true)))?;
            vec![first_true]
        };
        if truth {
            // A group sends no message to itself, so what it worked out for itself is added here.
            for &other in &follows {
                if let Some(clash) = self.add((other, false), group, Vec::new()) {
                    return Some(clash);
                }
            }
        }
        if !follows.iter().all(|&other| self.holds((other, !truth))) {
            return None;
        }
        self.positions.insert((candidate, truth), self.steps.len());
        let link = Link {
            candidate,
            truth,
            group,
            follows,
        };
        self.steps.push(ProofStep { link, ruled_out });
        self.holds((candidate, !truth)).then_some(candidate)
    }

    /// Just the links that it takes to give this candidate both values.
    fn leading_to(self, clash: CandidateId) -> Chain {
        let mut needed = HashSet::from([(clash, true), (clash, false)]);
        let mut links = Vec::new();
        let mut premises = BTreeSet::new();
        for ProofStep { link, ruled_out } in self.steps.into_iter().rev() {
            if needed.contains(&(link.candidate, link.truth)) {
                needed.extend(link.follows.iter().map(|&other| (other, !link.truth)));
                premises.extend(ruled_out);
                links.push(link);
            }
        }
        links.reverse();
        Chain {
            links,
            premises: premises.into_iter().collect(),
        }
    }
}
