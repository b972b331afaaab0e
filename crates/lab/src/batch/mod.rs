//! A reader, workers and an ordered writer, joined by bounded channels.
//!
//! For each chunk the reader makes a one-shot channel. Its sender goes to the workers with the
//! chunk, and its receiver goes to the writer, who thus gets the results in input order. That
//! queue of receivers is bounded, so behind one slow puzzle the reader waits and nothing grows.

mod feed;
mod results;

use std::num::NonZeroUsize;
use std::thread::{self, JoinHandle};

use crossbeam_channel::bounded;
use sudonet_runner::Engine;

use crate::Error;

use feed::Chunk;
pub use feed::Feed;
pub use results::Results;

/// How a stream of items is shared among threads.
///
/// ```
/// use std::num::NonZeroUsize;
/// use sudonet_lab::{Batch, Feed};
///
/// let read = |feed: &Feed<u32, u32>| {
///     for number in 1..=3 {
///         feed.push(number);
///     }
/// };
/// // A new batch gives a worker one item at a time.
/// let square = |chunk: Vec<u32>| Ok(chunk[0] * chunk[0]);
/// let squares = Batch::new(NonZeroUsize::MIN).start(read, || Ok(square))?;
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

    /// The same batch, in chunks that suit an engine: thousands of puzzles for `lanes` and
    /// `worlds`.
    #[must_use]
    pub fn for_engine(self, engine: Engine) -> Self {
        let chunk = match engine {
            Engine::Lanes => 4096,
            Engine::Worlds => 8192,
            _ => return self,
        };
        Self {
            chunk,
            window: self.jobs.saturating_add(2),
            ..self
        }
    }

    /// Runs `read` on a thread of its own, and a worker from `make_worker` on each of the others.
    ///
    /// A worker's error takes the place of its chunk's result, and later chunks still get theirs.
    /// Dropping the results ends the threads, each when it next has something to pass on.
    pub fn start<T, R, W>(
        self,
        read: impl FnOnce(&Feed<T, R>) + Send + 'static,
        mut make_worker: impl FnMut() -> Result<W, Error>,
    ) -> Result<Results<R>, Error>
    where
        T: Send + 'static,
        R: Send + 'static,
        W: FnMut(Vec<T>) -> Result<R, Error> + Send + 'static,
    {
        let (work, chunks) = bounded::<Chunk<T, R>>(self.window);
        let (order, results) = bounded(self.window);
        for _ in 0..self.jobs {
            let mut worker = make_worker()?;
            let chunks = chunks.clone();
            spawn("worker", move || {
                for chunk in &chunks {
                    let result = worker(chunk.items);
                    if chunk.result.send(result).is_err() {
                        break;
                    }
                }
                // Nobody wants results now. Drop the remaining chunks, since the reader may be
                // waiting for the memory that they hold.
                for _unwanted in &chunks {}
            })?;
        }
        let feed = Feed::new(self.chunk, work, order);
        let reader = spawn("reader", move || {
            read(&feed);
            feed.flush();
        })?;
        Ok(Results::new(results, reader))
    }
}

fn spawn(name: &str, body: impl FnOnce() + Send + 'static) -> Result<JoinHandle<()>, Error> {
    thread::Builder::new()
        .name(name.to_owned())
        .spawn(body)
        .map_err(Error::Start)
}

#[cfg(test)]
mod tests {
    use std::io::{self, Read};
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::feed::MOST_BYTES;
    use super::*;

    const BATCH: Batch = Batch {
        jobs: 3,
        chunk: 2,
        window: 4,
    };

    #[test]
    fn behind_a_slow_item_the_reader_waits_and_order_is_kept() {
        let read = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&read);
        let (release, released) = bounded::<()>(0);
        let (reached, window_is_done) = bounded(1);
        let results = BATCH.start(
            move |feed| {
                for item in 0..100 {
                    counter.fetch_add(1, SeqCst);
                    feed.push(item);
                }
            },
            || {
                let released = released.clone();
                let reached = reached.clone();
                Ok(move |chunk: Vec<usize>| {
                    match chunk[0] {
                        0 => _ = released.recv(),
                        6 => reached.send(()).unwrap(),
                        _ => {}
                    }
                    Ok(chunk)
                })
            },
        );
        window_is_done.recv().unwrap();
        assert!(read.load(SeqCst) <= (BATCH.window + 1) * BATCH.chunk);
        drop(release);
        assert!(results.unwrap().flat_map(Result::unwrap).eq(0..100));
    }

    #[test]
    fn heavy_items_take_turns() {
        let done = Arc::new(AtomicUsize::new(0));
        let done_so_far = Arc::clone(&done);
        let read = move |feed: &Feed<usize, usize>| {
            for item in 0..20 {
                feed.push_heavy(item, MOST_BYTES / 2 + 1);
                assert!(done_so_far.load(SeqCst) >= item);
            }
        };
        let results = BATCH.start(read, || {
            let done = Arc::clone(&done);
            Ok(move |chunk: Vec<usize>| {
                done.fetch_add(chunk.len(), SeqCst);
                Ok(chunk.len())
            })
        });
        let sizes: Vec<usize> = results.unwrap().map(Result::unwrap).collect();
        assert_eq!(sizes, [1; 20]);
    }

    #[test]
    fn a_part_chunk_is_passed_on_before_a_read_that_waits() {
        let (pipe, held_open) = io::pipe().unwrap();
        let read = move |feed: &Feed<u8, Vec<u8>>| {
            feed.push(7);
            assert_eq!(feed.watching(pipe).read(&mut [0]).unwrap(), 0);
        };
        let mut results = BATCH.start(read, || Ok(Ok)).unwrap();
        assert_eq!(results.next().unwrap().unwrap(), [7]);
        drop(held_open);
        assert!(results.next().is_none());
    }

    #[test]
    fn a_workers_error_takes_the_place_of_its_chunk() {
        let read = |feed: &Feed<u32, u32>| {
            for item in 0..6 {
                feed.push(item);
            }
        };
        let worker = |chunk: Vec<u32>| match chunk[0] {
            2 => Err(Error::NotFound(2)),
            first => Ok(first),
        };
        let results: Vec<_> = BATCH.start(read, || Ok(worker)).unwrap().collect();
        assert!(matches!(
            results[..],
            [Ok(0), Err(Error::NotFound(2)), Ok(4)]
        ));
    }

    #[test]
    fn a_panic_in_a_worker_or_the_reader_is_an_error() {
        let worker = || {
            Ok(|chunk: Vec<u8>| {
                assert_ne!(chunk, [0]);
                Ok(())
            })
        };
        let mut results = BATCH.start(|feed| _ = feed.push(0), worker).unwrap();
        assert!(matches!(results.next(), Some(Err(Error::Panicked))));
        let mut results = BATCH.start(|_| panic!("on purpose"), worker).unwrap();
        assert!(matches!(results.next(), Some(Err(Error::Panicked))));
    }
}
