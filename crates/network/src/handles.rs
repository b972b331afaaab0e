//! Owns the actors' tasks: learns why one has ended, and ends them all.
//!
//! A `JoinSet` would do this too, but its bookkeeping is an eighth of a fresh network's time.

use sudonet_grid::Cover;
use tokio::task::{JoinError, JoinHandle};

use crate::{Address, Error};

/// The tasks that are not yet joined. Dropping it aborts them.
pub(crate) struct TaskHandles(pub(crate) Vec<(Address, JoinHandle<Error>)>);

impl TaskHandles {
    /// Joins an actor's task, which has ended or is about to, and returns its fault.
    pub(crate) async fn join(&mut self, actor: Address, cover: &Cover) -> Error {
        let Some(position) = self.0.iter().position(|&(address, _)| address == actor) else {
            return Error::Stopped;
        };
        // It is removed only afterwards, so that a cancelled call loses nothing.
        let ended = (&mut self.0[position].1).await;
        self.0.remove(position);
        fault(ended, actor, cover)
    }

    /// Aborts and joins every task. Returns the fault of one that had ended by itself.
    pub(crate) async fn abort_and_join(mut self, cover: &Cover) -> Option<Error> {
        self.abort();
        let mut first = None;
        for (actor, task) in self.0.drain(..) {
            let ended = task.await;
            if !ended.as_ref().is_err_and(JoinError::is_cancelled) {
                first.get_or_insert(fault(ended, actor, cover));
            }
        }
        first
    }

    fn abort(&self) {
        self.0.iter().for_each(|(_, task)| task.abort());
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
