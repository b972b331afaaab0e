//! Solves one problem while a recorder listens.

use sudonet_grid::{Problem, counted};
use sudonet_network::Faults;
use sudonet_runner::{Engine, Options, ProblemSolver, Search};
use sudonet_trace::{Header, Recorder, Sink};
use tokio::runtime::{Builder, Runtime};
use tracing_subscriber::layer::{Identity, Layered, SubscriberExt};
use tracing_subscriber::{Layer, Registry};

use crate::Error;
use crate::worker::runtime_for;

/// A solve that is ready to be recorded, with a header that says how it is run.
///
/// ```
/// use sudonet_grid::{Problem, Puzzle, Status};
/// use sudonet_lab::TracedSolve;
/// use sudonet_runner::Options;
/// use sudonet_trace::{Header, ReplayBuilder};
///
/// let puzzle: Puzzle = "12..3..2.14..32.".parse()?;
/// let header = Header::for_puzzle(&puzzle);
/// let solve = TracedSolve::new(Problem::from(&puzzle), header, Options::default())?;
/// let replay = solve.record(ReplayBuilder::default())?.build_problem()?;
/// assert_eq!(replay.end.status, Some(Status::Solved));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct TracedSolve {
    problem: Problem,
    header: Header,
    solver: ProblemSolver,
    options: Options,
    /// The threads of a multi-thread runtime, if the run is to have one.
    workers: Option<usize>,
}

impl TracedSolve {
    /// Refuses options that could not be honoured, before anything is recorded.
    pub fn new(problem: Problem, mut header: Header, options: Options) -> Result<Self, Error> {
        refuse_untraceable(&options)?;
        let cover = problem.cover();
        let solver = ProblemSolver::new(cover, &options)?;
        options.has_room_for(&problem)?;
        header.engine = Some(options.engine.to_string());
        header.rules = Some(options.rules_on(cover)?.to_string());
        header.seed = options.simulate;
        Ok(Self {
            problem,
            header,
            solver,
            options,
            workers: None,
        })
    }

    /// Breaks the network on purpose. `in_words` describes the plan in the trace's header.
    pub fn with_faults(mut self, plan: Faults, in_words: String) -> Result<Self, Error> {
        self.solver = self.solver.with_faults(plan)?;
        self.header.faults = Some(in_words);
        Ok(self)
    }

    /// Makes the actors run on this many threads, and on at least one.
    pub fn race_on(&mut self, threads: usize) {
        let threads = threads.max(1);
        self.workers = Some(threads);
        self.header.schedule = Some(format!("tokio, {}", counted(threads as u64, "worker")));
    }

    /// Solves the problem, gives the sink the whole trace, and returns the sink.
    pub fn record<S: Sink + Send + 'static>(self, sink: S) -> Result<S, Error> {
        self.record_beside(sink, Identity::new())
    }

    /// The same, while another layer, such as a log, hears the events too.
    pub fn record_beside<S: Sink + Send + 'static>(
        mut self,
        sink: S,
        layer: impl Layer<Layered<Recorder, Registry>> + Send + Sync,
    ) -> Result<S, Error> {
        let runtime = match self.workers {
            Some(workers) => racing_runtime(workers)?,
            None => runtime_for(&self.options)?,
        };
        let (recorder, recording) = Recorder::start(self.header, sink)?;
        let subscriber = tracing_subscriber::registry().with(recorder).with(layer);
        let answer = tracing::subscriber::with_default(subscriber, || {
            runtime.block_on(self.solver.solve(&self.problem))
        })?;
        Ok(recording.finish_problem(&answer)?)
    }
}

fn refuse_untraceable(options: &Options) -> Result<(), Error> {
    let engine = options.engine;
    if engine == Engine::Worlds || options.search == Search::Worlds {
        return Err(Error::WorldsUntraceable);
    }
    if !matches!(engine, Engine::Network | Engine::Rounds) {
        return Err(Error::NoMessages(engine));
    }
    Ok(())
}

fn racing_runtime(workers: usize) -> Result<Runtime, Error> {
    Builder::new_multi_thread()
        .worker_threads(workers)
        .enable_time()
        .build()
        .map_err(Error::Start)
}
