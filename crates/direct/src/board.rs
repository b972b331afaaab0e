//! The marks, and what follows from them at once: exclusions and singles.

use sudonet_grid::{CandidateId, Contradiction, Cover, GroupId, Marks, Reason, Rules};

#[derive(Clone)]
pub(crate) struct Board<'a> {
    pub(crate) cover: &'a Cover,
    pub(crate) marks: Marks,
    pub(crate) rules: Rules,
    /// Candidates decided, by [`Reason::index`].
    pub(crate) decided: [u64; Reason::COUNT],
    /// Each group's count of live candidates.
    live: Vec<usize>,
    /// True candidates that have yet to rule out their neighbours.
    placed: Vec<CandidateId>,
    /// Groups that are down to one live candidate, or none.
    narrowed: Vec<GroupId>,
}

impl<'a> Board<'a> {
    pub(crate) fn new(cover: &'a Cover, rules: Rules, seeds: &Marks) -> Self {
        let count_live = |group| cover.members(group).iter().filter(|&&member| seeds.is_live(member)).count();
        let live: Vec<usize> = cover.groups().map(count_live).collect();
        let narrowed = cover.groups().filter(|group| live[group.index()] <= 1).collect();
        let placed = seeds.decided().filter(|&(_, truth)| truth).map(|(clue, _)| clue).collect();
        let mut decided = [0; Reason::COUNT];
        decided[Reason::Clue.index()] = seeds.decided().count() as u64;
        Self { cover, marks: seeds.clone(), rules, decided, live, placed, narrowed }
    }

    pub(crate) fn open(&self) -> impl Iterator<Item = CandidateId> {
        self.cover.candidates().filter(|&candidate| self.marks.belief(candidate).is_none())
    }

    pub(crate) fn live_in(&self, group: GroupId) -> usize {
        self.live[group.index()]
    }

    /// The first value stands, as in the network. A clash then shows in one of the groups.
    #[inline]
    pub(crate) fn decide(&mut self, candidate: CandidateId, truth: bool, reason: Reason) {
        if self.marks.belief(candidate).is_some() {
            return;
        }
        self.marks.set(candidate, truth);
        self.decided[reason.index()] += 1;
        if truth {
            return self.placed.push(candidate);
        }
        for &group in self.cover.groups_of(candidate) {
            self.live[group.index()] -= 1;
            if self.live[group.index()] <= 1 {
                self.narrowed.push(group);
            }
        }
    }

    /// Follows up every decision.
    pub(crate) fn settle(&mut self) -> Result<(), Contradiction> {
        loop {
            if let Some(candidate) = self.placed.pop() {
                self.cover.groups_of(candidate).iter().try_for_each(|&group| self.exclude(group, candidate))?;
            } else if self.rules != Rules::NONE
                && let Some(group) = self.narrowed.pop()
            {
                self.place_last(group)?;
            } else {
                return Ok(());
            }
        }
    }

    /// A true candidate makes the rest of its group false.
    fn exclude(&mut self, group: GroupId, placed: CandidateId) -> Result<(), Contradiction> {
        if self.live_in(group) == 1 {
            return Ok(());
        }
        for &other in self.cover.members(group).iter().filter(|&&other| other != placed) {
            if self.marks.belief(other) == Some(true) {
                return Err(Contradiction::TwoTrue(group, [other.min(placed), other.max(placed)]));
            }
            self.decide(other, false, Reason::Exclusion);
        }
        Ok(())
    }

    /// A group's last live candidate is true.
    fn place_last(&mut self, group: GroupId) -> Result<(), Contradiction> {
        let last = self.cover.members(group).iter().find(|&&member| self.marks.is_live(member));
        let (&last, single) = (last.ok_or(Contradiction::AllFalse(group))?, self.cover.single_in(group));
        if self.rules.contains(single) {
            self.decide(last, true, Reason::Rule(single));
        }
        Ok(())
    }
}
