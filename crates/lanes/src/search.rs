//! One puzzle's depth-first search, a step at a time, so that 256 of them can share the lanes.

use std::time::Instant;

use fearless_simd::Simd;
use sudonet_grid::Limit;
use sudonet_grid::search::End;

use crate::board::Board;
use crate::branch::Guess;
use crate::plan::{Finding, Plan};
use crate::settle::settle;

/// The clock is read after the first guess, and then once in this many.
const CLOCK_PERIOD: u64 = 64;

/// The choices that a puzzle has yet to try.
#[derive(Default)]
pub(crate) struct Search {
    /// For each guess on the way here, the board on which it is false.
    untried: Vec<Board>,
}

impl Search {
    /// Replaces a board with the next one to run the rules on. The board went quiet if it is
    /// `sound`, and broke if not.
    ///
    /// Returns false if there is no next board, because the finding is complete.
    #[inline(always)]
    pub(crate) fn step<S: Simd>(
        &mut self,
        simd: S,
        board: &mut Board,
        sound: bool,
        plan: &Plan,
        finding: &mut Finding,
    ) -> bool {
        let guess = if sound {
            Guess::choose(simd, board)
        } else {
            None
        };
        if let Some(guess) = guess {
            if !plan.search {
                self.end(finding, End::Stalled(board.to_marks()));
                return false;
            }
            let mut otherwise = *board;
            guess.rule_out(&mut otherwise);
            self.untried.push(otherwise);
            guess.place(simd, board);
        } else {
            if sound {
                finding.add_solution(
                    #[inline(always)]
                    || board.to_grid(simd),
                );
            }
            let Some(next) = self.untried.pop() else {
                return false;
            };
            if sound && finding.has_enough(&plan.budget) {
                self.end(finding, End::Enough);
                return false;
            }
            *board = next;
        }
        if finding.guesses_left(&plan.budget) == 0 {
            self.end(finding, End::Limit(Limit::Guesses));
            return false;
        }
        finding.guesses += 1;
        true
    }

    /// Takes every remaining step without the lanes.
    #[inline(always)]
    pub(crate) fn finish<S: Simd>(
        &mut self,
        simd: S,
        mut board: Board,
        plan: &Plan,
        finding: &mut Finding,
    ) {
        let deadline = plan.budget.deadline(Instant::now());
        loop {
            let is_clock_due = finding.guesses % CLOCK_PERIOD == 1;
            if is_clock_due && deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                self.end(finding, End::Limit(Limit::Time));
                return;
            }
            let sound = settle(simd, &mut board, plan.locked);
            if !self.step(simd, &mut board, sound, plan, finding) {
                return;
            }
        }
    }

    /// Gives up the untried choices, and says why.
    fn end(&mut self, finding: &mut Finding, end: End) {
        self.untried.clear();
        finding.end = end;
    }
}
