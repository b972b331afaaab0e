//! The entry point for any exact cover: options, and the warm engines that serve them.

use std::convert::Infallible;
use std::fmt;
use std::ops::ControlFlow;
use std::pin::pin;
use std::sync::Arc;

use sudonet_grid::{Cover, Flaw, GroupId, Marks, Problem, ProblemAnswer, ProblemVerdict};
use sudonet_network::{Faults, Group};
use tokio::sync::mpsc;

use crate::finding::Finding;
use crate::propagator::Propagator;
use crate::{Count, Engine, Error, Options, Search, Unsupported, search};

/// The solutions that search may be ahead of whoever lists them.
const LISTING_BACKLOG: usize = 64;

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
}

impl ProblemSolver {
    /// A solver, unless the options ask their engine for something that it lacks.
    pub fn new(cover: &Cover, options: &Options) -> Result<Self, Unsupported> {
        if options.engine == Engine::Lanes {
            let has = "verdicts and counts of plain sudoku only, where network and direct have this";
            return Err(Unsupported::new(options.engine, "list of solutions, or other problem", has));
        }
        let propagator = Arc::new(Propagator::new(cover, options, options.rules_on(cover)?));
        Ok(Self { cover: cover.clone(), options: options.clone(), propagator })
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
        Ok(Self { propagator: Arc::new(self.propagator.with_own_groups(make_group)), ..self })
    }

    /// Applies a plan of faults to every run, and turns search off: a branch that a fault had
    /// stalled or broken would prove nothing.
    pub fn with_faults(mut self, faults: Faults) -> Result<Self, Unsupported> {
        self.need_network("faults")?;
        self.options.search = Search::None;
        Ok(Self { propagator: Arc::new(self.propagator.with_faults(faults)), ..self })
    }

    /// A problem's checked verdict.
    pub async fn solve(&mut self, problem: &Problem) -> Result<ProblemAnswer, Error> {
        let finding = self.find(problem, if self.options.first { 1 } else { 2 }, None).await?;
        let mut answer = finding.problem_answer(&self.checked_as(problem))?;
        match &mut answer.verdict {
            _ if !self.propagator.duplicates() => {}
            ProblemVerdict::Solved { unique, .. } => *unique = false,
            ProblemVerdict::Unsolvable(Flaw::Contradiction(found)) => answer.verdict = ProblemVerdict::Faulted(*found),
            _ => {}
        }
        Ok(answer)
    }

    /// How many solutions a problem has, counting up to `limit`.
    pub async fn count(&mut self, problem: &Problem, limit: u64) -> Result<Count, Error> {
        Ok(self.counted(self.find(problem, limit.max(1), None).await?, limit))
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
        let ((found, mut solutions), checked) = (mpsc::channel(LISTING_BACKLOG), self.checked_as(problem));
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
                else => return finding.map(|finding| self.counted(finding, u64::MAX)).ok_or(Error::WrongSolution),
            }
        }
    }

    /// Stops the warm networks, and waits until their tasks are gone.
    pub async fn shutdown(self) -> Result<(), Error> {
        Ok(self.propagator.shutdown().await?)
    }

    pub(crate) async fn find(
        &self,
        problem: &Problem,
        enough: u64,
        listing: Option<mpsc::Sender<Marks>>,
    ) -> Result<Finding<Marks>, Error> {
        if *problem.cover() != self.cover {
            return Err(sudonet_network::Error::WrongCover.into());
        }
        Ok(search::run(&self.propagator, &self.options, problem.seeds(), enough, listing).await?)
    }

    /// After a duplicated message, neither a contradiction nor a solution settles the count.
    fn counted(&self, finding: Finding<Marks>, limit: u64) -> Count {
        match finding.count(limit) {
            Count::Exactly(0) if self.propagator.duplicates() => Count::Stalled,
            Count::Exactly(count) if self.propagator.duplicates() => Count::AtLeast(count),
            count => count,
        }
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
