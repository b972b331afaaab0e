//! The proof of a nested net: with the supposed candidate placed, singles and nets leave a group
//! empty.

use std::cmp::Reverse;

use sudonet_grid::{CandidateId, Contradiction};
use sudonet_steps::Technique;

use super::links::{Links, Through};
use super::nets;
use super::polish::polished;
use super::singles::single;
use crate::board::Board;
use crate::check;
use crate::proof::{Deduction, Proof};

pub(crate) const NESTED_COST: u8 = 105;

/// The proof holds every step that was found on the way. The caller prunes them.
pub(crate) fn nested(board: &Board<'_>, supposed: CandidateId) -> Option<Deduction> {
    let mut trial = board.clone();
    trial.place(supposed);
    let mut steps = Vec::new();
    let mut untaken_nets = Vec::new();
    while trial.broken.is_none() {
        let step = if let Some((group, last)) = trial.singles().next() {
            // A placement may spoil the nets that were found before it.
            untaken_nets.clear();
            single(&trial, group, last)
        } else {
            if untaken_nets.is_empty() {
                untaken_nets = all_nets(&trial);
            }
            untaken_nets.pop()?
        };
        if check::holds(&step, trial.cover, &trial.marks) {
            let step = polished(step, &trial, &|_| true);
            step.apply(&mut trial);
            steps.push(step);
        }
    }
    let emptied = trial.broken.and_then(Contradiction::group)?;
    Some(Deduction {
        placed: None,
        removed: vec![supposed],
        proof: Proof::Nested(steps, emptied),
        technique: Technique::NestedNet,
        cost: NESTED_COST,
    })
}

/// A net against each candidate that has one, with the smallest last.
fn all_nets(board: &Board<'_>) -> Vec<Deduction> {
    let mut links = Links::new(board);
    let mut found: Vec<Deduction> = board
        .open()
        .filter_map(|supposed| nets::smallest(&mut links, supposed, Through::Any, 0, u8::MAX))
        .collect();
    found.sort_by_key(|deduction| Reverse(deduction.cost));
    found
}
