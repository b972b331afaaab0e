//! Gets the trace of a subject, by solving or by reading, with a progress bar and an exit code.

use std::io::{self, BufRead, IsTerminal};
use std::sync::Arc;

use anyhow::{Result, bail};
use sudonet_formats::ReadError;
use sudonet_lab::{TraceTally, TracedSolve};
use sudonet_runner::Options;
use sudonet_trace::{Entry, Replay, ReplayBuilder, Sink};

use crate::args::Global;
use crate::exit::Exit;
use crate::faults::FaultArgs;
use crate::input::called;
use crate::progress::{Progress, Total};
use crate::subject::Subject;
use crate::{logging, output};

const MESSAGES_PER_UPDATE: u64 = 1000;

/// After this many guesses, a user at a terminal is told how to end the search sooner.
const MANY_GUESSES: u64 = 300;
const LONG_ADVICE: &str = "each guess is a whole run to record; `--max-guesses N` or \
                           `--timeout TIME` ends the search sooner";

/// A subject whose options have been checked.
pub(crate) enum Tracer {
    Solving(Box<TracedSolve>),
    Reading {
        name: String,
        trace: Box<dyn BufRead>,
    },
}

impl Tracer {
    /// Refuses options that could not be honoured, before any output file is made. `were_given`
    /// says whether the user set any of them, which a saved trace does not allow.
    pub(crate) fn new(
        subject: Subject,
        options: Options,
        faults: &FaultArgs,
        were_given: bool,
    ) -> Result<Self> {
        let traceable = match subject {
            Subject::Problem(traceable) => traceable,
            Subject::Saved { name, .. } if were_given || faults.in_words().is_some() => {
                let name = called(&name);
                bail!("{name} is a saved trace, so it is too late for options on how to solve")
            }
            Subject::Saved { name, trace } => return Ok(Self::Reading { name, trace }),
        };
        let cover = traceable.problem.cover().clone();
        let seed = options.simulate;
        let mut solve = TracedSolve::new(traceable.problem, traceable.header, options)?;
        if let Some(plan) = faults.plan(&cover, seed)?
            && let Some(in_words) = faults.in_words()
        {
            solve = solve.with_faults(plan, in_words)?;
        }
        Ok(Self::Solving(Box::new(solve)))
    }

    /// Makes the actors run on this many threads.
    pub(crate) fn race_on(&mut self, threads: usize) {
        if let Self::Solving(solve) = self {
            solve.race_on(threads);
        }
    }

    /// The replay, and the verdict's exit code.
    pub(crate) fn replay(self, global: Global) -> Result<(Replay, Exit)> {
        let (builder, exit) = self.collect(global, ReplayBuilder::default())?;
        Ok((builder.build_problem()?, exit))
    }

    /// The same as [`trace`](Self::trace), for a sink that prints nothing meanwhile.
    pub(crate) fn collect<S: Sink + Send + 'static>(
        self,
        global: Global,
        sink: S,
    ) -> Result<(S, Exit)> {
        let progress = Arc::new(Progress::start(Total::Unknown, !global.quiet));
        self.trace(global, &progress, sink)
    }

    /// The same as [`trace`](Self::trace), for a sink that writes its output as it goes.
    pub(crate) fn write(
        self,
        global: Global,
        progress: &Arc<Progress>,
        writer: impl Sink + Send + 'static,
    ) -> Result<Exit> {
        let (_, exit) = self.trace(global, progress, writer)?;
        Ok(exit)
    }

    /// Gives the sink the whole trace, and returns it with the verdict's exit code.
    pub(crate) fn trace<S: Sink + Send + 'static>(
        self,
        global: Global,
        progress: &Arc<Progress>,
        sink: S,
    ) -> Result<(S, Exit)> {
        let advises =
            !global.quiet && matches!(self, Self::Solving(_)) && io::stderr().is_terminal();
        let sink = Watched {
            sink,
            tally: TraceTally::default(),
            progress: Arc::clone(progress),
            advises,
        };
        let watched = match self {
            Self::Reading { name, trace } => sudonet_trace::read_saved(trace, sink)
                .map_err(|error| ReadError::Io(name, io::Error::other(error)))?,
            Self::Solving(solve) => solve.record_beside(sink, logging::layer(global.verbose))?,
        };
        Ok((watched.sink, watched.tally.severity().into()))
    }
}

/// A sink whose entries are counted, and shown on the progress bar.
struct Watched<S> {
    sink: S,
    tally: TraceTally,
    progress: Arc<Progress>,
    /// Whether to say, in a long search, how to end it sooner.
    advises: bool,
}

impl<S: Sink> Sink for Watched<S> {
    fn accept(&mut self, entry: Entry) -> Result<(), sudonet_trace::Error> {
        self.tally.count(&entry);
        let messages = self.tally.messages();
        if messages.is_multiple_of(MESSAGES_PER_UPDATE) {
            self.progress.reach(0, messages, "messages");
        }
        if self.advises
            && let Entry::Branch(branch) = &entry
            && branch.branch == MANY_GUESSES
        {
            self.progress.aside(|| output::complain(LONG_ADVICE));
        }
        self.sink.accept(entry)
    }
}
