//! The rules that suppose a candidate true, and rule it out if that cannot be.

use sudonet_grid::{CandidateId, Reason, Rules};

use crate::board::Board;

/// Whether supposing it true makes it false, where a true candidate makes all that share a group
/// with it false, and a false one makes the other true in a required group with exactly two live.
pub(crate) fn chain_refutes(Board { cover, state, .. }: &Board<'_>, supposed: CandidateId) -> bool {
    let mut followed = vec![[false; 2]; cover.candidates().len()];
    let mut to_follow = vec![(supposed, true)];
    while let Some((candidate, truth)) = to_follow.pop() {
        if (candidate, truth) == (supposed, false) {
            return true;
        }
        if std::mem::replace(&mut followed[candidate.index()][usize::from(truth)], true) {
            continue;
        }
        for &link in cover
            .groups_of(candidate)
            .iter()
            .filter(|group| truth || state.choices[group.index()] == 2)
        {
            to_follow.extend(
                state
                    .open_in(cover, link)
                    .filter(|&other| other != candidate)
                    .map(|other| (other, !truth)),
            );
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
/// Each test costs a round of nets, so those found are removed at once, and cheaper rules get their turn.
pub(crate) fn first_refuted_by_nested_nets(
    board: &Board<'_>,
    is_in_time: impl Fn() -> bool,
) -> Vec<CandidateId> {
    let (mut rest, mut refuted) = (board.clone(), Vec::new());
    rest.rules = Rules::SINGLES;
    for supposed in board.state.open().take_while(|_| is_in_time()) {
        let mut trial = rest.clone();
        trial.decide(supposed, true, Reason::Clue);
        if trial.settle().is_err() || nets_break(&mut trial, &is_in_time) {
            refuted.push(supposed);
            rest.decide(supposed, false, Reason::Clue);
            if rest.settle().is_err()
                || rest.state.open().count() + refuted.len() < board.state.open().count()
            {
                break;
            }
        }
    }
    refuted
}

/// Whether singles and nets, run until they stall, break a group.
fn nets_break(board: &mut Board<'_>, is_in_time: impl Fn() -> bool) -> bool {
    let (mut trial, mut is_stalled) = (board.clone(), false);
    while !std::mem::replace(&mut is_stalled, true) {
        // What a supposition that survives makes true would survive too.
        let mut untested = board.state.clone();
        for supposed in board.cover.candidates() {
            if !(untested.close(supposed) && board.state.is_open(supposed) && is_in_time()) {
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
