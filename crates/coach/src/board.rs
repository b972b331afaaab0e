//! A player's marks. A placement rubs out its rivals, and nothing else follows by itself.

use std::collections::VecDeque;

use sudonet_grid::{
    CandidateId, Contradiction, Cover, GroupId, GroupKind, Layout, Marks, Meaning, Problem,
};

/// A flag in the count of a group that needs no candidate: it has its true one, or may go without.
const SATISFIED: u32 = 1 << 30;
/// While `Board::narrowed` is no longer than this, each placement clears all of its stale entries.
const MOST_SWEPT: usize = 256;

#[derive(Clone)]
pub(crate) struct Board<'a> {
    pub(crate) cover: &'a Cover,
    pub(crate) layout: &'a Layout,
    pub(crate) marks: Marks,
    /// How many open candidates each group has, plus `SATISFIED` if it needs none. A constraint
    /// never needs one: its cells do.
    pub(crate) choices: Vec<u32>,
    /// The groups that have come down to one candidate, in that order. Some have got it since.
    narrowed: VecDeque<GroupId>,
    pub(crate) open_count: usize,
    pub(crate) broken: Option<Contradiction>,
}

/// A group that is one digit's places in a row, a column or another house.
#[derive(Clone, Copy)]
pub(crate) struct House {
    pub(crate) digit: u8,
    pub(crate) direction: Direction,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Row,
    Column,
    /// A box, or any other house that is not a row or a column.
    Area,
}

impl<'a> Board<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        let cover = problem.cover();
        let marks = problem.marks_after_clues();
        let mut broken = None;
        let mut choices = Vec::with_capacity(cover.groups().len());
        for group in cover.groups() {
            let members = cover.members(group);
            let count = |belief| {
                members
                    .iter()
                    .filter(|&&member| marks.belief(member) == belief)
                    .count()
            };
            let open = count(None) as u32;
            let placed = count(Some(true));
            // Two clues that clash are easier to see than an empty group, so they are preferred.
            let is_first_clash = placed > 1 && !matches!(broken, Some(Contradiction::TwoTrue(..)));
            let is_first_empty = open == 0 && placed == 0 && broken.is_none();
            if (is_first_clash || is_first_empty) && cover.diagram(group).is_none() {
                broken = Contradiction::in_group(cover, group, &marks).or(broken);
            }
            let needs_one = placed == 0 && cover.kind(group) == GroupKind::Required;
            choices.push(if needs_one { open } else { open | SATISFIED });
        }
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
        Some(self.choices[group.index()]).filter(|&count| count < SATISFIED)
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
                .rival_groups_of(one)
                .iter()
                .any(|&group| self.cover.holds(group, other))
    }

    /// The cells of a constraint that have no digit yet.
    pub(crate) fn open_layers(&self, constraint: GroupId) -> impl Iterator<Item = GroupId> {
        let layers = self.cover.layers(constraint).iter().copied();
        layers.filter(|&layer| self.choices_of(layer).is_some())
    }

    /// The one open cell of a clue that the setter gave, if it has just one.
    pub(crate) fn last_cell_of(&self, constraint: GroupId) -> Option<GroupId> {
        let mut open = self.open_layers(constraint);
        let last = open.next()?;
        let is_last = open.next().is_none() && !self.layout.statement(constraint)?.is_implied();
        is_last.then_some(last)
    }

    /// Whether a group is a constraint, and the candidate is in none of its cells.
    pub(crate) fn is_beside(&self, group: GroupId, candidate: CandidateId) -> bool {
        self.cover.diagram(group).is_some() && !self.cover.holds(group, candidate)
    }

    /// The open candidates that are on no path of a constraint. `None` if it has no path at all.
    pub(crate) fn off_path(&self, constraint: GroupId) -> Option<Vec<CandidateId>> {
        let on_path = self.on_path(constraint, |member| self.marks.is_live(member))?;
        let mut losers = Vec::new();
        for (&member, is_on_path) in self.cover.members(constraint).iter().zip(on_path) {
            if !is_on_path && self.is_open(member) {
                losers.push(member);
            }
        }
        Some(losers)
    }

    /// Whether a constraint would rule out these losers, if other candidates were live than are.
    /// With no losers, whether it would have no path.
    pub(crate) fn rules_out(
        &self,
        constraint: GroupId,
        is_live: impl Fn(CandidateId) -> bool,
        losers: &[CandidateId],
    ) -> bool {
        let Some(on_path) = self.on_path(constraint, is_live) else {
            return true;
        };
        let mut members = self.cover.members(constraint).iter().zip(on_path);
        !losers.is_empty()
            && members.all(|(member, is_on_path)| !is_on_path || !losers.contains(member))
    }

    fn on_path(
        &self,
        constraint: GroupId,
        is_live: impl Fn(CandidateId) -> bool,
    ) -> Option<Vec<bool>> {
        let members = self.cover.members(constraint).iter();
        let live: Vec<bool> = members.map(|&member| is_live(member)).collect();
        self.cover.diagram(constraint)?.on_path(&live)
    }

    /// Whether a group has no candidate left, or a constraint no path.
    pub(crate) fn is_dead_end(&self, group: GroupId) -> bool {
        match self.cover.diagram(group) {
            Some(_) => self.off_path(group).is_none(),
            None => self.choices_of(group) == Some(0),
        }
    }

    /// How few choices each of a candidate's groups has. The lower, the sooner its loss gives a
    /// single.
    pub(crate) fn tightness(&self, candidate: CandidateId) -> Vec<u32> {
        let groups = self.cover.groups_of(candidate).iter();
        let mut choices: Vec<u32> = groups.filter_map(|&group| self.choices_of(group)).collect();
        choices.sort_unstable();
        choices
    }

    pub(crate) fn digit(&self, candidate: CandidateId) -> Option<u8> {
        self.layout.locate(candidate).map(|(_, digit)| digit)
    }

    pub(crate) fn house(&self, group: GroupId) -> Option<House> {
        let side = self.layout.shape()?.side();
        let Meaning::Digit { cells, digit, .. } = self.layout.meaning(group) else {
            return None;
        };
        // The cells are in order, so the first and the last show whether all are in one row.
        let direction = if cells[0] / side == cells[cells.len() - 1] / side {
            Direction::Row
        } else if cells.iter().all(|cell| cell % side == cells[0] % side) {
            Direction::Column
        } else {
            Direction::Area
        };
        Some(House {
            digit: *digit,
            direction,
        })
    }

    /// Whether a group is one digit's places in a row or a column.
    pub(crate) fn is_line(&self, group: GroupId) -> bool {
        self.house(group)
            .is_some_and(|house| house.direction != Direction::Area)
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
        for group in self.cover.groups_of(candidate) {
            self.choices[group.index()] -= 1;
            self.choices[group.index()] |= SATISFIED;
        }
        self.forget_settled();
        for rival in self.cover.rivals_of(candidate) {
            self.remove(rival);
        }
    }

    /// Drops the narrowed groups that are no longer singles. A long list is cleared only at its
    /// front, so that a placement does not cost a pass over all of it.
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
                0 if self.broken.is_none() => self.broken = Some(Contradiction::AllFalse(group)),
                1 => self.narrowed.push_back(group),
                _ => {}
            }
        }
    }
}
