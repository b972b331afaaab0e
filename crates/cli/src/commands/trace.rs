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
use crate::recording::Subject;
use crate::{destination, output, page};

const LARGE: u64 = 100_000_000;
const LARGE_ADVICE: &str = "the trace has passed 100 MB, and is still growing. For less, try `--search none`, \
                            `--max-guesses N` or fewer `--rules`; `--format html` keeps only the way to the verdict, \
                            and `--actor` or `--rule` filter the text format";

/// Far more than it takes to race, and few enough threads for any system.
const MOST_WORKERS: i64 = 256;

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
#[command(group(ArgGroup::new("about_message").args(["in_branch", "causes", "effects"]).multiple(true).requires("message")))]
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

    /// Run tokio on this many threads, so that the actors race. Without it, one thread takes them in the same order every time
    #[arg(long, value_name = "N", conflicts_with = "seed", value_parser = value_parser!(u16).range(1..=MOST_WORKERS))]
    workers: Option<u16>,

    /// Show the messages that changed nothing, too
    #[arg(long, help_heading = "Filters for the text format")]
    all: bool,

    /// Only messages from or to this actor, such as r3c5#7, r3c5 or b2#7; may be repeated
    #[arg(
        long = "actor",
        value_name = "NAME",
        help_heading = "Filters for the text format"
    )]
    actors: Vec<String>,

    /// Only messages of this rule, or for a clue, report, exclusion or control; may be repeated
    #[arg(long = "rule", value_name = "RULE", help_heading = "Filters for the text format", value_parser = reasons, value_delimiter = ',')]
    reasons: Vec<Vec<Reason>>,

    /// Show only the message with this id
    #[arg(long, value_name = "N", conflicts_with_all = ["actors", "reasons"], help_heading = ONE_MESSAGE)]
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

    pub(super) fn run(self, global: Global) -> Result<Exit> {
        let format = self
            .format
            .unwrap_or_else(|| Format::of_file(self.output.as_deref()));
        if format != Format::Text && !(self.actors.is_empty() && self.reasons.is_empty()) {
            bail!("--actor and --rule filter the text format only; the others need every message");
        }
        if format != Format::Text && self.message.is_some() {
            bail!("--message is for the text format only; the others need every message");
        }
        let relatives = self.relatives();
        let mut options = self.solving.options();
        options.simulate = self.seed;
        let timeout = options.timeout;
        let has_schedule = self.seed.is_some() || self.workers.is_some();
        let were_given = has_schedule || self.solving != Solving::default();
        let subject = Subject::open(self.input, global, &options)?;
        let mut tracer = subject.admit(options, &self.faults, were_given)?;
        if let Some(workers) = self.workers {
            tracer.race_on(workers.into());
        }
        let mut filter = Filter::default();
        filter.all = self.all;
        filter.actors = self.actors;
        filter.reasons = self.reasons.concat();
        let fills_screen =
            self.output.as_ref().is_none_or(|path| path == "-") && io::stdout().is_terminal();
        let progress = Arc::new(Progress::start(
            Total::Unknown,
            !global.quiet && !fills_screen,
        ));
        destination::write_to(self.output.as_deref(), |out| {
            let advise = (!global.quiet).then(|| Arc::clone(&progress));
            let out = LineBuffer::new(Metered {
                out,
                written: 0,
                advise,
            });
            Ok(match format {
                Format::Text if let Some(id) = self.message => {
                    let branch = self.in_branch.unwrap_or(0);
                    let writer = LineageWriter::new(out, branch, id, relatives);
                    tracer.trace(global, &progress, writer)?.1
                }
                Format::Text => {
                    tracer
                        .trace(global, &progress, TextWriter::new(out, filter))?
                        .1
                }
                Format::Json => tracer.trace(global, &progress, JsonWriter::new(out))?.1,
                Format::Perfetto => tracer.trace(global, &progress, PerfettoWriter::new(out))?.1,
                Format::Html => {
                    let (builder, exit) =
                        tracer.trace(global, &progress, ReplayBuilder::default())?;
                    page::write(&builder.build_problem()?, timeout, out)?;
                    exit
                }
            })
        })
    }
}

/// Counts the bytes of a trace, to say once how to get fewer.
struct Metered<W> {
    out: W,
    written: u64,
    advise: Option<Arc<Progress>>,
}

impl<W: Write> Write for Metered<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(progress) = self.advise.take_if(|_| self.written > LARGE) {
            progress.aside(|| output::complain(LARGE_ADVICE));
        }
        self.out
            .write(bytes)
            .inspect(|&count| self.written += count as u64)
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
