//! The proof of a nested net: with the supposition placed, singles and nets leave a group empty.

use sudonet_grid::{CandidateId, Contradiction};

use super::links::{Links, Through};
use super::{NESTED_COST, nets, polished, single};
use crate::Technique;
use crate::board::Board;
use crate::proof::{Deduction, Proof};

/// Its steps are all that were found on the way, and not yet pruned.
pub(crate) fn nested(board: &Board<'_>, supposed: CandidateId) -> Option<Deduction> {
    let (mut trial, mut steps) = (board.clone(), Vec::new());
    trial.place(supposed);
    let mut round: Vec<Deduction> = Vec::new();
    while trial.broken.is_none() {
        let last = trial
            .singles()
            .next()
            .map(|(group, last)| single(&trial, group, last));
        // A placement may spoil the proofs that were found before it.
        if last.is_some() {
            round.clear();
        } else if round.is_empty() {
            round = smallest_last(&trial);
        }
        let step = last.or_else(|| round.pop())?;
        if crate::check::holds(&step, trial.cover, &trial.marks) {
            let step = polished(step, &trial, &|_| true);
            step.apply(&mut trial);
            steps.push(step);
        }
    }
    let emptied = trial.broken.and_then(Contradiction::group)?;
    let (removed, proof) = (vec![supposed], Proof::Nested(steps, emptied));
    Some(Deduction {
        placed: None,
        removed,
        proof,
        technique: Technique::NestedNet,
        cost: NESTED_COST,
    })
}

fn smallest_last(board: &Board<'_>) -> Vec<Deduction> {
    let mut links = Links::new(board);
    let refutation = |supposed| {
        let (cost, net) = nets::smallest(&mut links, supposed, Through::Any, 0, u8::MAX)?;
        Some(net.against(supposed, cost))
    };
    let mut found: Vec<Deduction> = board.open().filter_map(refutation).collect();
    found.sort_by_key(|deduction| std::cmp::Reverse(deduction.cost));
    found
}
