//! `sudonet experiment`

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use sudonet_experiments::{Error, Experiment, PUZZLE, Setup};
use sudonet_grid::Shape;
use sudonet_lab::Traceable;
use sudonet_play::Findings;
use sudonet_runner::Options;

use crate::args::Global;
use crate::exit::Exit;
use crate::input::called;
use crate::subject::Subject;
use crate::values::named;
use crate::{destination, output, server_job};

/// How long to search for the verdict of a puzzle that was only partly read.
const TIME_FOR_A_VERDICT: Duration = Duration::from_secs(5);

const EXAMPLES: &str =
    "Runs the send-once actors on virtual time, from seeds, so the output repeats exactly. \
The puzzle must be one that singles finish.

Examples:
  sudonet experiment
  sudonet experiment mailboxes
  sudonet experiment loss puzzle.txt --seeds 200 --format csv
  sudonet experiment termination -o chart.svg";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Experimenting {
    /// Which experiment to run [default: list them, each with its question]
    #[arg(value_parser = named(Experiment::ALL, Experiment::name))]
    name: Option<Experiment>,

    /// A puzzle, a file that starts with one, DLX text, or - for standard input [default: a
    /// built-in puzzle]
    input: Option<OsString>,

    /// How many runs for each row, up to 1000 [default: 50]. Both are lower for a problem that is
    /// larger than a 9×9 sudoku
    #[arg(
        long,
        value_name = "N",
        requires = "name",
        allow_negative_numbers = true
    )]
    seeds: Option<usize>,

    /// What to write [default: by the ending of a FILE.svg, FILE.csv or FILE.jsonl, otherwise text]
    #[arg(short, long, requires = "name")]
    format: Option<Format>,

    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE", requires = "name")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A table, and what it shows
    Text,
    /// JSON Lines: an object for each row
    Json,
    /// The same fields, under a header
    Csv,
    /// A chart
    Svg,
}

impl Experimenting {
    pub(super) fn run(self, global: Global) -> Result<Exit> {
        let Some(experiment) = self.name else {
            output::print(listing())?;
            return Ok(Exit::Success);
        };
        let Traceable {
            problem, header, ..
        } = match subject(self.input, global)? {
            Subject::Problem(traceable) => *traceable,
            Subject::Saved { name, .. } => {
                let name = called(&name);
                bail!("{name} is a saved trace, and an experiment needs a puzzle")
            }
        };
        let mut setup = match Setup::new(&problem) {
            Ok(setup) => setup,
            Err(error @ (Error::Stalled { .. } | Error::Unsolvable(_))) => {
                return Ok(not_finished(&error, &header.ignored, global));
            }
            Err(error) => bail!(error),
        };
        if let Some(seeds) = self.seeds {
            setup = setup.with_seeds(seeds).context("--seeds")?;
        }

        let path = self.output.as_deref();
        destination::write_to(path, |mut out| {
            let mut report = experiment.run(&setup);
            report.ignored = header.ignored;
            let written = match self.format.unwrap_or_else(|| Format::of_file(path)) {
                // The workbench shows both the text and the chart.
                _ if server_job::is_job() => serde_json::to_string(&Findings::of(&report)?)?,
                Format::Text => report.text(),
                Format::Json => report.json()?,
                Format::Csv => report.csv()?,
                Format::Svg => report.svg()?,
            };
            out.write_all(written.as_bytes())
                .context("cannot write the output")?;
            Ok(Exit::Success)
        })
    }
}

impl Format {
    fn of_file(path: Option<&Path>) -> Self {
        match path.and_then(Path::extension).and_then(OsStr::to_str) {
            Some("svg") => Self::Svg,
            Some("csv") => Self::Csv,
            Some("json" | "jsonl") => Self::Json,
            _ => Self::Text,
        }
    }
}

fn listing() -> String {
    let mut text = String::new();
    for experiment in Experiment::ALL {
        text += &format!("{:<11}  {}\n", experiment.name(), experiment.question());
    }
    text + "\nRun one with `sudonet experiment NAME`.\n"
}

fn subject(input: Option<OsString>, global: Global) -> Result<Subject> {
    if input.is_some() {
        let mut options = Options::default();
        options.timeout = Some(TIME_FOR_A_VERDICT);
        return Subject::open(input, global, &options);
    }
    if global.shape != Shape::CLASSIC || !global.reading.added.is_empty() {
        bail!(
            "the built-in puzzle is a plain 9×9; pipe `sudonet generate --needs singles` into \
             `sudonet experiment NAME -`, with the same flags on both"
        );
    }
    Ok(Subject::of_puzzle(&PUZZLE.parse()?))
}

/// Says that singles do not finish the puzzle. That is a verdict and not bad input, so it exits
/// with 1.
fn not_finished(error: &Error, ignored: &[String], global: Global) -> Exit {
    output::complain(&error.to_string());
    if let Some(caveat) = sudonet_grid::caveat(ignored) {
        output::complain(&caveat);
    }
    if matches!(error, Error::Stalled { .. }) && !global.quiet {
        output::complain("`sudonet generate --needs singles` makes a puzzle that will do");
    }
    Exit::Unsolved
}
