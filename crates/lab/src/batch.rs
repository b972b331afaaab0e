//! A reader, workers and an ordered writer, joined by bounded channels.
//!
//! For each chunk the reader makes a one-shot channel. Its sender goes to the workers with the
//! chunk, and its receiver goes to the writer, who thus gets the results in input order. That
//! queue of receivers is bounded, so behind one slow puzzle the reader waits and nothing grows.

use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, bounded};
use sudonet_runner::Engine;

use crate::Error;

/// How a stream of items is shared among threads.
///
/// ```
/// use std::num::NonZeroUsize;
/// use sudonet_lab::Batch;
///
/// let batch = Batch::new(NonZeroUsize::MIN);
/// let read = |feed: &sudonet_lab::Feed<u32, u32>| _ = (1..=3).all(|number| feed.push(number));
/// let squares = batch.start(read, || Ok(|chunk: Vec<u32>| chunk.iter().map(|number| number * number).sum()))?;
/// assert_eq!(squares.collect::<Result<Vec<_>, _>>()?, [1, 4, 9]);
/// # Ok::<(), sudonet_lab::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Batch {
    jobs: usize,
    /// The most items that a worker takes at once.
    chunk: usize,
    /// The most chunks between the reader and the writer.
    window: usize,
}

impl Batch {
    /// A batch whose workers take one item at a time.
    pub fn new(jobs: NonZeroUsize) -> Self {
        // The wide window keeps the other workers busy behind a slow puzzle.
        Self {
            jobs: jobs.get(),
            chunk: 1,
            window: jobs.get().saturating_mul(64),
        }
    }

    /// The same batch, in chunks that suit an engine: thousands of puzzles for `lanes` and `worlds`.
    #[must_use]
    pub fn for_engine(self, engine: Engine) -> Self {
        if matches!(engine, Engine::Lanes | Engine::Worlds) {
            Self {
                chunk: 4096,
                window: self.jobs.saturating_add(2),
                ..self
            }
        } else {
            self
        }
    }

    /// Runs `read` on a thread of its own, and a worker from `make_worker` on each of the others.
    ///
    /// Dropping the results ends the threads, each when it next has something to pass on.
    pub fn start<T: Send + 'static, R: Send + 'static, W: FnMut(Vec<T>) -> R + Send + 'static>(
        self,
        read: impl FnOnce(&Feed<T, R>) + Send + 'static,
        mut make_worker: impl FnMut() -> Result<W, Error>,
    ) -> Result<Results<R>, Error> {
        let (work, chunks) = bounded::<(Vec<T>, Sender<R>)>(self.window);
        let (order, results) = bounded(self.window);
        for _ in 0..self.jobs {
            let (mut worker, chunks) = (make_worker()?, chunks.clone());
            spawn("worker", move || {
                _ = chunks
                    .iter()
                    .try_for_each(|(chunk, result)| result.send(worker(chunk)))
            })?;
        }
        let feed = Feed(Arc::new(Mutex::new(Feeding {
            items: Vec::new(),
            chunk: self.chunk,
            work,
            order,
            open: true,
        })));
        let reader = spawn("reader", move || {
            read(&feed);
            feed.lock().pass_on();
        })?;
        Ok(Results {
            results,
            awaited: None,
            reader: Some(reader),
        })
    }
}

fn spawn(name: &str, body: impl FnOnce() + Send + 'static) -> Result<JoinHandle<()>, Error> {
    thread::Builder::new()
        .name(name.to_owned())
        .spawn(body)
        .map_err(Error::Start)
}

/// The reader's end of a batch.
pub struct Feed<T, R>(Arc<Mutex<Feeding<T, R>>>);

struct Feeding<T, R> {
    items: Vec<T>,
    chunk: usize,
    work: Sender<(Vec<T>, Sender<R>)>,
    order: Sender<Receiver<R>>,
    /// False once nobody is waiting for results.
    open: bool,
}

impl<T, R> Feed<T, R> {
    /// Adds an item, waiting if the workers are far behind. Returns false once reading can stop.
    #[inline]
    pub fn push(&self, item: T) -> bool {
        let mut feeding = self.lock();
        feeding.items.push(item);
        if feeding.items.len() >= feeding.chunk {
            feeding.pass_on();
        }
        feeding.open
    }

