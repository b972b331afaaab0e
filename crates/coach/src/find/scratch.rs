//! What one supposition has made true and false so far.

use sudonet_grid::{CandidateId, Cover, GroupId};

/// Thousands of searches reuse one of these, and wiping it each time would be slow. So each entry
/// notes the turn in which it was written, and one from an earlier turn counts as empty.
#[derive(Default)]
pub(super) struct Scratch {
    turn: u32,
    falses: Vec<Falsehood>,
    /// For each candidate, the turn in which it was made true.
    trues: Vec<u32>,
    losses: Vec<Losses>,
}

#[derive(Clone, Copy, Default)]
struct Falsehood {
    turn: u32,
    /// The number of the first link that ruled the candidate out.
    link: u32,
}

/// What one group has lost.
#[derive(Clone, Copy, Default)]
pub(super) struct Losses {
    turn: u32,
    /// How many candidates.
    pub(super) count: u32,
    /// The summed sizes of the links that took them. Only the search for nets uses this.
    pub(super) size: u32,
}

impl Scratch {
    pub(super) fn new(cover: &Cover) -> Self {
        Self {
            turn: 0,
            falses: vec![Falsehood::default(); cover.candidates().len()],
            trues: vec![0; cover.candidates().len()],
            losses: vec![Losses::default(); cover.groups().len()],
        }
    }

    pub(super) fn clear(&mut self) {
        self.turn += 1;
    }

    #[inline]
    pub(super) fn is_false(&self, candidate: CandidateId) -> bool {
        self.falses[candidate.index()].turn == self.turn
    }

    /// Marks a candidate false, and returns whether this link is the first to rule it out.
    #[inline]
    pub(super) fn make_false(&mut self, candidate: CandidateId, link: u32) -> bool {
        let entry = &mut self.falses[candidate.index()];
        if entry.turn != self.turn {
            *entry = Falsehood {
                turn: self.turn,
                link,
            };
        }
        entry.link == link
    }

    /// The number of the first link that ruled out a false candidate.
    pub(super) fn cause_of(&self, candidate: CandidateId) -> usize {
        self.falses[candidate.index()].link as usize
    }

    /// Marks a candidate true, and returns whether that is news.
    #[inline]
    pub(super) fn make_true(&mut self, candidate: CandidateId) -> bool {
        std::mem::replace(&mut self.trues[candidate.index()], self.turn) != self.turn
    }

    /// Counts a loss, and returns how many the group has had.
    #[inline]
    pub(super) fn lose(&mut self, group: GroupId) -> u32 {
        let losses = &mut self.losses[group.index()];
        if losses.turn != self.turn {
            *losses = Losses {
                turn: self.turn,
                count: 0,
                size: 0,
            };
        }
        losses.count += 1;
        losses.count
    }

    /// The losses of a group that has had at least one.
    #[inline]
    pub(super) fn losses(&mut self, group: GroupId) -> &mut Losses {
        &mut self.losses[group.index()]
    }
}
