//! The rules that suppose a candidate true, and rule it out if that leads to a contradiction.

use sudonet_grid::{CandidateId, GroupId, Reason, Rules};

use crate::board::Board;
use crate::constraints;

/// A test of whether a chain leads from "this candidate is true" to "it is false".
///
/// A chain has two kinds of link. A true candidate makes false all that share a group with it, and
/// all that share no path with it in a constraint. A false one makes the other true, in a required
/// group with exactly two live candidates.
pub(crate) fn chain_refutes(board: &Board<'_>) -> impl FnMut(&CandidateId) -> bool {
    let by_constraints = constraints::rivals(board.cover, |member| board.state.is_live(member));
    move |&supposed| follow_chains(board, &by_constraints, supposed)
}

fn follow_chains(
    board: &Board<'_>,
    by_constraints: &[Vec<CandidateId>],
    supposed: CandidateId,
) -> bool {
    let Board { cover, state, .. } = board;
    let mut followed = vec![[false; 2]; cover.candidates().len()];
    let mut to_follow = vec![(supposed, true)];
    while let Some((candidate, truth)) = to_follow.pop() {
        if candidate == supposed && !truth {
            return true;
        }
        let is_followed = &mut followed[candidate.index()][usize::from(truth)];
        if *is_followed {
            continue;
        }
        *is_followed = true;
        let is_link = |group: &&GroupId| truth || state.choices[group.index()] == 2;
        if truth {
            let rivals = &by_constraints[candidate.index()];
            to_follow.extend(rivals.iter().map(|&rival| (rival, false)));
        }
        for &link in cover.rival_groups_of(candidate).iter().filter(is_link) {
            let others = state
                .open_in(cover, link)
                .filter(|&other| other != candidate);
            to_follow.extend(others.map(|other| (other, !truth)));
        }
    }
    false
}

/// A test of whether supposing a candidate true and running singles breaks a group.
pub(crate) fn net_refutes(board: &Board<'_>) -> impl FnMut(&CandidateId) -> bool {
    let mut trial = board.clone();
    trial.rules = Rules::SINGLES;
    move |&supposed| {
        trial.restore(&board.state);
        trial.decide(supposed, true, Reason::Clue);
        trial.settle().is_err()
    }
}

/// The candidates that nested nets refute, up to the first whose removal gives a single.
///
/// Each test costs a whole round of nets, so it stops as soon as cheaper rules have something to
/// do.
pub(crate) fn first_refuted_by_nested_nets(
    board: &Board<'_>,
    is_in_time: impl Fn() -> bool,
) -> Vec<CandidateId> {
    let open_at_first = board.state.open().count();
    let mut refuted = Vec::new();
    let mut rest = board.clone();
    rest.rules = Rules::SINGLES;
    for supposed in board.state.open() {
        if !is_in_time() {
            break;
        }
        let mut trial = rest.clone();
        trial.decide(supposed, true, Reason::Clue);
        let breaks = trial.settle().is_err() || nets_break(&mut trial, &is_in_time);
        if !breaks {
            continue;
        }
        refuted.push(supposed);
        rest.decide(supposed, false, Reason::Clue);
        if rest.settle().is_err() {
            break;
        }
        let gave_a_single = rest.state.open().count() + refuted.len() < open_at_first;
        if gave_a_single {
            break;
        }
    }
    refuted
}

/// Whether singles and nets, run until they stall, break a group.
fn nets_break(board: &mut Board<'_>, is_in_time: impl Fn() -> bool) -> bool {
    let mut trial = board.clone();
    let mut is_stalled = false;
    while !is_stalled {
        is_stalled = true;
        // If a supposition survives, so would each candidate that it makes true. Those need no
        // test.
        let mut untested = board.state.clone();
        for supposed in board.cover.candidates() {
            let was_untested = untested.close(supposed);
            if !was_untested || !board.state.is_open(supposed) || !is_in_time() {
                continue;
            }
            trial.restore(&board.state);
            trial.decide(supposed, true, Reason::Clue);
            if trial.settle().is_ok() {
                untested.close_placed(&trial.state);
                continue;
            }
            is_stalled = false;
            board.decide(supposed, false, Reason::Clue);
            if board.settle().is_err() {
                return true;
            }
        }
    }
    false
}
