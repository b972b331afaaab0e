//! Search, written once for every engine.
//!
//! A branch is a copy of stalled marks with one more candidate made true. `fork` spawns a task for
//! each; when the cap on tasks is reached, a task keeps its choices and goes on depth first.
//! `backtrack` is the same with a cap of zero.

use std::future::poll_fn;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;

use sudonet_grid::{CandidateId, Contradiction, Flaw, Grid, Limit, Marks, Outcome, Shape, Stats};
use sudonet_network::Error;
use sudonet_network::events::{OwnedSpan, SEARCH};
use tokio::runtime::Handle;
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout_at};
use tracing::instrument::WithSubscriber;

use crate::finding::{End, Finding};
use crate::propagator::{Depth, Propagator};
use crate::{Branch, Options, Search};

/// Enough to keep a worker busy and to leave a barren subtree behind; more would only deepen
/// rival branches that the first solutions make needless.
const FORKS_PER_WORKER: usize = 4;

/// What the branches of one search share.
struct Tree {
    propagator: Arc<Propagator>,
    shape: Shape,
    branch: Branch,
    enough: u64,
    max_guesses: u64,
    deadline: Option<Instant>,
    guesses: AtomicU64,
    /// A permit for each branch task, which bounds memory.
    forks: Arc<Semaphore>,
    /// A permit for each engine run. More runs than workers would only need more networks.
    turns: Semaphore,
    /// The branch tasks; `None` once the search is over, so that no more can be spawned.
    tasks: Mutex<Option<JoinSet<Result<(), Error>>>>,
    found: Mutex<Found>,
}

#[derive(Default)]
struct Found {
    solutions: u64,
    grids: [Option<Grid>; 2],
    /// Why the remaining branches are to give up.
    stop: Option<End>,
    stats: Stats,
}

struct Choice {
    stalled: Arc<Marks>,
    guess: CandidateId,
    parent: OwnedSpan,
}

/// The tasks hold the tree, and the tree holds them, so a cancelled search must cut that cycle.
struct AbortOnDrop(Arc<Tree>);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        let tasks = lock(&self.0.tasks).take();
        drop(tasks);
    }
}

/// Runs the rules, then searches until it has `enough` solutions or has tried everything.
pub(crate) async fn run(
    propagator: &Arc<Propagator>,
    shape: Shape,
    options: &Options,
    seeds: &Marks,
    enough: u64,
) -> Result<Finding, Error> {
    let started = Instant::now();
    let workers = Handle::try_current().map_err(|_| Error::NoRuntime)?.metrics().num_workers();
    let forks = if options.search == Search::Fork { FORKS_PER_WORKER * workers } else { 0 };
    let AbortOnDrop(tree) = &AbortOnDrop(Arc::new(Tree {
        propagator: Arc::clone(propagator),
        shape,
        branch: options.branch,
        enough,
        max_guesses: options.max_guesses,
        deadline: options.timeout.and_then(|timeout| started.checked_add(timeout)),
        guesses: AtomicU64::new(0),
        forks: Arc::new(Semaphore::new(forks)),
        turns: Semaphore::new(workers),
        tasks: Mutex::new(Some(JoinSet::new())),
        found: Mutex::default(),
    }));
    let work = tree.grow(seeds, options.search);
    let ended = match tree.deadline {
        Some(deadline) => timeout_at(deadline, work).await.unwrap_or(Ok(End::Limit(Limit::Time))),
        None => work.await,
    };
    tree.abort_all().await?;
    let Found { solutions, grids, mut stats, .. } = std::mem::take(&mut *lock(&tree.found));
    stats.solve_time = started.elapsed().saturating_sub(stats.setup_time);
    Ok(Finding { end: ended?, solutions, grids, guesses: tree.guesses.load(Relaxed), stats: Some(Box::new(stats)) })
}

impl Tree {
    async fn grow(self: &Arc<Self>, seeds: &Marks, search: Search) -> Result<End, Error> {
        let root = OwnedSpan::new(tracing::debug_span!(target: SEARCH, "branch"));
        let marks = match self.propagate(seeds, Depth::Root, &root).await? {
            Outcome::Solved(_) => return Ok(End::Exhausted(None)),
            Outcome::Unsolvable(contradiction) => return Ok(End::Exhausted(Some(Flaw::Contradiction(contradiction)))),
            Outcome::Stalled(marks) => marks,
        };
        // With no rule at all, an engine does not look for empty groups.
        let cover = self.shape.cover();
        if let Some(contradiction) = cover.groups().find_map(|group| Contradiction::in_group(cover, group, &marks)) {
            return Ok(End::Exhausted(Some(Flaw::Contradiction(contradiction))));
        }
        if self.is_late() {
            return Ok(End::Limit(Limit::Time));
        }
        if search == Search::None {
            return Ok(End::Stalled(marks));
        }
        let tried = Flaw::Exhausted(self.branch.pick(self.shape, &marks));
        let mut own = Vec::new();
        self.split(marks, &root, &mut own);
        self.explore(own).await?;
        self.join_all().await?;
        Ok(lock(&self.found).stop.take().unwrap_or(End::Exhausted(Some(tried))))
    }

