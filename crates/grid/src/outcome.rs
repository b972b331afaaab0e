//! Judges the marks that an engine ends with.

use crate::{CandidateId, Cover, GroupId, GroupKind, Marks, Status};

/// Where an engine ends when its rules run out. There is no fourth way to end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every candidate is decided, and every group holds.
    Solved(Marks),
    /// Nothing is broken, but some candidates are still open.
    Stalled(Marks),
    /// There is no solution.
    Unsolvable(Contradiction),
}

/// Marks that no solution can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Contradiction {
    /// A group has two true candidates.
    TwoTrue(GroupId, [CandidateId; 2]),
    /// A group has no live candidate.
    AllFalse(GroupId),
    /// A candidate was given this value, and ended with the other.
    Overruled(CandidateId, bool),
    /// A constraint has no path left, or a group with a condition of its own found it broken.
    Broken(GroupId),
}

impl Outcome {
    /// Judges the marks that were reached from `seeds`, asking `judge_group` about each group.
    /// For an exact cover, that is [`Contradiction::in_group`].
    pub fn judge(
        cover: &Cover,
        seeds: &Marks,
        marks: Marks,
        judge_group: impl Fn(&Cover, GroupId, &Marks) -> Option<Contradiction>,
    ) -> Self {
        for group in cover.groups() {
            if let Some(contradiction) = judge_group(cover, group, &marks) {
                return Self::Unsolvable(contradiction);
            }
        }
        for (seed, given) in seeds.decided() {
            if marks.belief(seed) == Some(!given) {
                return Self::Unsolvable(Contradiction::Overruled(seed, given));
            }
        }
        if marks.is_complete() {
            Self::Solved(marks)
        } else {
            Self::Stalled(marks)
        }
    }

    /// How the run ended, in one word.
    pub fn status(&self) -> Status {
        match self {
            Self::Solved(_) => Status::Solved,
            Self::Stalled(_) => Status::Stalled,
            Self::Unsolvable(_) => Status::Unsolvable,
        }
    }

    /// The marks, unless they are contradictory.
    pub fn marks(&self) -> Option<&Marks> {
        match self {
            Self::Solved(marks) | Self::Stalled(marks) => Some(marks),
            Self::Unsolvable(_) => None,
        }
    }
}

impl Contradiction {
    /// How the marks break a group, if they do: it has two true candidates, or it needs one and
    /// all are false, or it is a constraint with no path left. A group of an embedder's own kind
    /// is never broken by this test.
    #[inline]
    pub fn in_group(cover: &Cover, group: GroupId, marks: &Marks) -> Option<Self> {
        let kind = cover.kind(group);
        if kind == GroupKind::Constraint {
            return Self::in_constraint(cover, group, marks);
        }
        let members = cover.members(group);
        let mut true_count = 0;
        let mut false_count = 0;
        for &member in members {
            let belief = marks.belief(member);
            true_count += usize::from(belief == Some(true));
            false_count += usize::from(belief == Some(false));
        }
        if kind != GroupKind::Own && true_count > 1 {
            let mut trues = members
                .iter()
                .copied()
                .filter(|&member| marks.belief(member) == Some(true));
            return Some(Self::TwoTrue(group, [trues.next()?, trues.next()?]));
        }
        if kind == GroupKind::Required && false_count == members.len() {
            return Some(Self::AllFalse(group));
        }
        None
    }

    fn in_constraint(cover: &Cover, group: GroupId, marks: &Marks) -> Option<Self> {
        let members = cover.members(group).iter();
        let live: Vec<bool> = members.map(|&member| marks.is_live(member)).collect();
        let diagram = cover.diagram(group)?;
        if diagram.on_path(&live).is_some() {
            return None;
        }
        // An empty cell leaves no path in any constraint on it, and is the clearer thing to report.
        for (layer, &cell) in cover.layers(group).iter().enumerate() {
            if !live[diagram.layer(layer)].contains(&true) {
                return Some(Self::AllFalse(cell));
            }
        }
        Some(Self::Broken(group))
    }

    /// The group that broke, if it was a group.
    pub fn group(self) -> Option<GroupId> {
        match self {
            Self::TwoTrue(group, _) | Self::AllFalse(group) | Self::Broken(group) => Some(group),
            Self::Overruled(..) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_ending_is_told_apart() {
        let mut builder = Cover::builder();
        let [a, b] = ["a", "b"].map(|name| builder.candidate(name));
        let group = builder.group("g", [a, b]);
        let cover = builder.build().unwrap();
        let yes = Some(true);
        let no = Some(false);
        let judge = |seeds: [_; 2], end: [_; 2]| {
            Outcome::judge(
                &cover,
                &Marks::from_iter(seeds),
                Marks::from_iter(end),
                Contradiction::in_group,
            )
        };
        assert!(matches!(judge([yes, None], [yes, no]), Outcome::Solved(_)));
        assert!(matches!(
            judge([None, None], [None, None]),
            Outcome::Stalled(_)
        ));
        for (seeds, end, contradiction) in [
            (
                [None, None],
                [yes, yes],
                Contradiction::TwoTrue(group, [a, b]),
            ),
            ([None, None], [no, no], Contradiction::AllFalse(group)),
            ([yes, yes], [yes, no], Contradiction::Overruled(b, true)),
            ([no, no], [yes, no], Contradiction::Overruled(a, false)),
        ] {
            assert_eq!(judge(seeds, end), Outcome::Unsolvable(contradiction));
        }
    }
}
