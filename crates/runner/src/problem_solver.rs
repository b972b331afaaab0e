//! The entry point for any exact cover. It chooses the search, and has what that finds judged.

use std::convert::Infallible;
use std::fmt;
use std::ops::ControlFlow;
use std::pin::pin;
use std::sync::Arc;
use std::time::Instant;

use sudonet_grid::search::{Budget, End, Finding};
use sudonet_grid::{Cover, Flaw, GroupId, Limit, Marks, Problem, ProblemAnswer, Shape};
use sudonet_network::events::SEARCH;
use sudonet_network::{Faults, Group};
use sudonet_worlds::Worlds;
use tokio::sync::mpsc;

use crate::breadth::Breadth;
use crate::plan::Plan;
use crate::propagator::Propagator;
use crate::{Count, Engine, Error, Options, Search, Unsupported, blank, judge, networks, search};

/// How many solutions may wait for the caller of [`ProblemSolver::list`] before search pauses.
const LISTING_BACKLOG: usize = 64;
/// A network that takes more memory than this is stopped before a search on worlds spawns another.
const MOST_IDLE_BYTES: u64 = 100_000_000;
/// The guesses that a nearly blank variant gets to find a solution, before its layout is doubted.
const GUESSES_BEFORE_HOUSES: u64 = 20_000;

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
    /// The cover as it was given. In the propagator's copy, the embedder's own groups are marked.
    cover: Cover,
    options: Options,
    propagator: Arc<Propagator>,
    /// The network for search on worlds, once it has been needed.
    worlds: Option<Worlds>,
}