    /// Wraps a pipe or terminal so that, before each read that might wait, the items so far go
    /// to the workers. A lone puzzle then never waits for a full chunk.
    #[doc(hidden)]
    pub fn watching<I: Read>(&self, input: I) -> impl Read + use<T, R, I> {
        Watched {
            input,
            feed: Self(Arc::clone(&self.0)),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Feeding<T, R>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T, R> Feeding<T, R> {
    fn pass_on(&mut self) {
        if !self.items.is_empty() {
            let (result, awaited) = bounded(1);
            let next = Vec::with_capacity(self.items.len());
            let chunk = std::mem::replace(&mut self.items, next);
            self.open = self.order.send(awaited).is_ok() && self.work.send((chunk, result)).is_ok();
        }
    }
}

struct Watched<T, R, I> {
    input: I,
    feed: Feed<T, R>,
}

impl<T, R, I: Read> Read for Watched<T, R, I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.feed.lock().pass_on();
        self.input.read(buffer)
    }
}

/// The writer's end of a batch: each chunk's result, in input order.
#[derive(Debug)]
pub struct Results<R> {
    results: Receiver<Receiver<R>>,
    /// The next chunk's channel, once it has been looked at.
    awaited: Option<Receiver<R>>,
    reader: Option<JoinHandle<()>>,
}

impl<R> Results<R> {
    /// Whether the next result is there already. If not, now is the time to flush output.
    #[doc(hidden)]
    pub fn is_ready(&mut self) -> bool {
        self.awaited = self.awaited.take().or_else(|| self.results.try_recv().ok());
        self.awaited
            .as_ref()
            .is_some_and(|result| !result.is_empty())
    }
}

impl<R> Iterator for Results<R> {
    type Item = Result<R, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.awaited.take().or_else(|| self.results.recv().ok()) {
            Some(result) => Some(result.recv().map_err(|_| Error::Panicked)),
            // A reader that panicked must not pass for the end of the input.
            None => self
                .reader
                .take()?
                .join()
                .is_err()
                .then_some(Err(Error::Panicked)),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    const BATCH: Batch = Batch {
        jobs: 3,
        chunk: 2,
        window: 4,
    };

    #[test]
    fn behind_a_slow_item_the_reader_waits_and_order_is_kept() {
        let (read, (release, released)) = (Arc::new(AtomicUsize::new(0)), bounded::<()>(0));
        let (counter, (reached, window_is_done)) = (Arc::clone(&read), bounded(1));
        let results = BATCH.start(
            move |feed| _ = (0..100).all(|item| feed.push((counter.fetch_add(1, SeqCst), item).1)),
            || {
                let (released, reached) = (released.clone(), reached.clone());
                Ok(move |chunk: Vec<usize>| {
                    match chunk[0] {
                        0 => _ = released.recv(),
                        6 => reached.send(()).unwrap(),
                        _ => {}
                    }
                    chunk
                })
            },
        );
        window_is_done.recv().unwrap();
        assert!(read.load(SeqCst) <= (BATCH.window + 1) * BATCH.chunk);
        drop(release);
        assert!(results.unwrap().flat_map(Result::unwrap).eq(0..100));
    }

    #[test]
    fn a_part_chunk_is_passed_on_before_a_read_that_waits() {
        let (pipe, held_open) = io::pipe().unwrap();
        let read = move |feed: &Feed<u8, Vec<u8>>| {
            feed.push(7);
            assert_eq!(feed.watching(pipe).read(&mut [0]).unwrap(), 0);
        };
        let mut results = BATCH.start(read, || Ok(|chunk| chunk)).unwrap();
        assert_eq!(results.next().unwrap().unwrap(), [7]);
        drop(held_open);
        assert!(results.next().is_none());
    }

    #[test]
    fn a_panic_in_a_worker_or_the_reader_is_an_error() {
        let worker = || Ok(|chunk: Vec<u8>| assert_ne!(chunk, [0]));
        let mut results = BATCH.start(|feed| _ = feed.push(0), worker).unwrap();
        assert!(matches!(results.next(), Some(Err(Error::Panicked))));
        let mut results = BATCH.start(|_| panic!("on purpose"), worker).unwrap();
        assert!(matches!(results.next(), Some(Err(Error::Panicked))));
    }
}
