//! Search as a tree of tasks, for the `network`, `rounds` and `direct` engines.
//!
//! A branch is a copy of stalled marks with one more candidate decided. `fork` spawns a task for
//! each branch. When the cap on tasks is reached, a task keeps its branches, and tries them itself
//! depth first. `backtrack` is the same with a cap of zero.
//!
//! On `direct` a guess is so cheap that copying the marks would be most of its cost. There a task
//! makes its guesses on one board instead, with a [`Descent`].

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;
use sudonet_direct::descent::{Descent, Guess, Stall, Step};
use sudonet_grid::search::{End, Finding};
use sudonet_grid::{CandidateId, Contradiction, Flaw, GroupId, Limit, Marks, Outcome, Stats};
use sudonet_network::Error;
use sudonet_network::events::{OwnedSpan, SEARCH};
use tokio::runtime::Handle;
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout_at};

use crate::branch::{self, Split};
use crate::plan::Plan;
use crate::propagator::{Depth, Propagator};
use crate::tasks::{Slot, Tasks};
use crate::trouble::Trouble;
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
    let started = Instant::now();
    let tree = Arc::new(Tree::new(propagator, plan, started)?);
    let _guard = AbortOnDrop(&tree.tasks);

    let work = tree.grow(seeds);
    let ended = match tree.deadline {
        Some(deadline) => match timeout_at(deadline, work).await {
            Ok(ended) => ended,
            Err(_elapsed) => Ok(End::Limit(Limit::Time)),
        },
        None => work.await,
    };
    tree.tasks.shutdown().await?;

    let mut progress = tree.progress.lock();
    let mut stats = std::mem::take(&mut progress.stats);
    stats.solve_time = started.elapsed().saturating_sub(stats.setup_time);
    let mut finding = std::mem::replace(&mut progress.finding, Finding::NOTHING);
    finding.end = ended?;
    finding.guesses = tree.guesses.load(Relaxed);
    finding.stats = Some(Box::new(stats));
    Ok(finding)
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
    plan: Plan,
    deadline: Option<Instant>,
    tasks: Tasks,
    /// A permit for each run of the engine. Each run needs a network of its own, and more runs than
    /// workers would be no faster.
    turns: Semaphore,
    progress: Mutex<Progress>,
    /// Where its guesses have failed, if that is how it picks the next.
    trouble: Option<Mutex<Trouble>>,
    // Every guess uses these two, so they are kept outside the lock.
    guesses: AtomicU64,
    /// Whether [`Progress::stop`] is set.
    is_stopped: AtomicBool,
}

struct Progress {
    /// The solutions so far. The rest of it is filled in when the search is over.
    finding: Finding<Marks>,
    /// Why the remaining branches are to give up, if they are.
    stop: Option<End>,
    stats: Stats,
}

/// A branch that is yet to be tried.
struct Choice {
    stalled: Arc<Marks>,
    guess: Guess,
    /// The span of the branch that stalled, so that a trace shows the tree.
    parent: OwnedSpan,
}

