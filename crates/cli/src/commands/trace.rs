//! `sudonet trace`

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::{ArgGroup, Args, ValueEnum, value_parser};
use sudonet_grid::{Reason, Rules};
use sudonet_trace::{
    Filter, JsonWriter, LineageWriter, PerfettoWriter, Relatives, ReplayBuilder, TextWriter,
};

use crate::args::{self, Global, Solving};
use crate::exit::Exit;
use crate::faults::FaultArgs;
use crate::pipe::LineBuffer;
use crate::progress::{Progress, Total};
use crate::recording::Tracer;
use crate::subject::Subject;
use crate::{destination, output};

/// The size in bytes at which the user is told how to get a smaller trace.
const LARGE: u64 = 100_000_000;
const LARGE_ADVICE: &str = "the trace has passed 100 MB, and is still growing. For less, try \
    `--search none`, `--max-guesses N` or fewer `--rules`; `--format html` keeps only the way to \
    the verdict, and `--actor` or `--rule` filter the text format";

/// Far more threads than it takes to make the actors race, and few enough for any system to start.
const MOST_WORKERS: i64 = 256;

const FILTERS: &str = "Filters for the text format";
const ONE_MESSAGE: &str = "One message, in the text format";

const EXAMPLES: &str = "Examples:
  sudonet trace --size 4 12..3..2.14..32. --seed 1
  sudonet trace puzzle.txt --actor r3c5#7 --all
  sudonet trace puzzle.txt --seed 1 --message 900 --causes
  sudonet trace puzzle.txt --workers 4
  sudonet trace puzzle.txt --format json -o run.jsonl
  sudonet trace puzzle.txt --fault drop=20% --fault crash=b2#7
  sudonet trace run.jsonl --format html -o replay.html";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("engine", args::traceable))]
#[command(group(about_message()))]
pub(super) struct Trace {
    /// A puzzle, a file that starts with one, DLX text, a saved trace, or - for standard input
    input: Option<OsString>,

    /// What to write [default: html for a FILE.html, json for a FILE.jsonl, otherwise text]
    #[arg(short, long)]
    format: Option<Format>,

    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Run the simulator, tick by tick, in place of tokio. A seed gives the same bytes every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Run tokio on this many threads, so that the actors race. Without it, one thread takes them
    /// in the same order every time
    #[arg(long, value_name = "N", conflicts_with = "seed")]
    #[arg(value_parser = value_parser!(u16).range(1..=MOST_WORKERS))]
    workers: Option<u16>,

    /// Show the messages that changed nothing, too
    #[arg(long, help_heading = FILTERS)]
    all: bool,

    /// Only messages from or to this actor, such as r3c5#7, r3c5 or b2#7; may be repeated
    #[arg(
        long = "actor",
        value_name = "NAME",
        help_heading = FILTERS
    )]
    actors: Vec<String>,

    /// Only messages of this rule, or for a clue, report, exclusion, constraint or control; may be
    /// repeated
    #[arg(long = "rule", value_name = "RULE", help_heading = FILTERS)]
    #[arg(value_parser = reasons, value_delimiter = ',')]
    reasons: Vec<Vec<Reason>>,

    /// Show only the message with this id
    #[arg(long, value_name = "N", conflicts_with_all = ["actors", "reasons"])]
    #[arg(help_heading = ONE_MESSAGE)]
    message: Option<u32>,

    /// The branch of a search that the message is in, since each has its own ids [default: 0]
    #[arg(long, value_name = "B", help_heading = ONE_MESSAGE)]
    in_branch: Option<u64>,

    /// Show the whole tree of messages that led to it
    #[arg(long, conflicts_with = "effects", help_heading = ONE_MESSAGE)]
    causes: bool,

    /// Show the whole tree of messages that it led to
    #[arg(long, help_heading = ONE_MESSAGE)]
    effects: bool,

    #[command(flatten)]
    solving: Solving,

    #[command(flatten)]
    faults: FaultArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// One aligned line for each message
    Text,
    /// JSON Lines: a saved trace, which `trace` and `explain` read back
    Json,
    /// Chrome trace JSON, for ui.perfetto.dev
    Perfetto,
    /// A self-contained page that replays the run
    Html,
}

