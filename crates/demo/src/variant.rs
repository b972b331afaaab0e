//! The candidates that a variant has besides a digit in a cell.

use std::collections::BTreeSet;

use sudonet_grid::{CandidateId, Cover, Meaning};

/// Where candidates are on the grid. A way to make a sum is all over its cage.
pub(crate) fn cells_of(cover: &Cover, candidates: &[CandidateId]) -> BTreeSet<usize> {
    let layout = cover.layout();
    let mut found = BTreeSet::new();
    for &candidate in candidates {
        if let Some((cell, _)) = layout.locate(candidate) {
            found.insert(cell);
        }
        for &group in cover.groups_of(candidate) {
            if let Meaning::Cage { cells, .. } = layout.meaning(group) {
                found.extend(cells);
            }
        }
    }
    found
}

/// What a candidate is, if a variant has others than a digit in a cell.
pub(crate) fn candidates_in_words(cover: &Cover) -> Option<&'static str> {
    let is_sum = |candidate| cover.layout().combination(candidate).is_some();
    if cover.candidates().any(is_sum) {
        return Some("a digit in a cell, or a way to make a cage's sum");
    }
    None
}
