//! Sudoku in grids: a thin layer over [`ProblemSolver`], and the way in to `lanes`.

use std::fmt;
use std::time::Duration;

use sudonet_grid::search::{Budget, Finding};
use sudonet_grid::{Answer, Grid, Problem, Puzzle, Rule, Rules, Shape, Variant};
use sudonet_lanes::Lanes;

use crate::{Count, Engine, Error, Options, ProblemSolver, Search, Unsupported, judge};

/// Solves plain puzzles of one shape, and variants of any shape, in the caller's tokio runtime.
///
/// Networks are spawned when first needed and kept for the next call, so use one solver in one
/// runtime. Cancelling a call stops its search, and dropping the solver stops its networks.
///
/// `lanes` is the exception: it never yields, so it cannot be cancelled. Bound it with
/// [`Options::timeout`], and keep it off a runtime that has other work to do.
///
/// # Panics
/// Solving with a timeout panics if the runtime's timer is not enabled.
pub struct Solver {
    shape: Shape,
    options: Options,
    rules: Rules,
    /// What solves the plain puzzles.
    plain: Backend,
    /// Kept because the next puzzle often has the same variant.
    latest_variant: Option<VariantSolver>,
}

enum Backend {
    General(Box<ProblemSolver>),
    Lanes(Box<Lanes>),
}

struct VariantSolver {
    variant: Variant,
    solver: Box<ProblemSolver>,
}

impl Solver {
    /// A solver, unless the options ask their engine for something that it lacks.
    pub fn new(shape: Shape, options: &Options) -> Result<Self, Unsupported> {
        let rules = options.rules_for(shape)?;
        let plain = match options.engine {
            Engine::Lanes => Backend::Lanes(Box::default()),
            _ => Backend::General(Box::new(ProblemSolver::new(shape.cover(), options)?)),
        };
        Ok(Self {
            shape,
            options: options.clone(),
            rules,
            plain,
            latest_variant: None,
        })
    }

    /// Changes [`Options::timeout`] for later calls. This lets several solvers share one time
    /// limit, by each being given what the earlier ones have left.
    pub fn set_timeout(&mut self, timeout: Option<Duration>) {
        self.options.timeout = timeout;
    }

    /// A puzzle's checked verdict.
    pub async fn solve(&mut self, puzzle: &Puzzle) -> Result<Answer, Error> {
        Ok(self.solve_all(&[puzzle]).await?.remove(0))
    }

    /// Each puzzle's checked verdict, in order. `lanes` and `worlds` are quickest when they are
    /// given a few thousand puzzles at once.
    pub async fn solve_all(&mut self, puzzles: &[&Puzzle]) -> Result<Vec<Answer>, Error> {
        let findings = self.find(puzzles, self.options.budget_to_solve()).await?;
        let mut answers = Vec::with_capacity(puzzles.len());
        for (finding, puzzle) in findings.into_iter().zip(puzzles) {
            answers.push(judge::sudoku_answer(finding, puzzle, self.rules)?);
        }
        Ok(answers)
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
        let findings = self
            .find(puzzles, self.options.budget_to_count(limit))
            .await?;
        Ok(findings
            .iter()
            .map(|finding| Count::of(finding, limit))
            .collect())
    }

    /// Stops the networks that were kept, and waits until their tasks are gone.
    pub async fn shutdown(self) -> Result<(), Error> {
        if let Some(latest) = self.latest_variant {
            latest.solver.shutdown().await?;
        }
        match self.plain {
            Backend::General(solver) => solver.shutdown().await,
            Backend::Lanes(_) => Ok(()),
        }
    }

    /// Searches each puzzle. Neighbours with the same variant, or none, are searched together.
    async fn find(
        &mut self,
        puzzles: &[&Puzzle],
        budget: Budget,
    ) -> Result<Vec<Finding<Grid>>, Error> {
        for puzzle in puzzles {
            if puzzle.variant().is_none() && puzzle.shape() != self.shape {
                return Err(Error::WrongShape);
            }
        }
        let mut findings = Vec::new();
        for alike in puzzles.chunk_by(|one, next| one.variant() == next.variant()) {
            let found = self.find_alike(alike, budget).await?;
            // Usually there is one chunk, of thousands of puzzles, and it need not be copied.
            if findings.is_empty() {
                findings = found;
            } else {
                findings.extend(found);
            }
        }
        Ok(findings)
    }

    async fn find_alike(
        &mut self,
        puzzles: &[&Puzzle],
        budget: Budget,
    ) -> Result<Vec<Finding<Grid>>, Error> {
        let solver = match (puzzles[0].variant(), &mut self.plain) {
            (Some(variant), _) => self.solver_for(variant)?,
            (None, Backend::General(solver)) => solver,
            (None, Backend::Lanes(lanes)) => {
                let mut plan = sudonet_lanes::Plan::default();
                plan.locked = self.rules.contains(Rule::Locked);
                plan.search = self.options.search != Search::None;
                plan.budget = budget;
                return Ok(lanes.run(puzzles, &plan));
            }
        };
        let problems: Vec<Problem> = puzzles.iter().copied().map(Problem::from).collect();
        let findings = solver.find_all(&problems, budget).await?;
        let shape = puzzles[0].shape();
        Ok(findings
            .into_iter()
            .map(|finding| judge::on_grid(finding, shape))
            .collect())
    }

    fn solver_for(&mut self, variant: &Variant) -> Result<&mut ProblemSolver, Error> {
        // Another variant's solver is dropped here, so that two are never in memory at once.
        let kept = self
            .latest_variant
            .take()
            .filter(|latest| latest.variant == *variant);
        let latest = match kept {
            Some(latest) => latest,
            None => VariantSolver {
                variant: variant.clone(),
                solver: Box::new(ProblemSolver::new(&variant.cover(), &self.options)?),
            },
        };
        Ok(&mut self.latest_variant.insert(latest).solver)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("shape", &self.shape)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
