//! Owns the actors' tasks: learns why one has ended, and ends them all.
//!
//! A `JoinSet` would do this too, but its bookkeeping is an eighth of a fresh network's time.

use sudonet_grid::Cover;
use tokio::task::{JoinError, JoinHandle};

use crate::{Address, Error};

/// The tasks that are not yet joined. Dropping it aborts them.
pub(crate) struct TaskHandles {
    tasks: Vec<Task>,
}

struct Task {
    actor: Address,
    /// An actor's task returns only on a fault.
    handle: JoinHandle<Error>,
}

impl TaskHandles {
    pub(crate) fn with_capacity(actors: usize) -> Self {
        Self {
            tasks: Vec::with_capacity(actors),
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, actor: Address, handle: JoinHandle<Error>) {
        self.tasks.push(Task { actor, handle });
    }

    pub(crate) fn len(&self) -> usize {
        self.tasks.len()
    }

    /// Joins an actor's task, which has ended or is about to, and returns its fault.
    pub(crate) async fn join(&mut self, actor: Address, cover: &Cover) -> Error {
        let Some(position) = self.tasks.iter().position(|task| task.actor == actor) else {
            return Error::Stopped;
        };
        // It is removed only afterwards, so that a cancelled call loses nothing.
        let ended = (&mut self.tasks[position].handle).await;
        self.tasks.remove(position);
        fault(ended, actor, cover)
    }

    /// Aborts and joins every task. Returns the fault of one that had ended by itself.
    pub(crate) async fn abort_and_join(mut self, cover: &Cover) -> Option<Error> {
        self.abort();
        let mut first = None;
        for Task { actor, handle } in self.tasks.drain(..) {
            let ended = handle.await;
            let was_aborted = ended.as_ref().is_err_and(JoinError::is_cancelled);
            if !was_aborted && first.is_none() {
                first = Some(fault(ended, actor, cover));
            }
        }
        first
    }

    fn abort(&self) {
        for task in &self.tasks {
            task.handle.abort();
        }
    }
}

impl Drop for TaskHandles {
    fn drop(&mut self) {
        self.abort();
    }
}

fn fault(ended: Result<Error, JoinError>, actor: Address, cover: &Cover) -> Error {
    ended.unwrap_or_else(|error| Error::from_task(actor.name(cover), error))
}