impl ProblemSolver {
    /// A solver, unless the options ask their engine for something that it lacks.
    pub fn new(cover: &Cover, options: &Options) -> Result<Self, Unsupported> {
        let rules = options.rules_on(cover)?;
        if options.engine == Engine::Lanes {
            return Err(Unsupported::ProblemSolverOnLanes);
        }
        Ok(Self {
            cover: cover.clone(),
            options: options.clone(),
            propagator: Arc::new(Propagator::new(cover, options, rules)),
            worlds: None,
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
        if self.options.engine != Engine::Network {
            return Err(Unsupported::OwnGroups(self.options.engine));
        }
        if self.options.search == Search::Worlds {
            return Err(Unsupported::OwnGroupsOnWorlds);
        }
        self.propagator = Arc::new(self.propagator.with_own_groups(make_group));
        Ok(self)
    }

    /// Applies a plan of faults to every run, and turns search off: a branch that a fault had
    /// stalled or broken would prove nothing.
    pub fn with_faults(mut self, faults: Faults) -> Result<Self, Unsupported> {
        if self.options.engine != Engine::Network {
            return Err(Unsupported::Faults(self.options.engine));
        }
        if faults.check().is_err() {
            return Err(Unsupported::FaultShares);
        }
        self.options.search = Search::None;
        self.propagator = Arc::new(self.propagator.with_faults(faults));
        Ok(self)
    }

    /// A problem's checked verdict.
    pub async fn solve(&mut self, problem: &Problem) -> Result<ProblemAnswer, Error> {
        let plan = Plan::new(&self.options, self.options.budget_to_solve());
        let finding = self.find(problem, plan).await?;
        let mut answer = judge::problem_answer(finding, &self.for_checker(problem))?;
        if self.propagator.duplicates() {
            answer.verdict = judge::after_duplicates(answer.verdict);
        }
        Ok(answer)
    }

    /// How many solutions a problem has, counting up to `limit`.
    pub async fn count(&mut self, problem: &Problem, limit: u64) -> Result<Count, Error> {
        let plan = Plan::new(&self.options, self.options.budget_to_count(limit));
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
        let mut plan = Plan::new(&self.options, self.options.budget_to_count(u64::MAX));
        plan.listing = Some(listing);

        let mut search = pin!(self.count_by(problem, plan, u64::MAX));
        let mut count = None;
        let mut taken = 0;
        // Drive the search and empty the channel, until the one is over and the other is closed.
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
        if let Some(worlds) = self.worlds {
            worlds.shutdown().await?;
        }
        Ok(self.propagator.shutdown().await?)
    }

    async fn count_by(
        &mut self,
        problem: &Problem,
        plan: Plan,
        limit: u64,
    ) -> Result<Count, Error> {
        let finding = self.find(problem, plan).await?;
        let count = Count::of(&finding, limit);
        if self.propagator.duplicates() {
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
        let plan = Plan::new(&self.options, budget);
        let is_ordinary = |problem| self.layout_to_test(problem).is_none();
        if self.options.engine == Engine::Worlds && problems.iter().all(is_ordinary) {
            for problem in problems {
                self.admit(problem)?;
            }
            let seeds: Vec<&Marks> = problems.iter().map(Problem::seeds).collect();
            return self.search_worlds(&seeds, &plan).await;
        }
        let mut findings = Vec::with_capacity(problems.len());
        for problem in problems {
            findings.push(self.find(problem, plan.clone()).await?);
        }
        Ok(findings)
    }

    async fn find(&mut self, problem: &Problem, plan: Plan) -> Result<Finding<Marks>, Error> {
        self.admit(problem)?;
        match self.layout_to_test(problem) {
            Some(shape) => self.find_if_a_grid_fits(problem.seeds(), shape, plan).await,
            None => self.find_from(problem.seeds(), plan).await,
        }
    }

    /// The shape of a [nearly blank](blank) problem, whose layout is tested before it is searched.
    fn layout_to_test(&self, problem: &Problem) -> Option<Shape> {
        let shape = blank::nearly_blank(problem)?;
        // A trace holds one search, of the puzzle itself.
        let is_traced = tracing::enabled!(target: SEARCH, tracing::Level::DEBUG);
        if is_traced || self.options.search == Search::None || self.propagator.has_own_groups {
            return None;
        }
        Some(shape)
    }

    /// Makes short searches until one shows whether any grid fits, and then the real search.
    async fn find_if_a_grid_fits(
        &mut self,
        seeds: &Marks,
        shape: Shape,
        mut plan: Plan,
    ) -> Result<Finding<Marks>, Error> {
        let started = Instant::now();
        let houses = blank::houses_in_order(&self.cover, shape);
        // Together they take at most half of the guesses. The problem itself goes first, since most
        // have a solution. Then come the houses by the rules alone, and last with search.
        let share = plan.budget.guesses / 2 / (houses.len() as u64 + 1);
        let mut tests = vec![(seeds, share.min(GUESSES_BEFORE_HOUSES))];
        tests.extend(houses.iter().map(|house| (house, 0)));
        tests.extend(houses.iter().map(|house| (house, share)));

        let mut spent = Finding::NOTHING;
        for (position, (test, guesses)) in tests.into_iter().enumerate() {
            let budget = Budget {
                solutions: 1,
                guesses,
                time: plan.budget.time_left(started.elapsed()),
            };
            let earlier = spent;
            spent = self
                .find_from(test, Plan::new(&self.options, budget))
                .await?;
            add_work(&mut spent, &earlier);
            if spent.solutions > 0 || spent.end == End::Limit(Limit::Time) {
                break;
            }
            if let End::Exhausted(flaw) = &mut spent.end {
                if position > 0 {
                    *flaw = Some(Flaw::NoGrid);
                }
                return Ok(spent);
            }
        }

        plan.budget.time = plan.budget.time_left(started.elapsed());
        plan.budget.guesses = spent.guesses_left(&plan.budget);
        let mut finding = self.find_from(seeds, plan).await?;
        add_work(&mut finding, &spent);
        Ok(finding)
    }

    async fn find_from(&mut self, seeds: &Marks, plan: Plan) -> Result<Finding<Marks>, Error> {
        if self.options.engine == Engine::Worlds {
            Ok(self.search_worlds(&[seeds], &plan).await?.remove(0))
        } else if plan.search == Search::Worlds {
            self.run_rules_then_worlds(seeds, plan).await
        } else {
            Ok(search::run(&self.propagator, plan, seeds).await?)
        }
    }

    /// Runs the rules on the `network` engine and, if they stall, searches on worlds from there.
    async fn run_rules_then_worlds(
        &mut self,
        seeds: &Marks,
        mut plan: Plan,
    ) -> Result<Finding<Marks>, Error> {
        let started = Instant::now();
        let by_rules = search::run(&self.propagator, plan.without_search(), seeds).await?;
        let End::Stalled(marks) = &by_rules.end else {
            return Ok(by_rules);
        };
        if Engine::Network.bytes_for(&self.cover) > MOST_IDLE_BYTES {
            self.propagator.shutdown().await?;
        }

        plan.budget.time = plan.budget.time_left(started.elapsed());
        let mut finding = self.search_worlds(&[marks], &plan).await?.remove(0);
        add_work(&mut finding, &by_rules);
        Ok(finding)
    }

    async fn search_worlds(
        &mut self,
        seeds: &[&Marks],
        plan: &Plan,
    ) -> Result<Vec<Finding<Marks>>, Error> {
        // The network is taken out, and put back only after a whole search. If the search is
        // cancelled, the network is dropped with it, which stops its tasks at once.
        let mut worlds = match self.worlds.take() {
            Some(kept) => kept,
            None => networks::spawn(&self.cover, self.options.simulate)?,
        };
        let breadth = Breadth {
            cover: &self.cover,
            plan,
            simulate: self.options.simulate,
        };
        let findings = breadth.run(&mut worlds, seeds).await?;
        self.worlds = Some(worlds);
        Ok(findings)
    }

    /// Refuses a problem that has another cover, or that would take too much memory.
    fn admit(&self, problem: &Problem) -> Result<(), Error> {
        if *problem.cover() != self.cover {
            return Err(sudonet_network::Error::WrongCover.into());
        }
        Ok(self.options.has_room_for(problem)?)
    }

    /// The problem with the embedder's own groups marked, so that the checker leaves those to their
    /// own judges.
    fn for_checker(&self, problem: &Problem) -> Problem {
        let marked = Problem::new(self.propagator.cover.clone());
        // Seeds that do not fit belong to another cover, and `admit` refuses that problem.
        marked
            .with_seeds(problem.seeds().clone())
            .unwrap_or_else(|_| problem.clone())
    }
}

/// Adds the guesses and the counts of an earlier search.
fn add_work(finding: &mut Finding<Marks>, earlier: &Finding<Marks>) {
    finding.guesses += earlier.guesses;
    if let Some(stats) = &mut finding.stats
        && let Some(more) = &earlier.stats
    {
        **stats += more;
    }
}

impl fmt::Debug for ProblemSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ProblemSolver")
            .field("cover", &self.cover)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
