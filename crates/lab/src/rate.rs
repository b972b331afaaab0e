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
    /// How deep its trial and error goes: 0 if singles finish it, 1 if the rung of nets does, 2 if nested
    /// nets do, and otherwise 3. `None` with no rung, or if the time ran out before it was known.
    #[doc(hidden)]
    pub depth: Option<u8>,
    /// The cost of the hardest step that a player cannot avoid. `None` with no rung, or if the time ran out.
    #[doc(hidden)]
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
    /// The top rung of a variant, which `lanes` cannot take.
    variant_search: Worker,
    nested: Worker,
    timeout: Option<Duration>,
}

impl Rater {
    /// Takes the engine, which must have every rule, and the search and budgets from `options`.
    /// The timeout covers all the rungs of one puzzle.
    pub fn new(shape: Shape, options: &Options) -> Result<Self, Error> {
        let worker = |rung: Rung| {
            let mut options = options.clone();
            options.first = false;
            if rung == Rung::Search {
                options.rules = RuleList::Only(Rules::SINGLES);
                if options.engine == Engine::Direct {
                    options = options.on_fastest_engine(shape);
                }
            } else {
                (options.rules, options.search) = (RuleList::Only(rung.rules()), Search::None);
            }
            Ok((rung, Worker::new(shape, &options)?))
        };
        let mut searching = options.clone();
        searching.first = false;
        Ok(Self {
            variant_search: Worker::new(shape, &searching)?,
            ladder: Rung::ALL
                .iter()
                .copied()
                .map(worker)
                .collect::<Result<_, Error>>()?,
            nested: worker(Rung::NestedNets)?.1,
            timeout: options.timeout,
        })
    }

    /// Climbs the rungs until one gives a verdict.
    pub fn rate(&mut self, puzzle: &Puzzle) -> Result<Rating, Error> {
        let (mut verdict, mut rung) = (Verdict::Stalled(puzzle.seeds()), None);
        // Holding a variant's cover spares each rung from building it.
        let problem = Problem::from(puzzle);
        let (shape, started, mut last_stall) = (puzzle.shape(), Instant::now(), None);
        let time_left = || {
            self.timeout
                .map(|timeout| timeout.saturating_sub(started.elapsed()))
        };
        for (tried, worker) in &mut self.ladder {
            let Verdict::Stalled(marks) = &verdict else {
                break;
            };
            // Each rung goes on from the marks of the one below, which it would reach anyway.
            let narrowed = (*tried != Rung::Singles).then(|| puzzle.narrowed_to(marks));
            let is_searched_variant = *tried == Rung::Search && puzzle.variant().is_some();
            let worker = if is_searched_variant {
                &mut self.variant_search
            } else {
                worker
            };
            worker.solver.set_timeout(time_left());
            verdict = worker.solve(narrowed.as_ref().unwrap_or(puzzle))?.verdict;
            rung = matches!(verdict, Verdict::Solved { .. }).then_some(*tried);
            last_stall = narrowed;
        }
        let depth = match (rung, &last_stall) {
            (Some(Rung::Search), Some(stalled)) => {
                self.nested.solver.set_timeout(time_left());
                match self.nested.solve(stalled).map(|answer| answer.verdict) {
                    Ok(Verdict::Solved { .. }) => Some(2),
                    Ok(Verdict::Stalled(_)) => Some(3),
                    Ok(_) | Err(Error::Solver(sudonet_runner::Error::Unsupported(_))) => None,
                    Err(fault) => return Err(fault),
                }
            }
            _ => rung.map(|rung| u8::from(rung != Rung::Singles)),
        };
        let deadline = self
            .timeout
            .and_then(|timeout| started.checked_add(timeout));
        let score = match (&verdict, rung) {
            (_, Some(Rung::Search)) => Some(Score::beyond_nets(depth == Some(3))),
            (Verdict::Solved { grid, .. }, _) => sudonet_coach::score(&problem, grid, deadline),
            _ => None,
        };
        Ok(Rating {
            score,
            rung,
            depth,
            verdict,
            clues: puzzle.clues().filled().count(),
            candidates: problem
                .marks_after_clues()
                .first(shape.cells() * shape.side())
                .live()
                .count(),
        })
    }
}
