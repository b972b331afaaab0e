//! `sudonet explain`

use std::ffi::OsString;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use sudonet_coach::Technique;
use sudonet_grid::{Cover, Problem, ProblemVerdict, Question, Rule, caveat};
use sudonet_network::Address;
use sudonet_runner::{Engine, Options};
use sudonet_trace::{Explanation, ProblemReplay};

use crate::args::{self, Global, Solving};
use crate::coaching::{self, names};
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
            recorded_json(&explanation, &replay)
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
        let status = verdict.map_or(path.status, |verdict| verdict.status().name());
        let steps = (1..)
            .zip(&path.steps)
            .map(|(number, step)| coaching::fields(number, step, problem.cover()));
        output::print(match self.format {
            Format::Json => json_lines(steps, Some(status), &path.ending, ignored),
            Format::Text if self.unfold => format!("{path:#}"),
            Format::Text => path.to_string(),
        })?;
        Ok(if status == "solved" {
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

fn recorded_json(explanation: &Explanation<'_>, replay: &ProblemReplay) -> String {
    let ((texts, ending), cover) = (explanation.sentences(), replay.problem.cover());
    let steps = (1..)
        .zip(&explanation.steps)
        .zip(texts)
        .map(|((number, step), text)| {
            let technique = match step.rule {
                Some(Rule::Chains) => Technique::Aic,
                Some(Rule::Nets) => Technique::ForcingNet,
                Some(Rule::NestedNets) => Technique::NestedNet,
                rule => rule.map_or(Technique::Guess, Technique::Rule),
            };
            json!({
                "step": number,
                "rule": step.rule.map(Rule::name),
                "technique": technique.names().0,
                "places": names(step.placed.as_slice(), cover),
                "removes": names(&step.removed, cover),
                "text": format!("{}: {text}", technique.names().1),
            })
        });
    json_lines(
        steps,
        replay.end.status.as_deref(),
        &ending,
        &replay.header.ignored,
    )
}

fn json_lines(
    steps: impl Iterator<Item = Value>,
    status: Option<&str>,
    ending: &[String],
    ignored: &[String],
) -> String {
    let ignored = Some(ignored).filter(|names| !names.is_empty());
    steps
        .chain([json!({"status": status, "text": ending.join("\n"), "ignored": ignored})])
        .map(output::json_line)
        .collect()
}
