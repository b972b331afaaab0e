//! How hard a puzzle is: the lowest rung that finishes it, and its score.
//!
//! The rules are monotone and know no positions, so neither the schedule nor a transposition or
//! relabelling can change a rating.

use std::time::{Duration, Instant};

use sudonet_coach::Score;
use sudonet_grid::{Problem, Puzzle, Rules, Rung, Shape, Verdict};
use sudonet_runner::{Engine, Options, RuleList, Search};

use crate::{Error, Worker};

/// What [`Rater::rate`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rating {
    /// The lowest rung that finishes the puzzle; `None` unless it has just one solution.
    pub rung: Option<Rung>,
    /// The puzzle's verdict.
    pub verdict: Verdict,
    /// How deep its trial and error goes: 0 if singles finish it, 1 if the rung of nets does, 2 if
    /// nested nets do, and otherwise 3. `None` with no rung, or if the time ran out first.
    pub depth: Option<u8>,
    /// The cost of the hardest step that a player cannot avoid. `None` with no rung, or if the
    /// time ran out.
    pub score: Option<Score>,
    /// How many cells are given.
    pub clues: usize,
    /// How many candidates are live once the clues have ruled out their neighbours, clues included.
    pub candidates: usize,
}

/// Rates plain puzzles of one shape, and variants of any.
#[derive(Debug)]
pub struct Rater {
    ladder: Vec<(Rung, Worker)>,
    /// Searches in variants. The ladder's own search may be on `lanes`, which cannot.
    variant_search: Worker,
    /// How to search where there are constraints, on which `direct` is far slower than worlds.
    on_worlds: Options,
    nested: Worker,
    timeout: Option<Duration>,
}

impl Rater {
    /// Takes the engine, which must have every rule, and the search and budgets from `options`.
    /// The timeout covers all the rungs of one puzzle.
    pub fn new(shape: Shape, options: &Options) -> Result<Self, Error> {
        let mut options = options.clone();
        // A rating must know that there is only one solution.
        options.first = false;
        let variant_search = Worker::new(shape, &options)?;
        let mut on_worlds = options.clone();
        if options.engine == Engine::Direct && options.search != Search::None {
            on_worlds.engine = Engine::Network;
            on_worlds.search = Search::Worlds;
            on_worlds.rules = RuleList::Default;
        }
        let mut ladder = Vec::new();
        for &rung in Rung::ALL {
            ladder.push((rung, worker_for(rung, shape, &options)?));
        }
        Ok(Self {
            ladder,
            variant_search,
            on_worlds,
            nested: worker_for(Rung::NestedNets, shape, &options)?,
            timeout: options.timeout,
        })
    }

    /// Climbs the rungs until one gives a verdict.
    pub fn rate(&mut self, puzzle: &Puzzle) -> Result<Rating, Error> {
        // Holding the problem keeps a variant's cover alive, so that no rung builds it again.
        let problem = Problem::from(puzzle);
        let started = Instant::now();
        let deadline = self
            .timeout
            .and_then(|timeout| started.checked_add(timeout));

        let Climb {
            verdict,
            rung,
            last_start,
        } = self.climb(puzzle, deadline)?;
        let depth = match rung {
            None => None,
            Some(Rung::Singles) => Some(0),
            Some(Rung::Search) => self.depth_beyond_nets(&last_start, deadline)?,
            Some(_) => Some(1),
        };
        let score = match &verdict {
            _ if rung == Some(Rung::Search) => Some(Score::beyond_nets(depth == Some(3))),
            Verdict::Solved { grid, .. } => sudonet_coach::score(&problem, grid, deadline),
            _ => None,
        };

        Ok(Rating {
            rung,
            verdict,
            depth,
            score,
            clues: puzzle.clues().filled().count(),
            candidates: problem.marks_after_clues().live().count(),
        })
    }

    fn climb(&mut self, puzzle: &Puzzle, deadline: Option<Instant>) -> Result<Climb, Error> {
        let mut climb = Climb {
            verdict: Verdict::Stalled(puzzle.seeds()),
            rung: None,
            last_start: puzzle.clone(),
        };
        for (rung, worker) in &mut self.ladder {
            let Verdict::Stalled(marks) = &climb.verdict else {
                break;
            };
            // Each rung goes on from the marks of the one below, which it would reach anyway.
            if *rung != Rung::Singles {
                climb.last_start = puzzle.narrowed_to(marks);
            }
            let mut constraint_search;
            let worker = if *rung != Rung::Search || puzzle.variant().is_none() {
                worker
            } else if puzzle.cover().constraints().is_empty() {
                &mut self.variant_search
            } else {
                constraint_search = Worker::new(puzzle.shape(), &self.on_worlds)?;
                &mut constraint_search
            };
            worker.solver.set_timeout(time_until(deadline));
            climb.verdict = worker.solve(&climb.last_start)?.verdict;
            if let Verdict::Solved { .. } = climb.verdict {
                climb.rung = Some(*rung);
            }
        }
        Ok(climb)
    }

    /// The depth of a puzzle that nets have left stalled.
    fn depth_beyond_nets(
        &mut self,
        stalled: &Puzzle,
        deadline: Option<Instant>,
    ) -> Result<Option<u8>, Error> {
        self.nested.solver.set_timeout(time_until(deadline));
        let verdict = match self.nested.solve(stalled) {
            Ok(answer) => answer.verdict,
            // The puzzle is too large for nested nets.
            Err(Error::Solver(sudonet_runner::Error::Unsupported(_))) => return Ok(None),
            Err(fault) => return Err(fault),
        };
        Ok(match verdict {
            Verdict::Solved { .. } => Some(2),
            Verdict::Stalled(_) => Some(3),
            _ => None,
        })
    }
}

/// Where a climb of the rungs ended.
struct Climb {
    verdict: Verdict,
    /// The rung that solved the puzzle, if one did.
    rung: Option<Rung>,
    /// The puzzle as the last rung was given it.
    last_start: Puzzle,
}

fn worker_for(rung: Rung, shape: Shape, options: &Options) -> Result<Worker, Error> {
    let mut options = options.clone();
    if rung == Rung::Search {
        options.rules = RuleList::Only(Rules::SINGLES);
        if options.engine == Engine::Direct {
            options = options.on_fastest_engine(shape);
        }
    } else {
        options.rules = RuleList::Only(rung.rules());
        options.search = Search::None;
    }
    Worker::new(shape, &options)
}

fn time_until(deadline: Option<Instant>) -> Option<Duration> {
    deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
}
