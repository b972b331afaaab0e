//! Search's depth-first part, in place on one board.
//!
//! The runner picks where to guess, and keeps the budgets. Through [`solve`](crate::solve) each guess
//! would cost a pass over the whole cover, many times the work of the guess itself.

use sudonet_grid::{CandidateId, Cover, GroupId, Marks, Reason, Rules, Stats};

pub use crate::board::NO_CHOICE;
use crate::board::{Board, State};

/// A candidate, and the value to try for it.
pub type Guess = (CandidateId, bool);

/// The choices that are still to be tried below some marks.
pub struct Descent<'a> {
    board: Board<'a>,
    /// The first `depth` are the way to the latest guess. The rest are kept for their memory.
    levels: Vec<Level>,
    depth: usize,
}

struct Level {
    stalled: State,
    /// The next to try is last.
    untried: Vec<Guess>,
}

impl<'a> Descent<'a> {
    /// Starts with one guess on marks at which the rules have stalled. Of the rules it runs only singles.
    pub fn new(cover: &'a Cover, rules: Rules, stalled: &Marks, guess: Guess) -> Self {
        let mut board = Board::new(cover, rules.intersection(Rules::SINGLES), stalled);
        let untried = board.settle().map_or(Vec::new(), |()| vec![guess]);
        Self { levels: vec![Level { stalled: board.state.clone(), untried }], board, depth: 1 }
    }

    /// Whether every choice has been tried.
    pub fn is_done(&mut self) -> bool {
        while self.depth > 0 && self.levels[self.depth - 1].untried.is_empty() {
            self.depth -= 1;
        }
        self.depth == 0
    }

    /// Tries the next guess, and returns whether it gave a solution. On a stall, `pick` chooses a
    /// group by each one's count of choices; with none, the first open candidate is tried both ways.
    #[inline]
    pub fn step(&mut self, pick: impl Fn(&[u32]) -> Option<GroupId>) -> bool {
        let Some(level) = self.levels[..self.depth].last_mut() else { return false };
        let Some((candidate, truth)) = level.untried.pop() else { return false };
        self.board.restore(&level.stalled);
        self.board.decide(candidate, truth, Reason::Clue);
        if self.board.settle().is_err() {
            return false;
        }
        let state = &self.board.state;
        if self.depth == self.levels.len() {
            self.levels.push(Level { stalled: state.clone(), untried: Vec::new() });
        }
        let next = &mut self.levels[self.depth];
        match pick(&state.choices) {
            Some(group) => next.untried.extend(state.open_in(self.board.cover, group).map(|member| (member, true))),
            None => match state.open().next() {
                Some(free) => next.untried.extend([(free, true), (free, false)]),
                None => return true,
            },
        }
        next.untried.reverse();
        next.stalled.restore(state);
        self.depth += 1;
        false
    }

    /// The marks after the latest step.
    pub fn marks(&self) -> Marks {
        self.board.state.marks(self.board.cover)
    }

    /// Gives up the untried choice that is nearest the root, with the marks that it is made on.
    pub fn split_off(&mut self) -> Option<(Marks, Guess)> {
        let level = self.levels[..self.depth].iter_mut().find(|level| !level.untried.is_empty())?;
        Some((level.stalled.marks(self.board.cover), level.untried.remove(0)))
    }

    /// What it has decided so far.
    pub fn stats(&self) -> Stats {
        let mut stats = Stats::default();
        stats.decided = self.board.decided;
        stats
    }
}
