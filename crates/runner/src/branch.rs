//! Which choices search tries.

use strum::VariantArray;
use sudonet_direct::descent::{Guess, NO_CHOICE};
use sudonet_grid::{Cover, Flaw, GroupId, GroupKind, Marks};

use crate::UnknownName;

/// How search picks the group whose live candidates it tries. Where no cell is open, or there is no
/// grid, `Cell` and `FirstCell` pick among all groups.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[strum(parse_err_ty = UnknownName, parse_err_fn = UnknownName::among::<Branch>)]
#[non_exhaustive]
pub enum Branch {
    /// The group with the fewest live candidates or, among constraints, where guesses fail most.
    Group,
    /// The cell with the fewest.
    Cell,
    /// The first open cell.
    FirstCell,
}

/// The guesses to try on stalled marks. Every solution agrees with exactly one of them.
pub(crate) struct Split {
    pub(crate) guesses: Vec<Guess>,
    /// Why there is no solution, if every guess fails.
    pub(crate) flaw: Flaw,
}

impl Branch {
    /// Every way to pick.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Picks a group, given how many choices each has. `None` if no group still needs a true
    /// candidate.
    #[inline]
    pub(crate) fn pick(self, cover: &Cover, choices: &[u32]) -> Option<GroupId> {
        if self == Self::Group {
            // Find the minimum first and its position second. The compiler turns the first pass
            // into vector instructions, which it could not do if one pass tracked both.
            let fewest = choices.iter().copied().min()?;
            if fewest >= NO_CHOICE {
                return None;
            }
            let position = choices.iter().position(|&count| count == fewest)?;
            return Some(GroupId::new(position));
        }
        let cells = cover.groups().filter(|&group| cover.is_cell(group));
        self.pick_among(cells, choices)
            .or_else(|| self.pick_among(cover.groups(), choices))
    }

    fn pick_among(self, groups: impl Iterator<Item = GroupId>, choices: &[u32]) -> Option<GroupId> {
        let mut open = groups.filter(|group| choices[group.index()] < NO_CHOICE);
        if self == Self::FirstCell {
            open.next()
        } else {
            open.min_by_key(|group| choices[group.index()])
        }
    }

    /// The guesses to try on these marks. There are none if every candidate is decided.
    pub(crate) fn split(self, cover: &Cover, marks: &Marks) -> Split {
        let choices: Vec<u32> = cover
            .groups()
            .map(|group| choices_in(cover, group, marks))
            .collect();
        Split::of(cover, marks, self.pick(cover, &choices))
    }
}

impl Split {
    /// The guesses in the group that was picked, if any group still needs a true candidate.
    pub(crate) fn of(cover: &Cover, marks: &Marks, picked: Option<GroupId>) -> Self {
        if let Some(group) = picked {
            let members = cover.members(group).iter().copied();
            let live = members.filter(|&member| marks.is_live(member));
            return Split {
                guesses: live.map(|member| (member, true)).collect(),
                flaw: Flaw::Exhausted(group),
            };
        }
        // No group needs another true candidate, so one that is still open could go either way.
        match marks.with(None).next() {
            Some(free) => Split {
                guesses: vec![(free, true), (free, false)],
                flaw: Flaw::EitherWay(free),
            },
            None => Split {
                guesses: Vec::new(),
                flaw: Flaw::Exhausted(GroupId::new(0)),
            },
        }
    }
}

/// How many candidates could still be a group's true one, or [`NO_CHOICE`] if it needs none.
pub(crate) fn choices_in(cover: &Cover, group: GroupId, marks: &Marks) -> u32 {
    if cover.kind(group) != GroupKind::Required {
        return NO_CHOICE;
    }
    let mut open = 0;
    for &member in cover.members(group) {
        let belief = marks.belief(member);
        if belief == Some(true) {
            return NO_CHOICE;
        }
        open += u32::from(belief.is_none());
    }
    open
}
