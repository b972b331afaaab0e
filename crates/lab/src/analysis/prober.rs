//! Runs the probes of one analysis, which share its budget.
//!
//! A few probes take far longer than the rest. So each question goes in rounds: a probe that needs
//! more guesses than its round allows is put off, and each round allows more. If the budget runs
//! out, all the easy answers are known by then.

use std::ops::ControlFlow;
use std::pin::pin;
use std::time::{Duration, Instant};

use sudonet_grid::{Answer, AnyVerdict, Limit, Puzzle, Rules, Verdict};
use sudonet_runner::{Options, RuleList, Search, Solver};
use tokio::runtime::Runtime;

use crate::Error;

/// The guesses that a probe gets in the first round.
pub(super) const FIRST_EFFORT: u64 = 2000;
/// Each round allows this many times more, so the work that is done twice is a small share.
const EFFORT_GROWTH: u64 = 16;
/// How often the watcher is called during one long probe.
const WATCH_EVERY: Duration = Duration::from_millis(50);

/// What an analysis is working on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Whether there is no solution, one or several.
    Verdict,
    /// Which candidates are true in some solution.
    Candidates,
    /// Which clues are redundant.
    Redundant,
    /// Which clues clash.
    Clash,
}

/// How far an analysis has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// What it is working on.
    pub stage: Stage,
    /// How many of that stage's candidates or clues are settled.
    pub settled: usize,
    /// How many there are.
    pub total: usize,
}

pub(super) struct Prober<'a> {
    runtime: &'a Runtime,
    options: &'a Options,
    watch: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    progress: Progress,
    started: Instant,
    guesses_left: u64,
    limit: Option<Limit>,
    /// Kept because the next probe often has the same options and cover, and so the same network.
    latest: Option<KeptSolver>,
}

struct KeptSolver {
    options: Options,
    solver: Solver,
}

impl<'a> Prober<'a> {
    pub(super) fn new(
        runtime: &'a Runtime,
        options: &'a Options,
        watch: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Self {
        Self {
            runtime,
            options,
            watch,
            progress: Progress {
                stage: Stage::Verdict,
                settled: 0,
                total: 1,
            },
            started: Instant::now(),
            guesses_left: options.max_guesses,
            limit: None,
            latest: None,
        }
    }

    /// The budget that has run out, if one has.
    pub(super) fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// Whether no probe can run. With only the guesses gone, the rules may still answer one.
    pub(super) fn is_late(&self) -> bool {
        self.limit == Some(Limit::Time)
    }

    /// The guesses for each probe of the next round, unless a budget has run out.
    pub(super) fn effort_after(&self, effort: u64) -> Option<u64> {
        if self.limit.is_some() {
            return None;
        }
        Some(effort.saturating_mul(EFFORT_GROWTH).max(FIRST_EFFORT))
    }

    /// Tells the watcher how far a stage has come.
    pub(super) fn report(&mut self, stage: Stage, unknown: usize, total: usize) {
        self.progress = Progress {
            stage,
            settled: total - unknown,
            total,
        };
        if (self.watch)(self.progress).is_break() {
            self.limit = Some(Limit::Time);
        }
    }

    /// The puzzle's own verdict, by the caller's rules and with the whole budget.
    pub(super) fn verdict(&mut self, puzzle: &Puzzle) -> Result<Answer, Error> {
        self.report(Stage::Verdict, 1, 1);
        self.run(puzzle, self.options.clone())
    }

    /// What singles alone make of a puzzle.
    pub(super) fn without_search(&mut self, puzzle: &Puzzle) -> Result<Verdict, Error> {
        let mut options = self.probe_options(0);
        options.search = Search::None;
        Ok(self.run(puzzle, options)?.verdict)
    }

    /// Looks for any solution.
    pub(super) fn first(&mut self, puzzle: &Puzzle, effort: u64) -> Result<Verdict, Error> {
        let mut options = self.probe_options(effort);
        options.first = true;
        Ok(self.run(puzzle, options)?.verdict)
    }

    /// Finds whether there is just one solution.
    pub(super) fn solve(&mut self, puzzle: &Puzzle, effort: u64) -> Result<Verdict, Error> {
        Ok(self.run(puzzle, self.probe_options(effort))?.verdict)
    }

    /// Probes use only singles. The harder rules cost more than the few guesses that they save.
    fn probe_options(&self, effort: u64) -> Options {
        let mut options = self.options.clone();
        options.rules = RuleList::Only(Rules::SINGLES);
        options.max_guesses = effort;
        options
    }

    fn run(&mut self, puzzle: &Puzzle, mut options: Options) -> Result<Answer, Error> {
        let out_of_time = Answer::new(Verdict::Limit(Limit::Time), 0);
        let spent = self.started.elapsed();
        let time_left = self.options.timeout.map(|time| time.saturating_sub(spent));
        if self.is_late() || time_left == Some(Duration::ZERO) {
            self.limit = Some(Limit::Time);
            return Ok(out_of_time);
        }
        let has_all_guesses = options.max_guesses >= self.guesses_left;
        options.max_guesses = options.max_guesses.min(self.guesses_left);

        let mut kept = match self.latest.take() {
            Some(kept) if kept.options == options => kept,
            _ => KeptSolver {
                solver: Solver::new(puzzle.shape(), &options)?,
                options,
            },
        };
        kept.solver.set_timeout(time_left);
        let watched = self.solve_watched(&mut kept.solver, puzzle)?;
        let answer = watched.unwrap_or(out_of_time);
        self.latest = Some(kept);

        self.guesses_left = self.guesses_left.saturating_sub(answer.guesses);
        match answer.verdict.limit() {
            // Only this round's allowance ran out.
            Some(Limit::Guesses) if !has_all_guesses => {}
            Some(limit) => self.limit = Some(limit),
            None => {}
        }
        Ok(answer)
    }

    /// `None` if the watcher cancelled it.
    fn solve_watched(
        &mut self,
        solver: &mut Solver,
        puzzle: &Puzzle,
    ) -> Result<Option<Answer>, Error> {
        let runtime = self.runtime;
        runtime.block_on(async {
            let mut solve = pin!(solver.solve(puzzle));
            loop {
                if let Ok(answer) = tokio::time::timeout(WATCH_EVERY, &mut solve).await {
                    return Ok(Some(answer?));
                }
                if (self.watch)(self.progress).is_break() {
                    return Ok(None);
                }
            }
        })
    }
}
