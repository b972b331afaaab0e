//! The candidates that a variant has besides a digit in a cell.

use std::collections::BTreeSet;

use sudonet_grid::{CandidateId, Cover};

/// Where candidates are on the grid. A way to make a sum is all over its cage.
pub(crate) fn cells_of(cover: &Cover, candidates: &[CandidateId]) -> BTreeSet<usize> {
    let layout = cover.layout();
    let mut found = BTreeSet::new();
    for &candidate in candidates {
        if let Some((cell, _)) = layout.locate(candidate) {
            found.insert(cell);
        }
    }
    found
}
