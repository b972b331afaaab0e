//! `sudonet trace`

use std::ffi::{OsStr, OsString};
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use sudonet_grid::{Reason, Rules};
use sudonet_trace::{Filter, JsonWriter, PerfettoWriter, ReplayBuilder, TextWriter, write_page};

use super::Global;
use crate::args::{self, Solving};
use crate::destination;
use crate::exit::Exit;
use crate::recording::Subject;

const EXAMPLES: &str = "Examples:
  sudonet trace --size 4 12..3..2.14..32. --seed 1
  sudonet trace puzzle.txt --actor r3c5#7 --all
  sudonet trace puzzle.txt --format json -o run.jsonl
  sudonet trace run.jsonl --format html -o replay.html";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("engine", args::traceable))]
pub(super) struct Trace {
    /// A puzzle, a file that starts with one, a saved trace, or - for standard input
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

    /// Show the messages that changed nothing, too
    #[arg(long, help_heading = "Filters for the text format")]
    all: bool,

    /// Only messages from or to this actor, such as r3c5#7, r3c5 or b2#7; may be repeated
    #[arg(long = "actor", value_name = "NAME", help_heading = "Filters for the text format")]
    actors: Vec<String>,

    /// Only messages of this rule, or for a clue, report, exclusion or control; may be repeated
    #[arg(long = "rule", value_name = "RULE", help_heading = "Filters for the text format", value_parser = reasons, value_delimiter = ',')]
    reasons: Vec<Vec<Reason>>,

    #[command(flatten)]
    solving: Solving,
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
    pub(super) fn run(self, global: Global) -> Result<Exit> {
        let format = self.format.unwrap_or_else(|| Format::of_file(self.output.as_deref()));
        if format != Format::Text && !(self.actors.is_empty() && self.reasons.is_empty()) {
            bail!("--actor and --rule filter the text format only; the others need every message");
        }
        let input = self.input.as_ref().and_then(|input| std::fs::canonicalize(input).ok());
        if let Some(path) = self.output.as_ref().filter(|path| input.is_some() && input == path.canonicalize().ok()) {
            bail!("{} is the input; writing to it would destroy it", path.display());
        }
        let mut options = self.solving.options();
        options.simulate = self.seed;
        let subject = Subject::open(self.input, global.shape)?;
        subject.admit(&options, self.seed.is_some() || self.solving != Solving::default())?;
        let mut filter = Filter::default();
        (filter.all, filter.actors, filter.reasons) = (self.all, self.actors, self.reasons.concat());
        destination::write_to(self.output.as_deref(), |out| {
            let out = BufWriter::new(out);
            Ok(match format {
                Format::Text => subject.trace(&options, global, TextWriter::new(out, filter))?.1,
                Format::Json => subject.trace(&options, global, JsonWriter::new(out))?.1,
                Format::Perfetto => subject.trace(&options, global, PerfettoWriter::new(out))?.1,
                Format::Html => {
                    let (builder, exit) = subject.trace(&options, global, ReplayBuilder::default())?;
                    write_page(&builder.build()?, out)?;
                    exit
                }
            })
        })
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
