//! The marks, and what follows from them at once: exclusions, singles and constraints.

use sudonet_grid::{
    CandidateId, Contradiction, Cover, GroupId, GroupKind, Marks, Reason, Rules, bits,
};

use crate::constraints::Constraints;

/// Added to the count of a group that has its true candidate.
const SETTLED: u32 = 1 << 29;
/// Added to the count of an optional group, which needs no true candidate.
const OPTIONAL: u32 = 1 << 30;
/// A constraint's count just after a sweep. Each candidate that it loses lowers the count, so any
/// other value means that it needs another.
const SWEPT: u32 = u32::MAX;
/// A group whose count is this or more leaves nothing to choose.
pub const NO_CHOICE: u32 = SETTLED;

/// All that a supposition or a guess changes, small enough to copy for each.
#[derive(Clone)]
pub(crate) struct State {
    /// A bit for each candidate, set while it is undecided.
    open: Vec<u64>,
    /// A bit for each candidate, set once it is true.
    placed: Vec<u64>,
    /// Each group's count of live candidates, plus [`SETTLED`] and [`OPTIONAL`] if they apply.
    pub(crate) choices: Vec<u32>,
}

impl State {
    fn new(cover: &Cover, seeds: &Marks) -> Self {
        let words = cover.candidates().len().div_ceil(64);
        let mut open = vec![0; words];
        let mut placed = vec![0; words];
        for (candidate, belief) in seeds.beliefs() {
            let word = candidate.index() / 64;
            let bit = candidate.index() % 64;
            open[word] |= u64::from(belief.is_none()) << bit;
            placed[word] |= u64::from(belief == Some(true)) << bit;
        }
        let choices = cover
            .groups()
            .map(|group| choices_in(cover, group, seeds))
            .collect();
        Self {
            open,
            placed,
            choices,
        }
    }

    pub(crate) fn restore(&mut self, saved: &Self) {
        self.open.copy_from_slice(&saved.open);
        self.placed.copy_from_slice(&saved.placed);
        self.choices.copy_from_slice(&saved.choices);
    }

    pub(crate) fn is_open(&self, candidate: CandidateId) -> bool {
        holds(&self.open, candidate)
    }

    #[inline]
    pub(crate) fn is_live(&self, candidate: CandidateId) -> bool {
        self.is_open(candidate) | holds(&self.placed, candidate)
    }

    /// Takes a candidate out of the open ones, and returns whether it was there.
    #[inline]
    pub(crate) fn close(&mut self, candidate: CandidateId) -> bool {
        let was_open = self.is_open(candidate);
        self.open[candidate.index() / 64] &= !(1 << (candidate.index() % 64));
        was_open
    }

    /// Takes the candidates that are true in `other` out of the open ones.
    pub(crate) fn close_placed(&mut self, other: &Self) {
        for (open, placed) in self.open.iter_mut().zip(&other.placed) {
            *open &= !placed;
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.open[..]) * 2 + size_of_val(&self.choices[..])
    }

    pub(crate) fn open(&self) -> impl Iterator<Item = CandidateId> {
        (0..)
            .zip(&self.open)
            .flat_map(|(position, &word)| candidates(position, word))
    }

    pub(crate) fn open_in(
        &self,
        cover: &Cover,
        group: GroupId,
    ) -> impl Iterator<Item = CandidateId> + Clone {
        let words = cover.member_words(group).iter();
        words.flat_map(|&(position, members)| {
            candidates(position, self.open[position as usize] & members)
        })
    }

    pub(crate) fn marks(&self, cover: &Cover) -> Marks {
        let belief = |candidate| {
            if self.is_open(candidate) {
                None
            } else {
                Some(holds(&self.placed, candidate))
            }
        };
        cover.candidates().map(belief).collect()
    }
}

/// The marks, and the decisions that have yet to be followed up.
#[derive(Clone)]
pub(crate) struct Board<'a> {
    pub(crate) cover: &'a Cover,
    pub(crate) state: State,
    pub(crate) rules: Rules,
    /// Candidates decided, by [`Reason::index`].
    pub(crate) decided: [u64; Reason::COUNT],
    /// True candidates that have yet to rule out their neighbours.
    to_exclude: Vec<CandidateId>,
    /// Required groups that are down to one live candidate, or none.
    narrowed: Vec<GroupId>,
    /// A buffer for the candidates that share a group with the one being placed, as bits. It is all
    /// zeros between placements.
    rivals: Vec<u64>,
    constraints: Constraints,
    /// A buffer for the candidates that a constraint rules out.
    losers: Vec<CandidateId>,
}

impl<'a> Board<'a> {
    pub(crate) fn new(cover: &'a Cover, rules: Rules, seeds: &Marks) -> Self {
        let state = State::new(cover, seeds);
        let narrowed = cover
            .groups()
            .filter(|group| state.choices[group.index()] <= 1)
            .collect();
        let mut decided = [0; Reason::COUNT];
        decided[Reason::Clue.index()] = seeds.decided().count() as u64;
        Self {
            cover,
            rules,
            decided,
            to_exclude: seeds.with(Some(true)).collect(),
            narrowed,
            rivals: vec![0; state.open.len()],
            constraints: Constraints::new(cover),
            losers: Vec::new(),
            state,
        }
    }

    /// Goes back to saved marks, and drops any work that a contradiction left unfinished.
    pub(crate) fn restore(&mut self, saved: &State) {
        self.state.restore(saved);
        self.to_exclude.clear();
        self.narrowed.clear();
    }

