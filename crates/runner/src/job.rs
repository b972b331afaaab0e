//! One problem's part in a search on worlds: its untried choices, and how many it may try at once.
//!
//! Trying many choices at once pays when most of them must be tried anyway. It is wasted when the
//! first leads straight to a solution. So a job starts narrow, and widens as its branches end.

use std::time::Duration;

use sudonet_direct::descent::Guess;
use sudonet_grid::search::{Budget, End, Finding};
use sudonet_grid::{Limit, Marks};
use sudonet_worlds::World;

use crate::plunge::Untried;
use crate::trouble::Trouble;

/// How many worlds a job may have in one run, at first.
const FIRST_WIDTH: usize = 32;
/// How many more it may have for each branch that has ended.
const WIDTH_PER_END: usize = 16;
/// The same two numbers for a job that picks by trouble. It stays narrow for longer, because it
/// picks badly until some of its guesses have failed.
const FIRST_WIDTH_BY_TROUBLE: usize = 8;
const WIDTH_PER_END_BY_TROUBLE: usize = 4;
/// After this many guesses, such a job starts again with what it has learned. Its first guesses
/// shape its whole tree, and it made them before it knew where the trouble was.
const FIRST_RESTART: u64 = 4000;
/// It starts again each time its guesses have grown by this factor. So each try is allowed more
/// than all the earlier ones together, and one of them finishes.
const RESTART_GROWTH: u64 = 4;
const WIDTH_AFTER_RESTART: usize = 64;
/// A job whose stack holds more marks than this, and none of whose branches has ended yet, tries
/// only one world in each run. Each world that stalls would add to the stack.
const MOST_STACKED_MARKS: usize = 1 << 27;

/// One problem's search.
pub(crate) struct Job<'a> {
    pub(crate) seeds: &'a Marks,
    /// A stack: depth-first search would try the last one next.
    pub(crate) untried: Vec<Untried>,
    /// How many worlds it may have in one run.
    width: usize,
    has_widened: bool,
    /// Where its guesses have failed, if that is how it picks the next.
    pub(crate) trouble: Option<Trouble>,
    /// The marks that its seeds stalled at, if it may start again from them.
    pub(crate) root: Option<World>,
    /// After how many guesses it next starts again.
    next_restart: u64,
    /// A solution that it found before it started again. It is not counted a second time.
    pub(crate) found_before: Option<Marks>,
    /// For how many runs in a row its deepest world has stalled, and not broken or been solved.
    pub(crate) calm_runs: u32,
    /// Its share of the time of the runs so far.
    pub(crate) time: Duration,
    pub(crate) finding: Finding<Marks>,
}

/// A world of one run: some marks, and the guess to make on them.
pub(crate) struct Trial {
    pub(crate) world: World,
    /// Only a problem's first world has no guess.
    pub(crate) guess: Option<Guess>,
}

impl<'a> Job<'a> {
    pub(crate) fn new(seeds: &'a Marks, trouble: Option<Trouble>) -> Self {
        let width = match trouble {
            Some(_) => FIRST_WIDTH_BY_TROUBLE,
            None => FIRST_WIDTH,
        };
        Self {
            seeds,
            untried: vec![Untried::new(World::new(seeds), None)],
            width,
            has_widened: false,
            trouble,
            root: None,
            next_restart: FIRST_RESTART,
            found_before: None,
            calm_runs: 0,
            time: Duration::ZERO,
            finding: Finding::NOTHING,
        }
    }

    /// Adds up to `room` worlds to the next run, with the top of its stack last. If its budget has
    /// run out, the job ends instead.
    pub(crate) fn add_trials(&mut self, budget: &Budget, room: usize, trials: &mut Vec<Trial>) {
        // The first world only runs the rules, so it costs no guess and is always tried.
        let is_root = matches!(self.untried[..], [Untried { guess: None, .. }]);
        if !is_root && let Some(limit) = self.limit_reached(budget) {
            self.end(End::Limit(limit));
            return;
        }
        let taken = self.untried.len().min(room).min(self.most_worlds(budget));
        let kept = self.untried.len() - taken;
        for untried in self.untried.drain(kept..) {
            if !is_root && !untried.is_resumed {
                self.finding.guesses += 1;
            }
            trials.push(Trial {
                world: untried.world(),
                guess: untried.guess,
            });
        }
    }

    fn limit_reached(&self, budget: &Budget) -> Option<Limit> {
        // The guess of an unfinished world has been paid for already.
        let is_next_free = self.untried.last().is_some_and(|next| next.is_resumed);
        if budget.time_left(self.time) == Some(Duration::ZERO) {
            Some(Limit::Time)
        } else if self.finding.guesses_left(budget) == 0 && !is_next_free {
            Some(Limit::Guesses)
        } else {
            None
        }
    }

    /// How many worlds it may have in the next run.
    fn most_worlds(&self, budget: &Budget) -> usize {
        let candidates = self.seeds.beliefs().len();
        let stacked_marks = self.untried.len().saturating_mul(candidates);
        if stacked_marks > MOST_STACKED_MARKS && !self.has_widened {
            return 1;
        }
        // A solution may lie many guesses deep. Leave enough guesses for that many more runs, or
        // a small budget would all go on breadth and never reach one.
        let likely_depth = 4 * candidates.isqrt().max(1);
        let affordable = self.guesses_left(budget) / likely_depth;
        affordable.clamp(1, self.width)
    }

    pub(crate) fn guesses_left(&self, budget: &Budget) -> usize {
        usize::try_from(self.finding.guesses_left(budget)).unwrap_or(usize::MAX)
    }

    /// Stacks a world that ran out of hops, for the next run to go on with.
    pub(crate) fn resume(&mut self, unfinished: World, guess: Option<Guess>) {
        self.untried.push(Untried::resumed(unfinished, guess));
    }

    /// If it is time to start again, drops the untried choices and returns the marks to start from.
    /// It never is after a second solution, because it remembers only the first.
    pub(crate) fn restart(&mut self) -> Option<World> {
        if self.finding.guesses < self.next_restart || self.finding.solutions > 1 || self.is_done()
        {
            return None;
        }
        let root = self.root.clone()?;
        self.next_restart = self.finding.guesses.saturating_mul(RESTART_GROWTH);
        self.found_before = self.finding.first_two[0].clone();
        self.width = WIDTH_AFTER_RESTART;
        self.untried.clear();
        Some(root)
    }

    /// Notes that a branch has ended, in a solution or a contradiction.
    pub(crate) fn widen(&mut self) {
        self.has_widened = true;
        self.width += match self.trouble {
            Some(_) => WIDTH_PER_END_BY_TROUBLE,
            None => WIDTH_PER_END,
        };
    }

    /// Gives up the untried choices, and says why.
    pub(crate) fn end(&mut self, end: End) {
        self.untried = Vec::new();
        self.finding.end = end;
    }

    pub(crate) fn is_done(&self) -> bool {
        self.untried.is_empty()
    }
}
