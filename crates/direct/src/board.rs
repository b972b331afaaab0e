//! The marks, and what follows from them at once: exclusions and singles.

use sudonet_grid::{
    CandidateId, Contradiction, Cover, GroupId, GroupKind, Marks, Reason, Rules, bits,
};

/// Added to the count of a group that has its true candidate.
const SETTLED: u32 = 1 << 29;
/// Added to the count of a group that needs none.
const OPTIONAL: u32 = 1 << 30;
/// A group whose count is this or more leaves nothing to choose.
pub const NO_CHOICE: u32 = SETTLED;

/// All that a supposition or a guess changes, small enough to copy for each.
#[derive(Clone)]
pub(crate) struct State {
    /// A bit for each candidate.
    open: Vec<u64>,
    placed: Vec<u64>,
    /// Each group's count of live candidates, plus its flags.
    pub(crate) choices: Vec<u32>,
}

impl State {
    pub(crate) fn restore(&mut self, saved: &Self) {
        self.open.copy_from_slice(&saved.open);
        self.placed.copy_from_slice(&saved.placed);
        self.choices.copy_from_slice(&saved.choices);
    }

    pub(crate) fn is_open(&self, candidate: CandidateId) -> bool {
        holds(&self.open, candidate)
    }

    /// Takes a candidate out of the open ones, and returns whether it was there.
    #[inline]
    pub(crate) fn close(&mut self, candidate: CandidateId) -> bool {
        let was_open = self.is_open(candidate);
        self.open[candidate.index() / 64] &= !(1 << (candidate.index() % 64));
        was_open
    }

    pub(crate) fn close_placed(&mut self, other: &Self) {
        self.open
            .iter_mut()
            .zip(&other.placed)
            .for_each(|(open, placed)| *open &= !placed);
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
        let belief = |candidate| (!self.is_open(candidate)).then(|| holds(&self.placed, candidate));
        cover.candidates().map(belief).collect()
    }
}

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
    /// Room for one placement's rivals, as bits. It is empty between placements.
    rivals: Vec<u64>,
}

impl<'a> Board<'a> {
    pub(crate) fn new(cover: &'a Cover, rules: Rules, seeds: &Marks) -> Self {
        let none = vec![0; cover.candidates().len().div_ceil(64)];
        let (mut open, mut placed) = (none.clone(), none.clone());
        for (candidate, belief) in seeds.beliefs() {
            open[candidate.index() / 64] |= u64::from(belief.is_none()) << (candidate.index() % 64);
            placed[candidate.index() / 64] |=
                u64::from(belief == Some(true)) << (candidate.index() % 64);
        }
        let count = |group| {
            let live = cover
                .members(group)
                .iter()
                .filter(|&&member| seeds.is_live(member))
                .count() as u32;
            if cover.kind(group) == GroupKind::Required {
                live
            } else {
                live + OPTIONAL
            }
        };
        let choices: Vec<u32> = cover.groups().map(count).collect();
        let narrowed = cover
            .groups()
            .filter(|group| choices[group.index()] <= 1)
            .collect();
        let to_exclude = seeds.with(Some(true)).collect();
        let mut decided = [0; Reason::COUNT];
        decided[Reason::Clue.index()] = seeds.decided().count() as u64;
        Self {
            cover,
            state: State {
                open,
                placed,
                choices,
            },
            rules,
            decided,
            to_exclude,
            narrowed,
            rivals: none,
        }
    }

    /// Goes back to settled marks, from wherever a contradiction stopped.
    pub(crate) fn restore(&mut self, saved: &State) {
        self.state.restore(saved);
        self.to_exclude.clear();
        self.narrowed.clear();
    }

    /// The first value stands, as in the network. A clash then shows in one of the groups.
    #[inline]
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

    /// Follows up every decision.
    pub(crate) fn settle(&mut self) -> Result<(), Contradiction> {
        loop {
            if let Some(candidate) = self.to_exclude.pop() {
                self.exclude(candidate)?;
            } else if self.rules != Rules::NONE
                && let Some(group) = self.narrowed.pop()
            {
                self.place_last(group)?;
            } else {
                return Ok(());
            }
        }
    }

    /// A true candidate makes the rest of its groups false.
    fn exclude(&mut self, placed: CandidateId) -> Result<(), Contradiction> {
        let cover = self.cover;
        for &group in cover.groups_of(placed) {
            if self.state.choices[group.index()] & SETTLED != 0 {
                let mut members = cover.members(group).iter().copied();
                let other = members
                    .find(|&other| other != placed && holds(&self.state.placed, other))
                    .unwrap_or(placed);
                return Err(Contradiction::TwoTrue(
                    group,
                    [other.min(placed), other.max(placed)],
                ));
            }
            self.state.choices[group.index()] |= SETTLED;
        }
        // Marking the losers first takes no branch, where most words have none.
        for &group in cover.groups_of(placed) {
            cover
                .member_words(group)
                .iter()
                .for_each(|&(position, members)| self.rivals[position as usize] |= members);
        }
        let (mut excluded, mut emptied) = (0, None);
        for (position, (open, rivals)) in
            (0..).zip(self.state.open.iter_mut().zip(&mut self.rivals))
        {
            let losers = *open & std::mem::take(rivals);
            *open &= !losers;
            for loser in candidates(position, if emptied.is_none() { losers } else { 0 }) {
                excluded += 1;
                let is_empty = count_out(
                    cover.groups_of(loser),
                    &mut self.state.choices,
                    &mut self.narrowed,
                );
                emptied = emptied.or(is_empty.filter(|_| self.rules != Rules::NONE));
            }
        }
        self.decided[Reason::Exclusion.index()] += excluded;
        emptied.map_or(Ok(()), |group| Err(Contradiction::AllFalse(group)))
    }

    /// A group's last live candidate is true.
    fn place_last(&mut self, group: GroupId) -> Result<(), Contradiction> {
        let single = self.cover.single_in(group);
        match self.state.choices[group.index()] {
            0 => return Err(Contradiction::AllFalse(group)),
            1 if self.rules.contains(single) => {
                let last = self.state.open_in(self.cover, group).next();
                last.into_iter()
                    .for_each(|last| self.decide(last, true, Reason::Rule(single)));
            }
            _ => {}
        }
        Ok(())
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

#[inline]
fn candidates(position: u32, word: u64) -> impl Iterator<Item = CandidateId> + Clone {
    bits(word).map(move |bit| CandidateId::new(position as usize * 64 + bit))
}
