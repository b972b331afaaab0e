//! The first of search's guesses, dead ends included, as a tree.

use sudonet_grid::CandidateId;

use crate::entry::{Branch, BranchOutcome};

const MOST_KEPT: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct Guess {
    /// How many other guesses it was made under.
    pub(crate) depth: usize,
    pub(crate) candidate: CandidateId,
    pub(crate) truth: bool,
    /// `None` if search ended before this branch did.
    pub(crate) outcome: Option<BranchOutcome>,
    branch: u64,
}

/// The tree in the order of an indented list: each guess comes after the one that it was made
/// under.
#[derive(Clone, Debug, Default)]
pub(crate) struct Guesses(Vec<Guess>);

impl Guesses {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Guess> {
        self.0.iter()
    }

    pub(super) fn begin(&mut self, branch: &Branch, candidate: CandidateId) {
        let all = &mut self.0;
        if all.len() == MOST_KEPT {
            return;
        }
        let mut position = 0;
        let mut depth = 0;
        if let Some(parent) = all
            .iter()
            .position(|guess| Some(guess.branch) == branch.parent)
        {
            position = parent + 1;
            depth = all[parent].depth + 1;
        }
        // It goes after all that is under its parent already.
        while all.get(position).is_some_and(|guess| guess.depth >= depth) {
            position += 1;
        }
        let guess = Guess {
            depth,
            candidate,
            truth: branch.guessed_truth(),
            outcome: None,
            branch: branch.branch,
        };
        all.insert(position, guess);
    }

    pub(super) fn end(&mut self, branch: u64, outcome: BranchOutcome) {
        if let Some(guess) = self.0.iter_mut().find(|guess| guess.branch == branch) {
            guess.outcome = Some(outcome);
        }
    }
}
