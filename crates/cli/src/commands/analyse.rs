//! `sudonet analyse`

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use anyhow::{Result, bail};
use clap::Args;
use sudonet_formats::{AnalysisFormat, Record};
use sudonet_lab::analysis::{Progress, Stage};
use sudonet_lab::{AnalyseJob, Batch};
use sudonet_play::Failure;
use sudonet_runner::Engine;

use crate::args::{Global, Guessing, Jobs, engines};
use crate::exit::Exit;
use crate::progress::Note;
use crate::server_job;
use crate::stream::Stream;
use crate::values::one_of;

const EXAMPLES: &str =
    "With several solutions, it gives the candidates that are true in some. With \
one, it gives the clues that are redundant. With none, it gives a clash from which no clue can go.

A budget covers all the work on one puzzle. If it runs out, the result says what is still unknown.

Examples:
  sudonet analyse killer.json
  sudonet analyse --timeout 5 'https://f-puzzles.com/?load=N4Ig…'
  sudonet analyse --format json drafts.txt";

const FORMATS: [(&str, AnalysisFormat); 3] = [
    ("grid", AnalysisFormat::Grid),
    ("marks", AnalysisFormat::Marks),
    ("json", AnalysisFormat::Json),
];

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Analyse {
    /// A file in any layout, - for standard input, or the puzzle itself
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,

    /// How to write each result. marks is the true candidates alone, on one line
    #[arg(short, long, default_value = "grid", value_parser = one_of(FORMATS))]
    format: AnalysisFormat,

    #[command(flatten)]
    jobs: Jobs,

    /// What applies the rules
    #[arg(long, default_value = "direct", value_parser = engines(), help_heading = "Solving")]
    engine: Engine,

    #[command(flatten)]
    guessing: Guessing,
}

impl Analyse {
    pub(super) fn run(self, global: Global) -> Result<Exit> {
        let shape = global.shape;
        let mut options = self.guessing.options();
        options.engine = self.engine;

        let note = Note::new();
        let mut stream = Stream::new(self.inputs, global, Batch::new(self.jobs.get()))?;
        stream.note = Some(note.clone());
        let totals = stream.run(|| {
            let note = note.clone();
            let watch = move |record: &Record, progress| note.set(|| words(record, progress));
            let mut job = AnalyseJob::new(shape, &options, self.format, watch)?;
            job.is_on_screen = io::stdout().is_terminal();
            Ok(job)
        })?;
        // An invalid record's result holds its error in a terminal's words.
        if totals.exit == Exit::Error && server_job::is_job() {
            bail!(Failure::AsWarned);
        }
        Ok(totals.exit)
    }
}

fn words(record: &Record, progress: Progress) -> String {
    let line = record.source.line();
    let share = format!("{} of {}", progress.settled, progress.total);
    match progress.stage {
        Stage::Verdict => format!("line {line}: solving"),
        Stage::Candidates => format!("line {line}: {share} candidates settled"),
        Stage::Redundant => format!("line {line}: {share} clues tested"),
        Stage::Clash => format!("line {line}: clash, {share} clues settled"),
    }
}
