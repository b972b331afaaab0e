//! The reader's end of a batch. It gathers items into chunks, and holds back the heavy ones.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, bounded};
use parking_lot::{Mutex, MutexGuard};

use super::results::Awaited;
use crate::Error;

/// The memory that the heavy items of a batch may need between them.
pub(super) const MOST_BYTES: u64 = 1_000_000_000;
/// An item that needs less memory than this does not count as heavy.
const LEAST_HEAVY_BYTES: u64 = 1_000_000;

/// The reader's end of a batch.
pub struct Feed<T, R>(Arc<Mutex<Feeding<T, R>>>);

struct Feeding<T, R> {
    /// The items of the next chunk.
    items: Vec<T>,
    /// How many items make a full chunk.
    chunk: usize,
    /// To the workers.
    work: Sender<Chunk<T, R>>,
    /// To the writer, which awaits the results in the order in which they are announced here.
    order: Sender<Awaited<R>>,
    /// False once nobody is waiting for results.
    open: bool,
    /// The heavy items that may still be in memory, oldest first.
    heavy: VecDeque<Heavy>,
    /// A lease for each heavy item in `items`. Dropping it frees the item's share of memory.
    leases: Vec<Sender<()>>,
}

/// The items that a worker takes at once, and where it sends their result.
pub(super) struct Chunk<T, R> {
    pub(super) items: Vec<T>,
    pub(super) result: Sender<Result<R, Error>>,
    /// Nothing is sent on these. They close when the chunk is dropped, even by a panic, and that
    /// tells the reader that the memory of its heavy items is free.
    _leases: Vec<Sender<()>>,
}

struct Heavy {
    bytes: u64,
    lease: Receiver<()>,
}

impl<T, R> Feed<T, R> {
    pub(super) fn new(chunk: usize, work: Sender<Chunk<T, R>>, order: Sender<Awaited<R>>) -> Self {
        let feeding = Feeding {
            items: Vec::new(),
            chunk,
            work,
            order,
            open: true,
            heavy: VecDeque::new(),
            leases: Vec::new(),
        };
        Self(Arc::new(Mutex::new(feeding)))
    }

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

    /// Sends the items so far to the workers, without waiting for a full chunk.
    pub(super) fn flush(&self) {
        self.lock().pass_on();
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
            // The oldest may still be in `items`, and then waiting for it would never end.
            self.pass_on();
            _ = oldest.lease.recv();
            held -= oldest.bytes;
        }
        let (holder, lease) = bounded(0);
        self.leases.push(holder);
        self.heavy.push_back(Heavy { bytes, lease });
    }

    fn pass_on(&mut self) {
        if self.items.is_empty() {
            return;
        }
        let (result, awaited) = bounded(1);
        let next = Vec::with_capacity(self.items.len());
        let chunk = Chunk {
            items: std::mem::replace(&mut self.items, next),
            result,
            _leases: std::mem::take(&mut self.leases),
        };
        if self.order.send(awaited).is_err() {
            self.open = false;
            return;
        }
        self.open = self.work.send(chunk).is_ok();
    }
}

struct Watched<T, R, I> {
    input: I,
    feed: Feed<T, R>,
}

impl<T, R, I: Read> Read for Watched<T, R, I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.feed.flush();
        self.input.read(buffer)
    }
}
