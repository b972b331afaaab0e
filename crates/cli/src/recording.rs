//! Gets the trace of one INPUT: by solving its problem, or by reading it if it is a saved trace.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use sudonet_formats::{ReadError, Reader, Symbols, decoded};
use sudonet_grid::{Problem, Puzzle, counted};
use sudonet_runner::{Engine, Options, ProblemSolver, Search};
use sudonet_trace::{End, Entry, Header, ProblemReplay, Recorder, ReplayBuilder, Sink};
use tokio::runtime::{Builder, Runtime};
use tracing_subscriber::layer::SubscriberExt;

use crate::args::Global;
use crate::exit::Exit;
use crate::faults::FaultArgs;
use crate::input::{Input, Item, SNIFF};
use crate::progress::{Progress, Total};
use crate::{logging, output, partly_read};

const MANY_GUESSES: u64 = 300;
const LONG_ADVICE: &str = "each guess is a whole run to record; `--max-guesses N` or `--timeout TIME` ends the search sooner";

/// What there is to trace.
pub(crate) enum Subject {
    Problem(Problem, Box<Header>),
    Saved {
        name: String,
        trace: Box<dyn BufRead>,
    },
}

/// A subject whose options have been checked.
pub(crate) enum Tracer {
    Solving {
        problem: Problem,
        header: Box<Header>,
        solver: Box<ProblemSolver>,
        options: Options,
        /// The threads of a multi-thread runtime, if the run is to have one.
        workers: Option<usize>,
    },
    Reading {
        name: String,
        trace: Box<dyn BufRead>,
    },
}

impl Subject {
    pub(crate) fn of_puzzle(puzzle: &Puzzle, label: Option<String>) -> Self {
        let mut header = Header::for_puzzle(puzzle);
        header.label = label;
        Self::Problem(puzzle.into(), Box::new(header))
    }

    pub(crate) fn open(
        argument: Option<OsString>,
        Global { shape, reading, .. }: Global,
        options: &Options,
    ) -> Result<Self> {
        let input = Input::all(argument)?.remove(0);
        let items = || input.items(shape, reading, |stream| stream);
        if matches!(input, Input::Text(_)) || input.is_dlx(reading) {
            return Self::first_of(items(), true, options);
        }
        let text = decoded(input.bytes()?, reading.encoding);
        let (mut rest, mut start) = (BufReader::new(text), Vec::new());
        rest.by_ref()
            .take(SNIFF)
            .read_until(b'\n', &mut start)
            .with_context(|| input.name())?;
        if start.starts_with(b"<!DOCTYPE html>\n") {
            bail!(
                "{} is a page for a browser; a trace to read back is saved as .jsonl",
                input.name()
            );
        }
        let has_heading = start.starts_with(b"# puzzle ") || start.starts_with(b"# problem of ");
        if has_heading
            && rest
                .fill_buf()?
                .windows(13)
                .any(|bytes| bytes == b" id tick  fro")
        {
            bail!(
                "{} is a trace as text; one to read back is saved as .jsonl",
                input.name()
            );
        }
        let (is_saved, whole) = (
            sudonet_trace::is_saved(&start),
            Cursor::new(start).chain(rest),
        );
        if is_saved && !reading.added.is_empty() {
            bail!(
                "{} is a saved trace, so it is too late for --variant or --regions",
                input.name()
            )
        } else if is_saved {
            Ok(Self::Saved {
                name: input.name(),
                trace: Box::new(whole),
            })
        } else if input.regular_file().is_some() {
            Self::first_of(items(), true, options)
        } else {
            let reader = Reader::new(whole, &input.name(), shape)
                .with_options(reading.options_for_text())
                .with_constraints(reading.added)
                .ignoring(reading.ignore);
            Self::first_of(
                reader.map(|record| record.map(Item::Sudoku)),
                !io::stdin().is_terminal(),
                options,
            )
        }
    }

    fn first_of(
        mut items: impl Iterator<Item = Result<Item, ReadError>>,
        may_read_on: bool,
        options: &Options,
    ) -> Result<Self> {
        let item = items.next().context("no puzzle found")??;
        item.warnings()
            .for_each(|warning| output::complain(&warning));
        let Item::Sudoku(record) = item else {
            let (problem, file) = (item.problem()?, Path::new(item.source().name()).file_name());
            let mut header = Header::for_problem(&problem);
            header.label = file
                .map(|name| name.display().to_string())
                .filter(|name| *name != Input::Stdin.name());
            return Ok(Self::Problem(problem, Box::new(header)));
        };
        if let Some(invalid) = partly_read::refusal(&record, options)? {
            bail!(invalid);
        }
        let symbols = record.symbols();
        let puzzle = record.puzzle.clone()?;
        if symbols != Symbols::Usual {
            let last = puzzle.shape().side() as u8;
            let [own, usual] = [symbols, Symbols::Usual]
                .map(|all| format!("{} to {}", all.spell(1), all.spell(last)));
            output::complain(&format!(
                "a trace names the digits {usual}, in place of {own}"
            ));
        }
        if may_read_on && items.next().is_some() {
            output::complain(&format!(
                "{} holds more than one record; this is the first",
                record.source.name()
            ));
        }
        let mut header = Header::for_puzzle(&puzzle);
        header.ignored = record.ignored().into_iter().map(str::to_owned).collect();
        header.label = record.label;
        Ok(Self::Problem(Problem::from(&puzzle), Box::new(header)))
    }

