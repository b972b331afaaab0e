//! The rules that suppose a candidate true, and rule it out if that cannot be.

use sudonet_grid::{CandidateId, Reason, Rules};

use crate::board::Board;

/// Whether supposing it true makes it false, where a true candidate makes all that share a group
/// with it false, and a false one makes the other true in a group with exactly two live.
pub(crate) fn chain_refutes(board: &Board<'_>, supposed: CandidateId) -> bool {
    let mut followed = vec![[false; 2]; board.cover.candidates().len()];
    let mut to_follow = vec![(supposed, true)];
    while let Some((candidate, truth)) = to_follow.pop() {
        if (candidate, truth) == (supposed, false) {
            return true;
        }
        if std::mem::replace(&mut followed[candidate.index()][usize::from(truth)], true) {
            continue;
        }
        let links = board.cover.groups_of(candidate).iter().filter(|&&group| truth || board.live_in(group) == 2);
        let others = links.flat_map(|&group| board.cover.members(group)).filter(|&&other| other != candidate);
        to_follow.extend(others.filter(|&&other| board.marks.is_live(other)).map(|&other| (other, !truth)));
    }
    false
}

/// Whether supposing it true and running singles breaks a group.
pub(crate) fn net_refutes(board: &Board<'_>, supposed: CandidateId) -> bool {
    let mut trial = board.clone();
    trial.rules = Rules::SINGLES;
    trial.decide(supposed, true, Reason::Clue);
    trial.settle().is_err()
}
