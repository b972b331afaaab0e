//! Which choices search tries.

use sudonet_grid::{GroupId, Marks, Shape};

/// How search picks the group whose live candidates it tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Branch {
    /// The group with the fewest live candidates.
    Group,
    /// The cell with the fewest.
    Cell,
    /// The first open cell.
    FirstCell,
}

impl Branch {
    /// Stalled marks always have a group, and a cell, with no true candidate.
    pub(crate) fn pick(self, shape: Shape, marks: &Marks) -> GroupId {
        let cover = shape.cover();
        // The cells are a sudoku cover's first groups.
        let groups = cover.groups().take(if self == Self::Group { usize::MAX } else { shape.cells() });
        let choices = |group: GroupId| {
            cover.members(group).iter().try_fold(0, |open, &member| match marks.belief(member) {
                Some(true) => None,
                belief => Some(open + usize::from(belief.is_none())),
            })
        };
        let mut open = groups.filter_map(|group| Some((choices(group)?, group)));
        let picked = if self == Self::FirstCell { open.next() } else { open.min() };
        picked.map_or(GroupId::new(0), |(_, group)| group)
    }
}
