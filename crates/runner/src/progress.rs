//! What the tasks of one search have spent and found so far, and whether they are to stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;
use sudonet_grid::search::{End, Finding};
use sudonet_grid::{Limit, Marks, Stats};
use tokio::time::Instant;

use crate::plan::Plan;

/// One search's account against its budget, which all its tasks share.
pub(crate) struct Progress {
    plan: Plan,
    started: Instant,
    deadline: Option<Instant>,
    found: Mutex<Found>,
    // Every guess uses these two, so they are kept outside the lock.
    guesses: AtomicU64,
    /// Whether [`Found::stop`] has been set.
    is_stopped: AtomicBool,
}

struct Found {
    /// The solutions so far. The rest of it is filled in when the search is over.
    finding: Finding<Marks>,
    /// Why the remaining branches are to give up, if they are.
    stop: Option<End>,
    stats: Stats,
}

impl Progress {
    /// Starts the clock.
    pub(crate) fn start(plan: Plan) -> Self {
        let started = Instant::now();
        let deadline = plan.budget.deadline(started.into_std());
        Self {
            plan,
            started,
            deadline: deadline.map(Instant::from_std),
            found: Mutex::new(Found {
                finding: Finding::NOTHING,
                stop: None,
                stats: Stats::default(),
            }),
            guesses: AtomicU64::new(0),
            is_stopped: AtomicBool::new(false),
        }
    }

    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    #[inline]
    pub(crate) fn is_late(&self) -> bool {
        self.deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
    }

    #[inline]
    pub(crate) fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    /// Takes one guess from the budget. Returns false if the search is to stop instead.
    #[inline]
    pub(crate) fn spend_guess(&self) -> bool {
        if self.is_stopped() {
            return false;
        }
        // The timeout around the search is not enough, since it can fire only when a task yields.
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
        let spending = self.guesses.fetch_update(Relaxed, Relaxed, spend_one);
        if spending.is_err() {
            self.stop_at(Limit::Guesses);
            return false;
        }
        true
    }

    /// Counts a solution, and lists it. `marks` is called only if the solution is kept or listed.
    pub(crate) async fn add_solution(&self, marks: impl Fn() -> Marks) {
        // The block ends the lock before the `await`.
        {
            let mut found = self.found.lock();
            // Another task may have found the last one that was needed while this one was running.
            if found.finding.has_enough(&self.plan.budget) {
                return;
            }
            found.finding.add_solution(&marks);
            if found.finding.has_enough(&self.plan.budget) {
                found.stop = Some(End::Enough);
                self.is_stopped.store(true, Relaxed);
            }
        }
        self.plan.list(marks).await;
    }

    pub(crate) fn add_stats(&self, stats: &Stats) {
        self.found.lock().stats += stats;
    }

    /// Why the search was stopped before it had tried every branch, if it was.
    pub(crate) fn take_stop(&self) -> Option<End> {
        self.found.lock().stop.take()
    }

    /// Takes out all that was found. Call it once, when the tasks are gone.
    pub(crate) fn finish(&self, end: End) -> Finding<Marks> {
        let mut found = self.found.lock();
        let mut stats = std::mem::take(&mut found.stats);
        stats.solve_time = self.started.elapsed().saturating_sub(stats.setup_time);
        let mut finding = std::mem::replace(&mut found.finding, Finding::NOTHING);
        finding.end = end;
        finding.guesses = self.guesses.load(Relaxed);
        finding.stats = Some(Box::new(stats));
        finding
    }

    /// Stops the search. If it was stopped already, the earlier reason stands.
    fn stop_at(&self, limit: Limit) {
        self.found.lock().stop.get_or_insert(End::Limit(limit));
        self.is_stopped.store(true, Relaxed);
    }
}
