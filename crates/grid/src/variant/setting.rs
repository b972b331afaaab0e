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
            sums: Vec::new(),
        }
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
