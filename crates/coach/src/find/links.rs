//! The links among the open candidates, worked out once for all the suppositions on some marks.

use std::ops::Range;

use sudonet_grid::{CandidateId, GroupId, Meaning};

use crate::board::Board;

/// Which groups a proof may reason from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Through {
    /// The places of the supposed digit.
    OneDigit,
    Cells,
    Any,
}

pub(super) struct Links<'a> {
    pub(super) board: &'a Board<'a>,
    /// For each open candidate, its stretch of `effects`.
    stretches: Vec<Range<usize>>,
    /// Each rival of a candidate, once with each required group that it is in, other than the candidate's own.
    effects: Vec<Effect>,
    /// For each group: its digit if it is a digit's places in a house, 0 for a cell, and otherwise `u8::MAX`.
    digits: Vec<u8>,
    pub(super) scratch: Scratch,
}

#[derive(Clone, Copy)]
pub(super) struct Effect {
    pub(super) loser: CandidateId,
    pub(super) group: GroupId,
}

/// Room for one supposition's search. An entry counts only if it bears the current `turn`.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) turn: u32,
    /// For each candidate: its turn and the link that made it false, and the turn in which it was made true.
    pub(super) falses: Vec<(u32, u32)>,
    pub(super) trues: Vec<u32>,
    /// For each group: its turn, the candidates that it has lost, and what that took.
    pub(super) losses: Vec<(u32, u32, u32)>,
}

impl<'a> Links<'a> {
    pub(super) fn new(board: &'a Board<'a>) -> Self {
        let (cover, mut effects) = (board.cover, Vec::new());
        let (candidates, groups) = (cover.candidates().len(), cover.groups().len());
        let open_in: Vec<Vec<CandidateId>> = cover
            .groups()
            .map(|group| board.open_in(group).collect())
            .collect();
        let (mut stretches, mut seen, mut own) = (
            vec![0..0; candidates],
            vec![None; candidates],
            vec![None; groups],
        );
        for candidate in board.open() {
            let (start, mark) = (effects.len(), Some(candidate));
            seen[candidate.index()] = mark;
            cover
                .groups_of(candidate)
                .iter()
                .for_each(|group| own[group.index()] = mark);
            for &loser in cover
                .groups_of(candidate)
                .iter()
                .flat_map(|group| &open_in[group.index()])
            {
                if std::mem::replace(&mut seen[loser.index()], mark) != mark {
                    let others = cover.groups_of(loser).iter().filter(|&&group| {
                        own[group.index()] != mark && board.choices_of(group).is_some()
                    });
                    effects.extend(others.map(|&group| Effect { loser, group }));
                }
            }
            stretches[candidate.index()] = start..effects.len();
        }
        let digit = |group| match *board.layout.meaning(group) {
            Meaning::Cell(_) => 0,
            Meaning::Digit { digit, .. } => digit,
            _ => u8::MAX,
        };
        let scratch = Scratch {
            turn: 0,
            falses: vec![(0, 0); candidates],
            trues: vec![0; candidates],
            losses: vec![(0, 0, 0); groups],
        };
        Self {
            board,
            stretches,
            effects,
            digits: cover.groups().map(digit).collect(),
            scratch,
        }
    }

    /// What a true candidate takes from the groups that a proof about `supposed` may use.
    #[inline]
    pub(super) fn effects(
        &self,
        forced: CandidateId,
        through: Through,
        supposed: CandidateId,
    ) -> impl Iterator<Item = Effect> + Clone {
        let digit = if through == Through::Cells {
            Some(0)
        } else {
            self.board.digit(supposed)
        };
        let is_usable = move |effect: &Effect| {
            through == Through::Any || Some(self.digits[effect.group.index()]) == digit
        };
        self.effects[self.stretches[forced.index()].clone()]
            .iter()
            .copied()
            .filter(is_usable)
    }

    /// Runs one search with the scratch room to itself.
    pub(super) fn with_scratch<T>(&mut self, search: impl FnOnce(&Self, &mut Scratch) -> T) -> T {
        let mut scratch = std::mem::take(&mut self.scratch);
        scratch.turn += 1;
        let found = search(self, &mut scratch);
        self.scratch = scratch;
        found
    }
}

impl Scratch {
    #[inline]
    pub(super) fn is_false(&self, candidate: CandidateId) -> bool {
        self.falses[candidate.index()].0 == self.turn
    }

    /// Marks a candidate true, and returns whether that is news.
    #[inline]
    pub(super) fn make_true(&mut self, candidate: CandidateId) -> bool {
        std::mem::replace(&mut self.trues[candidate.index()], self.turn) != self.turn
    }

    /// Counts a loss, and returns the group's losses so far.
    #[inline]
    pub(super) fn lose(&mut self, group: GroupId) -> u32 {
        let losses = &mut self.losses[group.index()];
        *losses = if losses.0 == self.turn {
            (self.turn, losses.1 + 1, losses.2)
        } else {
            (self.turn, 1, 0)
        };
        losses.1
    }
}
