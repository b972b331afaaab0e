//! What a message says: the worlds in which something has become true, and those in which it is false.

use std::sync::Arc;

use sudonet_grid::Cover;
use sudonet_grid::block::Block;
use sudonet_network::Note;

/// A block has a bit for each.
pub(crate) const BLOCK_WORLDS: usize = 256;
pub(crate) const NO_WORLD: Block = [0; 4];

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
}

impl News {
    pub(crate) fn new(values: Arc<[Values]>) -> Self {
        Self {
            values,
            is_last: false,
        }
    }
}

impl Note for News {
    fn as_cause(&self) -> Self {
        Self::new(Arc::default())
    }

    fn describe(&self, _: &Cover) -> String {
        let count = |of: fn(&Values) -> Block| {
            self.values
                .iter()
                .flat_map(of)
                .map(u64::count_ones)
                .sum::<u32>()
        };
        format!(
            "true in {} worlds, false in {}",
            count(|values| values.trues),
            count(|values| values.falses)
        )
    }
}
