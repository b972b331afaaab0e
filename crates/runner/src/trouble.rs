//! Search learns where the trouble is, and guesses there.
//!
//! With constraints, the cell with the fewest candidates is a poor guide: a cage can leave all nine
//! digits open in its cells, and yet break on nearly every guess. A guess that fails quickly keeps
//! the tree small. So search keeps a score for each cell and each digit, which grows with each
//! failure there.
//!
//! This only chooses guesses, and deduces nothing. In a cover with no grid, a candidate's "cell" is
//! the first required group that holds it, and its "digit" is its position in that group.

use sudonet_direct::descent::NO_CHOICE;
use sudonet_grid::{CandidateId, Cover, GroupId, GroupKind};

use crate::Branch;

/// Before anything has failed, each constraint shares this score among its cells. So search starts
/// where the constraints are many and small.
const SCORE_OF_CONSTRAINT: f32 = 9.0;
/// What a failed guess adds to its digit's score. It is less than the 1 that the guess adds to its
/// cell's, because there are fewer digits than cells to share the failures.
const SCORE_OF_DIGIT: f32 = 0.2;
/// Scores are cut after this many failed guesses, so that recent failures count for more. Those of
/// cells are halved, and those of digits are quartered.
const FAILURES_PER_HALVING: u32 = 1 << 14;

/// The most digits that a grid has. Later members of a larger group have no score.
const DIGITS: usize = 25;

/// The scores of one search.
#[derive(Clone)]
pub(crate) struct Trouble {
    /// The cells, with the highest score first if `is_sorted`.
    cells: Vec<GroupId>,
    is_sorted: bool,
    /// A score for each group. Only those of cells are read.
    scores: Vec<f32>,
    digit_scores: [f32; DIGITS],
    failures: u32,
}

impl Trouble {
    /// The first scores, if this search picks by trouble. It does so where there are constraints,
    /// unless it was asked to pick some other way.
    pub(crate) fn for_search(cover: &Cover, branch: Branch) -> Option<Self> {
        if cover.constraints().is_empty() || branch != Branch::Group {
            return None;
        }
        let candidates = cover.candidates();
        let mut cells: Vec<GroupId> = candidates.filter_map(|one| cell_of(cover, one)).collect();
        cells.sort_unstable();
        cells.dedup();
        let mut trouble = Self {
            cells,
            is_sorted: false,
            scores: vec![1.0; cover.groups().len()],
            digit_scores: [0.0; DIGITS],
            failures: 0,
        };
        for &constraint in cover.constraints() {
            trouble.share(cover, constraint, SCORE_OF_CONSTRAINT);
        }
        Some(trouble)
    }

    pub(crate) fn guess_failed(&mut self, cover: &Cover, guess: CandidateId) {
        if let Some(cell) = cell_of(cover, guess) {
            self.scores[cell.index()] += 1.0;
            self.is_sorted = false;
            if let Some(digit) = cover.position_in(cell, guess)
                && let Some(score) = self.digit_scores.get_mut(digit)
            {
                *score += SCORE_OF_DIGIT;
            }
        }
        self.failures += 1;
        if self.failures == FAILURES_PER_HALVING {
            self.failures = 0;
            for score in &mut self.scores {
                *score /= 2.0;
            }
            // Which digit fails changes more quickly, as search moves through its tree.
            for score in &mut self.digit_scores {
                *score /= 4.0;
            }
        }
    }

    /// Each break adds 1, which is shared among the constraint's cells.
    pub(crate) fn constraint_broke(&mut self, cover: &Cover, constraint: GroupId, times: u32) {
        self.share(cover, constraint, times as f32);
    }

    fn share(&mut self, cover: &Cover, constraint: GroupId, score: f32) {
        let cells = cover.layers(constraint);
        for cell in cells {
            self.scores[cell.index()] += score / cells.len() as f32;
        }
        self.is_sorted = false;
    }

