//! Search as a tree of tasks, for the `network`, `rounds` and `direct` engines.
//!
//! A branch is a copy of stalled marks with one more candidate decided. `fork` spawns a task for
//! each branch. When the cap on tasks is reached, a task keeps its branches, and tries them itself
//! depth first. `backtrack` is the same with a cap of zero.
//!
//! On `direct` a guess is so cheap that copying the marks would be most of its cost. There a task
//! makes its guesses on one board instead, with a [`Descent`].

use std::sync::Arc;

use sudonet_direct::descent::{Descent, Guess, Step};
use sudonet_grid::search::{End, Finding};
use sudonet_grid::{Contradiction, Flaw, Limit, Marks, Outcome};
use sudonet_network::Error;
use sudonet_network::events::{OwnedSpan, SEARCH};
use tokio::runtime::Handle;
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout_at};

use crate::picker::Picker;
use crate::plan::Plan;
use crate::progress::Progress;
use crate::propagator::{Depth, Propagator};
use crate::tasks::{Slot, Tasks};
use crate::{Engine, Search};

/// The cap on tasks, for each of the runtime's workers. A few keep a worker busy, and stop one
/// branch with no solution from holding up the search. More would mostly do work that the first
/// solutions make needless.
const FORKS_PER_WORKER: usize = 4;

/// The guesses that a [`Descent`] makes before it lets other tasks run.
const GUESSES_PER_TURN: usize = 512;

/// Runs the rules, and then searches until it has tried everything or its budget is used up.
pub(crate) async fn run(
    propagator: &Arc<Propagator>,
    plan: Plan,
    seeds: &Marks,
) -> Result<Finding<Marks>, Error> {
    let tree = Arc::new(Tree::new(propagator, plan)?);
    let _guard = AbortOnDrop(&tree.tasks);

    let work = tree.grow(seeds);
    let ended = match tree.progress.deadline() {
        Some(deadline) => match timeout_at(deadline, work).await {
            Ok(ended) => ended,
            Err(_elapsed) => Ok(End::Limit(Limit::Time)),
        },
        None => work.await,
    };
    tree.tasks.shutdown().await?;
    Ok(tree.progress.finish(ended?))
}

/// Stops the tasks if the search is cancelled. The tasks and the tree refer to each other, so just
/// dropping the tree would leave them running.
struct AbortOnDrop<'a>(&'a Tasks);

impl Drop for AbortOnDrop<'_> {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// What the branches of one search share.
struct Tree {
    propagator: Arc<Propagator>,
    search: Search,
    tasks: Tasks,
    /// A permit for each run of the engine. Each run needs a network of its own, and more runs than
    /// workers would be no faster.
    turns: Semaphore,
    picker: Picker,
    progress: Progress,
}

/// A branch that is yet to be tried.
struct Choice {
    stalled: Arc<Marks>,
    guess: Guess,
    /// The span of the branch that stalled, so that a trace shows the tree.
    parent: OwnedSpan,
}

impl Tree {
    fn new(propagator: &Arc<Propagator>, plan: Plan) -> Result<Self, Error> {
        let runtime = Handle::try_current().map_err(|_| Error::NoRuntime)?;
        let workers = runtime.metrics().num_workers();
        let forks = if plan.search == Search::Fork {
            FORKS_PER_WORKER * workers
        } else {
            0
        };
        Ok(Self {
            propagator: Arc::clone(propagator),
            search: plan.search,
            tasks: Tasks::with_cap(forks),
            turns: Semaphore::new(workers),
            picker: Picker::new(&propagator.cover, plan.branch),
            progress: Progress::start(plan),
        })
    }

    /// Runs the rules on the seeds and, if they stall, tries every branch from there.
    async fn grow(self: &Arc<Self>, seeds: &Marks) -> Result<End, Error> {
        let root = OwnedSpan::new(tracing::debug_span!(target: SEARCH, "branch"));
        let marks = match self.propagate(seeds, Depth::Root, &root).await? {
            Outcome::Solved(_) => return Ok(End::Exhausted(None)),
            Outcome::Unsolvable(contradiction) => return Ok(refuted_by(contradiction)),
            Outcome::Stalled(marks) => marks,
        };
        // An engine that runs no rule at all does not notice an empty group, so look for one.
        let cover = &self.propagator.cover;
        for group in cover.groups() {
            if let Some(contradiction) = Contradiction::in_group(cover, group, &marks) {
                return Ok(refuted_by(contradiction));
            }
        }
        if self.progress.is_late() {
            return Ok(End::Limit(Limit::Time));
        }
        if self.search == Search::None {
            return Ok(End::Stalled(marks));
        }

        let mut stack = Vec::new();
        let flaw = self.split(marks, &root, &mut stack);
        self.explore(stack).await?;
        self.tasks.join_all().await?;
        let stop = self.progress.take_stop();
        Ok(stop.unwrap_or(End::Exhausted(Some(flaw))))
    }

