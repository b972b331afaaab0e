//! The `--fault` flag.

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use sudonet_grid::Cover;
use sudonet_network::{Address, Faults};

/// Enough to be seen in a 9×9, and not always to stop it.
const USUAL_SHARE: f64 = 0.05;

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
                add(&mut plan, fault.trim(), cover).with_context(|| format!("--fault {fault}"))?;
            }
        }
        ensure!(
            plan.drop + plan.duplicate + plan.delay <= 1.0 + f64::EPSILON,
            "the shares of --fault add up to more than all messages"
        );
        Ok(Some(plan))
    }
}

/// One flag may list several faults between commas, but an actor's name may hold a comma too.
fn split<'a>(text: &'a str, cover: &Cover) -> Vec<&'a str> {
    if let Some(name) = text.strip_prefix("crash=")
        && find_actor(cover, name).is_ok()
    {
        return vec![text];
    }
    text.split(',').collect()
}

fn add(plan: &mut Faults, fault: &str, cover: &Cover) -> Result<()> {
    let (kind, value) = match fault.split_once(['=', ':']) {
        Some((kind, value)) => (kind, Some(value)),
        None => (fault, None),
    };
    match (kind, value) {
        ("drop", value) => plan.drop = share(value)?,
        ("duplicate", value) => plan.duplicate = share(value)?,
        ("delay", value) => plan.delay = share(value)?,
        ("crash", Some(name)) => plan.crashed.push(find_actor(cover, name)?),
        ("seed", Some(number)) => {
            plan.seed = number.parse().ok().context("expected a whole number")?
        }
        _ => bail!(
            "expected drop, duplicate or delay, with any share after `=`; or crash=ACTOR; or seed=N"
        ),
    }
    Ok(())
}

fn share(text: Option<&str>) -> Result<f64> {
    let Some(text) = text else {
        return Ok(USUAL_SHARE);
    };
    let share = match text.strip_suffix('%') {
        Some(percent) => percent.parse::<f64>().map(|percent| percent / 100.0),
        None => text.parse(),
    };
    match share {
        Ok(share) if (0.0..=1.0).contains(&share) => Ok(share),
        _ => bail!("expected a share from 0 to 1, or from 0% to 100%"),
    }
}

/// The actor with exactly this name, or else with this name in another case. If a group and a
/// candidate share a name, it is the group.
pub(crate) fn find_actor(cover: &Cover, name: &str) -> Result<Address> {
    let actors = || {
        let groups = cover.groups().map(Address::Group);
        groups.chain(cover.candidates().map(Address::Candidate))
    };
    if let Some(actor) = actors().find(|actor| actor.name(cover) == name) {
        return Ok(actor);
    }
    if let Some(actor) = actors().find(|actor| actor.name(cover).eq_ignore_ascii_case(name)) {
        return Ok(actor);
    }
    let mut examples = Vec::new();
    for actor in [actors().next(), actors().last()].into_iter().flatten() {
        examples.push(format!("{:?}", actor.name(cover)));
    }
    bail!(
        "no actor is called {name:?}; names look like {}",
        examples.join(" or ")
    )
}
