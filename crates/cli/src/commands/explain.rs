//! `sudonet explain`

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};
use clap::Args;
use sudonet_grid::{Cover, GroupId};
use sudonet_network::Address;
use sudonet_runner::Engine;

use crate::args::{self, Global, Solving};
use crate::exit::Exit;
use crate::faults::{FaultArgs, find_actor};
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
    /// A puzzle, a file that starts with one, DLX text, a saved trace, or - for standard input
    input: Option<OsString>,

    /// Only the reasons for this cell, such as r3c5, or for this item of DLX text
    cell: Option<String>,

    /// Only the next step, by the easiest rule that makes progress
    #[arg(long, conflicts_with = "cell")]
    hint: bool,

    /// The simulator's seed. Another one may find other steps [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    solving: Solving,

    #[command(flatten)]
    faults: FaultArgs,
}

impl Explain {
    pub(super) fn run(mut self, global: Global) -> Result<Exit> {
        // A lone cell asks about standard input.
        let lone = self.input.as_ref().and_then(|input| input.to_str()).filter(|_| self.cell.is_none() && !self.hint);
        if let Some(name) =
            lone.filter(|name| !Path::new(name).exists() && find_group(global.shape.cover(), name).is_ok())
        {
            (self.cell, self.input) = (Some(name.to_owned()), None);
        }
        let mut options = self.solving.options();
        options.simulate = self.seed.or((options.engine == Engine::Network).then_some(0));
        let were_given = self.seed.is_some() || self.solving != Solving::default();
        let subject = Subject::open(self.input, global)?;
        if let (Subject::Problem(problem, _), Some(name)) = (&subject, &self.cell) {
            find_group(problem.cover(), name)?;
        }
        let (replay, exit) = subject.admit(options, &self.faults, were_given)?.replay(global)?;
        let explanation = match &self.cell {
            Some(name) => replay.explain_group(find_group(replay.problem.cover(), name)?),
            None if self.hint => replay.hint(),
            None => replay.explain(),
        };
        output::print(explanation.to_string()).map(|()| exit)
    }
}

fn find_group(cover: &Cover, name: &str) -> Result<GroupId> {
    match (find_actor(cover, name), cover.shape().map(|shape| shape.side())) {
        (Ok(Address::Group(group)), _) => Ok(group),
        (_, Some(side)) => bail!("there is no cell {name:?}; the cells are r1c1 to r{side}c{side}"),
        (_, None) => bail!("there is no item {name:?}"),
    }
}
