//! What each open candidate would rule out, worked out once for all the suppositions on some marks.

use std::ops::Range;

use sudonet_grid::{CandidateId, GroupId, Meaning};

use super::clashes::Clashes;
use super::scratch::Scratch;
use crate::board::Board;

/// In `Links::digits`, a group that is a cell. No digit is 0.
const CELL: u8 = 0;
/// In `Links::digits`, a group that is neither a cell nor a digit's places in a house.
const OTHER: u8 = u8::MAX;

/// Which groups a proof may reason from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Through {
    /// The places of the supposed digit.
    OneDigit,
    Cells,
    Any,
}

/// A group that would lose a candidate.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    pub(super) loser: CandidateId,
    pub(super) group: GroupId,
}

pub(super) struct Links<'a> {
    pub(super) board: &'a Board<'a>,
    /// For each open candidate, where its own effects are in `effects`.
    ranges: Vec<Range<usize>>,
    /// Each rival of a candidate, with each group of that rival's that still needs a candidate. The
    /// candidate's own groups are left out, since placing it satisfies them.
    effects: Vec<Effect>,
    /// For each group: its digit, `CELL` or `OTHER`.
    digits: Vec<u8>,
    scratch: Scratch,
}

impl<'a> Links<'a> {
    /// With `clashes`, those count as rivals too.
    pub(super) fn new(board: &'a Board<'a>, clashes: Option<&Clashes>) -> Self {
        let cover = board.cover;
        let open_in: Vec<Vec<CandidateId>> = cover
            .groups()
            .map(|group| board.open_in(group).collect())
            .collect();
        let mut effects = Vec::new();
        let mut ranges = vec![0..0; cover.candidates().len()];
        // These two name the candidate that last touched each entry, so they never need clearing.
        let mut seen_by = vec![None; cover.candidates().len()];
        let mut owned_by = vec![None; cover.groups().len()];
        for candidate in board.open() {
            let start = effects.len();
            let groups = cover.rival_groups_of(candidate);
            seen_by[candidate.index()] = Some(candidate);
            for group in groups {
                owned_by[group.index()] = Some(candidate);
            }
            let rivals = groups.iter().flat_map(|group| &open_in[group.index()]);
            let clashing = clashes.iter().flat_map(|clashes| clashes.of(candidate));
            for loser in rivals.copied().chain(clashing) {
                if seen_by[loser.index()] == Some(candidate) {
                    continue;
                }
                seen_by[loser.index()] = Some(candidate);
                for &group in cover.rival_groups_of(loser) {
                    let is_own = owned_by[group.index()] == Some(candidate);
                    if !is_own && board.choices_of(group).is_some() {
                        effects.push(Effect { loser, group });
                    }
                }
            }
            ranges[candidate.index()] = start..effects.len();
        }
        let digit = |group| match *board.layout.meaning(group) {
            Meaning::Cell(_) => CELL,
            Meaning::Digit { digit, .. } => digit,
            _ => OTHER,
        };
        Self {
            board,
            ranges,
            effects,
            digits: cover.groups().map(digit).collect(),
            scratch: Scratch::new(cover),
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
            Some(CELL)
        } else {
            self.board.digit(supposed)
        };
        let is_usable = move |effect: &Effect| {
            through == Through::Any || Some(self.digits[effect.group.index()]) == digit
        };
        let range = self.ranges[forced.index()].clone();
        self.effects[range].iter().copied().filter(is_usable)
    }

    /// Runs one search with a cleared scratch space.
    pub(super) fn with_scratch<T>(&mut self, search: impl FnOnce(&Self, &mut Scratch) -> T) -> T {
        let mut scratch = std::mem::take(&mut self.scratch);
        scratch.clear();
        let found = search(self, &mut scratch);
        self.scratch = scratch;
        found
    }
}
