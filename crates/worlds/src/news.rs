//! What a message says: the worlds in which something has become true, and those in which it is
//! false.

use std::sync::Arc;

use sudonet_grid::Cover;
use sudonet_grid::block::Block;
use sudonet_network::Note;

/// How many worlds a [`Block`] holds, at a bit each.
pub(crate) const BLOCK_WORLDS: usize = 256;
pub(crate) const NO_WORLD: Block = [0; 4];
pub(crate) const EVERY_WORLD: Block = [u64::MAX; 4];

/// The worlds of one block in which a value is true, and those in which it is false.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Values {
    pub(crate) trues: Block,
    pub(crate) falses: Block,
}

/// Values for each block of a run. All the receivers of one send share it.
#[derive(Clone, Debug)]
pub(crate) struct News {
    pub(crate) values: Arc<[Values]>,
    /// From a candidate: it is decided in every world, so its groups need tell it no more.
    pub(crate) is_last: bool,
    /// How many more candidates may pass it on, like the time to live of a network packet.
    pub(crate) hops: u32,
}

impl News {
    pub(crate) fn new(values: Arc<[Values]>, hops: u32) -> Self {
        Self {
            values,
            is_last: false,
            hops,
        }
    }
}

impl Note for News {
    /// Causes are picked without looking at the values, so an observed run need not keep them.
    fn as_cause(&self) -> Self {
        Self::new(Arc::default(), self.hops)
    }

    fn describe(&self, _: &Cover) -> String {
        let count = |worlds: Block| worlds.into_iter().map(u64::count_ones).sum::<u32>();
        let mut trues = 0;
        let mut falses = 0;
        for values in self.values.iter() {
            trues += count(values.trues);
            falses += count(values.falses);
        }
        format!("true in {trues} worlds, false in {falses}")
    }
}
