//! `sudonet demo`

use std::ffi::OsString;

use anyhow::{Context, Result, bail};
use clap::Args;
use sudonet_demo::{DemoBuilder, Ending, PUZZLE, RULES, SPEEDS, Screen};
use sudonet_grid::Shape;
use sudonet_runner::RuleList;

use crate::args::{self, Global, Solving};
use crate::exit::Exit;
use crate::faults::FaultArgs;
use crate::recording::Tracer;
use crate::subject::Subject;
use crate::{interrupt, output};

const EXAMPLES: &str = "Solves the puzzle or problem, then replays it: first one clue, message by \
message, and then the rest, tick by tick. When piped, prints a few still frames.

Keys: space pauses, the left and right arrows step, + and - change the speed, q quits, leaving the \
last frame.

Examples:
  sudonet demo
  sudonet demo --speed 0.5
  sudonet demo --rules singles
  sudonet demo puzzle.txt --engine rounds
  sudonet demo queens.dlx
  sudonet demo --fault drop=20%
  sudonet demo --fault duplicate=1% --rules singles
  sudonet demo --fault delay --fault crash=r3c6
  sudonet demo run.jsonl";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("engine", args::traceable))]
pub(super) struct Demo {
    /// A puzzle, a file that starts with one, DLX text, a saved trace, or - for standard input
    /// [default: a built-in puzzle, with --rules singles,hidden-pair]
    input: Option<OsString>,

    /// How fast to play, from 0.1 to 100; 2 takes half the time
    #[arg(long, value_name = "X", default_value = "1", value_parser = speed)]
    #[arg(allow_negative_numbers = true)]
    speed: f64,

    #[command(flatten)]
    solving: Solving,

    #[command(flatten)]
    faults: FaultArgs,
}

impl Demo {
    pub(super) fn run(self, global: Global) -> Result<Exit> {
        let mut options = self.solving.options();
        let subject = if self.input.is_some() {
            Subject::open(self.input, global, &options)?
        } else {
            options.rules = self.solving.rules.unwrap_or(RuleList::Only(RULES));
            built_in_puzzle(global)?
        };
        let were_given = self.solving != Solving::default();
        let tracer = Tracer::new(subject, options, &self.faults, were_given)?;
        let (builder, exit) = tracer.collect(global, DemoBuilder::default())?;
        let demo = builder.build()?;

        interrupt::on_interrupt(sudonet_demo::restore_terminal);
        let Some(screen) = Screen::open() else {
            output::print(demo.stills())?;
            return Ok(exit);
        };
        let played = demo.play(screen, self.speed);
        match played.context("cannot use the terminal")? {
            Ending::Done { last_frame } => output::print(last_frame)?,
            Ending::Interrupted => interrupt::pass_on_ctrl_c(),
        }
        Ok(exit)
    }
}

fn built_in_puzzle(global: Global) -> Result<Subject> {
    if !global.reading.added.is_empty() {
        bail!(
            "the built-in puzzle is plain; pipe `sudonet generate` into `sudonet demo -`, with \
             the same flags on both"
        );
    }
    if global.shape != Shape::CLASSIC {
        let side = global.shape.side();
        bail!(
            "the built-in puzzle is 9×9; try \
             `sudonet generate --size {side} | sudonet demo --size {side} -`"
        );
    }
    Ok(Subject::of_puzzle(&PUZZLE.parse()?))
}

fn speed(text: &str) -> Result<f64, String> {
    match text.parse() {
        Ok(speed) if SPEEDS.contains(&speed) => Ok(speed),
        _ => Err(format!(
            "expected a number from {} to {}",
            SPEEDS.start(),
            SPEEDS.end()
        )),
    }
}
