//! The `--fault` flag.

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use sudonet_grid::Cover;
use sudonet_network::{Address, Faults};

/// Enough to be seen in a 9×9, and not always to stop it.
const USUAL_SHARE: f64 = 0.05;

const HELP: &str = "Break the network on purpose; may be repeated. It turns search off

drop=SHARE, duplicate=SHARE and delay=SHARE hit that share of all messages, such as 0.1 or 10%; the default is 5%. \
crash=ACTOR makes a candidate or a group discard all its mail. seed=N picks other messages to hit. \
Only send-once groups, which --rules singles gives, are misled by a duplicate.";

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
        (!self.faults.is_empty()).then(|| self.faults.join(", "))
    }

    /// The plan, whose seed is the simulator's unless it has its own.
    pub(crate) fn plan(&self, cover: &Cover, seed: Option<u64>) -> Result<Option<Faults>> {
        let mut plan = Faults::default();
        plan.seed = seed.unwrap_or(0);
        // An actor's name may hold a comma.
        let is_name = |text: &str| {
            text.strip_prefix("crash=")
                .is_some_and(|name| find_actor(cover, name).is_ok())
        };
        for fault in self
            .faults
            .iter()
            .flat_map(|text| text.splitn(if is_name(text) { 1 } else { usize::MAX }, ','))
        {
            add(&mut plan, fault.trim(), cover).with_context(|| format!("--fault {fault}"))?;
        }
        ensure!(
            plan.drop + plan.duplicate + plan.delay <= 1.0 + f64::EPSILON,
            "the shares of --fault add up to more than all messages"
        );
        Ok(self.in_words().map(|_| plan))
    }
}

fn add(plan: &mut Faults, fault: &str, cover: &Cover) -> Result<()> {
    match fault
        .split_once(['=', ':'])
        .map_or((fault, None), |(kind, value)| (kind, Some(value)))
    {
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
    let (number, whole) = text
        .strip_suffix('%')
        .map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.parse().ok().map(|number: f64| number / whole);
    share
        .filter(|share| (0.0..=1.0).contains(share))
        .context("expected a share from 0 to 1, or from 0% to 100%")
}

/// The first actor of this name, in any case if none has it exactly. A group comes before a candidate.
pub(crate) fn find_actor(cover: &Cover, name: &str) -> Result<Address> {
    let actors = || {
        cover
            .groups()
            .map(Address::Group)
            .chain(cover.candidates().map(Address::Candidate))
    };
    let found = actors().find(|actor| actor.name(cover) == name);
    found
        .or_else(|| actors().find(|actor| actor.name(cover).eq_ignore_ascii_case(name)))
        .with_context(|| {
            let examples: Vec<String> = [actors().next(), actors().last()]
                .iter()
                .flatten()
                .map(|actor| format!("{:?}", actor.name(cover)))
                .collect();
            format!(
                "no actor is called {name:?}; names look like {}",
                examples.join(" or ")
            )
        })
}
