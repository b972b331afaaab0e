//! The entry point for any exact cover: options, and the warm engines that serve them.

use std::convert::Infallible;
use std::fmt;
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::pin::pin;
use std::sync::Arc;
use std::time::Instant;

use sudonet_grid::{Cover, Flaw, GroupId, Marks, Problem, ProblemAnswer, ProblemVerdict};
use sudonet_network::{Faults, Group, Order};
use sudonet_worlds::Worlds;
use tokio::sync::mpsc;

use crate::breadth::Breadth;
use crate::finding::{End, Finding};
use crate::propagator::Propagator;
use crate::{Count, Engine, Error, Options, Search, Unsupported, search};

/// The solutions that search may be ahead of whoever lists them.
const LISTING_BACKLOG: usize = 64;
/// A network that takes more memory than this is not kept warm beside the one that searches.
const MOST_IDLE_BYTES: u64 = 100_000_000;

/// Solves problems that share one cover, in the caller's tokio runtime.
///
/// Networks are spawned when first needed and kept warm, so use one solver in one runtime.
/// Cancelling a call stops its search, and dropping the solver stops its networks.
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
    /// As it was given. The propagator's has the embedder's own groups marked.
    cover: Cover,
    pub(crate) options: Options,
    propagator: Arc<Propagator>,
    /// Spawned when first needed.
    worlds: Option<Worlds>,
}

// A network is taken out of the solver while it runs, so a panic leaves none half-way.
impl UnwindSafe for ProblemSolver {}
impl RefUnwindSafe for ProblemSolver {}

impl ProblemSolver {
    /// A solver, unless the options ask their engine for something that it lacks.
    pub fn new(cover: &Cover, options: &Options) -> Result<Self, Unsupported> {
        let rules = options.rules_on(cover)?;
        if options.engine == Engine::Lanes {
            let has =
                "verdicts and counts of plain sudoku only, where network and direct have this";
            return Err(Unsupported::new(
                options.engine,
                "list of solutions, or other problem",
                has,
            ));
        }
        let propagator = Arc::new(Propagator::new(cover, options, rules));
        Ok(Self {
            cover: cover.clone(),
            options: options.clone(),
            propagator,
            worlds: None,
        })
    }

    /// Puts groups of your own kind in place of those for which `make_group` gives one.
    ///
    /// No rule reasons from them, search does not branch on them, and each solution must pass their
    /// [`judge`](Group::judge).
    pub fn with_own_groups<G: Group<Note = Infallible>>(
        self,
        make_group: impl FnMut(GroupId) -> Option<G>,
    ) -> Result<Self, Unsupported> {
        self.need_network("place for groups of your own")?;
        if self.options.search == Search::Worlds {
            return Err(Unsupported::new(
                Engine::Network,
                "search on worlds with groups of your own",
                "fork and backtrack",
            ));
        }
        Ok(Self {
            propagator: Arc::new(self.propagator.with_own_groups(make_group)),
            ..self
        })
    }

    /// Applies a plan of faults to every run, and turns search off: a branch that a fault had
    /// stalled or broken would prove nothing.
    pub fn with_faults(mut self, faults: Faults) -> Result<Self, Unsupported> {
        self.need_network("faults")?;
        if faults.check().is_err() {
            return Err(Unsupported::new(
                self.options.engine,
                "faults with such shares",
                "shares from 0 to 1 that add up to at most 1",
            ));
        }
        self.options.search = Search::None;
        Ok(Self {
            propagator: Arc::new(self.propagator.with_faults(faults)),
            ..self
        })
    }

    /// A problem's checked verdict.
    pub async fn solve(&mut self, problem: &Problem) -> Result<ProblemAnswer, Error> {
        let finding = self.find(problem, self.options.enough(), None).await?;
        self.answer(finding, problem)
    }

    /// How many solutions a problem has, counting up to `limit`.
    pub async fn count(&mut self, problem: &Problem, limit: u64) -> Result<Count, Error> {
        let finding = self.find(problem, limit.max(1), None).await?;
        Ok(finding
            .count(limit)
            .doubted_if(self.propagator.duplicates()))
    }

    /// Calls `take` with each checked solution as it is found, until it breaks. Returns how many it
    /// was given, as a count would.
    ///
    /// ```
    /// # use std::ops::ControlFlow;
    /// # use sudonet_grid::{Grid, Problem, Puzzle};
    /// # use sudonet_runner::{Options, ProblemSolver};
    /// # #[tokio::main(flavor = "current_thread")]
    /// # async fn main() -> Result<(), Box<dyn std::error::Error>> {
    /// let puzzle: Puzzle = "12..3..2.1...32.".parse()?;
    /// let (problem, mut grids) = (Problem::from(&puzzle), Vec::new());
    /// let mut solver = ProblemSolver::new(problem.cover(), &Options::default())?;
    /// solver.list(&problem, |solution| ControlFlow::Continue(grids.push(Grid::from_marks(puzzle.shape(), &solution)))).await?;
    /// assert_eq!(grids.len(), 2);
    /// # Ok(())
    /// # }
    /// ```
    pub async fn list(
        &mut self,
        problem: &Problem,
        mut take: impl FnMut(Marks) -> ControlFlow<()>,
    ) -> Result<Count, Error> {
        let ((found, mut solutions), checked) =
            (mpsc::channel(LISTING_BACKLOG), self.checked_as(problem));
        let duplicates = self.propagator.duplicates();
        let mut search = pin!(self.find(problem, u64::MAX, Some(found)));
        let (mut finding, mut taken) = (None, 0);
        loop {
            tokio::select! {
                biased;
                Some(solution) = solutions.recv() => {
                    if !checked.is_solved_by(&solution) {
                        return Err(Error::WrongSolution);
                    }
                    taken += 1;
                    if take(solution).is_break() {
                        return Ok(Count::AtLeast(taken));
                    }
                }
                ended = &mut search, if finding.is_none() => finding = Some(ended?),
                else => return finding.map(|finding: Finding<Marks>| finding.count(u64::MAX).doubted_if(duplicates)).ok_or(Error::WrongSolution),
            }
        }
    }

