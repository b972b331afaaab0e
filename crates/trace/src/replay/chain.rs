//! Picks one supposition's messages out of a wave, in which all suppositions travel together.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use sudonet_grid::{CandidateId, Cover, GroupId, Reason};

use super::Link;
use crate::typed::Typed;

type Claim = (CandidateId, bool);

/// The links that refute a supposition, and the candidates already ruled out that they lean on.
///
/// A wave carries a contradiction all the way back to its supposition. A reader is convinced as
/// soon as one candidate has both values, so the links stop there.
pub(super) fn behind(
    verdict: &Typed,
    supposed: CandidateId,
    heeded: &HashMap<u32, &Typed>,
    cover: &Cover,
) -> Option<(Vec<Link>, Vec<CandidateId>)> {
    let mut proof = Proof {
        supposed,
        cover,
        links: Vec::new(),
        position: HashMap::new(),
    };
    for message in ancestors(verdict, supposed, heeded).into_values() {
        let Some(claim) = message.claim else { continue };
        let reports = message
            .causes
            .iter()
            .filter_map(|cause| heeded.get(cause))
            .filter(|cause| cause.reason == Reason::Report);
        let dead = reports.filter_map(|report| Some(report.claim?.0)).collect();
        if let Some(clash) = proof.add(claim, message.sending_group()?, dead) {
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
    let (mut found, mut to_visit) = (BTreeMap::new(), vec![verdict]);
    while let Some(message) = to_visit.pop() {
        if found.insert(message.id, message).is_none() {
            let causes = message
                .causes
                .iter()
                .filter_map(|cause| heeded.get(cause).copied());
            to_visit.extend(causes.filter(|cause| cause.supposes(supposed)));
        }
    }
    found
}

struct Proof<'a> {
    supposed: CandidateId,
    cover: &'a Cover,
    /// Each with the members of its group that were already ruled out.
    links: Vec<(Link, Vec<CandidateId>)>,
    position: HashMap<Claim, usize>,
}

impl Proof<'_> {
    fn holds(&self, claim: Claim) -> bool {
        claim == (self.supposed, true) || self.position.contains_key(&claim)
    }

    /// Returns the candidate that now has both values, if there is one.
    fn add(
        &mut self,
        (candidate, truth): Claim,
        group: GroupId,
        dead: Vec<CandidateId>,
    ) -> Option<CandidateId> {
        if self.holds((candidate, truth)) {
            return None;
        }
        let others = self
            .cover
            .members(group)
            .iter()
            .copied()
            .filter(|&other| other != candidate);
        let follows: Vec<CandidateId> = if truth {
            others.filter(|other| !dead.contains(other)).collect()
        } else {
            vec![
                others
                    .filter(|&other| self.holds((other, true)))
                    .min_by_key(|&other| self.position.get(&(other, true)))?,
            ]
        };
        // A group sends no message to itself, so what it worked out for itself is added here.
        if truth
            && let Some(clash) = follows
                .iter()
                .find_map(|&other| self.add((other, false), group, Vec::new()))
        {
            return Some(clash);
        }
        if !follows.iter().all(|&other| self.holds((other, !truth))) {
            return None;
        }
        self.position.insert((candidate, truth), self.links.len());
        self.links.push((
            Link {
                candidate,
                truth,
                group,
                follows,
            },
            dead,
        ));
        self.holds((candidate, !truth)).then_some(candidate)
    }

    fn leading_to(self, clash: CandidateId) -> (Vec<Link>, Vec<CandidateId>) {
        let mut needed = HashSet::from([(clash, true), (clash, false)]);
        let (mut links, mut premises) = (Vec::new(), BTreeSet::new());
        for (link, dead) in self.links.into_iter().rev() {
            if needed.contains(&(link.candidate, link.truth)) {
                needed.extend(link.follows.iter().map(|&other| (other, !link.truth)));
                premises.extend(dead);
                links.push(link);
            }
        }
        links.reverse();
        (links, premises.into_iter().collect())
    }
}
