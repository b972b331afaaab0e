//! The `--fault` flag.

use anyhow::{Result, bail, ensure};
use clap::Args;
use sudonet_grid::Cover;
use sudonet_network::{Address, FaultTextError, Faults};
use sudonet_play::Failure;

const HELP: &str = "Break the network on purpose; may be repeated. It turns search off

drop=SHARE, duplicate=SHARE and delay=SHARE hit that share of all messages, such as 0.1 or 10%; \
the default is 5%. crash=ACTOR makes a candidate or a group discard all its mail. seed=N picks \
other messages to hit. Only send-once groups, which --rules singles gives, are misled by a \
duplicate.";

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Solving")]
pub(crate) struct FaultArgs {
    /// Break the network on purpose: drop=10%, duplicate=1%, delay=20%, crash=r3c5#7 or seed=N
    #[arg(long = "fault", value_name = "FAULT", long_help = HELP)]
    faults: Vec<String>,
}

impl FaultArgs {
    /// The plan as it was typed, if there is one.
    pub(crate) fn in_words(&self) -> Option<String> {
        if self.faults.is_empty() {
            return None;
        }
        Some(self.faults.join(", "))
    }

    /// The plan, whose seed is the simulator's unless it has its own.
    pub(crate) fn plan(&self, cover: &Cover, seed: Option<u64>) -> Result<Option<Faults>> {
        if self.faults.is_empty() {
            return Ok(None);
        }
        let mut plan = Faults::default();
        plan.seed = seed.unwrap_or(0);
        for text in &self.faults {
            for fault in split(text, cover) {
                if let Err(cause) = add(&mut plan, fault.trim(), cover) {
                    bail!(Failure::BadFault {
                        fault: fault.to_owned(),
                        cause: cause.to_string(),
                    });
                }
            }
        }
        ensure!(plan.check().is_ok(), Failure::TooManyFaults);
        Ok(Some(plan))
    }
}

/// One flag may list several faults between commas, but an actor's name may hold a comma too.
fn split<'a>(text: &'a str, cover: &Cover) -> Vec<&'a str> {
    if let Some(name) = text.strip_prefix("crash=")
        && Address::named(cover, name).is_some()
    {
        return vec![text];
    }
    text.split(',').collect()
}

fn add(plan: &mut Faults, fault: &str, cover: &Cover) -> Result<(), FaultTextError> {
    plan.apply(fault.parse()?, cover)
}
