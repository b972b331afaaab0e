//! The depth-first part of a search, done in place on one board.
//!
//! `sudonet-runner` picks where to guess, and keeps the budgets. It could call
//! [`solve`](crate::solve) for each guess, but that makes a pass over the whole cover, which is
//! many times the work of the guess itself.

use sudonet_grid::{CandidateId, Contradiction, Cover, GroupId, Marks, Reason, Rule, Rules, Stats};

pub use crate::board::NO_CHOICE;
use crate::board::{Board, State};
use crate::shortcut::Shortcut;

/// A candidate, and the value to try for it.
pub type Guess = (CandidateId, bool);

/// The memory that one descent may spend on snapshots. If a snapshot for each level would not fit,
/// it keeps one for every few levels, and replays the guesses in between.
const SNAPSHOT_BYTES: usize = 32 << 20;

/// The choices that are still to be tried below some marks.
pub struct Descent<'a> {
    board: Board<'a>,
    /// The first `depth` lead to the latest guess. The rest are kept to reuse their allocations.
    levels: Vec<Level>,
    depth: usize,
    /// The stalled marks of every `stride`th level.
    snapshots: Vec<State>,
    stride: usize,
    /// The level whose stalled marks the board holds, if any.
    at: Option<usize>,
    /// One for each level if [`Shortcut::serves`] the cover, and otherwise none.
    shortcuts: Vec<Shortcut>,
}

/// What came of one guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The board holds a solution.
    Solved,
    /// Singles stalled, or there was no guess left to make.
    Stalled,
    /// The guess on this candidate led to a contradiction.
    Failed(CandidateId, Contradiction),
}

/// The marks at which singles have stalled, for whoever picks the next guess.
#[derive(Clone, Copy)]
pub struct Stall<'a>(&'a State);

impl<'a> Stall<'a> {
    /// Each group's count of choices. It is [`NO_CHOICE`] or more if the group needs none.
    #[inline]
    pub fn choices(self) -> &'a [u32] {
        &self.0.choices
    }

    /// Whether a candidate is undecided.
    #[inline]
    pub fn is_open(self, candidate: CandidateId) -> bool {
        self.0.is_open(candidate)
    }
}

struct Level {
    tried: Guess,
    /// The next to try is last.
    untried: Vec<Guess>,
}

impl<'a> Descent<'a> {
    /// Starts with one guess on marks at which the rules have stalled. Of the rules it runs only
    /// singles.
    pub fn new(cover: &'a Cover, rules: Rules, stalled: &Marks, guess: Guess) -> Self {
        let mut board = Board::new(cover, rules.intersection(Rules::SINGLES), stalled);
        let untried = if board.settle().is_ok() {
            vec![guess]
        } else {
            Vec::new()
        };
        let levels = vec![Level {
            tried: guess,
            untried,
        }];
        // Each level decides at least one open candidate.
        let most_levels = board.state.open().count();
        let stride = (board.state.bytes() * most_levels / SNAPSHOT_BYTES + 1).next_power_of_two();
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

    /// Tries the next guess.
    ///
    /// If singles stall after it, `pick` chooses the group whose candidates are tried next. If it
    /// chooses none, the first open candidate is tried both ways.
    #[inline]
    pub fn step(&mut self, pick: impl Fn(Stall<'_>) -> Option<GroupId>) -> Step {
        let Some(level) = self.levels[..self.depth].last_mut() else {
            return Step::Stalled;
        };
        let Some(guess) = level.untried.pop() else {
            return Step::Stalled;
        };
        let (candidate, truth) = guess;
        self.go_to(self.depth - 1);
        self.levels[self.depth - 1].tried = guess;
        self.at = None;
        let singles_before = self.singles();
        self.board.decide(candidate, truth, Reason::Clue);
        if let Err(contradiction) = self.board.settle() {
            return Step::Failed(candidate, contradiction);
        }

        if self.depth == self.levels.len() {
            self.levels.push(Level {
                tried: guess,
                untried: Vec::new(),
            });
        }
        let picked = if self.shortcuts.is_empty() {
            pick(Stall(&self.board.state))
        } else {
            self.pick_by_shortcut(candidate, singles_before, pick)
        };
        let state = &self.board.state;
        let untried = &mut self.levels[self.depth].untried;
        if let Some(group) = picked {
            let members = state.open_in(self.board.cover, group);
            untried.extend(members.map(|member| (member, true)));
        } else if let Some(free) = state.open().next() {
            untried.extend([(free, true), (free, false)]);
        } else {
            return Step::Solved;
        }
        untried.reverse();
        self.go_deeper();
        Step::Stalled
    }

    /// Makes the marks on the board those of a new level, with a snapshot if one is due.
    #[inline]
    fn go_deeper(&mut self) {
        if self.depth.is_multiple_of(self.stride) {
            let state = &self.board.state;
            match self.snapshots.get_mut(self.depth / self.stride) {
                Some(snapshot) => snapshot.restore(state),
                None => self.snapshots.push(state.clone()),
            }
        }
        self.at = Some(self.depth);
        self.depth += 1;
    }

    /// How many singles it has placed. A shortcut serves only covers with no cells, where every
    /// single is a hidden one.
    #[inline]
    fn singles(&self) -> u64 {
        self.board.decided[Reason::Rule(Rule::HiddenSingle).index()]
    }

    /// Picks a group for the new level, starting from the shortcut of the level above it.
    #[cold]
    fn pick_by_shortcut(
        &mut self,
        guess: CandidateId,
        singles_before: u64,
        pick: impl Fn(Stall<'_>) -> Option<GroupId>,
    ) -> Option<GroupId> {
        let choices = &self.board.state.choices;
        let mut shortcut = self.shortcuts[self.depth - 1];
        if self.singles() == singles_before {
            shortcut.after_guess(self.board.cover, guess, choices);
        } else {
            shortcut.after_singles();
        }
        let picked = shortcut.pick(choices, || pick(Stall(&self.board.state)));
        self.shortcuts.truncate(self.depth);
        self.shortcuts.push(shortcut);
        picked
    }

    /// Changes which of the deepest untried choices comes next, for a search that wants a random
    /// solution.
    pub fn rotate_choices(&mut self, turn: usize) {
        let untried = &mut self.levels[self.depth.saturating_sub(1)].untried;
        let by = turn % untried.len().max(1);
        untried.rotate_left(by);
    }

    /// Puts a level's stalled marks on the board.
    #[inline]
    fn go_to(&mut self, level: usize) {
        if self.at == Some(level) {
            return;
        }
        self.at = Some(level);
        let snapshot = level / self.stride;
        self.board.restore(&self.snapshots[snapshot]);
        for replayed in &self.levels[snapshot * self.stride..level] {
            let (candidate, truth) = replayed.tried;
            self.board.decide(candidate, truth, Reason::Clue);
            self.board.settle().expect("it stalled here before");
        }
    }

    /// The marks after the latest step.
    pub fn marks(&self) -> Marks {
        self.board.state.marks(self.board.cover)
    }

    /// Hands over the untried choice that is nearest the root, with the marks that it is made on,
    /// so that another worker can search below it.
    pub fn split_off(&mut self) -> Option<(Marks, Guess)> {
        let level = self.levels[..self.depth]
            .iter()
            .position(|level| !level.untried.is_empty())?;
        self.go_to(level);
        let guess = self.levels[level].untried.remove(0);
        Some((self.marks(), guess))
    }

    /// What it has decided so far.
    pub fn stats(&self) -> Stats {
        let mut stats = Stats::default();
        stats.decided = self.board.decided;
        stats
    }
}
