//! What a constraint may know of the puzzle around it.

use crate::Shape;

/// A grid, and what its constraints have announced to each other.
pub(super) struct Setting {
    pub(super) shape: Shape,
    /// The jigsaw regions, or else the boxes.
    pub(super) regions: Vec<Vec<usize>>,
    pub(super) is_jigsaw: bool,
    /// The pairs of cells that have a white or black dot. A rule about all neighbours skips them.
    pub(super) dots: Vec<[usize; 2]>,
    /// The pairs of cells that have an X or a V, for the same reason.
    pub(super) letters: Vec<[usize; 2]>,
    /// The cells marked as minimums. Two that are side by side are not compared.
    pub(super) minimums: Vec<usize>,
    /// The cells marked as maximums, for the same reason.
    pub(super) maximums: Vec<usize>,
    /// The clues that give the sum of some cells, for the rule of 45.
    pub(super) sums: Vec<KnownSum>,
}

/// Some cells, each listed once, and what they add up to.
#[derive(Clone)]
pub(super) struct KnownSum {
    pub(super) cells: Vec<usize>,
    pub(super) sum: u32,
    pub(super) is_cage: bool,
}

impl Setting {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            shape,
            regions: shape.boxes(),
            is_jigsaw: false,
            dots: Vec::new(),
            letters: Vec::new(),
            minimums: Vec::new(),
            maximums: Vec::new(),
            sums: Vec::new(),
        }
    }

    /// The cells of the box or region that a cell is in, if it is in one.
    pub(super) fn region_of(&self, cell: usize) -> Option<&[usize]> {
        let mut regions = self.regions.iter().map(Vec::as_slice);
        regions.find(|region| region.contains(&cell))
    }

    /// How the heading of a rule about neighbours with no dot ends.
    pub(super) fn exception_for_dots(&self) -> &'static str {
        if self.dots.is_empty() {
            ""
        } else {
            ", except across a dot"
        }
    }
}
