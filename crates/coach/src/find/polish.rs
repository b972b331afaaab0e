//! Makes a deduction that has been found fit to show.

use sudonet_grid::{CandidateId, Rule};
use sudonet_steps::Technique;

use super::patterns;
use crate::board::Board;
use crate::check;
use crate::losses::Losses;
use crate::naming;
use crate::proof::{Deduction, Proof, Trail};

/// Shortens a net, names it, and lets it remove all the wanted candidates that it can.
pub(crate) fn polished(
    mut deduction: Deduction,
    board: &Board<'_>,
    is_wanted: &dyn Fn(CandidateId) -> bool,
) -> Deduction {
    if let Proof::Net(net) = &mut deduction.proof
        && let Some(&supposed) = deduction.removed.first()
    {
        // A chain's earlier links could often cut it short, but a player reads it more easily
        // whole.
        let is_plain_chain = net.rule(board, supposed) == Rule::Chains && net.is_simple(board);
        if !is_plain_chain {
            net.shorten(board, supposed);
        }
        deduction.technique = naming::technique(net, supposed, board);
    }
    widened(deduction, board, is_wanted)
}

/// Makes a deduction remove all the wanted candidates that its proof rules out on these marks.
pub(crate) fn widened(
    mut deduction: Deduction,
    board: &Board<'_>,
    is_wanted: &dyn Fn(CandidateId) -> bool,
) -> Deduction {
    deduction.removed.retain(|&removed| board.is_open(removed));
    match &deduction.proof {
        Proof::Net(net) => {
            if let Some(&supposed) = deduction.removed.first() {
                deduction.removed = net.reach(board, supposed);
            }
        }
        Proof::Pattern { bases, hosts } => {
            deduction.removed = patterns::outsiders(board, bases, hosts);
        }
        &Proof::Constraint(constraint) => {
            deduction.removed = board.off_path(constraint).unwrap_or_default();
        }
        Proof::Trail(trail) if deduction.technique == Technique::RequiredDigit => {
            if let Some(&supposed) = deduction.removed.first() {
                deduction.removed = with_the_like(trail, supposed, board);
            }
        }
        _ => {}
    }
    deduction.removed.retain(|&removed| is_wanted(removed));
    deduction
}

/// Lets a net through constraints also remove the wanted rivals of its supposition that would set
/// off the same steps. Otherwise each would repeat the whole net.
pub(crate) fn with_same_trail(
    mut deduction: Deduction,
    board: &Board<'_>,
    is_wanted: &dyn Fn(CandidateId) -> bool,
) -> Deduction {
    if !matches!(deduction.proof, Proof::Trail(_)) || deduction.technique != Technique::ForcingNet {
        return deduction;
    }
    let mut trial = deduction.clone();
    for other in board.rivals(deduction.removed[0]) {
        trial.removed = vec![other];
        if is_wanted(other) && check::holds(&trial, board.cover, &board.marks) {
            deduction.removed.push(other);
        }
    }
    deduction
}

/// A candidate that would rule out all that a constraint requires, and then the others that would.
fn with_the_like(trail: &Trail, supposed: CandidateId, board: &Board<'_>) -> Vec<CandidateId> {
    let mut refuted = vec![supposed];
    let required = Losses::new(trail, board, supposed).needed_by_end(trail);
    let Some(&first) = required.first() else {
        return refuted;
    };
    for other in board.rivals(first) {
        if other != supposed && required.iter().all(|&one| board.are_rivals(other, one)) {
            refuted.push(other);
        }
    }
    refuted
}
