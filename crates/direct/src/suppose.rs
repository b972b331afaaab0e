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
        for &link in cover.groups_of(candidate).iter().filter(|group| truth || state.choices[group.index()] == 2) {
            to_follow
                .extend(state.open_in(cover, link).filter(|&other| other != candidate).map(|other| (other, !truth)));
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