    /// Stops the warm networks, and waits until their tasks are gone.
    pub async fn shutdown(self) -> Result<(), Error> {
        if let Some(worlds) = self.worlds {
            worlds.shutdown().await?;
        }
        Ok(self.propagator.shutdown().await?)
    }

    pub(crate) async fn find_all(
        &mut self,
        problems: &[Problem],
        enough: u64,
    ) -> Result<Vec<Finding<Marks>>, Error> {
        if self.options.engine == Engine::Worlds {
            problems
                .iter()
                .try_for_each(|problem| self.admit(problem))?;
            let seeds: Vec<&Marks> = problems.iter().map(Problem::seeds).collect();
            return self
                .search_worlds(&self.options.clone(), &seeds, enough, None)
                .await;
        }
        let mut findings = Vec::with_capacity(problems.len());
        for problem in problems {
            findings.push(self.find(problem, enough, None).await?);
        }
        Ok(findings)
    }

    async fn find(
        &mut self,
        problem: &Problem,
        enough: u64,
        listing: Option<mpsc::Sender<Marks>>,
    ) -> Result<Finding<Marks>, Error> {
        self.admit(problem)?;
        let (mut options, started) = (self.options.clone(), Instant::now());
        if options.engine == Engine::Worlds {
            return Ok(self
                .search_worlds(&options, &[problem.seeds()], enough, listing.as_ref())
                .await?
                .remove(0));
        }
        if options.search != Search::Worlds {
            return Ok(
                search::run(&self.propagator, &options, problem.seeds(), enough, listing).await?,
            );
        }
        options.search = Search::None;
        let by_rules = search::run(
            &self.propagator,
            &options,
            problem.seeds(),
            enough,
            listing.clone(),
        )
        .await?;
        let End::Stalled(marks) = &by_rules.end else {
            return Ok(by_rules);
        };
        if Engine::Network.bytes_for(&self.cover) > MOST_IDLE_BYTES {
            self.propagator.shutdown().await?;
        }
        (options.search, options.timeout) = (
            Search::Worlds,
            options
                .timeout
                .map(|timeout| timeout.saturating_sub(started.elapsed())),
        );
        let mut searched = self
            .search_worlds(&options, &[marks], enough, listing.as_ref())
            .await?
            .remove(0);
        searched
            .stats
            .iter_mut()
            .zip(&by_rules.stats)
            .for_each(|(stats, earlier)| **stats += earlier);
        Ok(searched)
    }

    async fn search_worlds(
        &mut self,
        options: &Options,
        seeds: &[&Marks],
        enough: u64,
        listing: Option<&mpsc::Sender<Marks>>,
    ) -> Result<Vec<Finding<Marks>>, Error> {
        // It is put back only after a whole search, so that cancelling one stops its tasks at once.
        let mut worlds = match (self.worlds.take(), options.simulate) {
            (Some(warm), _) => warm,
            (None, Some(seed)) => Worlds::simulated(&self.cover, Order::LockStep(seed)),
            (None, None) => Worlds::spawn(&self.cover)?,
        };
        let findings = Breadth {
            cover: &self.cover,
            options,
            enough,
            listing,
        }
        .run(&mut worlds, seeds)
        .await?;
        self.worlds = Some(worlds);
        Ok(findings)
    }

    fn admit(&self, problem: &Problem) -> Result<(), Error> {
        if *problem.cover() != self.cover {
            return Err(sudonet_network::Error::WrongCover.into());
        }
        Ok(self.options.has_room_for(problem)?)
    }

    fn answer(&self, finding: Finding<Marks>, problem: &Problem) -> Result<ProblemAnswer, Error> {
        let mut answer = finding.problem_answer(&self.checked_as(problem))?;
        match &mut answer.verdict {
            _ if !self.propagator.duplicates() => {}
            ProblemVerdict::Solved { unique, .. } => *unique = false,
            ProblemVerdict::Unsolvable(Flaw::Contradiction(found)) => {
                answer.verdict = ProblemVerdict::Faulted(*found)
            }
            _ => {}
        }
        Ok(answer)
    }

    /// The problem as the checker must see it, which leaves an embedder's groups to their own judges.
    fn checked_as(&self, problem: &Problem) -> Problem {
        Problem::new(self.propagator.cover.clone())
            .with_seeds(problem.seeds().clone())
            .unwrap_or_else(|_| problem.clone())
    }

    fn need_network(&self, what: &str) -> Result<(), Unsupported> {
        match self.options.engine {
            Engine::Network => Ok(()),
            other => Err(Unsupported::new(other, what, "none, where network has")),
        }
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
