//! The list of experiments.

use strum::VariantArray;

use crate::report::Report;
use crate::setup::Setup;
use crate::{latency, loss, mailboxes, restart, termination};

/// One question about actor systems, and the runs that answer it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    serde::Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Experiment {
    /// A sender waits for room, and reads no mail meanwhile.
    Mailboxes,
    /// Each message takes time.
    Latency,
    /// Messages are lost, on plain links and on reliable ones.
    Loss,
    /// Actors crash, with and without a supervisor.
    Restart,
    /// Three ways to tell that a run is over.
    Termination,
}

impl Experiment {
    /// Every experiment, in the order in which to teach them.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What it asks.
    pub fn question(self) -> &'static str {
        match self {
            Self::Mailboxes => mailboxes::QUESTION,
            Self::Latency => latency::QUESTION,
            Self::Loss => loss::QUESTION,
            Self::Restart => restart::QUESTION,
            Self::Termination => termination::QUESTION,
        }
    }

    /// Plays every seed of the setup under each of the experiment's settings.
    pub fn run(self, setup: &Setup) -> Report {
        match self {
            Self::Mailboxes => mailboxes::report(setup),
            Self::Latency => latency::report(setup),
            Self::Loss => loss::report(setup),
            Self::Restart => restart::report(setup),
            Self::Termination => termination::report(setup),
        }
    }
}
