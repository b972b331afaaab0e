//! Picks one supposition's messages out of a wave, in which all suppositions travel together.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use sudonet_grid::{CandidateId, Cover, GroupId, Reason};

use super::blame::Paths;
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
        if let Some(paths) = Paths::of(self.cover, group) {
            // A constraint only rules out.
            if truth {
                return None;
            }
            let step = self.step_by_constraint(candidate, group, paths, &ruled_out)?;
            return self.push(step);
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
        let link = Link {
            candidate,
            truth,
            group,
            follows,
            lacks: Vec::new(),
        };
        self.push(ProofStep { link, ruled_out })
    }

    /// Returns the step's candidate, if that now has both values.
    fn push(&mut self, step: ProofStep) -> Option<CandidateId> {
        let candidate = step.link.candidate;
        let truth = step.link.truth;
        self.positions.insert((candidate, truth), self.steps.len());
        self.steps.push(step);
        self.holds((candidate, !truth)).then_some(candidate)
    }

    /// Why a constraint has no path through a candidate. `None` if the steps so far leave it one.
    fn step_by_constraint(
        &self,
        candidate: CandidateId,
        group: GroupId,
        paths: Paths<'_>,
        reported: &[CandidateId],
    ) -> Option<ProofStep> {
        let through_it = paths.through(&[candidate]);
        let still_open = through_it.clone().without(reported);
        let mut placed = self.members_with(true, group);
        placed.retain(|&other| other != candidate);
        let mut link = Link {
            candidate,
            truth: false,
            group,
            follows: Vec::new(),
            lacks: Vec::new(),
        };

        // In a chain, one true member is always enough. In a net, it is the simplest reason.
        let is_rival = |&other: &CandidateId| still_open.clone().through(&[other]).are_none();
        if let Some(rival) = placed.iter().copied().find(is_rival) {
            link.follows.push(rival);
        } else {
            for lost in still_open.blocked_by(&self.members_with(false, group))? {
                // "r1c1 is 5" is easier to follow than a list of what r1c1 is not.
                match self.placed_instead(lost, group, &placed) {
                    Some(winner) if link.follows.contains(&winner) => {}
                    Some(winner) => link.follows.push(winner),
                    None => link.lacks.push(lost),
                }
            }
        }
        let supposing = through_it.through(&link.follows).without(&link.lacks);
        let ruled_out = supposing.blocked_by(reported)?;
        Some(ProofStep { link, ruled_out })
    }

    /// A group's members that have this value under the supposition, earliest first.
    fn members_with(&self, truth: bool, group: GroupId) -> Vec<CandidateId> {
        let mut members = self.cover.members(group).to_vec();
        members.retain(|&member| self.holds((member, truth)));
        members.sort_by_key(|&member| self.positions.get(&(member, truth)));
        members
    }

    /// The one of the `placed` that is in the same layer of a constraint as a false member.
    fn placed_instead(
        &self,
        lost: CandidateId,
        constraint: GroupId,
        placed: &[CandidateId],
    ) -> Option<CandidateId> {
        let mut layers = self.cover.layers(constraint).iter();
        let &layer = layers.find(|&&layer| self.cover.holds(layer, lost))?;
        let mut placed = placed.iter().copied();
        placed.find(|&winner| self.cover.holds(layer, winner))
    }

    /// Just the links that it takes to give this candidate both values.
    fn leading_to(self, clash: CandidateId) -> Chain {
        let mut needed = HashSet::from([(clash, true), (clash, false)]);
        let mut links = Vec::new();
        let mut premises = BTreeSet::new();
        for ProofStep { link, ruled_out } in self.steps.into_iter().rev() {
            if needed.contains(&(link.candidate, link.truth)) {
                needed.extend(link.follows.iter().map(|&other| (other, !link.truth)));
                needed.extend(link.lacks.iter().map(|&other| (other, false)));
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
