//! Search, written once for every engine.
//!
//! A branch is a copy of stalled marks with one more candidate decided. `fork` spawns a task for
//! each; when the cap on tasks is reached, a task keeps its choices and goes on depth first.
//! `backtrack` is the same with a cap of zero. On `direct`, a task goes down in place on one board.

use std::future::poll_fn;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;

use sudonet_direct::descent::{Descent, Guess};
use sudonet_grid::{Contradiction, Flaw, Limit, Marks, Outcome, Stats};
use sudonet_network::Error;
use sudonet_network::events::{OwnedSpan, SEARCH, outcome_name};
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout_at};
use tracing::instrument::WithSubscriber;

use crate::finding::{End, Finding};
use crate::propagator::{Depth, Propagator};
use crate::{Branch, Engine, Options, Search};

/// Enough to keep a worker busy and to leave a barren subtree behind; more would only deepen
/// rival branches that the first solutions make needless.
const FORKS_PER_WORKER: usize = 4;

/// The guesses that a task makes in place before it lets others have a turn.
const GUESSES_PER_TURN: usize = 512;

/// What the branches of one search share.
struct Tree {
    propagator: Arc<Propagator>,
    branch: Branch,
    enough: u64,
    max_guesses: u64,
    deadline: Option<Instant>,
    guesses: AtomicU64,
    /// Whether `found` has a reason to stop, which each guess asks.
    is_stopped: AtomicBool,
    /// Where every solution goes, if they are being listed.
    listing: Option<mpsc::Sender<Marks>>,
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
    first_two: [Option<Marks>; 2],
    /// Why the remaining branches are to give up.
    stop: Option<End>,
    stats: Stats,
}

struct Choice {
    stalled: Arc<Marks>,
    guess: Guess,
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
    options: &Options,
    seeds: &Marks,
    enough: u64,
    listing: Option<mpsc::Sender<Marks>>,
) -> Result<Finding<Marks>, Error> {
    let started = Instant::now();
    let workers = Handle::try_current()
        .map_err(|_| Error::NoRuntime)?
        .metrics()
        .num_workers();
    let forks = if options.search == Search::Fork {
        FORKS_PER_WORKER * workers
    } else {
        0
    };
    let AbortOnDrop(tree) = &AbortOnDrop(Arc::new(Tree {
        propagator: Arc::clone(propagator),
        branch: options.branch,
        enough,
        max_guesses: options.max_guesses,
        deadline: options
            .timeout
            .and_then(|timeout| started.checked_add(timeout)),
        guesses: AtomicU64::new(0),
        is_stopped: AtomicBool::new(false),
        listing,
        forks: Arc::new(Semaphore::new(forks)),
        turns: Semaphore::new(workers),
        tasks: Mutex::new(Some(JoinSet::new())),
        found: Mutex::default(),
    }));
    let work = tree.grow(seeds, options.search);
    let ended = match tree.deadline {
        Some(deadline) => timeout_at(deadline, work)
            .await
            .unwrap_or(Ok(End::Limit(Limit::Time))),
        None => work.await,
    };
    tree.abort_all().await?;
    let Found {
        solutions,
        first_two,
        mut stats,
        ..
    } = std::mem::take(&mut *lock(&tree.found));
    stats.solve_time = started.elapsed().saturating_sub(stats.setup_time);
    Ok(Finding {
        end: ended?,
        solutions,
        first_two,
        guesses: tree.guesses.load(Relaxed),
        stats: Some(Box::new(stats)),
    })
}

impl Tree {
    async fn grow(self: &Arc<Self>, seeds: &Marks, search: Search) -> Result<End, Error> {
        let root = OwnedSpan::new(tracing::debug_span!(target: SEARCH, "branch"));
        let marks = match self.propagate(seeds, Depth::Root, &root).await? {
            Outcome::Solved(_) => return Ok(End::Exhausted(None)),
            Outcome::Unsolvable(contradiction) => {
                return Ok(End::Exhausted(Some(Flaw::Contradiction(contradiction))));
            }
            Outcome::Stalled(marks) => marks,
        };
        // With no rule at all, an engine does not look for empty groups.
        let cover = &self.propagator.cover;
        if let Some(contradiction) = cover
            .groups()
            .find_map(|group| Contradiction::in_group(cover, group, &marks))
        {
            return Ok(End::Exhausted(Some(Flaw::Contradiction(contradiction))));
        }
        if self.is_late() {
            return Ok(End::Limit(Limit::Time));
        }
        if search == Search::None {
            return Ok(End::Stalled(marks));
        }
        let mut own = Vec::new();
        let tried = self.split(marks, &root, &mut own);
        self.explore(own).await?;
        self.join_all().await?;
        Ok(lock(&self.found)
            .stop
            .take()
            .unwrap_or(End::Exhausted(Some(tried))))
    }

