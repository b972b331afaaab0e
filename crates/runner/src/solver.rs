//! Sudoku in grids: a thin layer over [`ProblemSolver`], and the way in to `lanes`.

use std::fmt;
use std::time::Duration;

use sudonet_grid::{Answer, Grid, Problem, Puzzle, Rule, Rules, Shape, Variant};
use sudonet_lanes::{Lanes, Plan};

use crate::finding::Finding;
use crate::{Count, Engine, Error, Options, ProblemSolver, Search, Unsupported};

/// Solves plain puzzles of one shape, and variants of any, in the caller's tokio runtime.
///
/// Networks are spawned when first needed and kept warm, so use one solver in one runtime.
/// Cancelling a call stops its search, and dropping the solver stops its networks. `lanes` is the
/// exception: it never yields, so bound it with [`Options::timeout`] and keep it off a busy runtime.
///
/// # Panics
/// Solving with a timeout panics if the runtime's timer is not enabled.
pub struct Solver {
    shape: Shape,
    options: Options,
    rules: Rules,
    backend: Backend,
    /// The solver of the latest variant, which the next puzzle often shares.
    varied: Option<(Variant, Box<ProblemSolver>)>,
}

enum Backend {
    General(Box<ProblemSolver>),
    Lanes(Box<Lanes>),
}

impl Solver {
    /// A solver, unless the options ask their engine for something that it lacks.
    pub fn new(shape: Shape, options: &Options) -> Result<Self, Unsupported> {
        let rules = options.rules_for(shape)?;
        let backend = match options.engine {
            Engine::Lanes => Backend::Lanes(Box::default()),
            _ => Backend::General(Box::new(ProblemSolver::new(shape.cover(), options)?)),
        };
        Ok(Self {
            shape,
            options: options.clone(),
            rules,
            backend,
            varied: None,
        })
    }

    /// Shortens the timeout, for work of which this solver does only a part.
    #[doc(hidden)]
    pub fn set_timeout(&mut self, timeout: Option<Duration>) {
        self.options.timeout = timeout;
        if let Backend::General(general) = &mut self.backend {
            general.options.timeout = timeout;
        }
        self.varied
            .iter_mut()
            .for_each(|(_, varied)| varied.options.timeout = timeout);
    }

    /// A puzzle's checked verdict.
    pub async fn solve(&mut self, puzzle: &Puzzle) -> Result<Answer, Error> {
        Ok(self.solve_all(&[puzzle]).await?.remove(0))
    }

    /// Each puzzle's checked verdict, in order. `lanes` and `worlds` are quickest on a few thousand at once.
    pub async fn solve_all(&mut self, puzzles: &[&Puzzle]) -> Result<Vec<Answer>, Error> {
        let (enough, rules) = (self.options.enough(), self.rules);
        self.find(puzzles, enough, |finding, puzzle| {
            finding.answer(puzzle, rules)
        })
        .await
    }

    /// How many solutions a puzzle has, counting up to `limit`.
    pub async fn count(&mut self, puzzle: &Puzzle, limit: u64) -> Result<Count, Error> {
        Ok(self.count_all(&[puzzle], limit).await?.remove(0))
    }

    /// Each puzzle's count, in order.
    pub async fn count_all(
        &mut self,
        puzzles: &[&Puzzle],
        limit: u64,
    ) -> Result<Vec<Count>, Error> {
        self.find(puzzles, limit.max(1), |finding, _| Ok(finding.count(limit)))
            .await
    }

    /// Stops the warm networks, and waits until their tasks are gone.
    pub async fn shutdown(self) -> Result<(), Error> {
        if let Some((_, varied)) = self.varied {
            varied.shutdown().await?;
        }
        match self.backend {
            Backend::General(general) => general.shutdown().await,
            Backend::Lanes(_) => Ok(()),
        }
    }

    async fn find<T>(
        &mut self,
        puzzles: &[&Puzzle],
        enough: u64,
        conclude: impl Fn(Finding<Grid>, &Puzzle) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        if puzzles
            .iter()
            .any(|puzzle| puzzle.shape() != self.shape && puzzle.variant().is_none())
        {
            return Err(Error::WrongShape);
        }
        let mut results = Vec::with_capacity(puzzles.len());
        for puzzles in puzzles.chunk_by(|one, next| one.variant() == next.variant()) {
            let general = match (puzzles[0].variant(), &mut self.backend) {
                (Some(variant), _) => self.solver_for(variant)?,
                (None, Backend::General(general)) => general,
                (None, Backend::Lanes(lanes)) => {
                    let found = lanes.run(puzzles, &plan(&self.options, self.rules, enough));
                    for (found, puzzle) in found.into_iter().zip(puzzles) {
                        results.push(conclude(found.into(), puzzle)?);
                    }
                    continue;
                }
            };
            let problems: Vec<Problem> = puzzles.iter().copied().map(Problem::from).collect();
            for (finding, puzzle) in general
                .find_all(&problems, enough)
                .await?
                .into_iter()
                .zip(puzzles)
            {
                results.push(conclude(finding.on_grid(puzzle.shape()), puzzle)?);
            }
        }
        Ok(results)
    }

    fn solver_for(&mut self, variant: &Variant) -> Result<&mut ProblemSolver, Error> {
        let warm = match self.varied.take().filter(|(known, _)| known == variant) {
            Some(warm) => warm,
            None => {
                let cover = variant.cover();
                (
                    variant.clone(),
                    Box::new(ProblemSolver::new(&cover, &self.options)?),
                )
            }
        };
        Ok(&mut self.varied.insert(warm).1)
    }
}

fn plan(options: &Options, rules: Rules, enough: u64) -> Plan {
    let mut plan = Plan::default();
    plan.locked = rules.contains(Rule::Locked);
    plan.search = options.search != Search::None;
    plan.solution_limit = enough;
    plan.max_guesses = options.max_guesses;
    plan.timeout = options.timeout;
    plan
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("shape", &self.shape)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
