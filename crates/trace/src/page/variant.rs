//! What a variant adds to the page's data, besides its figure.

use serde::Serialize;
use sudonet_grid::{Cover, Layout};

#[derive(Serialize)]
pub(super) struct VariantData {
    cages: Vec<CageGroup>,
}

/// A group whose members are the ways to make a sum, and the cells that the page outlines for it.
#[derive(Serialize)]
struct CageGroup {
    group: usize,
    cells: Vec<usize>,
}

impl VariantData {
    /// `None` unless the cover is a variant's, with at least one constraint.
    pub(super) fn of(cover: &Cover, layout: &Layout) -> Option<Self> {
        if layout.variant()?.constraints().is_empty() {
            return None;
        }
        let mut cages = Vec::new();
        for &group in cover.constraints() {
            let cells = cover
                .layers(group)
                .iter()
                .map(|cell| cell.index())
                .collect();
            let group = group.index();
            cages.push(CageGroup { group, cells });
        }
        Some(Self { cages })
    }
}