impl Tree {
    fn new(propagator: &Arc<Propagator>, plan: Plan, started: Instant) -> Result<Self, Error> {
        let runtime = Handle::try_current().map_err(|_| Error::NoRuntime)?;
        let workers = runtime.metrics().num_workers();
        let forks = if plan.search == Search::Fork {
            FORKS_PER_WORKER * workers
        } else {
            0
        };
        let deadline = plan.budget.deadline(started.into_std());
        Ok(Self {
            propagator: Arc::clone(propagator),
            deadline: deadline.map(Instant::from_std),
            trouble: Trouble::for_search(&propagator.cover, plan.branch).map(Mutex::new),
            plan,
            tasks: Tasks::with_cap(forks),
            turns: Semaphore::new(workers),
            progress: Mutex::new(Progress {
                finding: Finding::NOTHING,
                stop: None,
                stats: Stats::default(),
            }),
            guesses: AtomicU64::new(0),
            is_stopped: AtomicBool::new(false),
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
        if self.is_late() {
            return Ok(End::Limit(Limit::Time));
        }
        if self.plan.search == Search::None {
            return Ok(End::Stalled(marks));
        }

        let mut stack = Vec::new();
        let flaw = self.split(marks, &root, &mut stack);
        self.explore(stack).await?;
        self.tasks.join_all().await?;
        let stop = self.progress.lock().stop.take();
        Ok(stop.unwrap_or(End::Exhausted(Some(flaw))))
    }

    /// Tries a stack of choices, and all that they lead to, depth first.
    ///
    /// When the search is stopped, this gives up between two runs and never during one. That leaves
    /// its network quiet, so that it can be used again.
    async fn explore(self: &Arc<Self>, mut stack: Vec<Choice>) -> Result<(), Error> {
        while let Some(choice) = stack.pop() {
            if self.is_stopped.load(Relaxed) {
                break;
            }
            // A descent opens no span for a branch, so a search that is traced cannot use it.
            let is_traced = !choice.parent.get().is_disabled();
            if self.propagator.engine == Engine::Direct && !is_traced {
                self.descend(choice).await;
                continue;
            }
            let _turn = self.turns.acquire().await;
            if !self.spend_guess() {
                break;
            }
            let span = self.span_for(&choice);
            let (candidate, truth) = choice.guess;
            let mut seeds = Arc::unwrap_or_clone(choice.stalled);
            seeds.set(candidate, truth);
            match self.propagate(&seeds, Depth::Branch, &span).await? {
                Outcome::Stalled(marks) => _ = self.split(marks, &span, &mut stack),
                Outcome::Unsolvable(contradiction) => self.note_failure(candidate, contradiction),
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
        while !descent.is_done() && self.spend_guess() {
            match descent.step(|stall| self.pick(stall)) {
                Step::Solved => self.add_solution(|| descent.marks()).await,
                Step::Failed(guess, contradiction) => self.note_failure(guess, contradiction),
                Step::Stalled => {}
            }
            steps += 1;
            if steps % GUESSES_PER_TURN == 0 {
                self.share_work(&mut descent, &choice.parent);
                tokio::task::yield_now().await;
            }
        }
        self.progress.lock().stats += &descent.stats();
    }

    /// The group in which a descent guesses next.
    #[inline]
    fn pick(&self, stall: Stall<'_>) -> Option<GroupId> {
        let cover = &self.propagator.cover;
        let choices_in = |group: GroupId| stall.choices()[group.index()];
        self.pick_by_trouble(choices_in, |candidate| stall.is_open(candidate))
            .or_else(|| self.plan.branch.pick(cover, stall.choices()))
    }

    /// `None` if this search does not pick by trouble, or if no cell is open. With no rules, some
    /// other group may then still be left empty, which the usual pick finds.
    #[inline]
    fn pick_by_trouble(
        &self,
        choices_in: impl Fn(GroupId) -> u32,
        is_open: impl Fn(CandidateId) -> bool,
    ) -> Option<GroupId> {
        let mut trouble = self.trouble.as_ref()?.lock();
        trouble.pick(&self.propagator.cover, choices_in, is_open)
    }

    #[inline]
    fn note_failure(&self, guess: CandidateId, contradiction: Contradiction) {
        let Some(trouble) = &self.trouble else {
            return;
        };
        let cover = &self.propagator.cover;
        let mut trouble = trouble.lock();
        trouble.guess_failed(cover, guess);
        if let Contradiction::Broken(constraint) = contradiction {
            trouble.constraint_broke(cover, constraint, 1);
        }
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
        let deadline = self.deadline.map(Instant::into_std);
        let run = self.propagator.run(seeds, depth, deadline);
        let (outcome, stats) = span.around(run).await?;
        self.progress.lock().stats += &stats;

        // An engine that the deadline cut short reports a stall, which a trace must not repeat.
        let was_cut_short = matches!(outcome, Outcome::Stalled(_)) && self.is_late();
        if !was_cut_short {
            let outcome = outcome.status().name();
            span.in_scope(|| tracing::debug!(target: SEARCH, parent: span.get(), outcome));
        }
        if let Outcome::Solved(marks) = &outcome {
            self.add_solution(|| marks.clone()).await;
        }
        Ok(outcome)
    }

    /// Makes a choice of each guess on stalled marks. A choice gets a task of its own if there is
    /// room, and otherwise goes on `stack`. Returns why there is no solution, if they all fail.
    fn split(self: &Arc<Self>, marks: Marks, parent: &OwnedSpan, stack: &mut Vec<Choice>) -> Flaw {
        let cover = &self.propagator.cover;
        let choices_in = |group| branch::choices_in(cover, group, &marks);
        let is_open = |candidate| marks.belief(candidate).is_none();
        let split = match self.pick_by_trouble(choices_in, is_open) {
            Some(group) => Split::of(cover, &marks, Some(group)),
            None => self.plan.branch.split(cover, &marks),
        };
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
        self.tasks
            .spawn(slot, async move { tree.explore(vec![choice]).await });
    }

    /// Counts a solution, and lists it. `marks` is called only if the solution is kept or listed.
    async fn add_solution(&self, marks: impl Fn() -> Marks) {
        // The block ends the lock before the `await`.
        {
            let mut progress = self.progress.lock();
            // Another task may have found the last one that was needed while this one was running.
            if progress.finding.has_enough(&self.plan.budget) {
                return;
            }
            progress.finding.add_solution(&marks);
            if progress.finding.has_enough(&self.plan.budget) {
                progress.stop = Some(End::Enough);
                self.is_stopped.store(true, Relaxed);
            }
        }
        self.plan.list(marks).await;
    }

    /// Takes one guess from the budget. Returns false if the search is to stop instead.
    #[inline]
    fn spend_guess(&self) -> bool {
        if self.is_stopped.load(Relaxed) {
            return false;
        }
        // The timeout in `run` is not enough, since it can fire only when a task yields.
        if self.is_late() {
            self.stop_at(Limit::Time);
            return false;
        }
        let spend_one = |spent: u64| {
            if spent < self.plan.budget.guesses {
                Some(spent + 1)
            } else {
                None
            }
        };
        if self
            .guesses
            .fetch_update(Relaxed, Relaxed, spend_one)
            .is_err()
        {
            self.stop_at(Limit::Guesses);
            return false;
        }
        true
    }

    /// Stops the search. If it was stopped already, the earlier reason stands.
    fn stop_at(&self, limit: Limit) {
        self.progress.lock().stop.get_or_insert(End::Limit(limit));
        self.is_stopped.store(true, Relaxed);
    }

    fn is_late(&self) -> bool {
        self.deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
    }
}

fn refuted_by(contradiction: Contradiction) -> End {
    End::Exhausted(Some(Flaw::Contradiction(contradiction)))
}
