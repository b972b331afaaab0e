//! `sudonet demo`
//!
//! A `run` is recorded first, at full speed. `story` cuts it into scenes, with words from
//! `captions`. `frame` lays out one scene on a `canvas`: its `panel`, its `board` or, with no
//! grid, its `table`, and a variant's `notes`. `player`, which alone touches the terminal and the
//! clock, shows the frames.

mod board;
mod canvas;
mod captions;
mod frame;
mod notes;
mod panel;
mod player;
mod run;
mod story;
mod table;
#[cfg(test)]
mod tests;
mod text;

use std::ffi::OsString;
use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use clap::Args;
use sudonet_grid::{Rule, Rules, Shape};
use sudonet_runner::RuleList;
use sudonet_trace::ProblemReplay;

use self::run::Run;
use crate::args::{self, Global, Solving};
use crate::exit::Exit;
use crate::faults::FaultArgs;
use crate::output;
use crate::recording::Subject;

/// Singles get part of the way, and one
/// hidden pair is enough for them to finish.
pub(super) const PUZZLE: &str =
    "3.4.6.....1.7...8.........5....25.6...8.4...16..19..42.....6.9.4.3.5.6..1.....8..";
const RULES: Rules = Rules::SINGLES.with(Rule::HiddenPair);

const SPEEDS: RangeInclusive<f64> = 0.1..=100.0;

const EXAMPLES: &str =
    "Solves the puzzle or problem, then replays its messages slowly. When piped, prints a few still frames.

Keys: space pauses, the left and right arrows step, + and - change the speed, q quits, leaving the last frame.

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
    #[arg(long, value_name = "X", default_value = "1", value_parser = speed, allow_negative_numbers = true)]
    speed: f64,

    #[command(flatten)]
    solving: Solving,

    #[command(flatten)]
    faults: FaultArgs,
}

impl Demo {
    pub(super) fn run(self, global: Global) -> Result<Exit> {
        let (replay, exit) = record(self.input, &self.solving, &self.faults, global)?;
        let run = Run::new(replay);
        let scenes = story::scenes(&run);
        match player::Screen::open() {
            Some(screen) => player::play(screen, &run, &scenes, self.speed)?,
            None => output::print(frame::stills(&run, &scenes))?,
        }
        Ok(exit)
    }
}

fn record(
    input: Option<OsString>,
    solving: &Solving,
    faults: &FaultArgs,
    global: Global,
) -> Result<(ProblemReplay, Exit)> {
    let mut options = solving.options();
    let subject = match input {
        Some(_) => Subject::open(input, global, &options)?,
        None if !global.reading.added.is_empty() => {
            bail!(
                "the built-in puzzle is plain; pipe `sudonet generate` into `sudonet demo -`, with the same flags on both"
            )
        }
        None if global.shape != Shape::CLASSIC => {
            let side = global.shape.side();
            bail!(
                "the built-in puzzle is 9×9; try `sudonet generate --size {side} | sudonet demo --size {side} -`"
            )
        }
        None => {
            options.rules = solving.rules.unwrap_or(RuleList::Only(RULES));
            Subject::of_puzzle(&PUZZLE.parse()?, None)
        }
    };
    subject
        .admit(options, faults, *solving != Solving::default())?
        .replay(global)
}

fn speed(text: &str) -> Result<f64, String> {
    let speed = text.parse().ok().filter(|speed| SPEEDS.contains(speed));
    speed.ok_or_else(|| {
        format!(
            "expected a number from {} to {}",
            SPEEDS.start(),
            SPEEDS.end()
        )
    })
}
