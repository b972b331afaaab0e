//! A replay, with what every scene needs of it worked out once.

use std::collections::{BTreeMap, BTreeSet};

use sudonet_grid::{CandidateId, Cover, GroupKind, Layout, Marks, Meaning, Shape, Variant};
use sudonet_network::{Address, Fault};
use sudonet_trace::ProblemReplay;

use super::text;

pub(super) struct Run {
    pub(super) replay: ProblemReplay,
    /// Each cell's box or jigsaw region. Empty if there are none.
    pub(super) regions: Vec<usize>,
    /// The cells and the sum of each cage that can be drawn.
    pub(super) cages: Vec<(Vec<usize>, Option<u32>)>,
    /// Each cell's place in `cages`.
    pub(super) cage_of: Vec<Option<usize>>,
    /// In columns, the longest name of a group and that of a candidate.
    pub(super) name_widths: (usize, usize),
    /// The tick at which each crashed actor first discards a message.
    crashes: BTreeMap<Address, u32>,
}

impl Run {
    pub(super) fn new(replay: ProblemReplay) -> Self {
        let (cover, layout) = (replay.problem.cover(), replay.problem.cover().layout());
        let name_widths = (
            cover
                .groups()
                .map(|group| text::width(layout.group(group)))
                .max()
                .unwrap_or(0),
            cover
                .candidates()
                .map(|candidate| text::width(layout.candidate(candidate)))
                .max()
                .unwrap_or(0),
        );
        let discarded = replay
            .faults
            .iter()
            .rev()
            .filter(|hit| hit.fault == Fault::Crash);
        let crashes = discarded.map(|hit| (hit.to, hit.tick)).collect();
        let drawn = layout
            .variant()
            .map(Variant::drawn_cages)
            .unwrap_or_default();
        let cages: Vec<_> = drawn
            .into_iter()
            .map(|(cells, sum)| (cells.to_vec(), sum))
            .collect();
        let cells = 0..cover.shape().map_or(0, Shape::cells);
        let cage_of = cells
            .map(|cell| cages.iter().position(|(cells, _)| cells.contains(&cell)))
            .collect();
        Self {
            regions: layout.regions(),
            cages,
            cage_of,
            replay,
            name_widths,
            crashes,
        }
    }

    pub(super) fn cover(&self) -> &Cover {
        self.replay.problem.cover()
    }

    pub(super) fn layout(&self) -> &Layout {
        self.cover().layout()
    }

    pub(super) fn shape(&self) -> Option<Shape> {
        self.layout().shape()
    }

    pub(super) fn has_optional_groups(&self) -> bool {
        self.cover()
            .groups()
            .any(|group| self.cover().is_optional(group))
    }

    /// Where candidates are on the grid. A way to make a sum is all over its cage.
    pub(super) fn cells_of(&self, candidates: &[CandidateId]) -> BTreeSet<usize> {
        let (layout, mut found) = (self.layout(), BTreeSet::new());
        for &candidate in candidates {
            found.extend(layout.locate(candidate).map(|(cell, _)| cell));
            for &group in self.cover().groups_of(candidate) {
                if let Meaning::Cage { cells, .. } = layout.meaning(group) {
                    found.extend(cells);
                }
            }
        }
        found
    }

    pub(super) fn is_given(&self, candidate: CandidateId) -> bool {
        self.replay.problem.seeds().belief(candidate) == Some(true)
    }

    pub(super) fn has_faults(&self) -> bool {
        self.replay.header.faults.is_some() || !self.replay.faults.is_empty()
    }

    /// The actors that are seen to have crashed once a tick is over.
    pub(super) fn crashed(&self, tick: u32) -> impl Iterator<Item = Address> {
        self.crashes
            .iter()
            .filter(move |&(_, &since)| since <= tick)
            .map(|(&actor, _)| actor)
    }

    /// How many cells have a true candidate, and how many there are. With no grid, required groups.
    pub(super) fn progress(&self, marks: &Marks) -> (usize, usize) {
        let (cover, chosen) = (self.cover(), marks.with(Some(true)));
        if let Some(shape) = self.shape() {
            let cells: BTreeSet<usize> = chosen
                .filter_map(|chosen| Some(self.layout().locate(chosen)?.0))
                .collect();
            return (cells.len(), shape.cells());
        }
        let is_required = |group: &_| cover.kind(*group) == GroupKind::Required;
        let covered: BTreeSet<_> = chosen
            .flat_map(|chosen| cover.groups_of(chosen))
            .copied()
            .filter(is_required)
            .collect();
        (covered.len(), cover.groups().filter(is_required).count())
    }
}
