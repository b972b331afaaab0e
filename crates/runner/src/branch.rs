//! Which choices search tries.

use sudonet_direct::descent::{Guess, NO_CHOICE};
use sudonet_grid::{Cover, Flaw, GroupId, GroupKind, Marks};

/// How search picks the group whose live candidates it tries. Where no cell is open, or there is no
/// grid, `Cell` and `FirstCell` pick among all groups.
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
    /// Picks by each group's count of choices. `None` if no group still needs a true candidate.
    #[inline]
    pub(crate) fn pick(self, cover: &Cover, choices: &[u32]) -> Option<GroupId> {
        if self == Self::Group {
            // Two passes vectorise, where one would not.
            let fewest = choices
                .iter()
                .copied()
                .min()
                .filter(|&fewest| fewest < NO_CHOICE)?;
            return choices
                .iter()
                .position(|&count| count == fewest)
                .map(GroupId::new);
        }
        let best = |only_cells: bool| {
            let groups = choices.iter().copied().zip(cover.groups());
            let mut open = groups.filter(|&(count, group)| {
                count < NO_CHOICE && (!only_cells || cover.is_cell(group))
            });
            if self == Self::FirstCell {
                open.next()
            } else {
                open.min()
            }
        };
        best(true).or_else(|| best(false)).map(|(_, group)| group)
    }

    /// The guesses that between them cover stalled marks, and the flaw if all of them fail.
    pub(crate) fn guesses(self, cover: &Cover, marks: &Marks) -> (Vec<Guess>, Flaw) {
        let count = |group: GroupId| {
            let open = cover.members(group).iter().try_fold(0, |open, &member| {
                match marks.belief(member) {
                    Some(true) => None,
                    belief => Some(open + u32::from(belief.is_none())),
                }
            });
            open.filter(|_| cover.kind(group) == GroupKind::Required)
                .unwrap_or(NO_CHOICE)
        };
        let picked = self.pick(cover, &cover.groups().map(count).collect::<Vec<_>>());
        match (picked, marks.with(None).next()) {
            (None, Some(free)) => (vec![(free, true), (free, false)], Flaw::EitherWay(free)),
            _ => {
                let members = picked.iter().flat_map(|&group| cover.members(group));
                let guesses = members
                    .filter(|&&member| marks.is_live(member))
                    .map(|&member| (member, true));
                (
                    guesses.collect(),
                    Flaw::Exhausted(picked.unwrap_or(GroupId::new(0))),
                )
            }
        }
    }
}
