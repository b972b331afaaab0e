//! Search's depth-first part, in place on one board.
//!
//! The runner picks where to guess, and keeps the budgets. Through [`solve`](crate::solve) each guess
//! would cost a pass over the whole cover, many times the work of the guess itself.

use sudonet_grid::{CandidateId, Cover, GroupId, Marks, Reason, Rule, Rules, Stats};

pub use crate::board::NO_CHOICE;
use crate::board::{Board, State};
use crate::shortcut::Shortcut;

/// A candidate, and the value to try for it.
pub type Guess = (CandidateId, bool);

/// What one descent may spend on snapshots. A deeper one takes fewer, and replays its guesses from them.
const SNAPSHOT_BYTES: usize = 32 << 20;

/// The choices that are still to be tried below some marks.
pub struct Descent<'a> {
    board: Board<'a>,
    /// The first `depth` are the way to the latest guess. The rest are kept for their memory.
    levels: Vec<Level>,
    depth: usize,
    /// The stalled marks of every `stride`th level.
    snapshots: Vec<State>,
    stride: usize,
    /// The level whose stalled marks the board holds, if any.
    at: Option<usize>,
    /// One for each level, if the cover is one that gains by them; otherwise none.
    shortcuts: Vec<Shortcut>,
}

struct Level {
    tried: Guess,
    /// The next to try is last.
    untried: Vec<Guess>,
}

impl<'a> Descent<'a> {
    /// Starts with one guess on marks at which the rules have stalled. Of the rules it runs only singles.
    pub fn new(cover: &'a Cover, rules: Rules, stalled: &Marks, guess: Guess) -> Self {
        let mut board = Board::new(cover, rules.intersection(Rules::SINGLES), stalled);
        let levels = vec![Level {
            tried: guess,
            untried: board.settle().map_or(Vec::new(), |()| vec![guess]),
        }];
        let stride = (board.state.bytes() * board.state.open().count() / SNAPSHOT_BYTES + 1)
            .next_power_of_two();
        let mut shortcuts = Vec::new();
        if Shortcut::serves(cover, rules) {
            shortcuts.push(Shortcut::START);
        }
        Self {
            shortcuts,
            snapshots: vec![board.state.clone()],
            board,
            levels,
            depth: 1,
            stride,
            at: Some(0),
        }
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
        let Some(guess) = self.levels[..self.depth]
            .last_mut()
            .and_then(|level| level.untried.pop())
        else {
            return false;
        };
        self.go_to(self.depth - 1);
        (self.levels[self.depth - 1].tried, self.at) = (guess, None);
        let singles_before = self.singles();
        self.board.decide(guess.0, guess.1, Reason::Clue);
        if self.board.settle().is_err() {
            return false;
        }
        if self.depth == self.levels.len() {
            self.levels.push(Level {
                tried: guess,
                untried: Vec::new(),
            });
        }
        let picked = if self.shortcuts.is_empty() {
            pick(&self.board.state.choices)
        } else {
            self.pick_by_shortcut(guess.0, singles_before, pick)
        };
        let (state, untried) = (&self.board.state, &mut self.levels[self.depth].untried);
        match picked {
            Some(group) => untried.extend(
                state
                    .open_in(self.board.cover, group)
                    .map(|member| (member, true)),
            ),
            None => match state.open().next() {
                Some(free) => untried.extend([(free, true), (free, false)]),
                None => return true,
            },
        }
        untried.reverse();
        if self.depth.is_multiple_of(self.stride) {
            match self.snapshots.get_mut(self.depth / self.stride) {
                Some(snapshot) => snapshot.restore(state),
                None => self.snapshots.push(state.clone()),
            }
        }
        (self.at, self.depth) = (Some(self.depth), self.depth + 1);
        false
    }

    /// How many singles it has placed, on a cover with no cells.
    #[inline]
    fn singles(&self) -> u64 {
        self.board.decided[Reason::Rule(Rule::HiddenSingle).index()]
    }

    /// Picks for the level below the latest guess, by what was known at the guess's own.
    #[cold]
    fn pick_by_shortcut(
        &mut self,
        guess: CandidateId,
        singles_before: u64,
        pick: impl Fn(&[u32]) -> Option<GroupId>,
    ) -> Option<GroupId> {
        let choices = &self.board.state.choices;
        let mut shortcut = self.shortcuts[self.depth - 1];
        if self.singles() == singles_before {
            shortcut.after_guess(self.board.cover, guess, choices);
        } else {
            shortcut.after_singles();
        }
        let picked = shortcut.pick(choices, pick);
        self.shortcuts.truncate(self.depth);
        self.shortcuts.push(shortcut);
        picked
    }

    /// Changes which of the deepest untried choices comes next, for a search that wants a random solution.
    pub fn rotate_choices(&mut self, turn: usize) {
        let untried = &mut self.levels[self.depth.saturating_sub(1)].untried;
        let by = turn % untried.len().max(1);
        untried.rotate_left(by);
    }

    /// Puts a level's stalled marks on the board.
    #[inline]
    fn go_to(&mut self, level: usize) {
        if self.at.replace(level) != Some(level) {
            self.board.restore(&self.snapshots[level / self.stride]);
            for &Level {
                tried: (candidate, truth),
                ..
            } in &self.levels[level / self.stride * self.stride..level]
            {
                self.board.decide(candidate, truth, Reason::Clue);
                self.board.settle().expect("it stalled here before");
            }
        }
    }

    /// The marks after the latest step.
    pub fn marks(&self) -> Marks {
        self.board.state.marks(self.board.cover)
    }

    /// Gives up the untried choice that is nearest the root, with the marks that it is made on.
    pub fn split_off(&mut self) -> Option<(Marks, Guess)> {
        let level = self.levels[..self.depth]
            .iter()
            .position(|level| !level.untried.is_empty())?;
        self.go_to(level);
        Some((self.marks(), self.levels[level].untried.remove(0)))
    }

    /// What it has decided so far.
    pub fn stats(&self) -> Stats {
        let mut stats = Stats::default();
        stats.decided = self.board.decided;
        stats
    }
}
