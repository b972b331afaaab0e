//! `sudonet explain`

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use sudonet_grid::{Cover, Problem, Question, caveat};
use sudonet_lab::{checked_path, explanation_json};
use sudonet_network::Address;
use sudonet_runner::{Engine, Options};

use crate::args::{self, Global, Solving};
use crate::exit::Exit;
use crate::faults::FaultArgs;
use crate::output;
use crate::recording::Tracer;
use crate::subject::Subject;

const EXAMPLES: &str = "A puzzle is explained one easiest step at a time. A saved trace, a run \
with --fault and a run of --engine rounds are explained from their own messages, in the order in \
which things happened.

Examples:
  sudonet explain puzzle.txt
  sudonet explain puzzle.txt r3c5
  sudonet explain puzzle.txt r5c5#1
  sudonet explain puzzle.txt --format json
  sudonet explain run.jsonl";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("engine", args::traceable))]
pub(super) struct Explain {
    /// A puzzle, a file that starts with one, DLX text, a saved trace, or - for standard input
    input: Option<OsString>,

    /// Only the reasons for this cell, such as r3c5, for this candidate, such as r5c5#1, or for
    /// this item of DLX text
    cell: Option<String>,

    /// Only the next step. `sudonet hint` also checks a player's work
    #[arg(long, conflicts_with = "cell")]
    hint: bool,

    /// Show the steps within each nested net
    #[arg(long)]
    unfold: bool,

    /// How to write the steps
    #[arg(short, long, default_value = "text")]
    format: Format,

    /// The simulator's seed [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    solving: Solving,

    #[command(flatten)]
    faults: FaultArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Explain {
    pub(super) fn run(mut self, global: Global) -> Result<Exit> {
        self.take_lone_cell(global);
        let mut options = self.solving.options();
        options.simulate = self.seed;
        if options.engine == Engine::Network {
            // The simulator makes an explanation the same every time.
            options.simulate.get_or_insert(0);
        }
        let were_given = self.seed.is_some() || self.solving != Solving::default();
        let subject = Subject::open(self.input.take(), global, &options)?;
        if let Subject::Problem(traceable) = &subject {
            let problem = &traceable.problem;
            let question = self.question(problem.cover())?;
            if options.engine == Engine::Network && self.faults.in_words().is_none() {
                return self.coach(problem, question, &options, &traceable.header.ignored);
            }
        }
        let tracer = Tracer::new(subject, options, &self.faults, were_given)?;
        let (replay, exit) = tracer.replay(global)?;
        let question = self.question(replay.problem.cover())?;
        let explanation = replay.answer(question);
        let text = if self.format == Format::Json {
            explanation_json(
                &explanation.steps,
                replay.end.status,
                &explanation.ending,
                &replay.header.ignored,
                replay.problem.cover(),
            )
        } else {
            explanation.to_string()
        };
        output::print(text)?;
        Ok(exit)
    }

    /// A lone argument that names a cell, and no file, is a question about standard input.
    fn take_lone_cell(&mut self, global: Global) {
        if self.cell.is_some() || self.hint {
            return;
        }
        if let Some(name) = self.input.as_ref().and_then(|input| input.to_str())
            && !Path::new(name).exists()
            && about(global.shape.cover(), name).is_ok()
        {
            self.cell = Some(name.to_owned());
            self.input = None;
        }
    }

    fn question(&self, cover: &Cover) -> Result<Question> {
        match &self.cell {
            Some(name) => about(cover, name),
            None if self.hint => Ok(Question::Hint),
            None => Ok(Question::Whole),
        }
    }

    fn coach(
        &self,
        problem: &Problem,
        question: Question,
        options: &Options,
        ignored: &[String],
    ) -> Result<Exit> {
        let mut path = checked_path(problem, question, options)?;
        path.ending.extend(caveat(ignored));
        let status = path.status;
        let text = match self.format {
            Format::Json => {
                explanation_json(&path.steps, status, &path.ending, ignored, problem.cover())
            }
            Format::Text if self.unfold => format!("{path:#}"),
            Format::Text => path.to_string(),
        };
        output::print(text)?;
        Ok(status.map_or(Exit::Unsolved, Exit::from))
    }
}

fn about(cover: &Cover, name: &str) -> Result<Question> {
    match Address::named(cover, name) {
        Some(Address::Group(group)) => return Ok(Question::Group(group)),
        Some(Address::Candidate(candidate)) => return Ok(Question::Candidate(candidate)),
        _ => {}
    }
    let Some(shape) = cover.shape() else {
        bail!("there is no item {name:?}");
    };
    let side = shape.side();
    bail!(
        "there is no cell {name:?}; the cells are r1c1 to r{side}c{side}, and a candidate is \
         written as r1c1#2"
    )
}
