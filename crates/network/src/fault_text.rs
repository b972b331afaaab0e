//! One part of a plan of faults, read from text such as `drop=10%`.

use std::str::FromStr;

use sudonet_grid::Cover;

use crate::{Address, Faults};

/// Enough to be seen in a 9×9, and not always to stop it.
const USUAL_SHARE: f64 = 0.05;

/// One part of a plan of [`Faults`].
///
/// It parses from `drop=SHARE`, `duplicate=SHARE`, `delay=SHARE`, `crash=ACTOR` or `seed=N`. A
/// share is written as `0.1` or `10%`, and is 5% if it is left out.
///
/// ```
/// use sudonet_network::grid::Shape;
/// use sudonet_network::{FaultSetting, FaultTextError, Faults};
///
/// let cover = Shape::CLASSIC.cover();
/// let mut plan = Faults::default();
/// plan.apply("drop=50%".parse()?, cover)?;
/// plan.apply("crash=r3c5#7".parse()?, cover)?;
/// assert_eq!(plan.drop, 0.5);
/// assert_eq!(plan.crashed[0].name(cover), "r3c5#7");
/// assert_eq!("drop=2".parse::<FaultSetting>(), Err(FaultTextError::BadShare));
/// # Ok::<(), FaultTextError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FaultSetting {
    /// This share of messages is lost.
    Drop(f64),
    /// This share is delivered twice.
    Duplicate(f64),
    /// This share is held back.
    Delay(f64),
    /// The actor with this name discards all its mail.
    Crash(String),
    /// Which messages are hit.
    Seed(u64),
}

/// Why a text cannot be part of a plan of faults.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FaultTextError {
    /// It names no kind of fault, or lacks the value that its kind needs.
    #[error(
        "expected drop, duplicate or delay, with any share after `=`; or crash=ACTOR; or seed=N"
    )]
    UnknownKind,
    /// Its share is not a number, or is out of range.
    #[error("expected a share from 0 to 1, or from 0% to 100%")]
    BadShare,
    /// Its seed is not a whole number.
    #[error("expected a whole number")]
    BadSeed,
    /// The cover has no such actor to crash.
    #[error("no actor is called {name:?}; names look like {}", quoted(.examples))]
    UnknownActor {
        /// The name that was given.
        name: String,
        /// Some names that the cover does have.
        examples: Vec<String>,
    },
}

impl FromStr for FaultSetting {
    type Err = FaultTextError;

    fn from_str(text: &str) -> Result<Self, FaultTextError> {
        let (kind, value) = match text.split_once(['=', ':']) {
            Some((kind, value)) => (kind, Some(value)),
            None => (text, None),
        };
        match (kind, value) {
            ("drop", value) => Ok(Self::Drop(share(value)?)),
            ("duplicate", value) => Ok(Self::Duplicate(share(value)?)),
            ("delay", value) => Ok(Self::Delay(share(value)?)),
            ("crash", Some(name)) => Ok(Self::Crash(name.to_owned())),
            ("seed", Some(number)) => match number.parse() {
                Ok(seed) => Ok(Self::Seed(seed)),
                Err(_) => Err(FaultTextError::BadSeed),
            },
            _ => Err(FaultTextError::UnknownKind),
        }
    }
}

impl Faults {
    /// Adds a crash to the plan, or replaces one of its shares or its seed.
    pub fn apply(&mut self, setting: FaultSetting, cover: &Cover) -> Result<(), FaultTextError> {
        match setting {
            FaultSetting::Drop(share) => self.drop = share,
            FaultSetting::Duplicate(share) => self.duplicate = share,
            FaultSetting::Delay(share) => self.delay = share,
            FaultSetting::Seed(seed) => self.seed = seed,
            FaultSetting::Crash(name) => match Address::named(cover, &name) {
                Some(actor) => self.crashed.push(actor),
                None => return Err(unknown_actor(name, cover)),
            },
        }
        Ok(())
    }
}

fn share(text: Option<&str>) -> Result<f64, FaultTextError> {
    let Some(text) = text else {
        return Ok(USUAL_SHARE);
    };
    let share = match text.strip_suffix('%') {
        Some(percent) => percent.parse::<f64>().map(|percent| percent / 100.0),
        None => text.parse(),
    };
    match share {
        Ok(share) if (0.0..=1.0).contains(&share) => Ok(share),
        _ => Err(FaultTextError::BadShare),
    }
}

fn unknown_actor(name: String, cover: &Cover) -> FaultTextError {
    let mut examples = Vec::new();
    if let Some(group) = cover.groups().next() {
        examples.push(cover.group_name(group).to_owned());
    }
    if let Some(candidate) = cover.candidates().last() {
        examples.push(cover.candidate_name(candidate).to_owned());
    }
    FaultTextError::UnknownActor { name, examples }
}

fn quoted(names: &[String]) -> String {
    let names: Vec<String> = names.iter().map(|name| format!("{name:?}")).collect();
    names.join(" or ")
}
