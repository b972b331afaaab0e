//! Follows a trace's branches, to learn what its search found and whether it tried everything.

use std::collections::{HashMap, HashSet};

use sudonet_grid::{CandidateId, Marks, Problem};
use sudonet_network::Fault;

use super::run::Run;
use super::verdict::Evidence;
use crate::entry::{Branch, BranchOutcome};
use crate::header::Header;
use crate::typed::Typed;

#[derive(Default)]
pub(super) struct Tree {
    /// Absent if the trace does not say what was run.
    problem: Option<Problem>,
    is_rounds: bool,
    /// Whether the engine is known to decide nothing without a message.
    records_everything: bool,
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
    pub(super) fn new(problem: Option<Problem>, header: &Header) -> Self {
        let engine = header.engine.as_deref();
        Self {
            is_rounds: header.is_rounds(),
            records_everything: problem.is_some() && matches!(engine, Some("network" | "rounds")),
            problem,
            ..Self::default()
        }
    }

    pub(super) fn begin(&mut self, branch: &Branch, guess: Option<CandidateId>) {
        match branch.parent {
            Some(_) => self.evidence.guesses += 1,
            None => self.evidence.roots += 1,
        }
        let mut node = Node {
            parent: branch.parent,
            guess: guess.map(|candidate| (candidate, branch.guessed_truth())),
            ..Node::default()
        };
        if self.records_everything {
            node.run = Some(Run::default());
        }
        self.evidence.unfinished += 1;
        self.open.insert(branch.branch, node);
    }

    pub(super) fn hear(&mut self, branch: u64, message: &Typed) {
        if matches!(
            message.fault,
            Some(Fault::Duplicate | Fault::Forge | Fault::Restart)
        ) {
            self.evidence.has_misleading_fault = true;
        }
        if let Some(problem) = &self.problem
            && let Some(node) = self.open.get_mut(&branch)
        {
            let run = node.run.get_or_insert_default();
            run.hear(message, problem.cover(), self.is_rounds);
        }
    }

    /// `is_broken` says that a program's own judge refused the marks, which no message shows.
    pub(super) fn end(&mut self, branch: u64, outcome: BranchOutcome, is_broken: bool) {
        let Some(node) = self.open.get_mut(&branch).filter(|node| !node.has_stalled) else {
            // The branch never began, or has had an outcome already.
            self.doubt(branch, outcome);
            return;
        };
        self.evidence.unfinished -= 1;
        node.has_stalled = outcome == BranchOutcome::Stalled;

        if let Some(run) = &node.run
            && let Some(problem) = &self.problem
        {
            let cover = problem.cover();
            let solution = run.solution(problem);
            let fits = match outcome {
                BranchOutcome::Solved => solution.is_some(),
                BranchOutcome::Stalled => solution.is_none() && !run.breaks_a_group(cover),
                BranchOutcome::Unsolvable => {
                    is_broken || (solution.is_none() && run.has_contradiction(cover))
                }
            };
            if !fits {
                self.doubt(branch, outcome);
            } else if outcome == BranchOutcome::Solved
                && let Some(solution) = solution
            {
                self.count_solution(solution);
            }
        } else if outcome == BranchOutcome::Solved {
            self.evidence.solutions += 1;
        }

        if outcome == BranchOutcome::Stalled {
            self.evidence.has_stall = true;
        } else {
            self.close(branch);
        }
    }

    fn count_solution(&mut self, solution: Marks) {
        if self.first_solution.as_ref() != Some(&solution) {
            self.evidence.solutions += 1;
        }
        self.first_solution.get_or_insert(solution);
    }

    /// Notes an outcome that the trace does not support, unless an earlier one is noted.
    fn doubt(&mut self, branch: u64, outcome: BranchOutcome) {
        self.evidence.false_outcome.get_or_insert_with(|| {
            format!("branch {branch} is called \"{outcome}\", which its messages do not show")
        });
    }

    /// Closes a branch that is at its end, and each above it that has no other guess left.
    fn close(&mut self, mut branch: u64) {
        while let Some(node) = self.open.remove(&branch) {
            let Some(number) = node.parent else {
                self.evidence.is_exhausted = true;
                return;
            };
            let Some(parent) = self.open.get_mut(&number).filter(|above| above.has_stalled) else {
                return;
            };
            if let Some(guess) = node.guess {
                parent.finished.insert(guess);
            }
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
