//! The entry point for any exact cover. It starts a search, and has what that finds judged.

use std::convert::Infallible;
use std::fmt;
use std::ops::ControlFlow;
use std::pin::pin;
use std::sync::Arc;

use sudonet_grid::search::{Budget, Finding};
use sudonet_grid::{Cover, GroupId, Marks, Problem, ProblemAnswer};
use sudonet_network::{Faults, Group};
use tokio::sync::mpsc;

use crate::finder::Finder;
use crate::plan::Plan;
use crate::{Count, Engine, Error, Options, Search, Unsupported, judge, layout};

/// How many solutions may wait for the caller of [`ProblemSolver::list`] before search pauses.
const LISTING_BACKLOG: usize = 64;

/// Solves problems that share one cover, in the caller's tokio runtime.
///
/// Networks are spawned when first needed and kept for the next call, so use one solver in one
/// runtime. Cancelling a call stops its search, and dropping the solver stops its networks.
///
/// ```
/// use sudonet_grid::{Cover, Problem};
/// use sudonet_runner::{Count, Options, ProblemSolver};
///
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// // Each shift needs exactly one of these offers.
/// let mut builder = Cover::builder();
/// let [early, late, double] = ["early", "late", "double"].map(|offer| builder.candidate(offer));
/// builder.group("morning", [early, double]);
/// builder.group("evening", [late, double]);
/// let problem = Problem::new(builder.build()?);
///
/// let mut solver = ProblemSolver::new(problem.cover(), &Options::default())?;
/// assert_eq!(solver.count(&problem, 1000).await?, Count::Exactly(2));
/// # Ok(())
/// # }
/// ```
///
/// # Panics
/// Solving with a timeout panics if the runtime's timer is not enabled.
pub struct ProblemSolver {
    finder: Finder,
}

impl ProblemSolver {
    /// A solver, unless the options ask their engine for something that it lacks.
    pub fn new(cover: &Cover, options: &Options) -> Result<Self, Unsupported> {
        let rules = options.rules_on(cover)?;
        if options.engine == Engine::Lanes {
            return Err(Unsupported::ProblemSolverOnLanes);
        }
        Ok(Self {
            finder: Finder::new(cover, options, rules),
        })
    }

    /// Replaces some groups with actors of your own kind: those for which `make_group` gives one.
    ///
    /// No rule reasons from them, search does not branch on them, and each solution must pass their
    /// [`judge`](Group::judge).
    pub fn with_own_groups<G: Group<Note = Infallible>>(
        mut self,
        make_group: impl FnMut(GroupId) -> Option<G>,
    ) -> Result<Self, Unsupported> {
        if self.finder.options.engine != Engine::Network {
            return Err(Unsupported::OwnGroups(self.finder.options.engine));
        }
        if self.finder.options.search == Search::Worlds {
            return Err(Unsupported::OwnGroupsOnWorlds);
        }
        self.finder.propagator = Arc::new(self.finder.propagator.with_own_groups(make_group));
        Ok(self)
    }

    /// Applies a plan of faults to every run, and turns search off: a branch that a fault had
    /// stalled or broken would prove nothing.
    pub fn with_faults(mut self, faults: Faults) -> Result<Self, Unsupported> {
        if self.finder.options.engine != Engine::Network {
            return Err(Unsupported::Faults(self.finder.options.engine));
        }
        if faults.check().is_err() {
            return Err(Unsupported::FaultShares);
        }
        self.finder.options.search = Search::None;
        self.finder.propagator = Arc::new(self.finder.propagator.with_faults(faults));
        Ok(self)
    }

    /// A problem's checked verdict.
    pub async fn solve(&mut self, problem: &Problem) -> Result<ProblemAnswer, Error> {
        let budget = self.finder.options.budget_to_solve();
        let plan = self.finder.plan(budget);
        let finding = self.find(problem, plan).await?;
        let mut answer = judge::problem_answer(finding, &self.for_checker(problem))?;
        if self.finder.propagator.duplicates() {
            answer.verdict = judge::after_duplicates(answer.verdict);
        }
        Ok(answer)
    }

    /// How many solutions a problem has, counting up to `limit`.
    pub async fn count(&mut self, problem: &Problem, limit: u64) -> Result<Count, Error> {
        let budget = self.finder.options.budget_to_count(limit);
        let plan = self.finder.plan(budget);
        self.count_by(problem, plan, limit).await
    }