    /// The group to guess in: the one whose score, divided by its number of wrong choices, is
    /// highest. It is either a cell, or a digit with only two places in a house. Such a digit takes
    /// its score from the cell of one of those places.
    ///
    /// `choices_in` counts a group's open candidates, and gives [`NO_CHOICE`] or more if it needs
    /// none. `None` if no cell is open.
    pub(crate) fn pick(
        &mut self,
        cover: &Cover,
        choices_in: impl Fn(GroupId) -> u32,
        is_open: impl Fn(CandidateId) -> bool,
    ) -> Option<GroupId> {
        self.sort();
        let top_digit_score = self.digit_scores.iter().copied().fold(0.0, f32::max);
        let is_pair = |group| cover.kind(group) == GroupKind::Required && choices_in(group) == 2;
        let mut best = None;
        let mut best_worth = -1.0;
        for &cell in &self.cells {
            let score = self.scores[cell.index()];
            // The cells are sorted by score, so if this one cannot beat the best, no later one can.
            if score + top_digit_score <= best_worth {
                break;
            }
            let choices = choices_in(cell);
            if choices >= NO_CHOICE {
                continue;
            }
            // A group is down to one choice only if singles are turned off.
            if choices <= 1 {
                return Some(cell);
            }
            let mut score_with_digit = score;
            for (digit, &member) in cover.members(cell).iter().enumerate() {
                if !is_open(member) {
                    continue;
                }
                let worth = score + self.digit_scores.get(digit).unwrap_or(&0.0);
                score_with_digit = score_with_digit.max(worth);
                if worth <= best_worth {
                    continue;
                }
                let mut groups = cover.rival_groups_of(member).iter().copied();
                if let Some(pair) = groups.find(|&group| group != cell && is_pair(group)) {
                    best = Some(pair);
                    best_worth = worth;
                }
            }
            let worth = score_with_digit / (choices - 1) as f32;
            if worth > best_worth {
                best = Some(cell);
                best_worth = worth;
            }
        }
        best
    }

    fn sort(&mut self) {
        if self.is_sorted {
            return;
        }
        let score = |cell: &GroupId| self.scores[cell.index()];
        self.cells
            .sort_by(|one, other| score(other).total_cmp(&score(one)));
        self.is_sorted = true;
    }
}

fn cell_of(cover: &Cover, candidate: CandidateId) -> Option<GroupId> {
    let mut groups = cover.groups_of(candidate).iter().copied();
    groups.find(|&group| cover.kind(group) == GroupKind::Required)
}

#[cfg(test)]
mod tests {
    use sudonet_grid::{Constraint, Shape, Variant};

    use super::*;

    #[test]
    fn it_starts_in_a_constraint_and_moves_to_where_guesses_fail() {
        let shape = Shape::CLASSIC;
        let cage = Constraint::Cage(vec![40, 41], Some(10));
        let cover = Variant::new(shape, [cage]).unwrap().cover();
        let mut trouble = Trouble::for_search(&cover, Branch::Group).unwrap();
        assert_eq!(
            trouble.pick(&cover, |_| 9, |_| true),
            Some(GroupId::new(40))
        );

        for _ in 0..10 {
            trouble.guess_failed(&cover, shape.candidate(80, 1));
        }
        assert_eq!(
            trouble.pick(&cover, |_| 9, |_| true),
            Some(GroupId::new(80))
        );

        // A digit with two places, one of them in that cell, is a better guess than the cell.
        let digit = cover.groups_of(shape.candidate(80, 5))[1];
        let choices_in = |group| if group == digit { 2 } else { 9 };
        assert_eq!(trouble.pick(&cover, choices_in, |_| true), Some(digit));
    }

    #[test]
    fn plain_sudoku_keeps_no_scores() {
        assert!(Trouble::for_search(Shape::CLASSIC.cover(), Branch::Group).is_none());
    }
}
