//! Which steps of a trail each later one rests on.
//!
//! The supposition has the number 0, and the trail's steps count from 1.

use std::cmp::Reverse;

use sudonet_grid::{CandidateId, GroupId};

use crate::board::Board;
use crate::proof::{Deduction, Trail};

/// The candidates that a trail rules out.
pub(crate) struct Losses<'a> {
    /// The marks before the supposition.
    board: &'a Board<'a>,
    /// For each candidate, the number of the first step that rules it out.
    causes: Vec<Option<usize>>,
}

impl<'a> Losses<'a> {
    pub(crate) fn new(trail: &Trail, board: &'a Board<'a>, supposed: CandidateId) -> Self {
        let mut causes = vec![None; board.cover.candidates().len()];
        for rival in board.rivals(supposed) {
            causes[rival.index()] = Some(0);
        }
        for (number, step) in (1..).zip(&trail.steps) {
            let rivals = step.placed.map(|placed| board.rivals(placed));
            for loser in rivals.iter().flatten().chain(&step.removed) {
                causes[loser.index()].get_or_insert(number);
            }
        }
        Self { board, causes }
    }

    pub(crate) fn cause_of(&self, loser: CandidateId) -> Option<usize> {
        self.causes[loser.index()]
    }

    /// The earlier losses that the step of this number needs.
    pub(crate) fn needed_by(&self, step: &Deduction, number: usize) -> Vec<CandidateId> {
        match step.group() {
            Some(group) => self.needed_in(group, number, &step.removed),
            None => Vec::new(),
        }
    }

    /// The losses that the trail's contradiction needs.
    pub(crate) fn needed_by_end(&self, trail: &Trail) -> Vec<CandidateId> {
        self.needed_in(trail.end, trail.steps.len() + 1, &[])
    }

    /// A plain group needs all its losses. A constraint needs only enough of them to rule out
    /// `removed` or, if that is empty, to leave it no path.
    fn needed_in(
        &self,
        group: GroupId,
        number: usize,
        removed: &[CandidateId],
    ) -> Vec<CandidateId> {
        let board = self.board;
        let mut lost: Vec<CandidateId> = board
            .open_in(group)
            .filter(|&member| self.cause_of(member).is_some_and(|cause| cause < number))
            .collect();
        if board.cover.diagram(group).is_none() {
            return lost;
        }

        // Doing without a late step saves the most. So whole steps are tried first, from the last.
        lost.sort_by_key(|&loser| Reverse(self.cause_of(loser)));
        let whole_steps = lost.chunk_by(|&one, &next| self.cause_of(one) == self.cause_of(next));
        let mut needed = lost.clone();
        for spared in whole_steps.chain(lost.chunks(1)) {
            let mut fewer = needed.clone();
            fewer.retain(|loser| !spared.contains(loser));
            let is_live = |member| board.marks.is_live(member) && !fewer.contains(&member);
            if fewer.len() < needed.len() && board.rules_out(group, is_live, removed) {
                needed = fewer;
            }
        }
        needed
    }
}
