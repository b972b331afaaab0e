//! One puzzle's depth-first search, a step at a time, so that 256 of them can share the lanes.

use std::time::Instant;

use fearless_simd::Simd;
use sudonet_grid::Limit;

use crate::board::Board;
use crate::branch::Guess;
use crate::settle::settle;
use crate::{End, Finding, Plan};

/// How many guesses pass between looks at the clock, which start with the first.
const CLOCK_PERIOD: u64 = 64;

/// The choices that a puzzle has yet to try.
#[derive(Default)]
pub(crate) struct Search {
    /// For each guess on the way here, the board on which it is false.
    untried: Vec<Board>,
}

impl Search {
    /// Takes a board that went quiet, or that broke if not `sound`, and replaces it with the next
    /// to run the rules on. Returns false instead once the finding is complete.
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
                return self.end(finding, End::Stalled(board.to_marks()));
            }
            let mut otherwise = *board;
            guess.rule_out(&mut otherwise);
            self.untried.push(otherwise);
            guess.place(simd, board);
        } else {
            if sound {
                record(simd, board, finding);
            }
            let Some(next) = self.untried.pop() else {
                return false;
            };
            if sound && finding.solutions >= plan.solution_limit {
                return self.end(finding, End::Enough);
            }
            *board = next;
        }
        if finding.guesses == plan.max_guesses {
            return self.end(finding, End::Limit(Limit::Guesses));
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
        let deadline = plan
            .timeout
            .and_then(|timeout| Instant::now().checked_add(timeout));
        loop {
            if finding.guesses % CLOCK_PERIOD == 1
                && deadline.is_some_and(|deadline| Instant::now() >= deadline)
            {
                self.end(finding, End::Limit(Limit::Time));
                return;
            }
            let sound = settle(simd, &mut board, plan.locked);
            if !self.step(simd, &mut board, sound, plan, finding) {
                return;
            }
        }
    }

    /// Gives up the untried choices. Returns false, as [`Search::step`] then must.
    fn end(&mut self, finding: &mut Finding, end: End) -> bool {
        self.untried.clear();
        finding.end = end;
        false
    }
}

#[inline(always)]
fn record<S: Simd>(simd: S, solved: &Board, finding: &mut Finding) {
    finding.solutions += 1;
    match finding.solutions {
        1 => finding.first = Some(solved.to_grid(simd)),
        2 => finding.second = Some(solved.to_grid(simd)),
        _ => {}
    }
}
