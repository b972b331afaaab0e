//! The first of search's guesses, dead ends included, as a tree.

use sudonet_grid::CandidateId;

use crate::Branch;

const MOST_KEPT: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct Guess {
    pub(crate) depth: usize,
    pub(crate) claim: (CandidateId, bool),
    /// `None` if search ended first.
    pub(crate) outcome: Option<String>,
    branch: u64,
}

/// Each guess stands after the one that it was made under.
#[derive(Clone, Debug, Default)]
pub(crate) struct Guesses(pub(crate) Vec<Guess>);

impl Guesses {
    pub(super) fn begin(&mut self, branch: &Branch, candidate: CandidateId) {
        let all = &mut self.0;
        if all.len() == MOST_KEPT {
            return;
        }
        let parent = all
            .iter()
            .position(|earlier| Some(earlier.branch) == branch.parent);
        let (first, depth) = parent.map_or((0, 0), |parent| (parent + 1, all[parent].depth + 1));
        let place = first
            + all[first..]
                .iter()
                .take_while(|earlier| earlier.depth >= depth)
                .count();
        let claim = (candidate, branch.truth != Some(false));
        all.insert(
            place,
            Guess {
                depth,
                claim,
                outcome: None,
                branch: branch.branch,
            },
        );
    }

    pub(super) fn end(&mut self, branch: u64, outcome: &str) {
        if let Some(guess) = self.0.iter_mut().find(|guess| guess.branch == branch) {
            guess.outcome = Some(outcome.to_owned());
        }
    }
}
