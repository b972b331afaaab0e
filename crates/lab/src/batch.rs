//! A reader, workers and an ordered writer, joined by bounded channels.
//!
//! For each chunk the reader makes a one-shot channel. Its sender goes to the workers with the
//! chunk, and its receiver goes to the writer, who thus gets the results in input order. That
//! queue of receivers is bounded, so behind one slow puzzle the reader waits and nothing grows.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, bounded};
use parking_lot::{Mutex, MutexGuard};
use sudonet_runner::Engine;

use crate::Error;

/// The memory that the heavy items of a batch may need between them.
const MOST_BYTES: u64 = 1_000_000_000;
/// An item that needs less memory than this does not count as heavy.
const LEAST_HEAVY_BYTES: u64 = 1_000_000;

/// The channel on which one chunk's result will arrive.
type Awaited<R> = Receiver<Result<R, Error>>;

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
                    if chunk.result.send(worker(chunk.items)).is_err() {
                        break;
                    }
                }
                // Nobody wants results now, but the reader may be waiting for these chunks to go.
                for _unwanted in &chunks {}
            })?;
        }
        let feed = Feed(Arc::new(Mutex::new(Feeding {
            items: Vec::new(),
            chunk: self.chunk,
            work,
            order,
            open: true,
            heavy: VecDeque::new(),
            leases: Vec::new(),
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
    work: Sender<Chunk<T, R>>,
    order: Sender<Awaited<R>>,
    /// False once nobody is waiting for results.
    open: bool,
    /// The heavy items that may still be in memory, oldest first.
    heavy: VecDeque<Heavy>,
    /// A lease for each heavy item in `items`. Dropping it frees the item's share of memory.
    leases: Vec<Sender<()>>,
}

struct Chunk<T, R> {
    items: Vec<T>,
    result: Sender<Result<R, Error>>,
    /// Nothing is sent on these. They close when the chunk is dropped, even by a panic.
    _leases: Vec<Sender<()>>,
}

struct Heavy {
    bytes: u64,
    lease: Receiver<()>,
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

    /// Adds an item whose work needs about this much memory. It first waits until the items that
    /// are under way leave room for it in 1 GB, so that more jobs or more items do not need more.
    ///
    /// ```
    /// # use std::num::NonZeroUsize;
    /// use sudonet_lab::{Batch, Feed};
    ///
    /// let read = |feed: &Feed<&str, usize>| {
    ///     feed.push_heavy("first", 800_000_000);
    ///     feed.push_heavy("once the first is done", 800_000_000);
    /// };
    /// let batch = Batch::new(NonZeroUsize::MIN);
    /// let results = batch.start(read, || Ok(|chunk: Vec<&str>| Ok(chunk.len())))?;
    /// assert_eq!(results.count(), 2);
    /// # Ok::<(), sudonet_lab::Error>(())
    /// ```
    pub fn push_heavy(&self, item: T, bytes: u64) -> bool {
        if bytes >= LEAST_HEAVY_BYTES {
            self.lock().reserve(bytes);
        }
        self.push(item)
    }

    /// Wraps a pipe or terminal so that, before each read that might wait, the items so far go
    /// to the workers. A lone puzzle then never waits for a full chunk.
    pub fn watching<I: Read>(&self, input: I) -> impl Read + use<T, R, I> {
        Watched {
            input,
            feed: Self(Arc::clone(&self.0)),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Feeding<T, R>> {
        self.0.lock()
    }
}

impl<T, R> Feeding<T, R> {
    /// Waits until this much memory is free, and reserves it for the next item. An item that needs
    /// more than the whole allowance waits until no other heavy item is left.
    fn reserve(&mut self, bytes: u64) {
        let mut held: u64 = self.heavy.iter().map(|heavy| heavy.bytes).sum();
        while held.saturating_add(bytes) > MOST_BYTES
            && let Some(oldest) = self.heavy.pop_front()
        {
            // It may not have left for the workers yet.
            self.pass_on();
            _ = oldest.lease.recv();
            held -= oldest.bytes;
        }
        let (holder, lease) = bounded(0);
        self.leases.push(holder);
        self.heavy.push_back(Heavy { bytes, lease });
    }

    fn pass_on(&mut self) {
        if !self.items.is_empty() {
            let (result, awaited) = bounded(1);
            let next = Vec::with_capacity(self.items.len());
            let chunk = Chunk {
                items: std::mem::replace(&mut self.items, next),
                result,
                _leases: std::mem::take(&mut self.leases),
            };
            self.open = self.order.send(awaited).is_ok() && self.work.send(chunk).is_ok();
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
    results: Receiver<Awaited<R>>,
    /// The next chunk's channel, once it has been looked at.
    awaited: Option<Awaited<R>>,
    reader: Option<JoinHandle<()>>,
}

impl<R> Results<R> {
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