    /// Losers give up at their next guess, which leaves their networks quiet and fit for the pool.
    async fn explore(self: &Arc<Self>, mut own: Vec<Choice>) -> Result<(), Error> {
        while let Some(choice) = own.pop().filter(|_| !self.is_stopped.load(Relaxed)) {
            // A descent has no span for each branch, so it is not for a search that is traced.
            if self.propagator.engine == Engine::Direct && choice.parent.get().is_disabled() {
                self.descend(choice).await;
                continue;
            }
            let _turn = self.turns.acquire().await;
            if !self.spend_guess() {
                break;
            }
            let (
                Choice {
                    stalled,
                    guess: (candidate, truth),
                    parent,
                },
                cover,
            ) = (choice, &self.propagator.cover);
            let mut seeds = Arc::unwrap_or_clone(stalled);
            seeds.set(candidate, truth);
            let (guess, guess_id) = (cover.candidate_name(candidate), candidate.index());
            let span = parent.in_scope(|| {
                OwnedSpan::new(
                    tracing::debug_span!(target: SEARCH, parent: parent.get(), "branch", guess, guess_id, truth),
                )
            });
            if let Outcome::Stalled(marks) = self.propagate(&seeds, Depth::Branch, &span).await? {
                self.split(marks, &span, &mut own);
            }
        }
        Ok(())
    }

    async fn descend(
        self: &Arc<Self>,
        Choice {
            stalled,
            guess,
            parent,
        }: Choice,
    ) {
        let cover = &self.propagator.cover;
        let mut descent = Descent::new(cover, self.propagator.rules, &stalled, guess);
        let mut steps = 0;
        while !descent.is_done() && self.spend_guess() {
            if descent.step(|choices| self.branch.pick(cover, choices)) {
                self.add_solution(|| descent.marks()).await;
            }
            steps += 1;
            if steps % GUESSES_PER_TURN == 0 {
                if let Ok(permit) = Arc::clone(&self.forks).try_acquire_owned()
                    && let Some((stalled, guess)) = descent.split_off()
                {
                    self.fork(
                        permit,
                        Choice {
                            stalled: Arc::new(stalled),
                            guess,
                            parent: parent.clone(),
                        },
                    );
                }
                tokio::task::yield_now().await;
            }
        }
        lock(&self.found).stats += &descent.stats();
    }

    async fn propagate(
        &self,
        seeds: &Marks,
        depth: Depth,
        span: &OwnedSpan,
    ) -> Result<Outcome, Error> {
        let (outcome, stats) = span
            .around(
                self.propagator
                    .run(seeds, depth, self.deadline.map(Instant::into_std)),
            )
            .await?;
        lock(&self.found).stats += &stats;
        // An engine that was cut short has not stalled.
        if !(matches!(outcome, Outcome::Stalled(_)) && self.is_late()) {
            span.in_scope(|| tracing::debug!(target: SEARCH, parent: span.get(), outcome = outcome_name(&outcome)));
        }
        if let Outcome::Solved(marks) = &outcome {
            self.add_solution(|| marks.clone()).await;
        }
        Ok(outcome)
    }

    /// Gives each choice a task of its own, or else leaves it on `own`, first choice on top. Returns
    /// the flaw, should they all fail.
    fn split(self: &Arc<Self>, marks: Marks, parent: &OwnedSpan, own: &mut Vec<Choice>) -> Flaw {
        let (guesses, flaw) = self.branch.guesses(&self.propagator.cover, &marks);
        let (stalled, kept) = (Arc::new(marks), own.len());
        for guess in guesses {
            let choice = Choice {
                stalled: Arc::clone(&stalled),
                guess,
                parent: parent.clone(),
            };
            match Arc::clone(&self.forks).try_acquire_owned() {
                Ok(permit) => self.fork(permit, choice),
                Err(_) => own.push(choice),
            }
        }
        own[kept..].reverse();
        flaw
    }

    fn fork(self: &Arc<Self>, permit: OwnedSemaphorePermit, choice: Choice) {
        let tree = Arc::clone(self);
        let task = async move {
            let _permit = permit;
            tree.explore(vec![choice]).await
        };
        if let Some(tasks) = lock(&self.tasks).as_mut() {
            tasks.spawn(task.with_current_subscriber());
        }
    }

    /// Counting alone does not pay for the marks of each solution.
    async fn add_solution(&self, marks: impl Fn() -> Marks) {
        {
            let mut found = lock(&self.found);
            if found.solutions >= self.enough {
                return;
            }
            found.solutions += 1;
            if let Some(slot) = found.first_two.iter_mut().find(|slot| slot.is_none()) {
                *slot = Some(marks());
            }
            if found.solutions == self.enough {
                found.stop = Some(End::Enough);
                self.is_stopped.store(true, Relaxed);
            }
        }
        if let Some(listing) = &self.listing {
            _ = listing.send(marks()).await;
        }
    }

    fn is_late(&self) -> bool {
        self.deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
    }

    #[inline]
    fn spend_guess(&self) -> bool {
        let spend = |spent: u64| (spent < self.max_guesses).then(|| spent + 1);
        let limit = match () {
            () if self.is_stopped.load(Relaxed) => return false,
            // The timer alone is not enough: it fires only when a task yields.
            () if self.is_late() => Limit::Time,
            () if self.guesses.fetch_update(Relaxed, Relaxed, spend).is_err() => Limit::Guesses,
            () => return true,
        };
        lock(&self.found).stop.get_or_insert(End::Limit(limit));
        self.is_stopped.store(true, Relaxed);
        false
    }

    /// A task is in the set before its parent ends, so an empty set means that all are done.
    async fn join_all(&self) -> Result<(), Error> {
        let next = || {
            poll_fn(|context| {
                lock(&self.tasks)
                    .as_mut()
                    .map_or(Poll::Ready(None), |tasks| tasks.poll_join_next(context))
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

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
