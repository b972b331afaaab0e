//! `sudonet explain`

use std::ffi::OsString;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use serde_json::json;
use sudonet_grid::{Cover, Problem, ProblemVerdict, Question, Status, caveat};
use sudonet_network::Address;
use sudonet_runner::{Engine, Options};
use sudonet_steps::Step;

use crate::args::{self, Global, Solving};
use crate::coaching;
use crate::exit::Exit;
use crate::faults::{FaultArgs, find_actor};
use crate::output;
use crate::recording::Tracer;
use crate::subject::Subject;

const EXAMPLES: &str =
    "A puzzle is explained one easiest step at a time. A saved trace, a run with --fault and a run of \
--engine rounds are explained from their own messages, in the order in which things happened.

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

    /// Only the reasons for this cell, such as r3c5, for this candidate, such as r5c5#1, or for this item of DLX text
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
        // A lone cell asks about standard input.
        let lone = self
            .input
            .as_ref()
            .and_then(|input| input.to_str())
            .filter(|_| self.cell.is_none() && !self.hint);
        if let Some(name) = lone
            .filter(|name| !Path::new(name).exists() && about(global.shape.cover(), name).is_ok())
        {
            (self.cell, self.input) = (Some(name.to_owned()), None);
        }
        let mut options = self.solving.options();
        options.simulate = self
            .seed
            .or((options.engine == Engine::Network).then_some(0));
        let were_given = self.seed.is_some() || self.solving != Solving::default();
        let subject = Subject::open(self.input.take(), global, &options)?;
        if let Subject::Problem(problem, header) = &subject {
            let question = self.question(problem.cover())?;
            if options.engine == Engine::Network && self.faults.in_words().is_none() {
                return self.coach(problem, question, &options, &header.ignored);
            }
        }
        let (replay, exit) =
            Tracer::new(subject, options, &self.faults, were_given)?.replay(global)?;
        let explanation = replay.answer(self.question(replay.problem.cover())?);
        let text = if self.format == Format::Json {
            json_lines(
                &explanation.steps,
                replay.end.status,
                &explanation.ending,
                &replay.header.ignored,
                replay.problem.cover(),
            )
        } else {
            explanation.to_string()
        };
        output::print(text).map(|()| exit)
    }

    fn question(&self, cover: &Cover) -> Result<Question> {
        let unnamed = if self.hint {
            Question::Hint
        } else {
            Question::Whole
        };
        self.cell
            .as_ref()
            .map_or(Ok(unnamed), |name| about(cover, name))
    }

    fn coach(
        &self,
        problem: &Problem,
        question: Question,
        options: &Options,
        ignored: &[String],
    ) -> Result<Exit> {
        options.has_room_for(problem)?;
        let started = Instant::now();
        // A path that stops on the way does not show the verdict, and in an unsolvable puzzle it would mislead.
        let verdict = (question != Question::Whole)
            .then(|| coaching::verdict(problem, options))
            .transpose()?;
        let verdict = verdict
            .map(|answer| answer.verdict)
            .filter(|verdict| !matches!(verdict, ProblemVerdict::Unsolvable(_)));
        let mut rest = options.clone();
        rest.timeout = options
            .timeout
            .map(|timeout| timeout.saturating_sub(started.elapsed()));
        let mut path = coaching::path(
            problem,
            if verdict.is_some() {
                question
            } else {
                Question::Whole
            },
            &rest,
        )?;
        path.ending.extend(caveat(ignored));
        let status = verdict.map(|verdict| verdict.status()).or(path.status);
        output::print(match self.format {
            Format::Json => json_lines(&path.steps, status, &path.ending, ignored, problem.cover()),
            Format::Text if self.unfold => format!("{path:#}"),
            Format::Text => path.to_string(),
        })?;
        Ok(if status == Some(Status::Solved) {
            Exit::Success
        } else {
            Exit::Unsolved
        })
    }
}

fn about(cover: &Cover, name: &str) -> Result<Question> {
    match (
        find_actor(cover, name),
        cover.shape().map(|shape| shape.side()),
    ) {
        (Ok(Address::Group(group)), _) => Ok(Question::Group(group)),
        (Ok(Address::Candidate(candidate)), _) => Ok(Question::Candidate(candidate)),
        (_, Some(side)) => {
            bail!(
                "there is no cell {name:?}; the cells are r1c1 to r{side}c{side}, and a candidate is as r1c1#2"
            )
        }
        (_, None) => bail!("there is no item {name:?}"),
    }
}

/// A line for each step, and then one for the ending.
fn json_lines(
    steps: &[Step],
    status: Option<Status>,
    ending: &[String],
    ignored: &[String],
    cover: &Cover,
) -> String {
    let mut lines = String::new();
    for (number, step) in (1..).zip(steps) {
        lines += &output::json_line(step.to_json(number, cover));
    }
    let mut last = json!({"status": status.map(Status::name), "text": ending.join("\n")});
    if !ignored.is_empty() {
        last["ignored"] = json!(ignored);
    }
    lines + &output::json_line(last)
}
