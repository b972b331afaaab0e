//! The tasks of one search, which can spawn one another.

use std::future::poll_fn;
use std::sync::Arc;
use std::task::Poll;

use parking_lot::Mutex;
use sudonet_network::Error;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::{JoinError, JoinSet};
use tracing::instrument::WithSubscriber;

/// A set of tasks with a cap on its size. Any of the tasks may add to it.
pub(crate) struct Tasks {
    /// A permit for each task that may be alive at once. This is what bounds a search's memory.
    slots: Arc<Semaphore>,
    /// `None` once the search is over, so that no more can be spawned.
    set: Mutex<Option<JoinSet<Result<(), Error>>>>,
}

/// The right to spawn one task. It is given back when that task ends.
pub(crate) type Slot = OwnedSemaphorePermit;

impl Tasks {
    pub(crate) fn with_cap(cap: usize) -> Self {
        Self {
            slots: Arc::new(Semaphore::new(cap)),
            set: Mutex::new(Some(JoinSet::new())),
        }
    }

    /// Room for one more task, unless the cap is reached. It never waits.
    pub(crate) fn free_slot(&self) -> Option<Slot> {
        Arc::clone(&self.slots).try_acquire_owned().ok()
    }

    /// Spawns a task, which reports to the caller's `tracing` subscriber.
    pub(crate) fn spawn(
        &self,
        slot: Slot,
        work: impl Future<Output = Result<(), Error>> + Send + 'static,
    ) {
        let task = async move {
            let _held_until_done = slot;
            work.await
        };
        if let Some(set) = self.set.lock().as_mut() {
            set.spawn(task.with_current_subscriber());
        }
    }

    /// Waits until every task is done, or one has failed.
    ///
    /// A task joins the set before the one that spawned it ends. So once the set is empty, no task
    /// is left to add another.
    pub(crate) async fn join_all(&self) -> Result<(), Error> {
        while let Some(ended) = self.join_next().await {
            match ended {
                Ok(result) => result?,
                Err(error) => return Err(failure(error)),
            }
        }
        Ok(())
    }

    /// Like `JoinSet::join_next`, but it holds the lock only while it polls. The tasks need the
    /// lock to spawn others, so it must be free while this waits.
    async fn join_next(&self) -> Option<Result<Result<(), Error>, JoinError>> {
        poll_fn(|context| match self.set.lock().as_mut() {
            Some(set) => set.poll_join_next(context),
            None => Poll::Ready(None),
        })
        .await
    }

    /// Stops the tasks that a timeout or a failure has left running, and waits until they are gone.
    /// Unlike `JoinSet::shutdown`, it reports the first of them that had failed.
    pub(crate) async fn shutdown(&self) -> Result<(), Error> {
        let mut set = self.set.lock().take().unwrap_or_default();
        set.abort_all();
        let mut first_failure = Ok(());
        while let Some(ended) = set.join_next().await {
            let result = match ended {
                Ok(result) => result,
                Err(error) if error.is_cancelled() => Ok(()),
                Err(error) => Err(failure(error)),
            };
            first_failure = first_failure.and(result);
        }
        first_failure
    }

    /// Stops every task without waiting for it.
    pub(crate) fn abort(&self) {
        // Dropping a `JoinSet` aborts its tasks. Taking it out first frees the lock before that.
        let set = self.set.lock().take();
        drop(set);
    }
}

fn failure(error: JoinError) -> Error {
    Error::from_task("a search branch", error)
}
