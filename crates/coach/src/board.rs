//! A player's marks. A placement rubs out its rivals, and nothing else follows by itself.

use std::collections::VecDeque;

use sudonet_grid::{CandidateId, Contradiction, Cover, GroupId, GroupKind, Layout, Marks, Problem};

/// Added to the count of a group that needs no more: it has its true candidate, or may go without.
const CONTENT: u32 = 1 << 30;
/// The longest list of narrowed groups that each placement clears of all the settled ones.
const MOST_SWEPT: usize = 256;

#[derive(Clone)]
pub(crate) struct Board<'a> {
    pub(crate) cover: &'a Cover,
    pub(crate) layout: &'a Layout,
    pub(crate) marks: Marks,
    /// Each group's count of live candidates.
    pub(crate) choices: Vec<u32>,
    /// The groups that have come down to one, in that order. Some have been settled since.
    narrowed: VecDeque<GroupId>,
    pub(crate) open_count: usize,
    pub(crate) broken: Option<Contradiction>,
}

impl<'a> Board<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        let (cover, marks) = (problem.cover(), problem.marks_after_clues());
        let mut broken = None;
        let count = |group: GroupId| {
            let count = |belief| {
                cover
                    .members(group)
                    .iter()
                    .filter(|&&member| marks.belief(member) == belief)
                    .count()
            };
            let (open, placed) = (count(None), count(Some(true)));
            if (placed > 1 && !matches!(broken, Some(Contradiction::TwoTrue(..))))
                || (open + placed == 0 && broken.is_none())
            {
                broken = Contradiction::in_group(cover, group, &marks).or(broken);
            }
            open as u32
                + if placed == 0 && cover.kind(group) == GroupKind::Required {
                    0
                } else {
                    CONTENT
                }
        };
        let choices: Vec<u32> = cover.groups().map(count).collect();
        let narrowed = cover
            .groups()
            .filter(|group| choices[group.index()] == 1)
            .collect();
        let open_count = marks.with(None).count();
        Self {
            cover,
            layout: cover.layout(),
            marks,
            choices,
            narrowed,
            open_count,
            broken,
        }
    }

    #[inline]
    pub(crate) fn is_open(&self, candidate: CandidateId) -> bool {
        self.marks.belief(candidate).is_none()
    }

    pub(crate) fn open(&self) -> impl Iterator<Item = CandidateId> {
        self.cover
            .candidates()
            .filter(|&candidate| self.is_open(candidate))
    }

    pub(crate) fn open_in(&self, group: GroupId) -> impl Iterator<Item = CandidateId> + Clone {
        self.cover
            .members(group)
            .iter()
            .copied()
            .filter(|&member| self.is_open(member))
    }

    /// How many candidates a group has to choose from; `None` if it needs none.
    #[inline]
    pub(crate) fn choices_of(&self, group: GroupId) -> Option<u32> {
        Some(self.choices[group.index()]).filter(|&count| count < CONTENT)
    }

    /// Each group that is down to one candidate, with that candidate.
    pub(crate) fn singles(&self) -> impl Iterator<Item = (GroupId, CandidateId)> {
        let lone = self
            .narrowed
            .iter()
            .filter(|&&group| self.choices_of(group) == Some(1));
        lone.filter_map(|&group| Some((group, self.open_in(group).next()?)))
    }

    /// With no grid, no single is easier to see than another, so the first will do.
    pub(crate) fn are_singles_alike(&self) -> bool {
        self.cover.shape().is_none()
    }

    /// The open candidates that this one would rule out, each once.
    pub(crate) fn rivals(&self, candidate: CandidateId) -> Vec<CandidateId> {
        let mut rivals: Vec<_> = self
            .cover
            .rivals_of(candidate)
            .filter(|&rival| self.is_open(rival))
            .collect();
        rivals.sort_unstable();
        rivals.dedup();
        rivals
    }

    pub(crate) fn are_rivals(&self, one: CandidateId, other: CandidateId) -> bool {
        one != other
            && self
                .cover
                .groups_of(one)
                .iter()
                .any(|&group| self.cover.holds(group, other))
    }

    /// Whether a candidate is one of a cage's, which a player keeps in mind and does not pencil in.
    pub(crate) fn is_helper(&self, candidate: CandidateId) -> bool {
        self.layout.variant().is_some() && self.layout.locate(candidate).is_none()
    }

    /// Whether placing a candidate would change no cell's marks.
    pub(crate) fn is_unseen(&self, candidate: CandidateId) -> bool {
        self.is_helper(candidate)
            && self
                .cover
                .rivals_of(candidate)
                .all(|rival| self.is_helper(rival) || !self.is_open(rival))
    }

    pub(crate) fn is_over(&self) -> bool {
        self.open_count == 0 || self.broken.is_some()
    }

    pub(crate) fn place(&mut self, candidate: CandidateId) {
        if !self.is_open(candidate) {
            return;
        }
        self.marks.set(candidate, true);
        self.open_count -= 1;
        self.cover
            .groups_of(candidate)
            .iter()
            .for_each(|group| self.choices[group.index()] |= CONTENT);
        self.forget_settled();
        self.cover
            .rivals_of(candidate)
            .for_each(|rival| self.remove(rival));
    }

    /// A long list is cleared only at its front, so that a placement does not cost a pass over it.
    fn forget_settled(&mut self) {
        let is_single = |group: &GroupId| self.choices[group.index()] == 1;
        if self.narrowed.len() <= MOST_SWEPT {
            self.narrowed.retain(is_single);
        } else {
            while self.narrowed.front().is_some_and(|group| !is_single(group)) {
                self.narrowed.pop_front();
            }
        }
    }

    #[inline]
    pub(crate) fn remove(&mut self, candidate: CandidateId) {
        if !self.is_open(candidate) {
            return;
        }
        self.marks.set(candidate, false);
        self.open_count -= 1;
        for &group in self.cover.groups_of(candidate) {
            self.choices[group.index()] -= 1;
            match self.choices[group.index()] {
                0 => _ = self.broken.get_or_insert(Contradiction::AllFalse(group)),
                1 => self.narrowed.push_back(group),
                _ => {}
            }
        }
    }
}
