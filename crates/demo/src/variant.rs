//! All that the demo knows about a variant's constraints. Other files see only walls, labels and
//! lines of words.

use std::collections::BTreeSet;

use sudonet_grid::{CandidateId, Constraint, Cover, Layout, Meaning, Shape};

/// What a variant draws on its grid.
#[derive(Debug)]
pub(crate) struct Figure {
    /// Each cell's box or jigsaw region, which heavy lines enclose. Empty if there are none.
    pub(crate) regions: Vec<usize>,
    pub(crate) outlines: Vec<Outline>,
    /// Each cell's place in `outlines`.
    pub(crate) outline_of: Vec<Option<usize>>,
}

/// Cells that a light line encloses, such as a cage with its sum.
#[derive(Debug)]
pub(crate) struct Outline {
    pub(crate) cells: Vec<usize>,
    pub(crate) label: Option<String>,
}

/// A rule in words, for want of a drawing.
pub(crate) struct Listed {
    pub(crate) kind: &'static str,
    pub(crate) words: String,
}

/// The kind of rule that is lost if a board has no room to draw the regions.
pub(crate) const KIND_OF_REGIONS: &str = "jigsaw";

impl Figure {
    pub(crate) fn of(layout: &Layout) -> Self {
        let mut outlines = Vec::new();
        let mut outline_of = vec![None; layout.shape().map_or(0, Shape::cells)];
        if let Some(variant) = layout.variant() {
            for (cells, sum) in variant.drawn_cages() {
                for &cell in cells {
                    outline_of[cell] = Some(outlines.len());
                }
                outlines.push(Outline {
                    cells: cells.to_vec(),
                    label: sum.map(|sum| sum.to_string()),
                });
            }
        }
        Self {
            regions: layout.regions(),
            outlines,
            outline_of,
        }
    }

    /// The rules that a board does not show, whether or not it has room for the outlines.
    pub(crate) fn undrawn(&self, layout: &Layout, has_outlines: bool) -> Vec<Listed> {
        let Some(variant) = layout.variant() else {
            return Vec::new();
        };
        let is_drawn = |constraint: &Constraint| match constraint {
            Constraint::Cage(cells, sum) => has_outlines && self.has_outline(cells, *sum),
            Constraint::Regions(_) => true,
            _ => false,
        };
        let mut rules = Vec::new();
        for kind in variant.kinds() {
            let is_wanted = |rule: &Constraint| rule.kind() == kind && !is_drawn(rule);
            for words in variant.listing(is_wanted) {
                rules.push(Listed { kind, words });
            }
        }
        rules
    }

    fn has_outline(&self, cells: &[usize], sum: Option<u32>) -> bool {
        let Some(position) = self.outline_of[cells[0]] else {
            return false;
        };
        let outline = &self.outlines[position];
        outline.cells == cells && outline.label == sum.map(|sum| sum.to_string())
    }
}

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
