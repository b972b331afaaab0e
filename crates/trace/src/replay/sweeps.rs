//! Gives the facts of each sweep of a constraint their words.
//!
//! Those words depend on the marks at the time, which a fact alone does not have.

use std::collections::BTreeMap;

use sudonet_grid::{CandidateId, Cover, GroupId, Marks};

use super::fact::Fact;

/// `facts` are a whole story's, in order.
pub(super) fn word(facts: &mut [Fact], cover: &Cover) {
    let mut marks = Marks::open(cover);
    for of_tick in facts.chunk_by_mut(|one, next| one.tick == next.tick) {
        let mut sweeps: BTreeMap<GroupId, Vec<CandidateId>> = BTreeMap::new();
        for fact in &*of_tick {
            if let Some(constraint) = fact.constraint() {
                sweeps.entry(constraint).or_default().push(fact.candidate);
            }
        }
        let mut reasons = BTreeMap::new();
        for (constraint, removed) in sweeps {
            let is_live = |candidate| marks.is_live(candidate);
            let reason = cover.layout().reason(cover, constraint, is_live, &removed);
            reasons.insert(constraint, reason);
        }
        for fact in of_tick {
            if let Some(constraint) = fact.constraint() {
                fact.sweep_words = reasons.get(&constraint).cloned();
            }
            marks.set(fact.candidate, fact.truth);
        }
    }
}