    /// The first value stands, as in the network. A clash then shows in one of the groups.
    #[inline(always)]
    pub(crate) fn decide(&mut self, candidate: CandidateId, truth: bool, reason: Reason) {
        if !self.state.close(candidate) {
            return;
        }
        self.decided[reason.index()] += 1;
        if truth {
            self.state.placed[candidate.index() / 64] |= 1 << (candidate.index() % 64);
            self.to_exclude.push(candidate);
        } else {
            count_out(
                self.cover.groups_of(candidate),
                &mut self.state.choices,
                &mut self.narrowed,
            );
        }
    }

    /// Runs exclusions, singles and constraints until nothing more follows.
    pub(crate) fn settle(&mut self) -> Result<(), Contradiction> {
        loop {
            if let Some(candidate) = self.to_exclude.pop() {
                self.exclude(candidate)?;
            } else if self.rules != Rules::NONE
                && let Some(group) = self.narrowed.pop()
            {
                self.place_last(group)?;
            } else if let Some(constraint) = self.unswept() {
                self.sweep(constraint)?;
            } else {
                return Ok(());
            }
        }
    }

    /// The smallest constraint that has lost a candidate since its last sweep.
    #[inline]
    fn unswept(&self) -> Option<GroupId> {
        let mut constraints = self.constraints.by_size.iter().copied();
        constraints.find(|group| self.state.choices[group.index()] != SWEPT)
    }

    /// A candidate that is on no path of a constraint is false.
    #[inline(never)]
    fn sweep(&mut self, constraint: GroupId) -> Result<(), Contradiction> {
        let is_live = |candidate| self.state.is_live(candidate);
        if !self
            .constraints
            .sweep(self.cover, constraint, is_live, &mut self.losers)
        {
            return Err(Contradiction::Broken(constraint));
        }
        while let Some(loser) = self.losers.pop() {
            self.decide(loser, false, Reason::Constraint);
        }
        self.state.choices[constraint.index()] = SWEPT;
        Ok(())
    }

    /// A true candidate makes the rest of its groups false.
    fn exclude(&mut self, placed: CandidateId) -> Result<(), Contradiction> {
        let cover = self.cover;
        for &group in cover.rival_groups_of(placed) {
            if self.state.choices[group.index()] & SETTLED != 0 {
                return Err(self.two_true(group, placed));
            }
            self.state.choices[group.index()] |= SETTLED;
        }
        // Collect the rivals as bits first. That needs no branch, and most words have none open.
        for &group in cover.rival_groups_of(placed) {
            for &(position, members) in cover.member_words(group) {
                self.rivals[position as usize] |= members;
            }
        }
        let mut excluded = 0;
        let mut emptied = None;
        let words = self.state.open.iter_mut().zip(&mut self.rivals);
        for (position, (open, rivals)) in (0..).zip(words) {
            let losers = *open & std::mem::take(rivals);
            *open &= !losers;
            // After a contradiction the counts no longer matter, but `rivals` must still be
            // cleared.
            let losers = if emptied.is_none() { losers } else { 0 };
            for loser in candidates(position, losers) {
                excluded += 1;
                let groups = cover.groups_of(loser);
                let left_empty = count_out(groups, &mut self.state.choices, &mut self.narrowed);
                // With no rules, nothing looks for an empty group. This is the hottest loop of a
                // search, and `if`s in place of `or` and `filter` cost it 7%.
                emptied = emptied.or(left_empty.filter(|_| self.rules != Rules::NONE));
            }
        }
        self.decided[Reason::Exclusion.index()] += excluded;
        match emptied {
            Some(group) => Err(Contradiction::AllFalse(group)),
            None => Ok(()),
        }
    }

    /// The contradiction of placing a candidate in a group that has a true one already.
    fn two_true(&self, group: GroupId, placed: CandidateId) -> Contradiction {
        let mut members = self.cover.members(group).iter().copied();
        let other = members
            .find(|&other| other != placed && holds(&self.state.placed, other))
            .unwrap_or(placed);
        Contradiction::TwoTrue(group, [other.min(placed), other.max(placed)])
    }

    /// A group's last live candidate is true.
    fn place_last(&mut self, group: GroupId) -> Result<(), Contradiction> {
        let single = self.cover.single_in(group);
        match self.state.choices[group.index()] {
            0 => return Err(Contradiction::AllFalse(group)),
            1 if self.rules.contains(single) => {
                let last = self.state.open_in(self.cover, group).next();
                if let Some(last) = last {
                    self.decide(last, true, Reason::Rule(single));
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// A group's first entry in [`State::choices`].
fn choices_in(cover: &Cover, group: GroupId, seeds: &Marks) -> u32 {
    let members = cover.members(group).iter();
    let live = members.filter(|&&member| seeds.is_live(member)).count() as u32;
    if cover.kind(group) == GroupKind::Required {
        live
    } else {
        live + OPTIONAL
    }
}

/// Takes one from each group's count, and returns a required group that it leaves empty.
#[inline]
fn count_out(
    groups: &[GroupId],
    choices: &mut [u32],
    narrowed: &mut Vec<GroupId>,
) -> Option<GroupId> {
    let mut emptied = None;
    for &group in groups {
        let count = &mut choices[group.index()];
        *count -= 1;
        if *count <= 1 {
            narrowed.push(group);
            emptied = emptied.or((*count == 0).then_some(group));
        }
    }
    emptied
}

#[inline]
fn holds(set: &[u64], candidate: CandidateId) -> bool {
    set[candidate.index() / 64] >> (candidate.index() % 64) & 1 == 1
}

/// The candidates whose bits are set in the word at this position of a set.
#[inline]
fn candidates(position: u32, word: u64) -> impl Iterator<Item = CandidateId> + Clone {
    bits(word).map(move |bit| CandidateId::new(position as usize * 64 + bit))
}