impl Trace {
    fn relatives(&self) -> Relatives {
        if self.causes {
            Relatives::Causes
        } else if self.effects {
            Relatives::Effects
        } else {
            Relatives::None
        }
    }

    fn filter(&self) -> Filter {
        let mut filter = Filter::default();
        filter.all = self.all;
        filter.actors = self.actors.clone();
        filter.reasons = self.reasons.concat();
        filter
    }

    fn format(&self) -> Result<Format> {
        let format = self
            .format
            .unwrap_or_else(|| Format::of_file(self.output.as_deref()));
        if format == Format::Text {
            return Ok(format);
        }
        if !self.actors.is_empty() || !self.reasons.is_empty() {
            bail!("--actor and --rule filter the text format only; the others need every message");
        }
        if self.message.is_some() {
            bail!("--message is for the text format only; the others need every message");
        }
        Ok(format)
    }

    fn tracer(&self, global: Global) -> Result<Tracer> {
        let mut options = self.solving.options();
        options.simulate = self.seed;
        let has_schedule = self.seed.is_some() || self.workers.is_some();
        let were_given = has_schedule || self.solving != Solving::default();
        let subject = Subject::open(self.input.clone(), global, &options)?;
        let mut tracer = Tracer::new(subject, options, &self.faults, were_given)?;
        if let Some(workers) = self.workers {
            tracer.race_on(workers.into());
        }
        Ok(tracer)
    }

    pub(super) fn run(self, global: Global) -> Result<Exit> {
        let format = self.format()?;
        let tracer = self.tracer(global)?;
        let goes_to_stdout = self.output.as_ref().is_none_or(|path| path == "-");
        let fills_screen = goes_to_stdout && io::stdout().is_terminal();
        let shows_progress = !global.quiet && !fills_screen;
        let progress = Arc::new(Progress::start(Total::Unknown, shows_progress));

        destination::write_to(self.output.as_deref(), |out| {
            let out = LineBuffer::new(Metered {
                out,
                written: 0,
                progress: Arc::clone(&progress),
                may_advise: !global.quiet,
            });
            match (format, self.message) {
                (Format::Text, Some(id)) => {
                    let branch = self.in_branch.unwrap_or(0);
                    let writer = LineageWriter::new(out, branch, id, self.relatives());
                    tracer.write(global, &progress, writer)
                }
                (Format::Text, None) => {
                    tracer.write(global, &progress, TextWriter::new(out, self.filter()))
                }
                (Format::Json, _) => tracer.write(global, &progress, JsonWriter::new(out)),
                (Format::Perfetto, _) => tracer.write(global, &progress, PerfettoWriter::new(out)),
                (Format::Html, _) => {
                    let (builder, exit) =
                        tracer.trace(global, &progress, ReplayBuilder::default())?;
                    let timeout = self.solving.options().timeout;
                    sudonet_play::write_page(&builder.build_problem()?, timeout, out)?;
                    Ok(exit)
                }
            }
        })
    }
}

/// The flags that mean nothing without `--message`.
fn about_message() -> ArgGroup {
    ArgGroup::new("about_message")
        .args(["in_branch", "causes", "effects"])
        .multiple(true)
        .requires("message")
}

/// Counts the bytes that are written, and gives [`LARGE_ADVICE`] once when there are too many.
struct Metered<W> {
    out: W,
    written: u64,
    progress: Arc<Progress>,
    may_advise: bool,
}

impl<W: Write> Write for Metered<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.may_advise && self.written > LARGE {
            self.progress.aside(|| output::complain(LARGE_ADVICE));
            self.may_advise = false;
        }
        let count = self.out.write(bytes)?;
        self.written += count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl Format {
    fn of_file(path: Option<&Path>) -> Self {
        match path.and_then(Path::extension).and_then(OsStr::to_str) {
            Some("html" | "htm") => Self::Html,
            Some("jsonl") => Self::Json,
            _ => Self::Text,
        }
    }
}

/// One reason by its name, or the rules of a list such as `pairs`.
fn reasons(name: &str) -> Result<Vec<Reason>, sudonet_grid::UnknownRule> {
    match Reason::all().find(|reason| reason.name() == name) {
        Some(reason) => Ok(vec![reason]),
        None => Ok(Rules::named(name)?.iter().map(Reason::Rule).collect()),
    }
}
