//! `sudonet explain`

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, anyhow};
use clap::Args;
use sudonet_grid::Shape;
use sudonet_runner::Engine;
use sudonet_trace::Explanation;

use super::Global;
use crate::args::{self, Solving};
use crate::exit::Exit;
use crate::output;
use crate::recording::Subject;

const EXAMPLES: &str = "Examples:
  sudonet explain puzzle.txt
  sudonet explain puzzle.txt r3c5
  sudonet explain puzzle.txt --hint
  sudonet explain run.jsonl";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("engine", args::traceable))]
pub(super) struct Explain {
    /// A puzzle, a file that starts with one, a saved trace, or - for standard input
    input: Option<OsString>,

    /// Only the reasons for this cell, such as r3c5
    cell: Option<String>,

    /// Only the next step, by the easiest rule that makes progress
    #[arg(long, conflicts_with = "cell")]
    hint: bool,

    /// The simulator's seed. Another one may find other steps [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    solving: Solving,
}

impl Explain {
    pub(super) fn run(mut self, global: Global) -> Result<Exit> {
        // A lone cell asks about standard input.
        let lone = self.input.as_ref().and_then(|input| input.to_str()).filter(|_| self.cell.is_none() && !self.hint);
        if let Some(name) = lone.filter(|name| !Path::new(name).exists() && find_cell(global.shape, name).is_ok()) {
            (self.cell, self.input) = (Some(name.to_owned()), None);
        }
        let mut options = self.solving.options();
        options.simulate = self.seed.or((options.engine == Engine::Network).then_some(0));
        let subject = Subject::open(self.input, global)?;
        subject.admit(&options, self.seed.is_some() || self.solving != Solving::default())?;
        let (replay, exit) = subject.replay(&options, global)?;
        let explanation = match &self.cell {
            Some(name) => Explanation::cell(&replay, find_cell(replay.puzzle.shape(), name)?),
            None if self.hint => Explanation::hint(&replay),
            None => Explanation::whole(&replay),
        };
        output::print(explanation.to_string()).map(|()| exit)
    }
}

fn find_cell(shape: Shape, name: &str) -> Result<usize> {
    let (group, side) = (shape.cover().find_group(&name.to_lowercase()), shape.side());
    let cell = group.map(|group| group.index()).filter(|&index| index < shape.cells());
    cell.ok_or_else(|| anyhow!("there is no cell {name:?}; the cells are r1c1 to r{side}c{side}"))
}
