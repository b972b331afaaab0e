//! Follows a trace's branches, to learn what its search found and whether it tried everything.

use std::collections::{HashMap, HashSet};

use sudonet_grid::{CandidateId, Marks, Problem};
use sudonet_network::Fault;

use super::run::Run;
use super::verdict::Evidence;
use crate::entry::{Branch, BranchOutcome};
use crate::typed::Typed;

#[derive(Default)]
pub(super) struct Tree {
    /// Absent if the trace does not say what was run.
    problem: Option<Problem>,
    is_rounds: bool,
    /// Whether the engine is known to decide nothing without a message.
    always_speaks: bool,
    /// The branches that may still have a solution in them that search has not found.
    open: HashMap<u64, Node>,
    first_solution: Option<Marks>,
    pub(super) evidence: Evidence,
}

#[derive(Default)]
struct Node {
    parent: Option<u64>,
    guess: Option<(CandidateId, bool)>,
    /// Absent until a message comes, if the engine may be `direct`. That sends none, so its
    /// outcomes are taken on trust.
    run: Option<Run>,
    has_stalled: bool,
    /// The guesses under it that have been followed to their ends.
    finished: HashSet<(CandidateId, bool)>,
}

impl Tree {
    pub(super) fn new(problem: Option<Problem>, engine: Option<&str>) -> Self {
        Self {
            is_rounds: engine == Some("rounds"),
            always_speaks: problem.is_some() && matches!(engine, Some("network" | "rounds")),
            problem,
            ..Self::default()
        }
    }

    pub(super) fn begin(&mut self, branch: &Branch, guess: Option<CandidateId>) {
        match branch.parent {
            Some(_) => self.evidence.guesses += 1,
            None => self.evidence.roots += 1,
        }
        let node = Node {
            parent: branch.parent,
            guess: guess.map(|candidate| (candidate, branch.guessed_truth())),
            run: self.always_speaks.then(Run::default),
            ..Node::default()
        };
        self.evidence.unfinished += 1;
        self.open.insert(branch.branch, node);
    }

    pub(super) fn hear(&mut self, branch: u64, message: &Typed) {
        self.evidence.has_duplicate |= matches!(
            message.fault,
            Some(Fault::Duplicate | Fault::Forge | Fault::Restart)
        );
        if let Some(problem) = &self.problem
            && let Some(node) = self.open.get_mut(&branch)
        {
            let run = node.run.get_or_insert_default();
            run.hear(message, problem.cover(), self.is_rounds);
        }
    }

    /// `is_broken` says that an embedder's own judge refused the marks, which no message shows.
    pub(super) fn end(&mut self, branch: u64, outcome: BranchOutcome, is_broken: bool) {
        let Some(node) = self.open.get_mut(&branch).filter(|node| !node.has_stalled) else {
            return self.doubt(branch, outcome);
        };
        self.evidence.unfinished -= 1;
        node.has_stalled = outcome == BranchOutcome::Stalled;
        let Some((run, problem)) = node.run.as_ref().zip(self.problem.as_ref()) else {
            self.evidence.solutions += u64::from(outcome == BranchOutcome::Solved);
            return self.settle(branch, outcome);
        };
        match (outcome, run.solution(problem)) {
            (BranchOutcome::Solved, Some(solution)) => {
                if self.first_solution.as_ref() != Some(&solution) {
                    self.evidence.solutions += 1;
                }
                self.first_solution.get_or_insert(solution);
            }
            (BranchOutcome::Stalled, None) if !run.breaks_a_group(problem.cover()) => {}
            (BranchOutcome::Unsolvable, None) if run.has_contradiction(problem.cover()) => {}
            (BranchOutcome::Unsolvable, _) if is_broken => {}
            _ => self.doubt(branch, outcome),
        }
        self.settle(branch, outcome);
    }

    fn doubt(&mut self, branch: u64, outcome: BranchOutcome) {
        self.evidence.false_outcome.get_or_insert_with(|| {
            format!("branch {branch} is called \"{outcome}\", which its messages do not show")
        });
    }

    /// Closes a branch that is at its end, and each above it that has no other guess left.
    fn settle(&mut self, mut branch: u64, outcome: BranchOutcome) {
        if outcome == BranchOutcome::Stalled {
            self.evidence.has_stall = true;
            return;
        }
        while let Some(node) = self.open.remove(&branch) {
            let Some(number) = node.parent else {
                self.evidence.is_exhausted = true;
                return;
            };
            let Some(parent) = self.open.get_mut(&number).filter(|above| above.has_stalled) else {
                return;
            };
            parent.finished.extend(node.guess);
            let Some((run, problem)) = parent.run.as_ref().zip(self.problem.as_ref()) else {
                self.evidence.has_silent_stall = true;
                return;
            };
            if !run.is_covered_by(&parent.finished, problem.cover()) {
                return;
            }
            branch = number;
        }
    }
}
