//! What a variant adds to the page's data, besides its figure.

use serde::Serialize;
use sudonet_grid::{Cover, Layout, Meaning};

#[derive(Serialize)]
pub(super) struct VariantData<'a> {
    cages: Vec<CageGroup<'a>>,
}

/// A group whose members are the ways to make a sum, and the cells that the page outlines for it.
#[derive(Serialize)]
struct CageGroup<'a> {
    group: usize,
    cells: &'a [usize],
}

impl<'a> VariantData<'a> {
    /// `None` unless the cover is a variant's, with at least one constraint.
    pub(super) fn of(cover: &Cover, layout: &'a Layout) -> Option<Self> {
        if layout.variant()?.constraints().is_empty() {
            return None;
        }
        let mut cages = Vec::new();
        for group in cover.groups() {
            if let Meaning::Cage { cells, .. } = layout.meaning(group) {
                let group = group.index();
                cages.push(CageGroup { group, cells });
            }
        }
        Some(Self { cages })
    }
}