    /// Refuses options that could not be honoured, before any output file is made.
    pub(crate) fn admit(
        self,
        options: Options,
        faults: &FaultArgs,
        were_given: bool,
    ) -> Result<Tracer> {
        match self {
            Self::Saved { name, .. } if were_given || faults.in_words().is_some() => {
                bail!("{name} is a saved trace, so it is too late for options on how to solve")
            }
            Self::Saved { name, trace } => Ok(Tracer::Reading { name, trace }),
            Self::Problem(..)
                if options.engine == Engine::Worlds || options.search == Search::Worlds =>
            {
                bail!(
                    "a message of worlds speaks for thousands of runs, and cannot be replayed; use network, with fork"
                )
            }
            Self::Problem(..) if !matches!(options.engine, Engine::Network | Engine::Rounds) => {
                bail!(
                    "the {} engine sends no messages to trace; network and rounds do",
                    options.engine
                )
            }
            Self::Problem(problem, mut header) => {
                let (cover, mut solver) = (
                    problem.cover(),
                    ProblemSolver::new(problem.cover(), &options)?,
                );
                options.has_room_for(&problem)?;
                if let Some(plan) = faults.plan(cover, options.simulate)? {
                    solver = solver.with_faults(plan)?;
                }
                (header.engine, header.rules) = (
                    Some(options.engine.to_string()),
                    Some(options.rules_on(cover)?.to_string()),
                );
                (header.seed, header.faults) = (options.simulate, faults.in_words());
                Ok(Tracer::Solving {
                    problem,
                    header,
                    solver: Box::new(solver),
                    options,
                    workers: None,
                })
            }
        }
    }
}

impl Tracer {
    /// Makes the actors run on this many threads.
    pub(crate) fn race_on(&mut self, threads: usize) {
        if let Self::Solving {
            workers, header, ..
        } = self
        {
            *workers = Some(threads);
            header.schedule = Some(format!("tokio, {}", counted(threads as u64, "worker")));
        }
    }

    /// The replay, and the verdict's exit code.
    pub(crate) fn replay(self, global: Global) -> Result<(ProblemReplay, Exit)> {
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

    /// Gives the sink the whole trace, and returns it with the verdict's exit code.
    pub(crate) fn trace<S: Sink + Send + 'static>(
        self,
        global: Global,
        progress: &Arc<Progress>,
        sink: S,
    ) -> Result<(S, Exit)> {
        let advises =
            !global.quiet && matches!(self, Self::Solving { .. }) && io::stderr().is_terminal();
        let sink = Watched {
            sink,
            exit: Exit::Unsolved,
            progress: Arc::clone(progress),
            messages: 0,
            advises,
        };
        let Watched { sink, exit, .. } = match self {
            Self::Reading { name, trace } => sudonet_trace::read_saved(trace, sink)
                .map_err(|error| anyhow!("{name}: {error}"))?,
            Self::Solving {
                problem,
                header,
                mut solver,
                options,
                workers,
            } => {
                let runtime = match workers {
                    Some(workers) => racing_runtime(workers)?,
                    None => sudonet_lab::runtime_for(&options)?,
                };
                let (recorder, recording) = Recorder::start(*header, sink)?;
                let subscriber = tracing_subscriber::registry()
                    .with(recorder)
                    .with(logging::layer(global.verbose));
                let answer = tracing::subscriber::with_default(subscriber, || {
                    runtime.block_on(solver.solve(&problem))
                })?;
                recording.finish_problem(&answer)?
            }
        };
        Ok((sink, exit))
    }
}

fn racing_runtime(workers: usize) -> Result<Runtime> {
    Builder::new_multi_thread()
        .worker_threads(workers)
        .enable_time()
        .build()
        .context("cannot start the workers")
}

/// A sink whose progress is shown, and the exit code that its trace calls for.
struct Watched<S> {
    sink: S,
    exit: Exit,
    progress: Arc<Progress>,
    messages: u64,
    advises: bool,
}

impl<S: Sink> Sink for Watched<S> {
    fn accept(&mut self, entry: Entry) -> Result<(), sudonet_trace::Error> {
        self.messages += u64::from(matches!(entry, Entry::Message(_)));
        match &entry {
            Entry::Branch(branch) if branch.branch == MANY_GUESSES && self.advises => {
                self.progress.aside(|| output::complain(LONG_ADVICE))
            }
            // A program may save a trace with no verdict, which its branches then stand in for.
            Entry::Outcome { outcome, .. } if outcome == "solved" => self.exit = Exit::Success,
            Entry::End(End {
                status: Some(status),
                ..
            }) if status != "solved" => self.exit = Exit::Unsolved,
            _ if self.messages.is_multiple_of(1000) => {
                self.progress.reach(0, self.messages, "messages")
            }
            _ => {}
        }
        self.sink.accept(entry)
    }
}