    /// Tries a stack of choices, and all that they lead to, depth first.
    ///
    /// When the search is stopped, this gives up between two runs and never during one. That leaves
    /// its network quiet, so that it can be used again.
    async fn explore(self: &Arc<Self>, mut stack: Vec<Choice>) -> Result<(), Error> {
        while let Some(choice) = stack.pop() {
            if self.progress.is_stopped() {
                break;
            }
            // A descent opens no span for a branch, so a search that is traced cannot use it.
            let is_traced = !choice.parent.get().is_disabled();
            if self.propagator.engine == Engine::Direct && !is_traced {
                self.descend(choice).await;
                continue;
            }
            let _turn = self.turns.acquire().await;
            if !self.progress.spend_guess() {
                break;
            }
            let span = self.span_for(&choice);
            let (candidate, truth) = choice.guess;
            let mut seeds = Arc::unwrap_or_clone(choice.stalled);
            seeds.set(candidate, truth);
            match self.propagate(&seeds, Depth::Branch, &span).await? {
                // Only the root's flaw explains a verdict, so a branch's is dropped.
                Outcome::Stalled(marks) => _ = self.split(marks, &span, &mut stack),
                Outcome::Unsolvable(contradiction) => {
                    self.picker.note_failure(candidate, contradiction)
                }
                Outcome::Solved(_) => {}
            }
        }
        Ok(())
    }

    fn span_for(&self, choice: &Choice) -> OwnedSpan {
        let (candidate, truth) = choice.guess;
        let guess = self.propagator.cover.candidate_name(candidate);
        let guess_id = candidate.index();
        let parent = choice.parent.get();
        choice.parent.in_scope(|| {
            OwnedSpan::new(tracing::debug_span!(
                target: SEARCH, parent: parent, "branch", guess, guess_id, truth
            ))
        })
    }

    /// Tries a choice, and all that it leads to, on one board of the `direct` engine.
    async fn descend(self: &Arc<Self>, choice: Choice) {
        let cover = &self.propagator.cover;
        let mut descent = Descent::new(cover, self.propagator.rules, &choice.stalled, choice.guess);
        let mut steps = 0;
        while !descent.is_done() && self.progress.spend_guess() {
            match descent.step(|stall| self.picker.pick(stall)) {
                Step::Solved => self.progress.add_solution(|| descent.marks()).await,
                Step::Failed(guess, contradiction) => {
                    self.picker.note_failure(guess, contradiction)
                }
                Step::Stalled => {}
            }
            steps += 1;
            if steps % GUESSES_PER_TURN == 0 {
                self.share_work(&mut descent, &choice.parent);
                tokio::task::yield_now().await;
            }
        }
        self.progress.add_stats(&descent.stats());
    }

    /// Hands one of a descent's untried choices to a new task, if there is room for one.
    fn share_work(self: &Arc<Self>, descent: &mut Descent<'_>, parent: &OwnedSpan) {
        if let Some(slot) = self.tasks.free_slot()
            && let Some((stalled, guess)) = descent.split_off()
        {
            let choice = Choice {
                stalled: Arc::new(stalled),
                guess,
                parent: parent.clone(),
            };
            self.fork(slot, choice);
        }
    }

    /// Runs the engine once, and records its counts and any solution.
    async fn propagate(
        &self,
        seeds: &Marks,
        depth: Depth,
        span: &OwnedSpan,
    ) -> Result<Outcome, Error> {
        let deadline = self.progress.deadline().map(Instant::into_std);
        let run = self.propagator.run(seeds, depth, deadline);
        let (outcome, stats) = span.around(run).await?;
        self.progress.add_stats(&stats);

        // An engine that the deadline cut short reports a stall, which a trace must not repeat.
        let was_cut_short = matches!(outcome, Outcome::Stalled(_)) && self.progress.is_late();
        if !was_cut_short {
            let outcome = outcome.status().name();
            span.in_scope(|| tracing::debug!(target: SEARCH, parent: span.get(), outcome));
        }
        if let Outcome::Solved(marks) = &outcome {
            self.progress.add_solution(|| marks.clone()).await;
        }
        Ok(outcome)
    }

    /// Makes a choice of each guess on stalled marks. A choice gets a task of its own if there is
    /// room, and otherwise goes on `stack`. Returns why there is no solution, if they all fail.
    fn split(self: &Arc<Self>, marks: Marks, parent: &OwnedSpan, stack: &mut Vec<Choice>) -> Flaw {
        let split = self.picker.split(&marks);
        let stalled = Arc::new(marks);
        let older = stack.len();
        for guess in split.guesses {
            let choice = Choice {
                stalled: Arc::clone(&stalled),
                guess,
                parent: parent.clone(),
            };
            match self.tasks.free_slot() {
                Some(slot) => self.fork(slot, choice),
                None => stack.push(choice),
            }
        }
        // Put the first of the new choices on top.
        stack[older..].reverse();
        split.flaw
    }

    fn fork(self: &Arc<Self>, slot: Slot, choice: Choice) {
        let tree = Arc::clone(self);
        let work = async move { tree.explore(vec![choice]).await };
        self.tasks.spawn(slot, work);
    }
}

fn refuted_by(contradiction: Contradiction) -> End {
    End::Exhausted(Some(Flaw::Contradiction(contradiction)))
}
