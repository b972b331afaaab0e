//! The proof of a nested net: with the supposed candidate placed, singles, constraints and nets
//! lead to a dead end.

use std::cmp::Reverse;

use sudonet_grid::{CandidateId, Contradiction};
use sudonet_steps::Technique;

use super::links::{Links, Through};
use super::polish::polished;
use super::singles::single;
use super::sweeps::Sweeps;
use super::trails::written;
use super::{nets, rounds};
use crate::board::Board;
use crate::check;
use crate::costs;
use crate::proof::{Deduction, Proof, Trail};

/// The proof holds every step that was found on the way. The caller prunes them.
pub(crate) fn nested(board: &Board<'_>, supposed: CandidateId) -> Option<Deduction> {
    let mut trial = board.clone();
    trial.place(supposed);
    let mut steps = Vec::new();
    let mut untaken_nets = Vec::new();
    let mut sweeps = Sweeps::new(&trial);
    sweeps.update(&mut trial);
    while trial.broken.is_none() {
        let step = if let Some((group, last)) = trial.singles().next() {
            // A placement may spoil the nets that were found before it.
            untaken_nets.clear();
            single(&trial, group, last)
        } else if let Some(step) = sweeps
            .steps(&trial)
            .into_iter()
            .min_by_key(|step| step.cost)
        {
            step
        } else {
            if untaken_nets.is_empty() {
                untaken_nets = all_nets(&trial);
            }
            let net = untaken_nets.pop()?;
            let is_decided = !trial.is_open(net.removed[0]);
            if is_decided {
                continue;
            }
            written(net, &trial)?
        };
        if check::holds(&step, trial.cover, &trial.marks) {
            let step = polished(step, &trial, &|_| true);
            step.apply(&mut trial);
            steps.push(step);
            sweeps.update(&mut trial);
        }
    }
    let end = trial.broken.and_then(Contradiction::group)?;
    Some(Deduction {
        placed: None,
        removed: vec![supposed],
        proof: Proof::Nested(Trail { steps, end }),
        technique: Technique::NestedNet,
        cost: costs::NESTED_NET,
    })
}

/// A net against each candidate that has one, with the smallest last. Where constraints take part,
/// only the soonest to fail.
fn all_nets(board: &Board<'_>) -> Vec<Deduction> {
    if !board.cover.constraints().is_empty() {
        let open: Vec<CandidateId> = board.open().collect();
        return rounds::soonest(board, &open, u8::MAX, 0);
    }
    let mut links = Links::new(board, None);
    let mut found: Vec<Deduction> = board
        .open()
        .filter_map(|supposed| nets::smallest(&mut links, supposed, Through::Any, 0, u8::MAX))
        .collect();
    found.sort_by_key(|deduction| Reverse(deduction.cost));
    found
}