    /// Losers give up at their next guess, which leaves their networks quiet and fit for the pool.
    async fn explore(self: &Arc<Self>, mut own: Vec<Choice>) -> Result<(), Error> {
        while let Some(Choice { stalled, guess, parent }) = own.pop() {
            let _turn = self.turns.acquire().await;
            if !self.spend_guess() {
                break;
            }
            let mut seeds = Arc::unwrap_or_clone(stalled);
            seeds.set(guess, true);
            let guess = self.shape.cover().candidate_name(guess);
            let span = OwnedSpan::new(tracing::debug_span!(target: SEARCH, parent: parent.get(), "branch", guess));
            if let Outcome::Stalled(marks) = self.propagate(&seeds, Depth::Branch, &span).await? {
                self.split(marks, &span, &mut own);
            }
        }
        Ok(())
    }

    async fn propagate(&self, seeds: &Marks, depth: Depth, span: &OwnedSpan) -> Result<Outcome, Error> {
        let (outcome, stats) =
            span.around(self.propagator.run(seeds, depth, self.deadline.map(Instant::into_std))).await?;
        let mut found = lock(&self.found);
        found.stats += &stats;
        let ended = match &outcome {
            Outcome::Solved(marks) => {
                found.add_solution(|| Grid::from_marks(self.shape, marks), self.enough);
                "solved"
            }
            // The engine may have been cut short, so that this is no stall.
            Outcome::Stalled(_) if self.is_late() => return Ok(outcome),
            Outcome::Stalled(_) => "stalled",
            Outcome::Unsolvable(_) => "unsolvable",
        };
        tracing::debug!(target: SEARCH, parent: span.get(), outcome = ended);
        Ok(outcome)
    }

    /// Gives each choice a task of its own, or else leaves it on `own`, first choice on top.
    fn split(self: &Arc<Self>, marks: Marks, parent: &OwnedSpan, own: &mut Vec<Choice>) {
        let members = self.shape.cover().members(self.branch.pick(self.shape, &marks));
        let (stalled, kept) = (Arc::new(marks), own.len());
        for &guess in members.iter().filter(|&&member| stalled.is_live(member)) {
            let choice = Choice { stalled: Arc::clone(&stalled), guess, parent: parent.clone() };
            let Ok(permit) = Arc::clone(&self.forks).try_acquire_owned() else {
                own.insert(kept, choice);
                continue;
            };
            let tree = Arc::clone(self);
            let task = async move {
                let _permit = permit;
                tree.explore(vec![choice]).await
            };
            if let Some(tasks) = lock(&self.tasks).as_mut() {
                tasks.spawn(task.with_current_subscriber());
            }
        }
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn spend_guess(&self) -> bool {
        let mut found = lock(&self.found);
        if found.stop.is_some() {
            return false;
        }
        // The timer alone is not enough: it fires only when a task yields.
        if self.is_late() {
            found.stop = Some(End::Limit(Limit::Time));
        } else if self
            .guesses
            .fetch_update(Relaxed, Relaxed, |spent| (spent < self.max_guesses).then(|| spent + 1))
            .is_err()
        {
            found.stop = Some(End::Limit(Limit::Guesses));
        }
        found.stop.is_none()
    }

    /// A task is in the set before its parent ends, so an empty set means that all are done.
    async fn join_all(&self) -> Result<(), Error> {
        let next = || {
            poll_fn(|context| {
                lock(&self.tasks).as_mut().map_or(Poll::Ready(None), |tasks| tasks.poll_join_next(context))
            })
        };
        while let Some(ended) = next().await {
            ended.map_err(|error| Error::from_task("a search branch", error))??;
        }
        Ok(())
    }

    /// Ends the tasks that a timeout or a fault has left. `JoinSet::shutdown` would hide their faults.
    async fn abort_all(&self) -> Result<(), Error> {
        let mut tasks = lock(&self.tasks).take().unwrap_or_default();
        tasks.abort_all();
        let mut result = Ok(());
        while let Some(ended) = tasks.join_next().await {
            result = result.and(match ended {
                Err(error) if error.is_cancelled() => Ok(()),
                Err(error) => Err(Error::from_task("a search branch", error)),
                Ok(explored) => explored,
            });
        }
        result
    }
}

impl Found {
    fn add_solution(&mut self, grid: impl FnOnce() -> Grid, enough: u64) {
        if self.solutions >= enough {
            return;
        }
        if let Some(slot) = self.grids.iter_mut().find(|slot| slot.is_none()) {
            *slot = Some(grid());
        }
        self.solutions += 1;
        if self.solutions == enough {
            self.stop = Some(End::Enough);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
