//! The writer's end of a batch. It waits for each chunk's result in turn.

use std::thread::JoinHandle;

use crossbeam_channel::Receiver;

use crate::Error;

/// The channel on which one chunk's result will arrive.
pub(super) type Awaited<R> = Receiver<Result<R, Error>>;

/// The writer's end of a batch: each chunk's result, in input order.
#[derive(Debug)]
pub struct Results<R> {
    results: Receiver<Awaited<R>>,
    /// The next chunk's channel, once it has been looked at.
    awaited: Option<Awaited<R>>,
    reader: Option<JoinHandle<()>>,
}

impl<R> Results<R> {
    pub(super) fn new(results: Receiver<Awaited<R>>, reader: JoinHandle<()>) -> Self {
        Self {
            results,
            awaited: None,
            reader: Some(reader),
        }
    }

    /// Whether the next result is there already. If not, now is the time to flush output.
    pub fn is_ready(&mut self) -> bool {
        if self.awaited.is_none() {
            self.awaited = self.results.try_recv().ok();
        }
        self.awaited
            .as_ref()
            .is_some_and(|result| !result.is_empty())
    }
}

impl<R> Iterator for Results<R> {
    type Item = Result<R, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let awaited = self.awaited.take().or_else(|| self.results.recv().ok());
        if let Some(result) = awaited {
            // Only a worker that panicked drops a chunk without sending its result.
            return Some(result.recv().unwrap_or(Err(Error::Panicked)));
        }
        // A reader that panicked must not pass for the end of the input.
        match self.reader.take()?.join() {
            Ok(()) => None,
            Err(_) => Some(Err(Error::Panicked)),
        }
    }
}