    /// Calls `take` with each checked solution as it is found, until `take` breaks. Returns how
    /// many solutions it was given.
    ///
    /// ```
    /// # use std::ops::ControlFlow;
    /// # use sudonet_grid::{Grid, Problem, Puzzle};
    /// # use sudonet_runner::{Options, ProblemSolver};
    /// # #[tokio::main(flavor = "current_thread")]
    /// # async fn main() -> Result<(), Box<dyn std::error::Error>> {
    /// let puzzle: Puzzle = "12..3..2.1...32.".parse()?;
    /// let problem = Problem::from(&puzzle);
    /// let mut solver = ProblemSolver::new(problem.cover(), &Options::default())?;
    /// let mut grids = Vec::new();
    /// let keep = |solution| {
    ///     grids.push(Grid::from_marks(puzzle.shape(), &solution));
    ///     ControlFlow::Continue(())
    /// };
    /// solver.list(&problem, keep).await?;
    /// assert_eq!(grids.len(), 2);
    /// # Ok(())
    /// # }
    /// ```
    pub async fn list(
        &mut self,
        problem: &Problem,
        mut take: impl FnMut(Marks) -> ControlFlow<()>,
    ) -> Result<Count, Error> {
        let checker = self.for_checker(problem);
        let (listing, mut solutions) = mpsc::channel(LISTING_BACKLOG);
        let budget = self.finder.options.budget_to_count(u64::MAX);
        let mut plan = self.finder.plan(budget);
        plan.listing = Some(listing);

        let mut search = pin!(self.count_by(problem, plan, u64::MAX));
        let mut count = None;
        let mut taken = 0;
        // Drive the search and empty the channel, until the search is over and the channel is
        // closed.
        loop {
            tokio::select! {
                biased;
                Some(solution) = solutions.recv() => {
                    if !checker.is_solved_by(&solution) {
                        return Err(Error::WrongSolution);
                    }
                    taken += 1;
                    if take(solution).is_break() {
                        return Ok(Count::AtLeast(taken));
                    }
                }
                ended = &mut search, if count.is_none() => count = Some(ended?),
                else => break,
            }
        }
        Ok(count.expect("the loop ends only after the search has"))
    }

    /// Stops the networks that were kept, and waits until their tasks are gone.
    pub async fn shutdown(self) -> Result<(), Error> {
        self.finder.shutdown().await
    }

    async fn count_by(
        &mut self,
        problem: &Problem,
        plan: Plan,
        limit: u64,
    ) -> Result<Count, Error> {
        let finding = self.find(problem, plan).await?;
        let count = Count::of(&finding, limit);
        if self.finder.propagator.duplicates() {
            return Ok(count.after_duplicates());
        }
        Ok(count)
    }

    /// Searches each problem: all together on the `worlds` engine, and otherwise one by one.
    pub(crate) async fn find_all(
        &mut self,
        problems: &[Problem],
        budget: Budget,
    ) -> Result<Vec<Finding<Marks>>, Error> {
        let plan = self.finder.plan(budget);
        let needs_layout_test = |problem| layout::shape_to_test(&self.finder, problem).is_some();
        if self.finder.options.engine == Engine::Worlds && !problems.iter().any(needs_layout_test) {
            for problem in problems {
                self.admit(problem)?;
            }
            let seeds: Vec<&Marks> = problems.iter().map(Problem::seeds).collect();
            return self.finder.search_worlds(&seeds, &plan).await;
        }
        let mut findings = Vec::with_capacity(problems.len());
        for problem in problems {
            findings.push(self.find(problem, plan.clone()).await?);
        }
        Ok(findings)
    }

    async fn find(&mut self, problem: &Problem, plan: Plan) -> Result<Finding<Marks>, Error> {
        self.admit(problem)?;
        match layout::shape_to_test(&self.finder, problem) {
            Some(shape) => {
                layout::test_then_find(&mut self.finder, problem.seeds(), shape, plan).await
            }
            None => self.finder.find(problem.seeds(), plan).await,
        }
    }

    /// Refuses a problem that has another cover, or that would take too much memory.
    fn admit(&self, problem: &Problem) -> Result<(), Error> {
        if *problem.cover() != self.finder.cover {
            return Err(sudonet_network::Error::WrongCover.into());
        }
        Ok(self.finder.options.has_room_for(problem)?)
    }

    /// The problem with the embedder's own groups marked, so that the checker leaves those to their
    /// own judges.
    fn for_checker(&self, problem: &Problem) -> Problem {
        let marked = Problem::new(self.finder.propagator.cover.clone());
        // Seeds that do not fit belong to another cover, and `admit` refuses that problem.
        marked
            .with_seeds(problem.seeds().clone())
            .unwrap_or_else(|_| problem.clone())
    }
}

impl fmt::Debug for ProblemSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ProblemSolver")
            .field("cover", &self.finder.cover)
            .field("options", &self.finder.options)
            .finish_non_exhaustive()
    }
}
